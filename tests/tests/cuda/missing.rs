//! What a machine without the driver, the GPU or NVRTC is told.

use skc_cuda::Error;
use skc_tests::{assert_mentions, child};

use crate::{compile, sources};

#[test]
fn without_a_gpu_the_error_says_what_to_install() {
    if !child::is_running() {
        child::run(|command| command.env("CUDA_VISIBLE_DEVICES", ""));
        return;
    }
    let error = skc_cuda::context(0).unwrap_err();
    assert!(matches!(error, Error::NoDevice(_)));
    assert_mentions(error, &["no CUDA device", "Install NVIDIA's driver"]);
}

#[test]
fn without_nvrtc_the_error_says_what_to_install() {
    if !child::is_running() {
        let output = child::run(|command| command.env_remove("LD_LIBRARY_PATH"));
        if output.contains("skipped") {
            skc_tests::announce("skipped: NVRTC is installed for the whole system");
        }
        return;
    }
    match compile(&sources()) {
        Ok(_) => println!("skipped"),
        Err(error @ Error::NoNvrtc(_)) => {
            assert_mentions(error, &["pip install nvidia-cuda-nvrtc", "LD_LIBRARY_PATH"]);
        }
        Err(other) => panic!("{other}"),
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_gpu_that_is_not_there_is_an_error() {
    assert_mentions(skc_cuda::context(4096).unwrap_err(), &["no GPU number 4096", "shows"]);
}
