//! The user's files, as the compiler read them.

use std::collections::HashMap;

use crate::import::clang::{self, Unit};
use crate::import::text::{File, Source, Spot};

/// The files in the order in which the compiler first entered them.
pub(crate) fn files(unit: &Unit) -> Vec<File> {
    let (indices, mut files) = (indices(unit), Vec::<File>::new());
    for (file, place) in unit.inclusions() {
        let Some(&index) = indices.get(&file) else { continue };
        if let Some(earlier) = files.get_mut(index) {
            earlier.is_read_again = true;
            continue;
        }
        let spot = |at: clang::Position<'_>| {
            Some(Spot { file: *indices.get(&at.file)?, offset: at.offset })
        };
        files.push(File {
            source: Source::new(file.name(), unit.contents(file).to_vec()),
            included_at: place.and_then(spot),
            is_read_again: false,
            skipped: unit.skipped(file),
        });
    }
    files
}

/// Where each of the user's files is in [`files`]. Every parse of a program gives the same.
pub(super) fn indices(unit: &Unit) -> HashMap<clang::File<'_>, usize> {
    let mut indices = HashMap::new();
    for (file, _) in unit.inclusions() {
        if file != unit.main_file() && !unit.is_built_in(file) {
            let next = indices.len();
            indices.entry(file).or_insert(next);
        }
    }
    indices
}
