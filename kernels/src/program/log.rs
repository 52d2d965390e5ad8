//! Puts the user's own file names into a compiler's log.

use super::compile::File;

/// Drivers show each file under a folder of their own, and mention the unit that includes them.
pub(super) fn tidy(log: &str, files: &[File]) -> String {
    let mut tidied = String::new();
    for line in log.trim_end_matches('\0').lines() {
        // Of `a/b.h` and `b.h`, the longer match starts first.
        let located = files
            .iter()
            .filter_map(|file| Some((location(line, &file.name)?, file)))
            .min_by_key(|&(at, _)| at);
        match located {
            Some((at, file)) => {
                let before = line[..at].trim_end_matches(|letter: char| !letter.is_whitespace());
                tidied.extend([before, file.shown_as, &line[at + file.name.len()..], "\n"]);
            }
            None if line.starts_with("In file included from") || line.trim().is_empty() => {}
            None => tidied.extend([line, "\n"]),
        }
    }
    tidied
}

/// Where `name` stands as the end of a path that a line number follows.
fn location(line: &str, name: &str) -> Option<usize> {
    line.match_indices(name).map(|(at, _)| at).find(|&at| {
        let mut after = line[at + name.len()..].chars();
        (at == 0 || line[..at].ends_with([' ', '/', '\\']))
            && matches!((after.next(), after.next()), (Some(':' | '('), Some('0'..='9')))
    })
}

#[test]
fn each_drivers_paths_become_the_users_names() {
    let files = [("skc_source_0.cl", "my dir é/k.cl"), ("b.h", "b.h"), ("a/b.h", "a/b.h")];
    let files = files.map(|(name, shown_as)| File::new(name.into(), shown_as, ""));
    let log = "In file included from input.cl:1:\n\
               In file included from /remapped/skc_source_0.cl:3:\n\
               error: /cache/tempdir_x/a/b.h:12:1: no\n\
               ./b.h:2:5: note: see ab.h:1\n";
    let expected = "In file included from my dir é/k.cl:3:\n\
                    error: a/b.h:12:1: no\n\
                    b.h:2:5: note: see ab.h:1\n";
    assert_eq!(tidy(log, &files), expected);
}
