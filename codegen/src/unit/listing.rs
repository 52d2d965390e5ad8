//! One text made of many files, and the way back from its lines to theirs.

/// What compilers call the places that are in no file.
const NO_FILES: [&str; 3] = ["<built-in>", "<command line>", "<scratch space>"];

#[derive(Default)]
pub(super) struct Listing {
    pub(super) text: String,
    line_count: usize,
    /// In the order of the text.
    runs: Vec<Run>,
}

/// Lines that follow each other in one file.
struct Run {
    /// The line of the listing at which it starts.
    start: usize,
    file: String,
    line: usize,
}

impl Listing {
    /// Appends whole lines.
    pub(super) fn push(&mut self, lines: &str) {
        self.text.push_str(lines);
        self.line_count += lines.bytes().filter(|&byte| byte == b'\n').count();
    }

    /// Says that the next line is this one of the user's.
    pub(super) fn continue_at(&mut self, file: &str, line: usize) {
        self.push(&format!("#line {line} {}\n", quoted(file)));
        self.runs.push(Run { start: self.line_count + 1, file: file.into(), line });
    }

    /// How often the numbering has been set.
    pub(super) fn edits(&self) -> usize {
        self.runs.len()
    }

    /// Stops the compiler at a line of the user's, unless an `#if` leaves that line out.
    pub(super) fn error_at(&mut self, file: &str, line: usize, message: &str) {
        self.continue_at(file, line);
        self.push(&format!("#error {}\n", quoted(message)));
    }

    /// Mends the log of a compiler that ignores `#line`, and so counts the lines of the listing.
    ///
    /// Such a compiler calls it something like `<kernel>`, or else `own_name`.
    pub(super) fn relocate(&self, log: &str, own_name: Option<&str>) -> String {
        let relocated = |line: &str| {
            let (name, rest) = line.split_once(':')?;
            let is_bracketed = name.starts_with('<') && !NO_FILES.contains(&name);
            let (number, rest) = rest.split_once(':')?;
            let number = number.parse().ok().filter(|_| is_bracketed || Some(name) == own_name)?;
            let run =
                &self.runs[self.runs.partition_point(|run| run.start <= number).checked_sub(1)?];
            Some(format!("{}:{}:{rest}", run.file, run.line + number - run.start))
        };
        let lines = log.trim_end_matches('\0').lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| relocated(line).unwrap_or_else(|| line.into()) + "\n").collect()
    }
}

/// A C string literal. A `?` could start a trigraph.
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '?' => literal.extend(['\\', letter]),
            _ if letter.is_control() => literal.push(' '),
            _ => literal.push(letter),
        }
    }
    literal + "\""
}

#[test]
fn the_listings_lines_become_the_users() {
    let mut listing = Listing::default();
    listing.continue_at("my dir é/k.cl", 1);
    listing.push("a\nb\n");
    listing.continue_at("w\".h", 7);
    listing.push("c\n");
    assert!(listing.text.ends_with("#line 7 \"w\\\".h\"\nc\n"));
    let log =
        "<kernel>:3:1: error: b\n\ninput.cl:5:2: note: c\n<built-in>:3:1: note\nk.cl:3:1: d\n\0";
    let expected =
        "my dir é/k.cl:2:1: error: b\nw\".h:7:2: note: c\n<built-in>:3:1: note\nk.cl:3:1: d\n";
    assert_eq!(listing.relocate(log, Some("input.cl")), expected);
}
