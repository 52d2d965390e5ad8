//! The causes for which an item could be different, and how the C can guard against each.

use std::collections::BTreeSet;

use skc_types::__private::Scalar;

use super::conditions::{Conditions, VERSIONS};
use super::graph::{Graph, Node};
use crate::import::formula::{self, Number};
use crate::import::model::{ADDRESS_SIZED, Constant, Form, Id, Item, Kind, Origin, Reason};
use crate::import::statements::Statement;
use crate::import::text::{BuildOption, Source, Text, is_word};

/// What these do depends on where they stand.
const UP_TO_THE_PLACE: [&str; 3] = ["__LINE__", "__COUNTER__", "_Pragma"];

/// What a patch writes, so that no other configuration builds.
pub(crate) enum Guard<'s> {
    /// An `#error` in each other branch of this conditional.
    Branch(usize),
    /// A check that an option has this integer.
    Integer(&'s BuildOption),
    /// A check that an option names this type.
    Type(&'s BuildOption),
}

pub(crate) struct Cause<'s> {
    pub(crate) settings: BTreeSet<&'s str>,
    /// If no guard can be had, what depends on it stays in C for this reason.
    pub(crate) guard: Result<Guard<'s>, Reason>,
    /// Whether `--varies` names one of its settings.
    is_varied: bool,
    /// The items that depend on it.
    pub(crate) dependents: Vec<Id>,
}

pub(crate) struct Settings<'s>(Vec<Cause<'s>>);

impl<'s> Settings<'s> {
    /// `varied` are the settings that no guard may fix. `can_patch` says for each file whether a
    /// patch can change it.
    pub(crate) fn new(
        text: &Text<'s>,
        items: &[Item],
        statements: &[Statement],
        varied: &[String],
        can_patch: &[bool],
    ) -> Self {
        let graph = Graph::new(text, items, statements);
        let mut conditions = Conditions::new(text, varied);
        let causes = graph.nodes().into_iter().filter_map(|node| {
            let (settings, guard) = match node {
                Node::Conditional(index) => {
                    let settings = Some(conditions.settings(index)).filter(|it| !it.is_empty())?;
                    let guard = guard_for_branch(text, index, can_patch, &settings);
                    (settings, guard)
                }
                Node::Name(name) => (BTreeSet::from([name]), guard_for_name(text, name)?),
                Node::Item(_) | Node::Statement(_) | Node::Packing => return None,
            };
            let varied = varied.iter().find(|name| settings.contains(name.as_str()));
            let guard = match varied {
                Some(name) => Err(format!("it depends on `{name}`, which `--varies` names")),
                None => guard,
            };
            Some(Cause {
                settings,
                guard,
                is_varied: varied.is_some(),
                dependents: graph.dependents(node),
            })
        });
        Self(causes.collect())
    }

    /// The causes that the patch must guard against, because a type that moves depends on them.
    pub(crate) fn guarded<'a>(&'a self, items: &'a [Item]) -> impl Iterator<Item = &'a Cause<'s>> {
        self.0.iter().filter(|cause| cause.is_guarded(items))
    }

    /// The items that have to stay in C. A constant is not worth a guard of its own: left in C, it
    /// follows every setting. A kernel needs none, since the compiler holds it to its prototype,
    /// so it is left out only where every setting must build.
    pub(crate) fn held_back(&self, items: &[Item]) -> Vec<(Id, Reason)> {
        let mut held = Vec::new();
        for cause in self.0.iter().filter(|cause| !cause.is_guarded(items)) {
            let reason = cause.guard.as_ref().err().cloned().unwrap_or_else(|| {
                format!(
                    "it depends on {}, and in C it follows every setting",
                    list(&cause.settings)
                )
            });
            let moves = |id: &&Id| cause.is_varied || !items[**id].is_kernel();
            held.extend(cause.dependents.iter().filter(moves).map(|&id| (id, reason.clone())));
        }
        held
    }

    /// Adds a note to each item that moves, and that holds only for some settings.
    pub(crate) fn add_notes(&self, items: &mut [Item]) {
        let mut settings = vec![BTreeSet::new(); items.len()];
        for cause in &self.0 {
            cause.dependents.iter().for_each(|&id| settings[id].extend(&cause.settings));
        }
        for (item, settings) in items.iter_mut().zip(settings).filter(|(_, it)| !it.is_empty()) {
            let outcome = match item.kind {
                Kind::Kernel(_) => "a build in which its parameters differ fails",
                Kind::Constant(Constant { form: Form::Enumerator, owner: Some(_), .. }) => continue,
                _ => "`--patch` adds an `#error` for any other, unless `--varies` keeps it in C",
            };
            item.notes.push(format!("holds for this setting of {}; {outcome}", list(&settings)));
        }
    }
}

