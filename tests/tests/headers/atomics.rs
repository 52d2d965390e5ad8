//! The `skc_atomic_*` types as C sees them, and the places where they cannot stand.

use skc_codegen::Header;
use skc_tests::{assert_mentions, clang};
use skc_types::prelude::*;

use crate::header_of;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
pub struct Counters {
    pub hits: [skc_atomic_uint; 2],
    pub bytes: skc_atomic_ulong,
    pub sum: skc_atomic_double,
    pub lock: skc_atomic_flag,
}

#[test]
fn only_a_header_that_uses_an_atomic_defines_it() {
    let header = header_of::<Counters>().render().unwrap();
    assert_mentions(&header, &["typedef atomic_uint skc_atomic_uint;"]);
    assert!(!header.contains("atomic_int") && !header.contains("atomic_float"));
    clang::assert_builds_everywhere(&header);
}

#[test]
fn an_atomic_is_refused_by_value_and_in_a_constant() {
    #[skc_types::module]
    mod by_value {
        extern "OpenCL" {
            #[allow(dead_code)]
            pub fn run(counters: super::Counters);
        }
    }
    #[skc_types::module]
    mod constant {
        pub const START: [skc_types::skc_atomic_int; 1] = [skc_types::skc_atomic_int(1)];
    }
    let refusal = |module| Header::new("test.h").with_module(module).render().unwrap_err();
    assert_mentions(refusal(by_value::MODULE), &["`counters.hits` is an atomic", "in a buffer"]);
    assert_mentions(refusal(constant::MODULE), &["START", "use the plain number"]);
}

#[test]
fn verify_can_ask_for_the_plain_scalars() {
    let header = header_of::<Counters>().render().unwrap();
    let add = |before: &str| {
        let source = format!(
            "{before}\n#include \"h.h\"\nkernel void k(global Counters* c) {{ c->bytes += c->hits[0]; }}\n"
        );
        clang::opencl_for("spir64", "CL2.0", "+all", &[("h.h", &header)], &source)
    };
    assert_mentions(add("").unwrap_err(), &["invalid operands", "atomic_ulong"]);
    add("#define SKC_VERIFY_PLAIN_ATOMICS").unwrap();
}
