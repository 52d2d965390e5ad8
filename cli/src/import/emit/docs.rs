//! C comments as Markdown that shows the same text: no links, no HTML and no doctests.

/// Prose stays prose, with backticks around what Markdown would act on. A comment with a shape of
/// its own, such as a list or a diagram, becomes a block of text.
pub(super) fn markdown(comment: &[String]) -> Vec<String> {
    let lines: Vec<String> = (comment.iter())
        .map(|line| if is_ruler(line) { String::new() } else { line.replace(is_unprintable, " ") })
        .map(|line| line.trim_end().to_owned())
        .collect();
    let Some(first) = lines.iter().position(|line| !line.is_empty()) else { return Vec::new() };
    let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(first);
    let lines = &lines[first..=last];
    let trimmed = |line| if lines.len() == 1 { str::trim_start(line) } else { line };
    lines.iter().map(|line| prose(trimmed(line))).collect::<Option<_>>().unwrap_or_else(|| {
        let ticks = lines.iter().flat_map(|line| line.split(|letter| letter != '`')).map(str::len);
        let fence = "`".repeat(ticks.max().unwrap_or(0).max(2) + 1);
        [&[format!("{fence}text")], lines, &[fence]].concat()
    })
}

fn is_ruler(line: &str) -> bool {
    line.trim().len() >= 3 && line.chars().all(|letter| " =-*/_#~+".contains(letter))
}

/// rustc refuses the characters that change the direction of text.
fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A line of a paragraph, or `None` if Markdown would see a block in it.
fn prose(line: &str) -> Option<String> {
    let marker = line.split(' ').next().unwrap_or_default();
    let is_numbered = marker.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    let opens_block = line.starts_with([' ', '>', '|', '~', '='])
        || !marker.is_empty() && marker.chars().all(|letter| "-+*#:".contains(letter));
    if is_numbered || opens_block {
        return None;
    }
    if !line.contains('`') {
        return Some(quote_code(line));
    }
    // The author wrote Markdown. It stays if all that is outside their backticks is plain.
    let parts: Vec<_> = line.split('`').collect();
    let is_plain = parts.iter().step_by(2).all(|part| quote_code(part) == *part);
    (parts.len() % 2 == 1 && is_plain && !line.contains("``")).then(|| line.to_owned())
}

fn quote_code(text: &str) -> String {
    let (mut output, mut span) = (Vec::new(), Vec::new());
    let mut open_brackets = 0;
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        let is_markup = word.contains(['[', '\\'])
            || word.len() > 1 && word.contains(['<', '*', '~'])
            || word.starts_with('_') && word.ends_with('_')
            || ["://", "__"].iter().any(|markup| word.contains(markup));
        if span.is_empty() && !is_markup {
            output.push(word.to_owned());
            continue;
        }
        span.push(word);
        open_brackets += word.matches('[').count();
        open_brackets = open_brackets.saturating_sub(word.matches(']').count());
        if open_brackets == 0 || words.peek().is_none() {
            let text = std::mem::take(&mut span).join(" ");
            let code = text.trim_end_matches([',', '.', ';']);
            output.push(format!("`{code}`{}", &text[code.len()..]));
        }
    }
    output.join(" ")
}

#[test]
fn comments_stay_text() {
    for (comment, expected) in [
        ("In metres, if a < b.", "In metres, if a < b."),
        ("a[i] is in [0, 1].", "`a[i]` is in `[0, 1]`."),
        ("See <b>https://example.com", "See `<b>https://example.com`"),
        ("Keeps `a[i]` quoted", "Keeps `a[i]` quoted"),
        ("=====\nTitle\n=====", "Title"),
        ("Use:\n\n    f(x);", "```text\nUse:\n\n    f(x);\n```"),
        ("- one\ntwo", "```text\n- one\ntwo\n```"),
        ("```\npanic!()\n```", "````text\n```\npanic!()\n```\n````"),
        ("a\u{202E}b\0c", "a b c"),
    ] {
        let lines: Vec<_> = comment.split('\n').map(String::from).collect();
        assert_eq!(markdown(&lines).join("\n"), expected);
    }
}
