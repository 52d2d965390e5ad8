//! Which settings decide an `#if`. A setting is a macro that the program tests and leaves to the
//! build's options or to the device.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::import::text::{Definition, Text, tested_names};

/// Every OpenCL compiler defines these, or none does.
#[rustfmt::skip]
const SETTLED: [&str; 18] = [
    "__OPENCL_VERSION__", "__OPENCL_C_VERSION__", "__kernel_exec", "kernel_exec", "CL_VERSION_1_0",
    "CL_VERSION_1_1", "CL_VERSION_1_2", "true", "false", "__cplusplus", "_MSC_VER", "__CUDACC__",
    "__CUDACC_RTC__", "__CUDA_ARCH__", "__NVCC__", "__HIPCC__", "__HIP__", "__METAL_VERSION__",
];

pub(super) const VERSIONS: [&str; 2] = ["__OPENCL_VERSION__", "__OPENCL_C_VERSION__"];

/// The oldest version that skc builds for.
const OLDEST: u32 = 120;

/// A message names no more settings than this.
const MAX_NAMES: usize = 8;

pub(super) struct Conditions<'t, 's> {
    text: &'t Text<'s>,
    /// The settings that the user asked to leave free. They are never dropped from a list.
    varied: &'t [String],
    include_guards: HashSet<&'s str>,
    known: HashMap<usize, BTreeSet<&'s str>>,
}

impl<'t, 's> Conditions<'t, 's> {
    pub(super) fn new(text: &'t Text<'s>, varied: &'t [String]) -> Self {
        let include_guards = text.outline.include_guards();
        Self { text, varied, include_guards, known: HashMap::new() }
    }

    /// Empty if every build takes the same branch.
    pub(super) fn settings(&mut self, conditional: usize) -> BTreeSet<&'s str> {
        if let Some(known) = self.known.get(&conditional) {
            return known.clone();
        }
        // A later branch can test what an earlier one defines, which leads back here.
        self.known.insert(conditional, BTreeSet::new());
        let it = &self.text.outline.conditionals[conditional];
        let (source, mut settings) = (self.text.source(it.file), BTreeSet::new());
        for &directive in it.directives.iter().take(it.taken.map_or(usize::MAX, |taken| taken + 1))
        {
            let mut names = tested_names(source, directive);
            if settles_version(&source.operands(directive)) {
                names.retain(|(name, _)| !VERSIONS.contains(name));
            }
            self.add_settings(names, self.text.usage.rank(it.file, directive), &mut settings);
        }
        let first_few = Vec::from_iter(settings.iter().copied().take(MAX_NAMES));
        settings.retain(|name| first_few.contains(name) || self.varied.iter().any(|it| it == name));
        self.known.insert(conditional, settings.clone());
        settings
    }

    /// Each name comes with whether its value counts. `rank` is where they are tested.
    fn add_settings(
        &mut self,
        mut pending: Vec<(&'s str, bool)>,
        rank: usize,
        settings: &mut BTreeSet<&'s str>,
    ) {
        let (text, mut seen) = (self.text, HashSet::new());
        while let Some((name, is_computed)) = pending.pop() {
            let is_settled = SETTLED.contains(&name) && !(is_computed && VERSIONS.contains(&name));
            if is_settled || self.include_guards.contains(name) || !seen.insert((name, is_computed))
            {
                continue;
            }
            let mut is_open = true;
            for line in text.usage.lines(name).iter().take_while(|line| line.rank < rank) {
                is_open &= !line.is_compiled;
                for conditional in
                    text.outline.deciding(text.outline.spot(line.file, line.directive))
                {
                    settings.extend(self.settings(conditional));
                }
                let body = line.definition.iter().filter(|_| is_computed && line.is_compiled);
                pending.extend(body.flat_map(Definition::free_names).map(|name| (name, true)));
            }
            if is_open {
                settings.insert(name);
            }
        }
    }
}

/// Whether a condition compares the version only in ways that all of skc's devices answer alike.
fn settles_version(words: &[&str]) -> bool {
    let number = |word: &str| match word.strip_prefix("CL_VERSION_") {
        Some(version) => (version.replace('_', "") + "0").parse::<u32>().ok(),
        None => word.parse().ok(),
    };
    let is_settled = |at: usize| match (&words[..at], &words[at + 1..]) {
        (_, [">=" | "<", bound, ..]) => number(bound).is_some_and(|bound| bound <= OLDEST),
        (_, [">" | "<=" | "==" | "!=", bound, ..]) => {
            number(bound).is_some_and(|bound| bound < OLDEST)
        }
        ([.., "defined"] | [.., "defined", "("], _) => true,
        ([] | [.., "&&" | "||" | "!"], [] | ["&&" | "||", ..]) => true,
        _ => false,
    };
    (0..words.len()).filter(|&at| VERSIONS.contains(&words[at])).all(is_settled)
}
