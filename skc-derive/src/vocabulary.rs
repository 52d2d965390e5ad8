//! Expands the table of element types and widths into the `skc_*` types.

pub(crate) fn expand(input: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    input
}
