//! Names that work, and names that clash.

use skc_codegen::{Error, Header};
use skc_tests::shapes::{Cone, Emitter, Ray};
use skc_tests::{assert_mentions, clang};
use skc_types::prelude::*;

use crate::{assert_compiles, header_of};

fn refusal(module: skc_types::Module) -> Error {
    Header::new("test.h").with_module(module).render().unwrap_err()
}

#[test]
fn fields_may_share_names_with_built_ins_and_rust_keywords() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Span {
        min: f32,
        length: f32,
        step: f32,
        r#type: u32,
        r#in: u32,
    }

    assert_compiles(
        &header_of::<Span>(),
        "float f(Span s) { return min(s.min, s.length) + s.step + s.type + s.in; }",
    );
}

#[test]
fn a_field_or_a_parameter_may_share_its_name_with_a_type() {
    #[skc_types::module]
    mod hiding {
        use skc_types::Shared;

        #[derive(Clone, Copy, Shared)]
        #[repr(transparent)]
        #[skc(name = "id")]
        pub struct Id([u32; 2]);

        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        #[skc(name = "edge")]
        pub struct Edge {
            id: Id,
            other: [Id; 3],
        }

        extern "OpenCL" {
            pub fn join(edge: Edge, other: Edge);
        }
    }
    clang::assert_builds_everywhere(
        &Header::new("test.h").with_module(hiding::MODULE).render().unwrap(),
    );
}

#[test]
fn a_constant_may_not_rewrite_a_field() {
    #[skc_types::module]
    mod clash {
        #[skc(name = "size")]
        pub const SIZE: u32 = 1;

        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C)]
        pub struct Tile {
            size: u32,
        }
    }
    assert_mentions(
        refusal(clash::MODULE),
        &["`size`", "clash::SIZE", "clash::Tile", "#[skc(name"],
    );
}

#[test]
fn a_constant_may_not_take_a_variants_or_a_bit_fields_name() {
    #[skc_types::module]
    mod variant {
        pub const MODE_FAST: u32 = 1;

        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(u8)]
        pub enum Mode {
            Fast,
        }
    }
    #[skc_types::module]
    mod mask {
        pub const KEY_ID_MASK: u32 = 1;

        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(transparent)]
        #[skc(bits(id: u8 = 3))]
        pub struct Key(u32);
    }
    assert_mentions(refusal(variant::MODULE), &["`MODE_FAST`", "`Fast` of"]);
    assert_mentions(refusal(mask::MODULE), &["`KEY_ID_MASK`", "`id` of"]);
}

#[test]
fn a_flag_may_not_take_a_predefined_name() {
    bitflags::bitflags! {
        #[derive(Clone, Copy, Shared)]
        #[repr(transparent)]
        #[skc(bitflags, prefix = "")]
        struct Class: u8 {
            const NAN = 1;
        }
    }
    assert_mentions(
        header_of::<Class>().render().unwrap_err(),
        &["`NAN`", "predefined macro", "prefix"],
    );
}

#[test]
fn anonymous_fields_may_not_repeat_a_member() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Twice {
        #[skc(anonymous)]
        near: Cone,
        #[skc(anonymous)]
        far: Cone,
    }
    assert_mentions(
        header_of::<Twice>().render().unwrap_err(),
        &["Twice", "two members named `inner`"],
    );
}

mod a {
    #[derive(Clone, Copy, skc_types::Shared)]
    #[repr(C)]
    pub(super) struct Cfg(u32);
}

mod b {
    #[derive(Clone, Copy, skc_types::Shared)]
    #[repr(C)]
    pub(super) struct Cfg(i32);
}

#[test]
fn two_types_of_one_name_are_refused_by_their_paths() {
    assert_mentions(
        header_of::<a::Cfg>().with::<b::Cfg>().render().unwrap_err(),
        &["a::Cfg", "b::Cfg"],
    );
}

#[test]
fn what_is_reached_twice_is_defined_once() {
    let module = skc_tests::shapes::MODULE;
    let text = header_of::<Cone>()
        .with_module(module)
        .with::<Emitter>()
        .with_module(module)
        .render()
        .unwrap();
    assert_eq!((text.matches("} Cone;").count(), text.matches("#define FAN ").count()), (1, 1));
}

#[test]
fn headers_that_agree_combine_in_any_order() {
    // These names give the same letters for a guard.
    let first = Header::new("my types-2.h").with::<Emitter>().render().unwrap();
    let second = Header::new("my_types_2.h").with::<Cone>().with::<Ray>().render().unwrap();
    for [one, other] in [["first.h", "second.h"], ["second.h", "first.h"]] {
        let source = format!("#include \"{one}\"\n#include \"{other}\"\n").repeat(2)
            + "Cone f(Emitter e, Ray r);\n";
        clang::opencl(&[("first.h", &first), ("second.h", &second)], &source).unwrap();
    }
}

