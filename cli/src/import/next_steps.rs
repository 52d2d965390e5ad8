//! Tells the user how to finish a port.

use std::path::Path;

use super::case::escape;
use super::is_module_name;

/// What an import has written.
pub(super) struct Written<'a> {
    /// The patch's file, unless the patch is empty.
    pub(super) patch: Option<&'a Path>,
    /// The files that the patch changes.
    pub(super) patched: &'a [&'a str],
    /// The module's file, unless the module was printed.
    pub(super) output: Option<&'a Path>,
    pub(super) module: &'a str,
    pub(super) header: &'a str,
    /// Whether the program uses `__LINE__`, and so can tell that its lines have moved.
    pub(super) counts_lines: bool,
}

impl<'a> Written<'a> {
    pub(super) fn next_steps(&self) -> String {
        let (apply, header) = (self.how_to_apply(), self.header);
        let (file, declaration) = self.declaration();
        let save = match self.output {
            Some(_) => String::new(),
            None => format!("Save the module as src/{}.rs. ", file.trim_start_matches("r#")),
        };
        let (path, search) = self.place_for_header();
        let module = escape(self.module);
        format!(
            "
Next steps:
1. {apply}
2. {save}Add skc-types and skc-codegen to Cargo.toml, and `{declaration}` to the crate.
3. Write the header where the kernels' #include finds it:

    let header = skc_codegen::Header::new({header:?}).with_module({file}::{module}::MODULE);
    header.write({path:?})?;

{search}   With skc-kernels no file is needed: call `.header(&header)` on the program's builder.
"
        )
    }

    /// The header's path, beside a file that includes it, and what the other files then need.
    fn place_for_header(&self) -> (String, String) {
        let folder_of = |path: &'a str| path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let folder = self.patched.first().map_or(".", |path| folder_of(path));
        let mut search = String::new();
        if self.patched.iter().any(|path| folder_of(path) != folder) {
            search =
                format!("   Files in other folders include it too, so build with `-I {folder}`.\n");
        }
        let path = format!("{folder}/{}", self.header);
        (path.trim_start_matches("./").into(), search)
    }

    fn how_to_apply(&self) -> String {
        let Some(path) = self.patch.map(Path::to_string_lossy) else {
            return "The C loses no definition, so the patch is empty, and there is none to apply."
                .into();
        };
        let quote = if path.contains(' ') { "\"" } else { "" };
        let mut step = format!("Apply the patch: git apply {quote}{path}{quote}");
        if self.counts_lines {
            step +=
                "\n   It moves lines, so `__LINE__`, which the program uses, gets other values.";
        }
        step
    }

    /// The name by which a crate knows the module's file, and the line that declares it.
    fn declaration(&self) -> (String, String) {
        let file = self.output.unwrap_or(Path::new(self.module));
        let named = if file.ends_with("mod.rs") { file.parent().unwrap_or(file) } else { file };
        match named.file_stem().and_then(|stem| stem.to_str()) {
            Some(stem) if is_module_name(stem) => (escape(stem), format!("mod {};", escape(stem))),
            _ => {
                let file = file.file_name().unwrap_or_default();
                ("imported".into(), format!("#[path = {file:?}] mod imported;"))
            }
        }
    }
}
