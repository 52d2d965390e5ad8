//! Reads a program's sources, and every file that they include by name.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use skc_core::__private::mix;

use super::directives::{self, Flaw, Kind, Outline};
use super::{MAX_BYTES, too_large};
use crate::header::record::{self, Record};
use crate::language::Language;
use crate::{Error, files};

/// An index into [`Graph::files`].
pub(super) type FileId = usize;

/// Where a text comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// The program handed it over under a name.
    Given,
    /// It is in a [`Folder`](crate::Folder).
    Embedded,
    Disk,
}

pub(super) struct File {
    /// What logs call it.
    pub(super) name: String,
    pub(super) origin: Origin,
    /// As it was reached. Its includes are looked for beside this.
    pub(super) path: PathBuf,
    /// With `\n` for line endings, and a blank line at the end for a last `\` to join.
    pub(super) text: String,
    pub(super) outline: Result<Outline, Flaw>,
    /// Present if it is a header that skc generated.
    pub(super) record: Option<Record>,
    /// For the index of each `#include` among the directives, the file that it names.
    pub(super) includes: HashMap<usize, FileId>,
}

pub(super) struct Graph<'a> {
    language: Language,
    pub(super) files: Vec<File>,
    /// The texts in memory, whether or not anything includes them.
    texts: HashMap<(Origin, PathBuf), &'a str>,
    /// The files that have been read, by a name that no other path to them differs in.
    ids: HashMap<(Origin, PathBuf), FileId>,
    /// Where an `#include` is looked for, when it is not beside the file that has it.
    search: Vec<(Origin, PathBuf)>,
    bytes: usize,
}

impl<'a> Graph<'a> {
    pub(super) fn new(language: Language) -> Self {
        let (files, texts, ids, search) = Default::default();
        Self { language, files, texts, ids, search, bytes: 0 }
    }

