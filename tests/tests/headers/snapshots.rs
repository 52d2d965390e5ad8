//! The text that people read.

use skc_codegen::{Header, picture};
use skc_tests::{clang, deep, forms, shapes};

use crate::{assert_compiles, definitions, header_of};

fn hard_shapes() -> Header {
    Header::new("shapes.h").with_module(shapes::MODULE)
}

fn other_forms() -> Header {
    Header::new("forms.h").with_module(forms::MODULE)
}

#[test]
fn hard_shapes_read_well() {
    insta::assert_snapshot!(definitions(&hard_shapes()));
}

#[test]
fn other_forms_read_well() {
    insta::assert_snapshot!(definitions(&other_forms()));
}

#[test]
fn hard_shapes_build_everywhere() {
    clang::assert_builds_everywhere(&hard_shapes().render().unwrap());
}

#[test]
fn other_forms_build_everywhere() {
    clang::assert_builds_everywhere(&other_forms().render().unwrap());
}

#[test]
fn kernels_written_for_the_original_c_compile_unchanged() {
    assert_compiles(&hard_shapes(), include_str!("shapes.cl"));
}

#[test]
fn constants_keep_their_types_and_work_in_the_preprocessor() {
    assert_compiles(&other_forms(), include_str!("constants.cl"));
}

#[test]
fn a_graph_with_a_trillion_paths_renders_each_type_once() {
    let text = header_of::<deep::L40>().render().unwrap();
    assert_eq!(text.matches("typedef union").count(), 40);
}

#[test]
fn pictures_show_fields_holes_and_overlaps() {
    let pictures = [
        picture::<shapes::Ray>(),
        picture::<shapes::Emitter>(),
        picture::<shapes::Blob>(),
        picture::<shapes::Chunk>(),
        picture::<shapes::Out>(),
        picture::<forms::Command>(),
        picture::<[shapes::Key; 3]>(),
    ];
    insta::assert_snapshot!(pictures.map(Result::unwrap).join("\n"));
}
