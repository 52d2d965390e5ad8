//! Finds the preprocessor directives of a C text, as translation phases 2 to 4 of C99 (5.1.1.2) do.
//!
//! It evaluates nothing. Which branch of an `#if` counts is left to the compiler.

use std::ops::Range;

use super::lexer::{Lexer, is_in_word};
use crate::language::Language;

pub(super) struct Directive {
    /// Its place in the text, with any continued lines and the last newline.
    pub(super) bytes: Range<usize>,
    /// Its first line, and the line after its last. Lines count from 1.
    pub(super) lines: Range<usize>,
    pub(super) kind: Kind,
    /// For an `#if` or an `#elif`, the index of the `#elif`, `#else` or `#endif` that ends it.
    pub(super) next_branch: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Kind {
    Include {
        name: String,
        is_quoted: bool,
    },
    /// An `#include` of a macro, or another way to read a file that only a compiler can follow.
    ComputedInclude,
    /// `#if`, `#ifdef` or `#ifndef`, with its test as `#if` would have it.
    If(String),
    /// `#else`, or `#elif` with its test.
    Else(String),
    EndIf,
    /// The body of a function-like macro starts with its `(`, and any other with a space.
    Define {
        name: String,
        body: String,
    },
    Undefine(String),
    PragmaOnce,
}

/// What makes a text unfit to stand inside another.
#[derive(Debug, PartialEq)]
pub(super) struct Flaw {
    pub(super) line: usize,
    pub(super) message: &'static str,
}

#[derive(Default)]
pub(super) struct Outline {
    pub(super) directives: Vec<Directive>,
    /// The macro of an include guard that encloses the whole text.
    pub(super) guard: Option<String>,
    pub(super) has_pragma_once: bool,
}

/// `text` has `\n` for its line endings, and ends in one.
pub(super) fn scan(text: &str, language: Language) -> Result<Outline, Flaw> {
    let mut lexer = Lexer::new(text, language);
    if let Some(nul) = text.find('\0') {
        let line = text[..nul].matches('\n').count() + 1;
        return Err(Flaw { line, message: "this file holds a NUL character; save it as UTF-8" });
    }
    let (mut directives, mut open) = (Vec::<Directive>::new(), Vec::new());
    let mut can_be_guarded = true;
    let mut code = Vec::new();
    while lexer.at < text.len() {
        let (start, first_line) = (lexer.at, lexer.line);
        lexer.logical_line(&mut code)?;
        let code = code.trim_ascii();
        if code.is_empty() {
            continue;
        }
        let kind = code
            .strip_prefix(b"#")
            .or_else(|| code.strip_prefix(b"%:"))
            .and_then(|rest| classify(&String::from_utf8_lossy(rest)));

        let is_outermost = match kind {
            Some(Kind::If(_)) => open.is_empty() && !directives.is_empty(),
            Some(Kind::Else(_)) => open.len() == 1,
            _ => open.is_empty(),
        };
        can_be_guarded &= !is_outermost;
        let Some(kind) = kind else { continue };

        if matches!(kind, Kind::Else(_) | Kind::EndIf) {
            let unpaired = Flaw { line: first_line, message: "this has no #if in its file" };
            let branch: usize = open.pop().ok_or(unpaired)?;
            directives[branch].next_branch = Some(directives.len());
        }
        if matches!(kind, Kind::If(_) | Kind::Else(_)) {
            open.push(directives.len());
        }
        let (bytes, lines) = (start..lexer.at, first_line..lexer.line);
        directives.push(Directive { bytes, lines, kind, next_branch: None });
    }
    if let Some(branch) = open.pop() {
        let line = directives[branch].lines.start;
        return Err(Flaw { line, message: "this #if has no #endif in its file" });
    }
    let guard = if can_be_guarded { guard(&directives) } else { None };
    let has_pragma_once = directives.iter().any(|directive| directive.kind == Kind::PragmaOnce);
    Ok(Outline { directives, guard, has_pragma_once })
}

fn guard(directives: &[Directive]) -> Option<String> {
    let (Kind::If(test), Kind::Define { name, .. }) =
        (&directives.first()?.kind, &directives.get(1)?.kind)
    else {
        return None;
    };
    let bare = test.replace([' ', '\t', '(', ')'], "");
    (bare.strip_prefix("!defined") == Some(name)).then(|| name.clone())
}

/// `directive` is what follows the `#`.
fn classify(directive: &str) -> Option<Kind> {
    let (keyword, rest) = split_word(directive);
    let rest = rest.trim();
    Some(match keyword {
        "include" => include(rest).unwrap_or(Kind::ComputedInclude),
        "include_next" | "import" | "embed" => Kind::ComputedInclude,
        "if" | "ifdef" => Kind::If(rest.into()),
        "ifndef" => Kind::If(format!("!defined {rest}")),
        "else" | "elif" | "elifdef" | "elifndef" => Kind::Else(rest.into()),
        "endif" => Kind::EndIf,
        "define" => {
            let (name, body) = split_word(rest);
            Kind::Define { name: name.into(), body: body.into() }
        }
        "undef" => Kind::Undefine(split_word(rest).0.into()),
        "pragma" if rest == "once" => Kind::PragmaOnce,
        _ => return None,
    })
}

fn include(operand: &str) -> Option<Kind> {
    let is_quoted = operand.starts_with('"');
    let (name, _) =
        operand.strip_prefix(['"', '<'])?.split_once(if is_quoted { '"' } else { '>' })?;
    Some(Kind::Include { name: name.replace('\\', "/"), is_quoted })
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()))
}

