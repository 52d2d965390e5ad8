//! From [`Sources`] to a [`Unit`]: which files there are, and in what order the compiler gets them.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use skc_names::Role;

use super::directives::Kind;
use super::graph::{File, FileId, Graph, Origin};
use super::inline::Inliner;
use super::names::SharedNames;
use super::options::Options;
use super::sources::Root;
use super::{Sources, Unit};
use crate::header::check_include_name;
use crate::header::record::Record;
use crate::language::Language;
use crate::{Error, Header};

/// What logs call the text that holds the macros of [`Sources::define`].
const DEFINES: &str = "the program's defines";

/// With any of these in it, one text can mean another program tomorrow.
const UNSTEADY_WORDS: [&str; 3] = ["__has_include", "__DATE__", "__TIME"];

impl Unit {
    /// A unit of OpenCL C.
    pub fn new(sources: &Sources) -> Result<Self, Error> {
        Self::assemble(sources, Language::OpenCl)
    }

    /// A unit of CUDA C++.
    pub fn for_cuda(sources: &Sources) -> Result<Self, Error> {
        Self::assemble(sources, Language::Cuda)
    }

    /// Renders the headers, reads the files, and inlines the includes.
    fn assemble(sources: &Sources, language: Language) -> Result<Self, Error> {
        if sources.options.contains('\0') {
            return Err(Error::InvalidOptions(sources.options.clone()));
        }
        let options = Options::parse(&sources.options);
        let rendered =
            sources.headers.iter().map(|header| Ok((header.name().into(), header.render()?)));
        let rendered: Vec<(String, String)> = rendered.collect::<Result<_, Error>>()?;

        let mut graph = Graph::new(language);
        let given = offer(&mut graph, rendered.iter().chain(&sources.includes))?;
        for folder in &options.folders {
            graph.search_in(Origin::Embedded, folder);
            graph.search_in(Origin::Disk, folder);
        }
        let roots = sources.roots.iter().map(|root| add_root(&mut graph, root));
        let roots: Vec<FileId> = roots.collect::<Result<_, _>>()?;
        let searched_folders = graph.folders_on_disk();
        graph.resolve()?;

        // A header with prototypes always counts, so that they are always checked. It comes first
        // if no source includes it, and otherwise again at the end, in case an `#if` left it out.
        let is_included = graph.reached_from(&roots);
        let declares_kernels = |&id: &FileId| graph.files[id].declares_kernels();
        let first = given.into_iter().filter(|&id| !is_included[id]).filter(declares_kernels);
        let mut order = Vec::from_iter(first.chain(roots.iter().copied()));
        let is_compiled = graph.reached_from(&order);
        let compiled = (0..graph.files.len()).filter(|&id| is_compiled[id]);
        order.extend(
            compiled.filter(declares_kernels).filter(|&id| graph.files[id].guard().is_some()),
        );
        if !sources.defines.is_empty() {
            order.splice(..0, add_defines(&mut graph, sources, &order)?);
        }

        let names = SharedNames::new(&graph.files);
        options.macros.iter().try_for_each(|name| names.check_unused(name))?;
        let mut inliner = Inliner::new(&graph.files, names, &options.macros);
        order.iter().try_for_each(|&id| inliner.add(id))?;
        let listing = inliner.finish(roots.last().copied(), language);

        let is_compiled = graph.reached_from(&order);
        let (compiled, others): (Vec<_>, Vec<_>) =
            graph.files.into_iter().zip(is_compiled).partition(|&(_, is_compiled)| is_compiled);
        let files = Vec::from_iter(compiled.into_iter().map(|(file, _)| file));
        let unused_headers = others.into_iter().filter(|(file, _)| file.record.is_some());
        let is_unsteady = |text: &str| UNSTEADY_WORDS.iter().any(|word| text.contains(word));
        Ok(Self {
            is_unsteady: options.reads_files
                || is_unsteady(&sources.options)
                || is_unsteady(&listing.text),
            compiler_folders: match language {
                Language::OpenCl => compiler_folders(&files, &options),
                Language::Cuda => searched_folders,
            },
            language,
            unused_headers: unused_headers.map(|(file, _)| file.name).collect(),
            listing,
            options,
            files,
        })
    }
}