#[test]
fn headers_that_disagree_do_not_combine() {
    #[skc_types::module]
    mod one {
        pub const LIMIT: [f32; 2] = [1.0, 2.0];
    }
    #[skc_types::module]
    mod other {
        pub const LIMIT: [f32; 2] = [1.0, 3.0];
    }
    let first = header_of::<a::Cfg>().with_module(one::MODULE).render().unwrap();
    let second = header_of::<b::Cfg>().with_module(other::MODULE).render().unwrap();
    let log =
        clang::opencl(&[("a.h", &first), ("b.h", &second)], "#include \"a.h\"\n#include \"b.h\"\n");
    assert_mentions(
        log.unwrap_err(),
        &["another definition of Cfg", "another definition of LIMIT"],
    );
}

#[test]
fn a_headers_name_stays_inside_its_folder_and_its_quotes() {
    for name in ["", "../up.h", "/root.h", "a\"b.h", "a\ncargo::warning=b", "c:\\a.h"] {
        assert!(matches!(Header::new(name).render(), Err(Error::InvalidName(_))), "{name:?}");
    }
    assert!(Header::new("gen/größe 2.h").render().is_ok());
}

#[test]
fn a_constant_that_holds_a_union_is_refused() {
    #[skc_types::module]
    mod holder {
        use skc_tests::shapes::Job;

        pub const JOBS: [Job; 1] = [Job { q: 1 }];
    }
    assert_mentions(refusal(holder::MODULE), &["holder::JOBS", "holds a union", "#[skc(skip)]"]);
}

#[test]
fn what_drivers_cannot_pass_by_value_is_refused_with_its_field() {
    macro_rules! refusal_of {
        ($ty:ty) => {{
            #[skc_types::module]
            #[expect(dead_code)]
            mod kernels {
                extern "OpenCL" {
                    pub fn run(given: $ty);
                }
            }
            refusal(kernels::MODULE)
        }};
    }
    assert_mentions(
        refusal_of!(skc_tests::shapes::Lamp),
        &["`given.mirrored` is a `bool`", "buffer"],
    );
    assert_mentions(refusal_of!(skc_tests::forms::Wire), &["`given` is packed", "buffer"]);
    assert_mentions(
        refusal_of!(skc_tests::shapes::Slot),
        &["`given.c` has padding inside a union"],
    );
    assert_mentions(refusal_of!(skc_tests::shapes::Chunk), &["flexible array"]);
    assert_mentions(refusal_of!(skc_tests::shapes::Lobe), &["has `repr(align)`"]);
    assert_mentions(refusal_of!([f32; 3]), &["is an array"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    macro_rules! chain {
        ($below:ident) => {};
        ($below:ident $level:ident $($above:ident)*) => {
            #[derive(Clone, Copy, Shared)]
            #[repr(C)]
            struct $level([[[[[[[[[[[[[[[$below; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]);
            chain!($level $($above)*);
        };
    }
    // Each is 16 levels deeper than the last.
    chain!(u8 A B C D E F G H I J K L M N O P Q);

    assert!(header_of::<P>().render().is_ok());
    assert_mentions(header_of::<Q>().render().unwrap_err(), &["more than 256 levels"]);
    assert_mentions(header_of::<H>().with::<Q>().render().unwrap_err(), &["more than 256 levels"]);
}

#[test]
fn modules_may_define_a_name_alike_but_not_differently() {
    macro_rules! module_with {
        ($limit:literal) => {{
            #[skc_types::module]
            mod same_path {
                pub type Real = f32;
                pub const LIMIT: Real = $limit;
            }
            same_path::MODULE
        }};
    }
    let with =
        |other| Header::new("test.h").with_module(module_with!(1.0)).with_module(other).render();
    assert_eq!(with(module_with!(1.0)).unwrap().matches("#define LIMIT").count(), 1);
    assert!(
        matches!(with(module_with!(2.0)), Err(Error::NameClash { name, .. }) if name == "LIMIT")
    );
}

#[test]
fn headers_may_not_give_a_macro_two_values_or_an_instance_two_names() {
    #[skc_types::module]
    mod one {
        use skc_tests::shapes::Point;

        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(u32)]
        pub enum Blend {
            ModeAdd = 1,
        }

        pub type Pixel = Point<u8>;

        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C)]
        pub struct Line([Pixel; 2]);
    }
    #[skc_types::module]
    mod other {
        pub const BLEND_MODE_ADD: u32 = 7;
    }
    let first = Header::new("a.h").with_module(one::MODULE).render().unwrap();
    let second = header_of::<one::Line>().with_module(other::MODULE).render().unwrap();
    let source = "#include \"a.h\"\n#include \"b.h\"\n";
    for (a, b, macro_error) in
        [(&first, &second, "of BLEND_MODE_ADD"), (&second, &first, "of Blend or one of its macros")]
    {
        let log = clang::opencl(&[("a.h", a), ("b.h", b)], source).unwrap_err();
        assert_mentions(log, &[macro_error, "another definition of Line"]);
    }
}

#[test]
fn an_instance_may_not_take_a_built_in_name() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "atomic")]
    struct Atomic<T>(T);

    assert_mentions(
        header_of::<Atomic<u32>>().render().unwrap_err(),
        &["`atomic_uint`", "built-in"],
    );
}
