//! The unified diff that takes the moved definitions out of the C.

mod editor;
mod guards;
mod paths;
mod port;

use similar::TextDiff;

pub(super) use self::paths::relative_path;
pub(super) use self::port::Port;

#[derive(Default)]
pub(super) struct Diff<'a> {
    pub(super) text: Vec<u8>,
    /// The files that it changes.
    pub(super) paths: Vec<&'a str>,
}

impl Port<'_, '_> {
    /// `paths` has each file's path as the diff names it.
    pub(super) fn diff<'a>(&self, paths: &'a [Option<String>]) -> Diff<'a> {
        let mut diff = Diff::default();
        for (file, editor) in self.editors() {
            let Some(path) = &paths[file] else { continue };
            diff.paths.push(path);
            // Each byte stands as one character, so that any encoding passes through.
            let widen =
                |bytes: &[u8]| String::from_iter(bytes.iter().map(|&byte| char::from(byte)));
            let (old, new) = (widen(&self.text.source(file).bytes), widen(&editor.finish()));
            let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
            let changes = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
            // A tab tells `git apply` and `patch` where a name with spaces ends.
            let end = if path.contains(' ') { "\t" } else { "" };
            diff.text.extend(format!("--- a/{path}{end}\n+++ b/{path}{end}\n").bytes());
            diff.text.extend(changes.unified_diff().to_string().chars().map(|letter| letter as u8));
        }
        diff
    }
}
