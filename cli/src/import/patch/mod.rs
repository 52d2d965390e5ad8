//! The unified diff that takes the moved definitions out of the C.

mod editor;
mod guards;
mod paths;
mod port;

use similar::TextDiff;

pub(super) use self::paths::relative_path;
pub(super) use self::port::Port;

impl Port<'_, '_> {
    /// `paths` has each file's path as the diff names it.
    pub(super) fn diff(&self, paths: &[Option<String>]) -> Vec<u8> {
        let mut diff = Vec::new();
        for (file, editor) in self.editors() {
            let Some(path) = &paths[file] else { continue };
            // Each byte stands as one character, so that any encoding passes through.
            let widen =
                |bytes: &[u8]| String::from_iter(bytes.iter().map(|&byte| char::from(byte)));
            let (old, new) = (widen(&self.text.source(file).bytes), widen(&editor.finish()));
            let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
            let changes = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
            // A tab tells `git apply` and `patch` where a name with spaces ends.
            let end = if path.contains(' ') { "\t" } else { "" };
            diff.extend(format!("--- a/{path}{end}\n+++ b/{path}{end}\n").bytes());
            diff.extend(changes.unified_diff().to_string().chars().map(|letter| letter as u8));
        }
        diff
    }
}
