//! Users' text stays text.

use skc_codegen::Header;
use skc_tests::shapes::Ray;
use skc_tests::{assert_mentions, clang};
use skc_types::prelude::*;

use crate::{assert_compiles, header_of};

#[test]
fn docs_cannot_leave_their_comments() {
    /// Ends */ and starts /* a comment.
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Noted {
        /// A path: C:\
        a: u8,
        /// What (really???)??/
        b: u8,
        #[doc = "NUL \0, a return \r#error one\r\n#error two \\ \t"]
        c: u8,
        #[doc = concat!("größe ", "\u{202e}😀")]
        d: u8,
        /** A block,
        over two lines. */
        e: u8,
    }

    let text = header_of::<Noted>().render().unwrap();
    assert_mentions(&text, &["// Ends */ and starts /* a comment.\n", "// größe  😀\n"]);
    clang::assert_builds_everywhere(&text);
    assert_compiles(&header_of::<Noted>(), "ASSERT(sizeof(Noted) == 5);");
}

#[test]
fn verbatim_c_goes_around_the_definitions() {
    let header = header_of::<Ray>()
        .before("\u{feff}#define SKC_HALF_STORAGE\r\n#define EARLY 1")
        .after("SKC_INLINE uint ray_id(Ray ray) { return ray.id + EARLY; }");
    assert_compiles(
        &header,
        "#include \"test.h\"\nASSERT(!SKC_HALF_NATIVE); uint f(Ray r) { return ray_id(r); }",
    );
    assert!(!header.render().unwrap().contains(['\r', '\u{feff}']));
}

#[test]
fn items_made_by_macros_are_exported() {
    macro_rules! define {
        ($(#[$meta:meta])* $visibility:vis $name:ident { $($field:ident: $ty:ty),* } $($item:item)*) => {
            #[skc_types::module]
            mod made {
                $(#[$meta])*
                $visibility struct $name { $($visibility $field: $ty),* }
                $($item)*
            }
        };
    }
    define! {
        /// From a macro.
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C)]
        #[skc(name = "pair")]
        pub Pair { first: [u8; 2], second: f32 }
        pub const ORIGIN: Pair = Pair { first: [1, 2], second: 0.5 };
        pub const fn host_only<const N: usize>() -> Option<[u8; N]> { None }
        #[cfg(any())]
        pub struct Removed;
        pub type Real = f32;
    }
    assert!(made::host_only::<1>().is_none());
    let header = Header::new("test.h").with_module(made::MODULE);
    assert_mentions(
        header.render().unwrap(),
        &["// From a macro.", "pair ORIGIN = { { 1, 2 }, 0x1p-1f };"],
    );
    assert_compiles(&header, "ASSERT(sizeof(pair) == 2 * sizeof(Real));");
}

#[test]
fn a_modules_prefix_starts_its_constants_and_skip_leaves_items_out() {
    #[skc_types::module]
    #[skc(prefix = "SIM_")]
    #[expect(dead_code)]
    mod sim {
        //! About the module.

        pub const STEPS: usize = 3;
        const PRIVATE: usize = 4;
        #[skc(skip)]
        pub const TITLE: &str = "host";
        #[skc(skip)]
        pub mod nested {}
        #[skc(skip)]
        pub struct HostOnly(String);
    }
    let text = Header::new("test.h").with_module(sim::MODULE).render().unwrap();
    assert_mentions(&text, &["// About the module.", "#define SIM_STEPS 3\n"]);
    assert!(!["PRIVATE", "TITLE", "HostOnly"].iter().any(|name| text.contains(name)));
}

#[test]
fn a_table_of_halves_builds_in_every_form() {
    #[skc_types::module]
    mod table {
        use skc_types::prelude::*;

        pub const ONES: [skc_half; 2] = [skc_half::from_bits(0x3c00); 2];
    }
    for form in ["", "#define SKC_HALF_STORAGE", "#define SKC_HALF_BARE"] {
        let header = Header::new("test.h").before(form).with_module(table::MODULE);
        clang::assert_builds_everywhere(&header.render().unwrap());
    }
}

#[test]
fn a_macro_fragment_keeps_its_precedence() {
    macro_rules! define {
        ($sum:expr, $ty:ty, $slice:ty) => {
            #[skc_types::module]
            #[allow(dead_code)]
            mod made {
                use skc_types::Shared;

                pub const TWICE: u32 = $sum * 2 + <$ty>::MIN as u32;

                #[derive(Clone, Copy, Shared)]
                #[repr(C, u8)]
                pub enum Tagged {
                    First([u8; $sum * 2], u64) = $sum * 2,
                    Second,
                }

                #[derive(Clone, Copy, Shared)]
                #[repr(transparent)]
                #[skc(bits(low: u32 = $sum * 2))]
                pub struct Word(u32);

                impl self::Word {
                    pub const SIX: u32 = $sum * 2;
                }

                #[allow(non_snake_case)]
                extern "OpenCL" {
                    pub fn runIt(rows: &'_ mut [[u8; $sum * 2]], values: &$slice);
                }
            }
        };
    }
    define!(1 + 2, std::primitive::u8, [f32]);

    assert_eq!((made::TWICE, made::Word::SIX), (6, 6));
    assert_compiles(
        &Header::new("test.h").with_module(made::MODULE),
        "ASSERT(TWICE == 6 && TAGGED_FIRST == 6 && TAGGED_SECOND == 7 && WORD_LOW_BITS == 6 && WORD_SIX == 6);
         ASSERT(sizeof(((Tagged*)0)->First._0) == 6);
         kernel void runIt(global uchar (*rows)[6], global const float* values);",
    );
}

#[test]
fn a_discriminant_may_be_any_expression() {
    struct Pair<A, B>(A, B);
    impl<A, B> Pair<A, B> {
        const ONE: i8 = 1;
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C, i8)]
    #[expect(dead_code)]
    enum Odd {
        Shifted(u8) = 1 << <Pair<u8, u8>>::ONE,
        Compared = (1 < 2) as i8 - 5,
        Called = Pair::<u8, u8>::ONE,
        Last = 127,
    }

    assert_compiles(
        &header_of::<Odd>(),
        "ASSERT(ODD_SHIFTED == 2 && ODD_COMPARED == -4 && ODD_CALLED == 1);",
    );
}
