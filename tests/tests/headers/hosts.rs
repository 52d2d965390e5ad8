//! A header means the same to every compiler, or stops it with the reason.

use std::process::Command;

use skc_codegen::Header;
use skc_tests::{assert_mentions, clang, folder_with, forms, shapes};
use skc_types::prelude::*;

use crate::header_of;

#[skc_types::module]
mod wide {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(bits(lo: u32 = 8, mid: i64 = 20, hi: u64 = 36))]
    pub struct Key(pub u64);

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(bits(lo: u32 = 8))]
    pub struct Pair(pub skc_uint2);

    #[derive(Clone, Copy, Shared)]
    #[repr(u64)]
    pub enum Flag {
        Low = 1,
    }

    pub const ONE: u64 = 1;
    pub const MINUS_ONE: i64 = -1;
    pub const TOP: u64 = 0x8000_0000;
    pub const G: f64 = -9.81;
}

/// Runs clang for a host, with only the OpenCL headers and its own, and returns its output.
fn for_host(target: &str, arguments: &[&str], header: &Header, source: &str) -> String {
    let source = format!("#include \"header.h\"\n{source}\n");
    let folder = folder_with(&[
        ("header.h", &header.render().unwrap()),
        ("main", &source),
        ("intrin.h", ""),
    ]);
    std::os::unix::fs::symlink("/usr/include/CL", folder.path().join("CL")).unwrap();
    let mut command = Command::new("clang");
    command.args([
        "-target",
        target,
        "-ffreestanding",
        "-nostdlibinc",
        "-isystem.",
        "-U__SSE__",
        "-U__SSE2__",
        "-U__MMX__",
    ]);
    let output =
        command.args(arguments).args(["-o-", "main"]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{target}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn values_have_64_bits_where_long_has_32() {
    let word = 0xAABB_CCDD_1122_3344_u64;
    let key = wide::Key(word);
    let cases = [
        (format!("Key_set_lo({word:#x}, 0x55)"), key.with_lo(0x55).unwrap().0),
        (format!("Key_set_mid({word:#x}, -2)"), key.with_mid(-2).unwrap().0),
        (format!("Key_get_mid(Key_set_mid({word:#x}, -2))"), -2i64 as u64),
        (format!("Key_get_hi({word:#x})"), key.hi()),
        (format!("skc_join(Pair_set_lo(skc_split({word:#x}), 0x55))"), word & !0xff | 0x55),
        ("~KEY_LO_MASK".into(), !0xff),
        ("ONE << 40".into(), 1 << 40),
        ("~FLAG_LOW".into(), !1),
        ("TOP * 4".into(), 1 << 33),
        ("MINUS_ONE < 1u".into(), 1),
        ("G == -9.81".into(), 1),
    ];
    let functions = cases
        .iter()
        .enumerate()
        .map(|(index, (c, _))| format!("skc_ulong f{index}(void) {{ return {c}; }}\n"));
    let (header, source) =
        (Header::new("header.h").with_module(wide::MODULE), String::from_iter(functions));
    for target in
        ["x86_64-pc-windows-msvc", "i386-linux-gnu", "armv7-linux-gnueabihf", "x86_64-linux-gnu"]
    {
        for language in ["-xc", "-xc++"] {
            // The optimiser folds each function to the value that it would return there.
            let code = for_host(target, &[language, "-O1", "-S", "-emit-llvm"], &header, &source);
            let returned = code
                .lines()
                .filter_map(|line| line.strip_prefix("  ret i64 ")?.parse::<i64>().ok());
            let expected = cases.iter().map(|&(_, value)| value as i64);
            assert_eq!(Vec::from_iter(returned), Vec::from_iter(expected), "{target} {language}");
        }
    }
}

#[test]
fn msvc_is_given_none_of_gccs_extensions() {
    let header = Header::new("header.h")
        .with_module(forms::MODULE)
        .with::<shapes::Emitter>()
        .with::<shapes::Blob>();
    for language in ["-xc", "-xc++"] {
        let as_msvc = |action| {
            for_host(
                "x86_64-pc-windows-msvc",
                &[language, "-U__clang__", "-w", action],
                &header,
                "",
            )
        };
        as_msvc("-fsyntax-only");
        let text = as_msvc("-E");
        let (_, own) = text.split_once("skc_bool;").unwrap();
        for word in ["__attribute__", "__alignof__", "__typeof__", "__extension__", "__builtin_inf"]
        {
            assert!(!own.contains(word), "{word}");
        }
    }
}

#[test]
fn a_macro_that_changes_a_built_in_type_is_refused() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Mass {
        id: u64,
        m: f32,
    }
    #[skc_types::module]
    mod passed {
        extern "OpenCL" {
            pub fn k(dt: f32, count: u16, axis: skc_types::skc_float2);
        }
    }
    let check = |header: &Header, line: &str| {
        clang::opencl(
            &[("test.h", &header.render().unwrap())],
            &format!("{line}\n#include \"test.h\"\n"),
        )
    };
    let kernel = Header::new("test.h").with_module(passed::MODULE);
    for (header, line, expected) in [
        (&header_of::<Mass>(), "#define float double", "float is a floating type of size 4"),
        (&header_of::<Mass>(), "#define float int", "float is a floating type of size 4"),
        (&header_of::<Mass>(), "#define ulong long", "skc_ulong is an unsigned integer"),
        (&header_of::<Mass>(), "#define ulong uint", "skc_ulong is an unsigned integer"),
        (&kernel, "#define float double", "float is a floating type"),
        (&kernel, "#define float2 int2", "lanes of skc_float"),
        (&kernel, "#define ushort uint", "skc_ushort is an unsigned integer of size 2"),
    ] {
        assert_mentions(check(header, line).unwrap_err(), &[expected]);
    }
    check(&kernel, "#define ushort unsigned short").unwrap();
}

#[test]
fn the_brief_checks_notice_each_packing_that_the_full_ones_do() {
    for graph in skc_tests::graph::GRAPHS.iter().take(1) {
        let text = graph.header().render().unwrap();
        let types_in = |log: String| {
            let named = log.split("\"in Rust, ").skip(1).filter(|rest| !rest.starts_with('"'));
            std::collections::BTreeSet::from_iter(named.map(|rest| {
                rest.split(['.', '"']).next().unwrap().split(" has").next().unwrap().to_owned()
            }))
        };
        for pack in [1, 2, 8] {
            let wrong = |mode| {
                let source = format!("{mode}\n#pragma pack({pack})\n#include \"g.h\"\n");
                types_in(clang::opencl(&[("g.h", &text)], &source).unwrap_err())
            };
            let (brief, full) = (wrong("#define SKC_CHECK_BRIEFLY"), wrong(""));
            assert!(full.len() > 10 && brief.len() > 10);
            assert_eq!(Vec::from_iter(full.difference(&brief)), [""; 0], "pack({pack})");
        }
    }
}

#[test]
fn a_cpp_keyword_stops_only_cpp_and_is_named() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Label {
        class: u32,
    }
    let text = header_of::<Label>().render().unwrap();
    let (files, source) = ([("test.h", &*text)], "#include \"test.h\"\n");
    clang::opencl(&files, source).unwrap();
    clang::compile("gcc", &["-xc"], &files, source).unwrap();
    assert_mentions(
        clang::compile("gcc", &["-xc++"], &files, source).unwrap_err(),
        &["`class` in Label", "#[skc(name"],
    );
}

#[test]
fn a_parameter_that_a_device_lacks_affects_only_its_kernel() {
    #[skc_types::module]
    mod special {
        use skc_types::image::Image3d;

        extern "OpenCL" {
            pub fn fill(volume: &mut Image3d);
            pub fn scale(factor: skc_types::skc_half);
        }
    }
    let text = Header::new("test.h").with_module(special::MODULE).render().unwrap();
    let check = |features, source: &str| {
        let source = format!(
            "#define __IMAGE_SUPPORT__ 1\n#define SKC_HALF_BARE\n#include \"test.h\"\n{source}\n"
        );
        clang::opencl_for("spir64", "CL1.2", features, &[("test.h", &text)], &source)
    };
    let (with, without) = ("+cl_khr_3d_image_writes", "-cl_khr_3d_image_writes,-cl_khr_fp16");
    check(with, "kernel void fill(write_only image3d_t volume); kernel void scale(half factor);")
        .unwrap();
    check(without, "").unwrap();
    for features in [with, without] {
        assert_mentions(
            check(features, "kernel void fill(global int* volume);").unwrap_err(),
            &["conflicting types"],
        );
    }
}
