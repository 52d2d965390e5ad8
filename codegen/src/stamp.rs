//! What a build script leaves beside a header, for `include_header!` to compare with its crate.

use skc_core::description::{Export, Exported};

use crate::model::data_runs;

/// A Rust expression of type `&[Stamped]`.
pub(crate) fn render(exports: &[Export]) -> String {
    let mut text = String::from("&[\n");
    for export in exports {
        let runs = match export.what {
            Exported::Constant(_, value) => data_runs(value),
            _ => Vec::new(),
        };
        put!(&mut text, "({:#x}, &[", export.fingerprint);
        for (offset, bytes) in runs {
            put!(&mut text, "({offset}, b\"{}\"),", bytes.escape_ascii());
        }
        text.push_str("]),\n");
    }
    text + "]\n"
}
