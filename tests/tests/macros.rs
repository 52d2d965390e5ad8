//! The macros read Rust as rustc does, and their output raises no warning.

#![deny(warnings)]
#![forbid(unsafe_code)]

use skc_codegen::Header;
use skc_tests::assert_mentions;
use skc_types::{Module, Shared};

fn render(module: Module) -> String {
    Header::new("test.h").with_module(module).render().unwrap()
}

#[test]
fn a_word_inside_an_attribute_is_not_taken_for_an_option() {
    #[skc_types::module]
    #[skc(crate = skc_types)]
    mod words {
        use skc_types::Shared;

        #[derive(Clone, Copy, Shared)]
        #[repr(transparent)]
        #[skc(bits(skip: u32 = crate::WIDTH, cfg: u32 = 4))]
        pub struct Key(u32);

        impl Key {
            pub const NONE: Self = Self(7);
        }

        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        #[cfg_attr(any(), doc(alias(transparent)))]
        pub struct Plain(u32);

        impl Plain {
            pub const HOST_ONLY: &str = "text";
        }

        impl Key
        where
            for<'a> &'a u8: Copy,
        {
            pub const ONE: Self = Self(1);
        }
    }
    let header = render(words::MODULE);
    assert_mentions(&header, &["#define KEY_NONE 7u", "#define KEY_ONE 1u", "KEY_SKIP_BITS 3"]);
    assert!(!header.contains("HOST_ONLY") && words::Plain::HOST_ONLY == "text");
}

const WIDTH: u32 = 3;

#[test]
fn cfg_attr_may_carry_anything_but_an_option_or_a_cfg() {
    #[skc_types::module]
    #[cfg_attr(any(), doc(cfg(unix)))]
    mod documented {
        #[cfg_attr(any(), doc(cfg(unix)))]
        pub const COUNT: u32 = 2;
        #[cfg_attr(false, cfg_attr(all(), doc(cfg(unix)), doc(alias(skc))))]
        pub type Real = f32;

        #[cfg_attr(any(), doc(cfg(unix)))]
        extern "OpenCL" {
            #[cfg_attr(all(), allow(dead_code))]
            pub fn run(#[cfg_attr(any(), doc(cfg(unix)))] values: &mut [Real]);
        }
    }
    let expected = ["#define COUNT 2u", "typedef float Real;", "kernel void run("];
    assert_mentions(render(documented::MODULE), &expected);
}

#[skc_types::module]
#[allow(dead_code)]
mod aged {
    use skc_types::Shared;

    #[deprecated]
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(pod)]
    pub struct Old(pub u32);

    #[cfg_attr(all(), deprecated = "use a struct")]
    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(bits(low: u32 = 4))]
    pub struct Word(u32);

    #[derive(Clone, Copy, Shared)]
    #[repr(u8)]
    pub enum Mode {
        #[deprecated]
        Slow,
    }

    #[allow(deprecated)]
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Holder<T>(Old, T);

    #[deprecated]
    pub const LIMIT: u32 = 1;

    extern "OpenCL" {
        #[allow(deprecated)]
        pub fn takes_old(values: &mut [Holder<Old>], word: Word);
        #[deprecated]
        pub fn retired();
    }
}

#[test]
fn deprecated_items_are_exported_without_a_warning() {
    let expected = ["struct Old", "WORD_LOW_MASK", "MODE_SLOW", "LIMIT", "takes_old", "retired"];
    assert_mentions(render(aged::MODULE), &expected);
}

macro_rules! with_fragments {
    ($sum:expr, $element:ty, $buffer:ty, $name:literal, $item:item, $repr:meta) => {
        #[skc_types::module]
        mod fragments {
            #[derive(Clone, Copy, skc_types::Shared)]
            #[$repr]
            #[skc(name = $name)]
            pub struct Row(pub [$element; $sum * 2]);

            pub const NESTED: [u32; 1] = [$sum * 2];
            $item

            pub fn on_the_host() -> u32 {
                $sum * 2
            }

            extern "OpenCL" {
                #[allow(dead_code)]
                pub fn run(values: $buffer);
            }
        }

        #[derive(Clone, Copy, Shared)]
        #[repr(transparent)]
        #[skc(bits(low: u32 = $sum * 2))]
        struct Packed(u32);

        #[derive(Clone, Copy, Shared)]
        #[repr(C, u8)]
        #[allow(dead_code)]
        enum Tagged {
            First([u8; $sum * 2]) = $sum * 2,
        }
    };
}

with_fragments!(1 + 2, u8, &mut [f32], "row", pub const GIVEN: u32 = 5;, repr(C));

#[test]
fn the_fragments_of_a_declarative_macro_keep_their_meaning() {
    let header = Header::new("test.h").with_module(fragments::MODULE);
    assert_mentions(
        header.with::<Packed>().with::<Tagged>().render().unwrap(),
        &[
            "skc_uchar _0[6];\n} row;",
            "NESTED[1] = { 6u }",
            "#define GIVEN 5u",
            "global float* values",
            "PACKED_LOW_BITS 6",
            "skc_uchar First[6];",
            "TAGGED_FIRST ((skc_uchar)+6)",
        ],
    );
    assert_eq!(fragments::on_the_host(), 6);
}

#[skc_types::module]
#[allow(dead_code)]
mod varying {
    use skc_types::Shared;

    pub trait Widen {
        type Wide: Shared;
    }

    impl Widen for u8 {
        type Wide = u16;
    }

    #[cfg(any())]
    #[skc(instances(u8 = "8", Missing = "0"))]
    pub trait Lane: Shared + Widen {}

    #[cfg(not(any()))]
    #[skc(instances(u8 = "_small"))]
    pub trait Lane: Shared + Widen {
        const BYTES: usize = size_of::<Self>();
    }

    #[skc(name = "sum_t")]
    pub type Sum<T: Lane> = T::Wide;
    pub type HostOnly<T> = Vec<T>;

    extern "OpenCL" {
        /// The name alone is a built-in function's, but no instance has it.
        pub fn dot<T: Lane>(out: &mut [T::Wide], lanes: &[[T; 4]]);
        #[cfg(any())]
        pub fn removed<T: Lane>(lane: T);
    }
}

#[test]
fn a_set_follows_its_cfg_and_may_bring_associated_types() {
    assert_eq!(format!("{:?}", varying::MODULE), r#"{"Sum", "dot"}"#);
    let expected = ["typedef skc_ushort sum_t_small;", "dot_small(\n    global skc_ushort* out,"];
    assert_mentions(render(varying::MODULE), &expected);
}
