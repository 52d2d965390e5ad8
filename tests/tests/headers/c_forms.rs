//! The forms that let a header mean what hand-written C meant.

use skc_codegen::Header;
use skc_tests::{assert_mentions, clang};

use crate::assert_compiles;

#[skc_types::module]
mod ported {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(c_enum, tag = "kind_e")]
    pub(super) struct Kind(pub(super) u32);

    impl Kind {
        /// The default.
        pub(super) const DOT: Self = Self(0);
        #[skc(name = "line")]
        pub(super) const LINE: Kind = Self(1);
        #[cfg(false)]
        pub(super) const GONE: Self = Self(2);
        pub(super) const COUNT: usize = 2;
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(c_enum, name = "side", tag_only)]
    pub(super) struct Side(pub(super) i8);

    impl Side {
        pub(super) const LEFT: Self = Self(-1);
    }

    #[skc(enumerator)]
    pub(super) const SHIFT: usize = 7;
    #[skc(unsuffixed)]
    pub(super) const GAIN: f64 = -0.1;

    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(16))]
    pub(super) struct Mark {
        pub(super) side: Side,
        #[skc(padding)]
        pub(super) gap: [u8; 15],
        pub(super) kind: Kind,
    }

    pub(super) const FIRST: Mark = Mark { side: Side::LEFT, gap: [0; 15], kind: Kind::LINE };
}

#[test]
fn enums_padding_and_unsuffixed_numbers_are_what_c_would_have() {
    let header = Header::new("test.h").with_module(ported::MODULE);
    assert_compiles(
        &header,
        "#if defined(KIND_DOT) || defined(KIND_GONE) || defined(SHIFT) || KIND_COUNT != 2
        #error
        #endif
        ASSERT((enum kind_e)-1 > line && KIND_DOT - 1 < 0 && (3 - SHIFT) / 2 == -2);
        ASSERT(sizeof(enum side) == 1 && SIDE_LEFT == -1 && sizeof(GAIN) == 8);
        int f(int SHIFT, int side) { Mark m = { SIDE_LEFT, line }; return SHIFT + side + m.kind; }",
    );
    let text = header.render().unwrap();
    let kind =
        "typedef enum kind_e {\n    // The default.\n    KIND_DOT = 0,\n    line = 1,\n} Kind;";
    let mark = "enum side side;\n    SKC_ALIGNED(16) Kind kind;";
    assert_mentions(&text, &[kind, mark, "#define GAIN (-0.1)\n", "SKC_CHECK_TYPE(Kind, 4, 4)"]);
    clang::assert_builds_everywhere(&text);
}

#[test]
fn what_c_would_lay_out_differently_is_refused() {
    macro_rules! refused {
        ($message:literal, $($item:item)*) => {{
            #[skc_types::module]
            mod wrong {
                $($item)*
            }
            let error = Header::new("test.h").with_module(wrong::MODULE).render().unwrap_err();
            assert_mentions(error, &[$message]);
        }};
    }
    refused! {
        "would have the type `uint` in a C enum; make it `skc_uint`",
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(transparent)]
        #[skc(c_enum)]
        pub(super) struct Kind(i32);
        impl Kind { pub(super) const A: Self = Self(1); }
    }
    refused! {
        "has no enumerators",
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(transparent)]
        #[skc(c_enum)]
        pub(super) struct Kind(u32);
    }
    refused! { "make it `skc_int`", #[skc(enumerator)] pub(super) const A: u32 = 1; }
    refused! { "is no integer", #[skc(enumerator)] pub(super) const A: f32 = 1.0; }
    refused! { "is no finite `f64`", #[skc(unsuffixed)] pub(super) const A: f32 = 1.0; }
    refused! {
        "has the padding `gap`, which no alignment of the next field would leave",
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C)]
        pub(super) struct Odd { a: u8, #[skc(padding)] gap: [u8; 2], b: u8 }
    }
}
