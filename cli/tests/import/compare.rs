//! Asks the `clang` program whether a rendered header defines what the original did.
//!
//! The same probes follow both. Clang's dump of record layouts then shows the names, the types and
//! the offsets, and its LLVM output shows the values.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::command::succeed;

const CLANG: &str = "-x cl -target spir64 -w -Xclang -finclude-default-header";
const DUMP: &str =
    "-S -emit-llvm -Xclang -fdump-record-layouts -Xclang -fdump-record-layouts-canonical";
const PRAGMAS: &str = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n\
                       #pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n";

const INTEGERS: [&str; 6] = ["char", "short", "int", "long", "signed", "unsigned"];
const OTHER_WORDS: &str = "void float double half __fp16 _Bool __attribute__ ext_vector_type const \
    volatile __global __local __constant __read_only __write_only sampler_t";

/// What clang made of the probes.
struct View {
    /// The lines of each record's layout, by its first line.
    layouts: BTreeMap<String, Vec<String>>,
    values: BTreeMap<String, String>,
}

/// `module` is the path of the header and of the list of exports, without an extension.
/// Returns the number of definitions compared.
pub(crate) fn compare(original: &Path, options: &[String], module: &Path) -> usize {
    let include = |path: &Path| format!("{PRAGMAS}#include \"{}\"\n", path.display());
    let (mut before, mut after) = (include(original), include(&module.with_extension("h")));
    let expanded = clang(&before, options, "-E -dD", module).1;
    let known: HashSet<_> = words(&expanded).collect();

    let exports = fs::read_to_string(module.with_extension("txt")).unwrap();
    let mut count = 0;
    for (kind, name) in exports.lines().filter_map(|line| line.split_once(' ')) {
        // An inline type has a name only after the import, and is compared as part of its parent.
        if words(name).all(|word| known.contains(word)) {
            before += &probe(kind, name);
            after += &probe(kind, name);
            count += 1;
        }
    }

    let (before, after) = (View::of(&before, options, module), View::of(&after, &[], module));
    let original = original.display();
    assert_eq!(before.values, after.values, "{original}");
    for (head, layout) in &before.layouts {
        if head.contains("probe_") {
            let other = &after.layouts[head];
            assert!(is_same(layout, other), "{original}: {head}\n{layout:#?}\n{other:#?}");
        } else if head.contains("(unnamed") && is_element(head, &before) {
            let is_rendered = after.layouts.values().any(|other| is_same(layout, other));
            assert!(is_rendered, "{original}: {head}\n{layout:#?}");
        }
    }
    count
}

/// A dump does not go into the elements of an array.
fn is_element(head: &str, view: &View) -> bool {
    let array = format!("{}[", head.rsplit_once(" at ").map_or(head, |(_, place)| place));
    let mut probes = view.layouts.iter().filter(|(head, _)| head.contains("probe_"));
    probes.any(|(_, lines)| lines.iter().any(|line| line.contains(&array)))
}

fn probe(kind: &str, name: &str) -> String {
    let id = name.replace(' ', "_");
    let layout = |member: &str| {
        let size = format!("_Static_assert(sizeof(struct probe_{id}), \"\");");
        format!("struct probe_{id} {{ {member}; }};\n{size}\n")
    };
    match kind {
        "type" => layout(&format!("{name} probed")),
        "kernel" => layout(&format!("__typeof__({name}) *probed")),
        "enumerator" => format!("constant long value_{id} = {name};\n"),
        "table" => format!("constant void *constant value_{id} = &{name};\n"),
        _ => {
            let value = format!("constant __typeof__({name}) value_{id} = {name};\n");
            value + &layout(&format!("__typeof__(value_{id}) *probed"))
        }
    }
}

/// Returns what clang printed, and what it wrote.
fn clang(source: &str, options: &[String], action: &str, module: &Path) -> (String, String) {
    let (input, output) = (module.with_extension("cl"), module.with_extension("out"));
    fs::write(&input, source).unwrap();
    let mut clang = Command::new("clang");
    clang.args(CLANG.split(' ')).args(action.split(' ')).args(options).arg(input).arg("-o");
    let printed = succeed(clang.arg(&output)).out;
    (printed, String::from_utf8_lossy(&fs::read(output).unwrap()).into_owned())
}

impl View {
    fn of(source: &str, options: &[String], module: &Path) -> Self {
        let (dump, code) = clang(source, options, &format!("{DUMP} -O0"), module);
        let layouts = dump.split("*** Dumping ").filter_map(|dump| {
            let mut lines =
                dump.strip_prefix("AST Record Layout\n")?.trim_end().lines().map(String::from);
            let is_padding = |line: &String| line.contains("] padding");
            Some((lines.next()?, lines.filter(|line| !is_padding(line)).collect()))
        });
        let globals: BTreeMap<_, _> = (code.lines())
            .filter_map(|line| {
                Some((line.strip_prefix('@')?.split(' ').next()?, line.split_once(" constant ")?.1))
            })
            .collect();
        let values = globals.iter().filter_map(|(name, &value)| {
            let name = name.strip_prefix("value_")?;
            let value = if value.contains('@') { globals[name] } else { value };
            // LLVM's names for structs follow their tags, which a header adds.
            let parts = value.split(' ').filter(|part| !part.starts_with("%struct."));
            Some((name.to_owned(), parts.map(|part| part.split('%').next().unwrap()).collect()))
        });
        Self { layouts: layouts.collect(), values: values.collect() }
    }
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter != '_' && !letter.is_alphanumeric())
        .filter(|it| !it.is_empty())
}

fn is_same(before: &[String], after: &[String]) -> bool {
    let parts = |lines: &[String]| -> Vec<String> {
        lines
            .iter()
            .flat_map(|line| without_places(line).split(", ").map(String::from).collect::<Vec<_>>())
            .collect()
    };
    let (before, after) = (parts(before), parts(after));
    before.len() == after.len() && before.iter().zip(&after).all(|(a, b)| is_same_member(a, b))
}

/// Clang calls a type without a name `Outer::(anonymous at file:line:column)`.
fn without_places(line: &str) -> String {
    match (line.find("(anonymous at ").or(line.find("(unnamed ")), line.rfind(')')) {
        (Some(start), Some(end)) => format!("{}{}", &line[..start], &line[end + 1..]),
        _ => line.to_owned(),
    }
}

/// Compares all but the names of the program's own types: an inline struct gains one, and an enum
/// without a name becomes an integer. Their members and sizes are compared all the same.
fn is_same_member(before: &str, after: &str) -> bool {
    let is_built_in = |word: &str| {
        OTHER_WORDS.split(' ').any(|known| known == word)
            || word.starts_with("image")
            || word.starts_with(|first: char| first.is_ascii_digit())
    };
    let [(before, name), (after, other_name)] = [before, after].map(|member| {
        let has_name = member.contains('|')
            && !member.contains("(__private *)")
            && !member.contains("sizeof=");
        let (ty, name) = member.rsplit_once(' ').filter(|_| has_name).unwrap_or((member, ""));
        let ignored = ["__private", "restrict", "signed", "sizeof", "align", "probed"];
        // A field loses its `const`, which has no bearing on the data.
        let is_ignored = |word: &&str| ignored.contains(word) || has_name && *word == "const";
        (words(ty).filter(|word| !is_ignored(word)).collect::<Vec<_>>(), name)
    });
    let is_own = before.iter().any(|word| !is_built_in(word) && !INTEGERS.contains(word));
    let [before, after] = [before, after].map(|words| {
        words.into_iter().filter(|word| !is_own || is_built_in(word)).collect::<Vec<_>>()
    });
    before == after && name == other_name
}
