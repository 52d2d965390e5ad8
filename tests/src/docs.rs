//! Runs the Rust in the README and the manual. Blocks that are whole files of a crate are marked
//! `ignore`. The `consumers` tests build those, and the module bodies in deriving.md.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../../README.md"
    buffers "../../docs/buffers.md"
    cli "../../docs/cli.md"
    cuda "../../docs/cuda.md"
    headers "../../docs/headers.md"
    kernels "../../docs/kernels.md"
    porting "../../docs/porting.md"
    programs "../../docs/programs.md"
    types "../../docs/types.md"
    verifying "../../docs/verifying.md"
}
