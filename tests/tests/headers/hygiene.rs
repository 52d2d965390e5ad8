//! The macros' output in a hostile scope, under the strictest lints.

#![deny(
    warnings,
    unused_qualifications,
    unused_results,
    missing_debug_implementations,
    clippy::pedantic
)]
#![forbid(unsafe_code)]

mod facade {
    pub(super) use skc_types as renamed;
}

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, unused_macros)]
mod hostile {
    macro_rules! concat {
        () => {};
    }
    macro_rules! module_path {
        () => {};
    }

    #[::skc_types::module]
    #[skc(crate = crate::hygiene::facade::renamed)]
    pub(super) mod shared {
        use ::core::clone::Clone;
        use ::core::fmt::Debug;
        use ::core::marker::Copy;
        use ::skc_types::{Shared, skc_float, skc_int, skc_uint};

        struct u8;
        struct u32;
        struct u64;
        struct i128;
        struct usize;
        struct str;
        struct Result;
        struct Ok;
        struct Some;
        struct Api;
        struct Type;
        mod core {}
        mod skc_types {}

        /// Two
        /// lines.
        #[derive(Clone, Copy, Debug, Shared)]
        #[repr(C)]
        #[skc(pod)]
        pub struct Plain {
            pub whole: skc_uint,
        }

        #[derive(Clone, Copy, Debug, Shared)]
        #[repr(C, u32)]
        pub enum Either<T: Copy> {
            Left(T) = 2,
            Right { real: skc_float },
        }

        #[derive(Clone, Copy, Debug, Shared)]
        #[repr(transparent)]
        #[skc(bits(whole: skc_uint = 3, take: skc_int = 4))]
        pub struct Bits(skc_uint);

        impl Bits {
            pub const ZERO: Self = Self(0);
        }

        pub type Choice = Either<Plain>;

        #[skc(instances(skc_int = "_i", skc_uint = "_u"))]
        pub trait Whole: Shared {}

        #[skc(instances(skc_float, Plain))]
        pub trait Alone: Shared {}

        pub type Pair<T: Whole> = [T; 2];
        pub type Own<T: Alone> = T;

        extern "OpenCL" {
            pub fn pairs<T: Whole>(take: ::core::option::Option<&mut [Pair<T>]>, one: T);
            pub fn alone<T: Alone>(values: &[Own<T>], bytes: &[::core::ffi::c_void]);
            pub fn run(take: &mut [Choice], bits: Bits);
        }

        extern "OpenCL + CUDA" {
            pub fn both<T: Whole>(take: ::core::option::Option<&mut [T]>, plain: &[Plain]);
        }
    }
}

#[test]
fn the_macros_name_nothing_that_a_user_can_shadow() {
    let header = skc_codegen::Header::new("test.h").with_module(hostile::shared::MODULE);
    crate::assert_compiles(
        &header,
        "ASSERT(sizeof(Choice) == 8 && EITHER_RIGHT == 3 && BITS_ZERO == 0);",
    );
    assert_eq!(hostile::shared::Bits::from_fields(1, -2).unwrap().take(), -2);
}
