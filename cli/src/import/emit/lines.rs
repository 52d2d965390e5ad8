//! Indented lines of Rust, within the limits that rustfmt has by default.

use super::docs;

const INDENT: usize = 4;
const MAX_WIDTH: usize = 100;
/// rustfmt breaks up an attribute whose arguments are wider.
const MAX_OPTIONS_WIDTH: usize = 70;
const MAX_ARGUMENTS_WIDTH: usize = 60;

/// A run of lines inside the module.
#[derive(Default)]
pub(super) struct Lines {
    lines: Vec<String>,
    depth: usize,
    /// Whether rustfmt would lay out the current item differently.
    defies_rustfmt: bool,
}

impl Lines {
    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// The columns that a line can fill.
    pub(super) fn room(&self) -> usize {
        MAX_WIDTH.saturating_sub(self.indentation())
    }

    pub(super) fn line(&mut self, text: impl AsRef<str>) {
        self.defies_rustfmt |= text.as_ref().len() > self.room();
        self.lines.push(self.indented(text.as_ref()));
    }

    pub(super) fn blank(&mut self) {
        self.lines.push(String::new());
    }

    pub(super) fn docs(&mut self, comment: &[String]) {
        for line in docs::markdown(comment) {
            self.lines.push(self.indented(format!("/// {line}").trim_end()));
        }
    }

    /// Writes `#[skc(..)]`, if there are options for it.
    pub(super) fn options(&mut self, options: impl IntoIterator<Item = String>) {
        let options: Vec<_> = options.into_iter().collect();
        let together = options.join(", ").len() <= MAX_OPTIONS_WIDTH;
        for group in options.chunks(if together { usize::MAX } else { 1 }) {
            let attribute = format!("#[skc({})]", group.join(", "));
            // rustfmt keeps the last column free behind an attribute.
            self.defies_rustfmt |= attribute.len() == self.room();
            self.line(attribute);
        }
    }

    pub(super) fn block(
        &mut self,
        open: impl AsRef<str>,
        close: &str,
        body: impl FnOnce(&mut Self),
    ) {
        self.line(open);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
    }

    /// Writes an item. If rustfmt would change it, it is asked to leave the item be.
    pub(super) fn item(&mut self, comment: &[String], body: impl FnOnce(&mut Self)) {
        self.docs(comment);
        let (start, outer) = (self.len(), std::mem::take(&mut self.defies_rustfmt));
        body(self);
        if self.defies_rustfmt {
            self.lines.insert(start, self.indented("#[rustfmt::skip]"));
        }
        self.defies_rustfmt = outer;
    }

    /// Keeps the current item as it is laid out here.
    pub(super) fn forgo_rustfmt(&mut self) {
        self.defies_rustfmt = true;
    }

    /// Does so if rustfmt would break up a call or an array with this inside.
    pub(super) fn forgo_rustfmt_for_arguments(&mut self, arguments: &str) {
        self.defies_rustfmt |= arguments.len() > MAX_ARGUMENTS_WIDTH;
    }

    pub(super) fn append(&mut self, other: Self) {
        self.lines.extend(other.lines);
    }

    pub(super) fn into_text(self) -> String {
        self.lines.join("\n") + "\n"
    }

    fn indentation(&self) -> usize {
        INDENT * (self.depth + 1)
    }

    fn indented(&self, text: &str) -> String {
        " ".repeat(self.indentation()) + text
    }
}
