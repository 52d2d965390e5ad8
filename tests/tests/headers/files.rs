//! Writing headers to files, and checking the files.

use std::fs;

use skc_codegen::{Error, Header};
use skc_tests::assert_mentions;
use skc_tests::shapes::{Cone, Ray};

use crate::header_of;

#[test]
fn write_makes_folders_and_leaves_nothing_else_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my dir é/ray.h");
    header_of::<Cone>().write(&path).unwrap();
    header_of::<Ray>().write(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), header_of::<Ray>().render().unwrap());
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_current_file_is_left_alone_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, header) = (folder.path().join("ray.h"), header_of::<Ray>());
    let saved = format!("\u{feff}{}", header.render().unwrap().replace('\n', "\r\n"));
    fs::write(&path, &saved).unwrap();
    header.check(&path).unwrap();
    header.write(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn check_shows_what_is_stale() {
    let folder = tempfile::tempdir().unwrap();
    let (path, header) = (folder.path().join("ray.h"), header_of::<Ray>());
    assert!(matches!(header.check(&path), Err(Error::Io { .. })));
    fs::write(&path, header.render().unwrap().replace("skc_uint id;", "int id;")).unwrap();
    let error = header.check(&path).unwrap_err().to_string();
    let changes: Vec<_> =
        error.lines().skip(1).map(|line| (&line[..1], line[7..].trim())).collect();
    assert_eq!(changes, [("-", "int id;"), ("+", "skc_uint id;")]);
}

#[test]
fn a_header_that_cannot_be_rendered_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.h");
    fs::write(&path, "old").unwrap();
    assert!(Header::new("..").write(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_mentions(header_of::<Ray>().write(path.join("below.h")).unwrap_err(), &["below.h"]);
}

#[cfg(unix)]
#[test]
fn write_goes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.h"), folder.path().join("link.h"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    header_of::<Ray>().write(&link).unwrap();
    header_of::<Ray>().check(&real).unwrap();
}