/// The identifiers and numbers of some code.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn includes(text: &str, language: Language) -> Vec<(usize, String)> {
        let named = |directive: Directive| match directive.kind {
            Kind::Include { name, .. } => Some((directive.lines.start, name)),
            _ => None,
        };
        scan(text, language).unwrap().directives.into_iter().filter_map(named).collect()
    }

    #[test]
    fn comments_strings_and_continued_lines_hide_or_carry_an_include() {
        let text = "/*\n#include \"no\"\n*/\n\
                    // \\\n#include \"no\"\n\
                    char* s = \"/*\\\"\"; char c = '\"';\n\
                    /* a */ # /* b */ inc\\ \nlude<a.h> // c\n\
                    #error don't\n\
                    %:include \"dir\\b.h\"\n\
                    x #include \"no\"\n";
        assert_eq!(includes(text, Language::OpenCl), [(7, "a.h".into()), (10, "dir/b.h".into())]);
    }

    #[test]
    fn raw_strings_and_digit_separators_are_known_in_cuda_alone() {
        let text = "f(R\"x(\n#include \"a\"\n)\")x\");\n\
                    int n = 1'000; /*\n#include \"b\"\n*/\n#include \"c\"\n";
        assert_eq!(includes(text, Language::Cuda), [(7, "c".into())]);
        assert_eq!(includes(text, Language::OpenCl).len(), 3);
        assert_eq!(scan("\nR\"(\n", Language::Cuda).err().unwrap().line, 2);
    }

    #[test]
    fn a_guard_encloses_everything() {
        let guard = |text: &str| scan(text, Language::OpenCl).unwrap().guard;
        let plain = "// a\n#ifndef G\n#define G\n#if A\n#else\n#endif\n#endif // G\n";
        assert_eq!(guard(plain).unwrap(), "G");
        assert_eq!(guard("#if !defined( G )\n#define G 1\n#endif\n").unwrap(), "G");
        for text in [
            "int a;\n#ifndef G\n#define G\n#endif\n",
            "#ifndef G\n#define G\n#endif\nint a;\n",
            "#ifndef G\n#define G\n#else\n#endif\n",
            "#ifndef G\n#define G\n#endif\n#if A\n#endif\n",
            "#ifndef G\n#define H\n#endif\n",
        ] {
            assert_eq!(guard(text), None, "{text}");
        }
    }

    #[test]
    fn what_would_spill_into_the_next_text_is_a_flaw() {
        for (text, line) in
            [("\n/* a\n", 2), ("#if A\n#if B\n#endif\n", 1), ("\n\n#endif\n", 3), ("\n\0\n", 2)]
        {
            assert_eq!(scan(text, Language::OpenCl).err().unwrap().line, line, "{text}");
        }
    }
}
