//! Users' text as C comments.

/// Writes `//` lines that hold nothing which ends a comment, extends it, or draws a warning.
pub(super) fn write(text: &mut String, indent: usize, docs: &str) {
    if docs.is_empty() {
        return;
    }
    let is_direction_mark =
        |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    for line in docs.trim_matches(['\n', '\r']).lines() {
        let line =
            line.replace(|letter: char| letter.is_control() || is_direction_mark(letter), " ");
        let line = without_trigraphs(line);
        let line = line.strip_prefix(' ').unwrap_or(&line).trim_end();
        let gap = if line.is_empty() { "" } else { " " };
        // A backslash would pull the next line into the comment.
        let stopper = if line.ends_with('\\') { " //" } else { "" };
        put!(text, "{:indent$}//{gap}{line}{stopper}\n", "");
    }
}

/// `??/` is a backslash to some compilers, and NVRTC warns of every trigraph, even in a comment.
fn without_trigraphs(line: String) -> String {
    if !line.contains("??") {
        return line;
    }
    let split = |line: String, last| line.replace(&format!("??{last}"), &format!("?? {last}"));
    "=/'()!<>-".chars().fold(line, split)
}
