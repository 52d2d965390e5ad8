//! Embedding a header that a build script wrote.

/// Embeds a header that `build.rs` wrote with `Header::write_to_out_dir`, as a `&'static str`.
///
/// After the header's name come its roots: each `MODULE` and each type that it was given. The
/// `MODULE` of one instance of a trait is written `<f32 as sim::Precision>::MODULE`.
///
/// ```text
/// const SIM_H: &str = skc_types::include_header!("sim.h", shared::sim::MODULE);
/// const ONE_H: &str = skc_types::include_header!("one.h", Particle, Link);
/// ```
///
/// A build script is compiled apart from its crate, with other `cfg`s and features. If that gave
/// any name, type, offset or value another meaning there, this does not compile. A type argument
/// that no field holds, such as that of a `PhantomData`, is compared as it is spelled, so write a root
/// that has one with no alias.
#[macro_export]
macro_rules! include_header {
    ($name:literal, $($root:ty),+ $(,)?) => {{
        #[allow(long_running_const_eval)]
        const _: () = $crate::__private::Stamp {
            header: $name,
            exports: ::core::include!(::core::concat!(
                ::core::env!("OUT_DIR", "`include_header!` needs a `build.rs` that calls `Header::write_to_out_dir`"),
                "/skc/stamps/", $name, ".rs"
            )),
        }
        .check(&[$((
            ::core::stringify!($root),
            $crate::__private::argument_hashes!($root),
            <$root as $crate::__private::Root>::EXPORTS,
        )),+]);
        ::core::include_str!(::core::concat!(::core::env!("OUT_DIR"), "/include/", $name))
    }};
    ($name:literal $(,)?) => {
        ::core::compile_error!(
            "name what the header was made from: `include_header!(\"sim.h\", sim::MODULE)`"
        )
    };
}