    /// Makes a text available to `#include`.
    pub(super) fn offer(&mut self, origin: Origin, name: &str, text: &'a str) -> Result<(), Error> {
        match self.texts.insert((origin, simplify(name.as_ref())), text) {
            Some(earlier) if !files::lines(earlier).eq(files::lines(text)) => {
                Err(Error::DuplicateFile(name.into()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn search_in(&mut self, origin: Origin, folder: impl Into<PathBuf>) {
        let place = (origin, folder.into());
        if !self.search.contains(&place) {
            self.search.push(place);
        }
    }

    /// The folders on disk that an `#include` is looked for in, in order.
    pub(super) fn folders_on_disk(&self) -> Vec<String> {
        let on_disk = self.search.iter().filter(|(origin, _)| *origin == Origin::Disk);
        on_disk.map(|(_, folder)| Path::new(".").join(folder).display().to_string()).collect()
    }

    /// Adds a text that nothing can include.
    pub(super) fn add_source(&mut self, name: &str, text: &str) -> Result<FileId, Error> {
        self.add(Origin::Given, name.into(), name.as_ref(), text)
    }

    /// The file at a path, if there is one.
    pub(super) fn open(&mut self, origin: Origin, path: &Path) -> Result<Option<FileId>, Error> {
        let identity = match origin {
            Origin::Disk if !path.is_file() => return Ok(None),
            Origin::Disk => (origin, fs::canonicalize(path).map_err(Error::io(path))?),
            _ => (origin, simplify(path)),
        };
        if let Some(&id) = self.ids.get(&identity) {
            return Ok(Some(id));
        }
        let name = simplify(path).to_string_lossy().into_owned();
        let id = match self.texts.get(&identity) {
            Some(text) => self.add(origin, name, path, text)?,
            None if origin == Origin::Disk => self.add(origin, name, path, &read(path)?)?,
            None => return Ok(None),
        };
        self.ids.insert(identity, id);
        Ok(Some(id))
    }

    fn add(
        &mut self,
        origin: Origin,
        name: String,
        path: &Path,
        text: &str,
    ) -> Result<FileId, Error> {
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            return Err(too_large(&name));
        }
        let text = files::normalise(text) + "\n\n";
        let record = record::read(&text).map_err(|_| Error::AlteredHeader(name.clone()))?;
        let (path, outline) = (path.into(), directives::scan(&text, self.language));
        let includes = HashMap::new();
        self.files.push(File { name, origin, path, text, outline, record, includes });
        Ok(self.files.len() - 1)
    }

    /// Follows the includes of every file, and of those that this finds.
    pub(super) fn resolve(&mut self) -> Result<(), Error> {
        // CUDA's libraries are vast, so the compiler finds the toolkit's files itself, and any other
        // on disk that is named in angle brackets.
        if self.language == Language::Cuda {
            let is_toolkit = |folder: &Path| folder.join("cuda_fp16.h").is_file();
            self.search.retain(|(origin, folder)| *origin != Origin::Disk || !is_toolkit(folder));
        }
        let mut id = 0;
        while let Some(file) = self.files.get(id) {
            let beside = (file.origin, file.folder().to_owned());
            let wanted =
                Vec::from_iter(file.directives().enumerate().filter_map(|(index, kind)| {
                    let Kind::Include { name, is_quoted } = kind else { return None };
                    Some((index, name.clone(), *is_quoted))
                }));
            for (index, name, is_quoted) in wanted {
                let reads_disk = is_quoted || self.language == Language::OpenCl;
                if let Some(found) = self.find(&name, is_quoted.then_some(&beside), reads_disk)? {
                    self.files[id].includes.insert(index, found);
                }
            }
            id += 1;
        }
        Ok(())
    }

    /// Looks as C does, but that a given text wins over a file: a copy of a generated header that
    /// lies beside the kernels, for an editor, may be stale.
    fn find(
        &mut self,
        name: &str,
        beside: Option<&(Origin, PathBuf)>,
        reads_disk: bool,
    ) -> Result<Option<FileId>, Error> {
        let mut places = vec![(Origin::Given, PathBuf::new())];
        if let Some(beside) = beside {
            places.insert(usize::from(beside.0 != Origin::Given), beside.clone());
        }
        places.extend(self.search.iter().cloned());
        if Path::new(name).is_absolute() {
            places.push((Origin::Disk, PathBuf::new()));
        }
        places.retain(|(origin, _)| reads_disk || *origin != Origin::Disk);
        for (origin, folder) in places {
            if let Some(id) = self.open(origin, &folder.join(name))? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// For each file, whether it is one of `roots` or some chain of includes leads to it.
    pub(super) fn reached_from(&self, roots: &[FileId]) -> Vec<bool> {
        let (mut is_reached, mut pending) = (vec![false; self.files.len()], roots.to_vec());
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                pending.extend(self.files[id].includes.values());
            }
        }
        is_reached
    }
}

impl File {
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(super) fn directives(&self) -> impl Iterator<Item = &Kind> {
        self.outline.iter().flat_map(|outline| &outline.directives).map(|directive| &directive.kind)
    }

    pub(super) fn guard(&self) -> Option<&str> {
        self.outline.as_ref().ok()?.guard.as_deref()
    }

    /// The macro that stands in for its `#pragma once`. A file on disk shares it with its embedded copy.
    pub(super) fn once_macro(&self) -> String {
        let hash = mix(skc_names::hash(&self.name), skc_names::hash(&self.text));
        format!("SKC_FILE_ONCE_{hash:016X}")
    }

    pub(super) fn declares_kernels(&self) -> bool {
        self.record.as_ref().is_some_and(Record::declares_kernels)
    }
}

/// A file's text, unless it is past the limit.
pub(crate) fn read(path: &Path) -> Result<String, Error> {
    if fs::metadata(path).map_err(Error::io(path))?.len() > MAX_BYTES as u64 {
        return Err(too_large(&path.to_string_lossy()));
    }
    files::read(path).map_err(Error::io(path))
}

/// Resolves `.` and `..` without asking the disk.
fn simplify(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for part in path {
        if part == ".." && simple.file_name().is_some() {
            simple.pop();
        } else if part != "." {
            simple.push(part);
        }
    }
    simple
}
