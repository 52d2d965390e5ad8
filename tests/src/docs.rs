//! Runs the Rust in the README and the manual. Blocks that are whole files of a crate are marked
//! `ignore`, and the `consumers` tests build those.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../../README.md"
    cli "../../docs/cli.md"
    deriving "../../docs/deriving.md"
    headers "../../docs/headers.md"
    kernels "../../docs/kernels.md"
    porting "../../docs/porting.md"
    types "../../docs/types.md"
}
