//! Ranges, offsets and work-groups.

#![allow(clippy::undocumented_unsafe_blocks)]

use skc_codegen::Header;
use skc_kernels::{Buffer, Error, ErrorKind, NdRange, Program};
use skc_tests::{assert_mentions, device};

use crate::builder;

#[skc_types::module]
mod m {
    extern "OpenCL" {
        /// The last work-item writes its id, the size of the range and that of a work-group, in x.
        pub fn any_size(out: &mut [u32]);
        pub fn eight(out: &mut [u32]);
    }
}

fn program() -> Program {
    let source = "
        void report(global uint* out) {
            if (get_global_id(0) + 1 == get_global_offset(0) + get_global_size(0) && !get_global_id(1) && !get_global_id(2))
                vstore3((uint3)(get_global_id(0), get_global_size(0), get_local_size(0)), 0, out);
        }
        kernel void any_size(global uint* out) { report(out); }
        kernel __attribute__((reqd_work_group_size(8, 1, 1))) void eight(global uint* out) { report(out); }";
    builder()
        .header(&Header::new("m.h").with_module(m::MODULE))
        .source("k.cl", source)
        .build()
        .unwrap()
}

fn run<const N: usize>(
    program: &Program,
    is_eight: bool,
    range: impl Into<NdRange<N>>,
) -> Result<Vec<u32>, Error> {
    let mut out = Buffer::zeroed(&device(), 3)?;
    unsafe {
        if is_eight {
            program.launch(range, m::eight(&mut out))
        } else {
            program.launch(range, m::any_size(&mut out))
        }
    }?;
    out.to_vec()
}

#[test]
fn a_range_can_be_rounded_up_and_offset() {
    let program = program();
    assert_eq!(
        run(&program, false, NdRange::from(10u32).local(4u32).rounded_up()).unwrap(),
        [11, 12, 4]
    );
    assert_eq!(
        run(&program, false, NdRange::from([6u32, 2]).local([3, 1]).offset([100, 0])).unwrap(),
        [105, 6, 3]
    );
    let [last, size, group] = run(&program, false, NdRange::from(1009).rounded_up()).unwrap()[..]
    else {
        panic!()
    };
    assert!(group > 1 && size == 1009u32.next_multiple_of(group) && last == size - 1);
}

#[test]
fn a_required_size_is_used_and_no_other_is_taken() {
    let program = program();
    assert_eq!(run(&program, true, 32).unwrap(), [31, 32, 8]);
    assert_eq!(run(&program, true, NdRange::from(30).rounded_up()).unwrap(), [31, 32, 8]);
    assert_mentions(
        run(&program, true, NdRange::from(32).local(4)).unwrap_err(),
        &["[8, 1, 1]", "requires"],
    );

    let (eight, any_size) =
        (program.work_group_sizes("eight").unwrap(), program.work_group_sizes("any_size").unwrap());
    assert_eq!((eight.required, any_size.required), (Some([8, 1, 1]), None));
    assert!(any_size.greatest <= device().info().max_work_group_size());
    assert_eq!(
        run(&program, false, NdRange::from(any_size.greatest).local(any_size.greatest)).unwrap()[2]
            as usize,
        any_size.greatest
    );
}

#[test]
fn a_range_past_a_limit_names_that_limit() {
    let (program, z) = (program(), device().info().max_work_group_extent()[2]);
    for (error, expected) in [
        (
            run(&program, false, NdRange::from([1, 1, z + 1]).local([1, 1, z + 1])),
            format!("more than {z} in z"),
        ),
        (run(&program, false, NdRange::from(1usize << 32).local(1)), "work-groups".into()),
        (run(&program, false, NdRange::from(2).offset(usize::MAX - 1)), "size_t".into()),
        (run(&program, false, -1), "negative".into()),
    ] {
        let error = error.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WorkSize);
        assert_mentions(error, &[&expected]);
    }
}
