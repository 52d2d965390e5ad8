//! Comparing and replacing generated files.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io, process};

use crate::Error;
use crate::header::record;

/// The lines of a text, however an editor or git has saved it.
pub(crate) fn lines(text: &str) -> std::str::Lines<'_> {
    text.trim_start_matches('\u{feff}').lines()
}

/// A text as the compiler reads it: without a byte-order mark, and with `\n` for line endings.
pub(crate) fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn read(path: &Path) -> io::Result<String> {
    fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// Leaves a current file untouched, so that nothing that watches it rebuilds.
pub(crate) fn update(path: &Path, text: &str) -> Result<(), Error> {
    if read(path).is_ok_and(|old| lines(&old).eq(lines(text))) {
        return Ok(());
    }
    replace(path, text.as_bytes()).map_err(Error::io(path))
}

/// Writes a file so that readers see the old contents or the new, never a part.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);

    // Replace what a link points to, not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let draft =
        folder.join(format!(".skc-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed)));
    fs::write(&draft, contents)
        .and_then(|()| {
            fs::metadata(&path).map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions()))
        })
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}

pub(crate) fn check(path: &Path, text: &str) -> Result<(), Error> {
    let old = read(path).map_err(Error::io(path))?;
    if lines(&old).eq(lines(text)) {
        return Ok(());
    }
    Err(Error::Stale { path: path.into(), difference: difference(&old, text) })
}

/// The first line that differs, then the lines that only one side has. This takes linear time.
fn difference(old: &str, new: &str) -> String {
    const SHOWN: usize = 12;

    // Guards and the record change with any edit, and say nothing about it.
    let telling = |text| {
        let is_guard =
            |line: &str| line.starts_with('#') && line.contains(" SKC_") && !line.contains('(');
        let definitions = lines(text).take_while(|line| !line.starts_with(record::OPENING));
        (1..).zip(definitions).filter(|(_, line)| !is_guard(line)).collect::<Vec<(usize, &str)>>()
    };
    let (old, new) = (telling(old), telling(new));
    let same = old.iter().zip(&new).take_while(|(old, new)| old.1 == new.1).count();
    let (old, new) = (&old[same..], &new[same..]);
    let mut shown = String::new();
    for (mark, ours, theirs) in [('-', old, new), ('+', new, old)] {
        let theirs: HashSet<&str> = theirs.iter().map(|(_, line)| *line).collect();
        let differs =
            |&(index, (_, line)): &(usize, &(usize, &str))| index == 0 || !theirs.contains(line);
        for (_, (number, line)) in ours.iter().enumerate().filter(differs).take(SHOWN) {
            put!(&mut shown, "{mark} {number:4} {line}\n");
        }
    }
    if shown.is_empty() { "(only the guards differ)\n".into() } else { shown }
}