/// Makes the given texts available, and returns them as files.
fn offer<'a>(
    graph: &mut Graph<'a>,
    texts: impl Iterator<Item = &'a (String, String)>,
) -> Result<Vec<FileId>, Error> {
    let mut ids = Vec::new();
    for (name, text) in texts {
        check_include_name(name)?;
        graph.offer(Origin::Given, name, text)?;
        ids.extend(graph.open(Origin::Given, name.as_ref())?);
    }
    Ok(ids)
}

fn add_root<'a>(graph: &mut Graph<'a>, root: &'a Root) -> Result<FileId, Error> {
    let not_found =
        |path: &Path, reason| Error::io(path)(io::Error::new(io::ErrorKind::NotFound, reason));
    let id = match root {
        Root::Text { name, text } => graph.add_source(name, text)?,
        Root::File(path) => graph.open(Origin::Disk, path)?.ok_or_else(|| {
            // A relative path starts at the working directory, which the error should show.
            not_found(&std::path::absolute(path).unwrap_or(path.clone()), "there is no such file")
        })?,
        Root::Embedded(folder, name) => {
            for (name, text) in folder.files() {
                graph.offer(Origin::Embedded, &format!("{}/{name}", folder.path()), text)?;
            }
            graph.search_in(Origin::Embedded, folder.path());
            let path = Path::new(folder.path()).join(name);
            let found = graph.open(Origin::Embedded, &path)?;
            found.ok_or_else(|| not_found(&path, "the embedded folder has no such file"))?
        }
    };
    let file = &graph.files[id];
    graph.search_in(file.origin, file.folder().to_owned());
    Ok(id)
}

/// Adds the macros of [`Sources::define`] as a header, and returns what must come first for them.
fn add_defines(
    graph: &mut Graph,
    sources: &Sources,
    order: &[FileId],
) -> Result<Vec<FileId>, Error> {
    let (mut text, mut bodies) = (String::new(), HashMap::new());
    let names = SharedNames::new(&graph.files);
    for (name, body) in &sources.defines {
        let refuse = |reason: String| Error::InvalidDefine { name: name.clone(), reason };
        skc_names::check(name, Role::Global).map_err(|refusal| refuse(format!("it {refusal}")))?;
        names.check_unused(name)?;
        let body = body.as_ref().map_err(|reason| refuse(format!("its value {reason}")))?;
        if bodies.insert(name, body).is_some_and(|earlier| earlier != body) {
            return Err(refuse("it is given two values; remove one".into()));
        }
        put!(&mut text, "#define {name} {body}\n");
    }

    let mut first = Vec::new();
    let is_compiled = graph.reached_from(order);
    let mut files = graph.files.iter().zip(is_compiled);
    let has_vocabulary = files.any(|(file, is_compiled)| is_compiled && file.record.is_some());
    if !has_vocabulary && bodies.values().any(|body| body.contains("skc_") || body.contains("SKC_"))
    {
        first.push(graph.add_source("skc.h", &Header::new("skc.h").render()?)?);
    }
    let defines = graph.add_source(DEFINES, &text)?;
    let names = bodies.into_keys().cloned().collect();
    graph.files[defines].record = Some(Record { names, ..Record::default() });
    first.push(defines);
    Ok(first)
}

/// Where the compiler must look for the files that skc cannot tell it will want.
fn compiler_folders(files: &[File], options: &Options) -> Vec<String> {
    let computes = |file: &&File| {
        file.directives().any(|kind| *kind == Kind::ComputedInclude)
            || file.text.contains("__has_include")
    };
    let computing = Vec::from_iter(files.iter().filter(computes));
    if computing.is_empty() && !options.reads_files {
        return Vec::new();
    }
    let on_disk = computing.iter().filter(|file| file.origin == Origin::Disk);
    let mut folders = Vec::from_iter(
        on_disk.map(|file| Path::new(".").join(file.folder()).display().to_string()),
    );
    folders.sort();
    folders.dedup();
    folders.extend(options.folders.iter().cloned());
    folders
}

#[test]
fn a_date_in_a_source_or_an_option_keeps_a_unit_from_the_cache() {
    let is_steady = |text: &str, options: &str| {
        let sources = Sources::new().source("k.cl", text).options(options);
        Unit::new(&sources).unwrap().is_self_contained()
    };
    assert!(is_steady("BUILT", "-DBUILT=1"));
    assert!(!is_steady("__DATE__", ""));
    assert!(!is_steady("BUILT", "-DBUILT=__DATE__"));
}