impl Cause<'_> {
    fn is_guarded(&self, items: &[Item]) -> bool {
        let is_type = |item: &Item| {
            item.origin == Origin::Declaration
                && matches!(item.kind, Kind::Record(_) | Kind::Enum(_) | Kind::Alias(_))
        };
        self.guard.is_ok() && self.dependents.iter().any(|&id| is_type(&items[id]))
    }
}

fn guard_for_branch<'s>(
    text: &Text<'s>,
    index: usize,
    can_patch: &[bool],
    settings: &BTreeSet<&str>,
) -> Result<Guard<'s>, Reason> {
    let conditional = &text.outline.conditionals[index];
    let spot = text.outline.spot(conditional.file, conditional.directives[0]);
    if can_patch[spot.file] && !text.outline.is_repeated(spot) {
        return Ok(Guard::Branch(index));
    }
    let place = text.source(spot.file).place(spot.offset);
    Err(format!("it depends on {}, and a patch cannot guard the `#if` at {place}", list(settings)))
}

/// `None` if the name means the same in every build.
fn guard_for_name<'s>(text: &Text<'s>, name: &str) -> Option<Result<Guard<'s>, Reason>> {
    let is_redefined = text.usage.compiled_lines(name).next().is_some();
    let refuse = |what: &str| Some(Err(format!("it depends on `{name}`, {what}")));
    match text.effective_option(name) {
        Some(_) if is_redefined => refuse("which both an option and the source define"),
        Some(option) if is_integer(&option.value) => Some(Ok(Guard::Integer(option))),
        Some(option) if is_built_in_type(&option.value) => Some(Ok(Guard::Type(option))),
        Some(_) => refuse("an option that is neither an integer nor a built-in type"),
        None if is_redefined => None,
        None if UP_TO_THE_PLACE.contains(&name) => {
            refuse("which means something else in the header")
        }
        None if is_up_to_the_device(name) => refuse("which differs between devices"),
        None => None,
    }
}

/// Whether each device has its own value or size for a built-in name.
fn is_up_to_the_device(name: &str) -> bool {
    VERSIONS.contains(&name)
        || ADDRESS_SIZED.contains(&name)
        || matches!(name, "FP_ILOGB0" | "FP_ILOGBNAN")
        || name.starts_with("CLK_")
}

fn is_integer(value: &str) -> bool {
    let source = Source::new(String::new(), value.into());
    let words = source.words(0..value.len());
    let is_integer = |word: &&str| matches!(formula::literal(word), Some(Number::Integer(_)));
    let is_operator =
        |word: &&str| !is_word(word) && word.chars().all(|it| "()+-*/%<>|&^~".contains(it));
    words.iter().any(is_integer) && words.iter().all(|word| is_integer(word) || is_operator(word))
}

fn is_built_in_type(value: &str) -> bool {
    let is_keyword = |word: &str| {
        let element = word.trim_end_matches(|last: char| last.is_ascii_digit());
        matches!(word, "signed" | "unsigned" | "bool")
            || Scalar::ALL.iter().any(|it| it.name() == element)
    };
    !value.is_empty() && value.split_whitespace().all(is_keyword)
}

fn list(settings: &BTreeSet<&str>) -> String {
    Vec::from_iter(settings.iter().map(|name| format!("`{name}`"))).join(", ")
}
