//! Expands the table of element types and widths into the `skc_*` types.
//!
//! This side makes the names and the numbers, which `macro_rules!` cannot. What each type then
//! gets is ordinary Rust in `skc-types`, where it is easier to read and faster to expand.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

/// Each element type: its OpenCL name, its Rust type, its size, and its family.
const ELEMENTS: [(&str, &str, usize, &str); 11] = [
    ("char", "i8", 1, "integer"),
    ("uchar", "u8", 1, "integer"),
    ("short", "i16", 2, "integer"),
    ("ushort", "u16", 2, "integer"),
    ("int", "i32", 4, "integer"),
    ("uint", "u32", 4, "integer"),
    ("long", "i64", 8, "integer"),
    ("ulong", "u64", 8, "integer"),
    ("half", "skc_half", 2, "half"),
    ("float", "f32", 4, "float"),
    ("double", "f64", 8, "float"),
];

const WIDTHS: [usize; 5] = [2, 3, 4, 8, 16];

/// Calls the macro named `reader` once for each of the 66 types, with one of:
///
/// ```text
/// scalar float skc_float: f32, "float"
/// vector float skc_float4: [f32; 4], "float4", Float, align 16, halves skc_float2
/// ```
pub(crate) fn expand(reader: TokenStream) -> TokenStream {
    let mut rows = TokenStream::new();
    for (element, rust, size, family) in ELEMENTS {
        let [rust, family] = [rust, family].map(|word| Ident::new(word, Span::call_site()));
        let variant = format_ident!("{}{}", element[..1].to_uppercase(), element[1..]);
        let scalar = format_ident!("skc_{element}");
        rows.extend(quote!(#reader!(scalar #family #scalar: #rust, #element);));

        for width in WIDTHS {
            let stored = width.next_power_of_two();
            let opencl = format!("{element}{width}");
            let name = format_ident!("skc_{opencl}");
            let halves = match stored / 2 {
                1 => scalar.clone(),
                width => format_ident!("{scalar}{width}"),
            };
            let [width, align] = [width, size * stored].map(Literal::usize_unsuffixed);
            rows.extend(quote! {
                #reader!(vector #family #name: [#rust; #width], #opencl, #variant,
                    align #align, halves #halves);
            });
        }
    }
    rows
}
