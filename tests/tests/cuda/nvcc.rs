//! What nvcc compiles against the header is loaded and launched, or refused.

use std::fs;
use std::process::Command;

use skc_cuda::{Error, Program, Transfers};
use skc_tests::{assert_mentions, folder_with};

use crate::images::{self, DEFINITION, original, other_constant};
use crate::{SOURCE, header, kernels, one_block};

/// Compiles a source beside both headers, and allows no warning.
fn nvcc(source: &str, options: &[&str]) -> Vec<u8> {
    let folder = folder_with(&[("k.cu", source)]);
    for header in [header(), images::header(original::MODULE)] {
        header.write(folder.path().join(header.name())).unwrap();
    }
    let mut command = Command::new("nvcc");
    command.args(["k.cu", "-o", "image", "-Werror=all-warnings"]).args(options);
    let output = command.current_dir(folder.path()).output().expect("nvcc should be on the path");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path().join("image")).unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn ptx_and_cubins_launch() -> Result<(), Error> {
    let stream = skc_cuda::context(0)?.default_stream();
    for options in [&["-ptx"][..], &["-cubin", "-arch=native"], &["-cubin", "-arch=native", "-G"]] {
        let program = Program::load(stream.context(), nvcc(SOURCE, options), &header())?;
        let mut values = stream.upload(&[1, 2])?;
        // SAFETY: there are two elements.
        unsafe { program.launch(&stream, one_block(2), kernels::add(&mut values, None, 2)) }?;
        assert_eq!(stream.download(&values)?, [1 + kernels::STEP, 2 + kernels::STEP]);
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn stale_drifted_and_foreign_code_does_not_load() -> Result<(), Error> {
    let context = skc_cuda::context(0)?;
    let source = format!("#include \"atoms.h\"\n{DEFINITION}");
    let refusal = |source: &str, options: &[&str], module| {
        Program::load(&context, nvcc(source, options), &images::header(module)).unwrap_err()
    };
    assert_mentions(refusal(&source, &["-ptx"], other_constant::MODULE), &["built against other"]);
    let drifted = source.replace("unsigned count", "unsigned short count");
    assert_mentions(refusal(&drifted, &["-cubin"], original::MODULE), &["other parameters"]);
    assert_mentions(refusal(&source, &["-fatbin"], original::MODULE), &["fatbin"]);

    let (major, minor) = context.compute_capability()?;
    let other_gpu = if major == 8 { "-arch=sm_90" } else { "-arch=sm_80" };
    let remedy = format!("`-arch=sm_{major}{minor}`");
    assert_mentions(refusal(&source, &["-cubin", other_gpu], original::MODULE), &[&remedy]);
    Ok(())
}
