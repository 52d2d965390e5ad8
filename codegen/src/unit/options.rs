//! What a unit must know of the compiler's options. It passes the others on as they are.

#[derive(Default)]
pub(super) struct Options {
    /// Every word but those of `-I`, as it was written.
    pub(super) passed: Vec<String>,
    /// The folders of `-I`, which skc searches itself.
    pub(super) folders: Vec<String>,
    /// The names that `-D` defines.
    pub(super) macros: Vec<String>,
    /// Whether one of them makes the compiler read a file.
    pub(super) reads_files: bool,
}

impl Options {
    pub(super) fn parse(text: &str) -> Self {
        let mut options = Self::default();
        let mut words = split(text).into_iter();
        while let Some(word) = words.next() {
            if let Some(attached) = word.strip_prefix("-I") {
                let folder = if attached.is_empty() { words.next() } else { Some(attached) };
                match folder {
                    Some(folder) => options.folders.push(unquote(folder)),
                    None => options.passed.push(word.into()),
                }
                continue;
            }
            options.passed.push(word.into());
            if let Some(attached) = word.strip_prefix("-D") {
                let separate = attached.is_empty().then(|| words.next()).flatten();
                options.passed.extend(separate.map(String::from));
                let definition = unquote(separate.unwrap_or(attached));
                options.macros.extend(definition.split('=').next().map(String::from));
            }
            options.reads_files |= word.starts_with("-i") || word.starts_with('@');
        }
        options
    }

    /// Those that are passed on, for a compiler that takes a list.
    pub(super) fn arguments(&self) -> impl Iterator<Item = String> {
        self.passed.iter().map(|word| unquote(word))
    }

    /// Those that decide whether a text compiles, as arguments for clang. Vendors have many others.
    pub(super) fn for_clang(&self) -> Vec<String> {
        const KNOWN: [&str; 6] = [
            "-D",
            "-U",
            "-W",
            "-cl-std=",
            "-cl-fast-relaxed-math",
            "-cl-single-precision-constant",
        ];
        let mut arguments = Vec::new();
        let mut words = self.passed.iter();
        while let Some(word) = words.next() {
            if matches!(&**word, "-D" | "-U" | "-include") {
                arguments.push(word.clone());
                arguments.extend(words.next().map(|value| unquote(value)));
            } else if word == "-w" || KNOWN.iter().any(|known| word.starts_with(known)) {
                arguments.push(unquote(word));
            }
        }
        arguments
    }
}

/// Splits at spaces that are outside double quotes.
fn split(text: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_gap = |letter: char| {
        is_quoted ^= letter == '"';
        letter.is_ascii_whitespace() && !is_quoted
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// Removes the quotes that keep a word together. `\"` stands for a quote that stays.
fn unquote(word: &str) -> String {
    Vec::from_iter(word.split("\\\"").map(|part| part.replace('"', ""))).join("\"")
}

#[test]
fn folders_and_macros_are_found_in_both_spellings() {
    let options = Options::parse("-I \"my dir\" -DA=1 -Iinc  -D B -cl-nv-verbose -D\"C=x y\"");
    assert_eq!(options.folders, ["my dir", "inc"]);
    assert_eq!(options.macros, ["A", "B", "C"]);
    assert_eq!(options.passed.join(" "), "-DA=1 -D B -cl-nv-verbose -D\"C=x y\"");
    assert_eq!(options.for_clang(), ["-DA=1", "-D", "B", "-DC=x y"]);
}
