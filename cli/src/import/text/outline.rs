//! The files of a program, the `#if`s in them, and which branch of each the compiler took.

use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use super::macros::Definition;
use super::source::Source;

/// A place in one of the program's files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) file: usize,
    pub(crate) offset: usize,
}

/// A file, and what clang did the first time that it read it.
pub(crate) struct File {
    pub(crate) source: Source,
    /// Absent if the command line names the file.
    pub(crate) included_at: Option<Spot>,
    pub(crate) is_read_again: bool,
    /// The bytes that the preprocessor passed over, in order.
    pub(crate) skipped: Vec<Range<usize>>,
}

/// An `#if` with its `#elif`s and its `#else`.
pub(crate) struct Conditional<'s> {
    pub(crate) file: usize,
    /// The directive that opens each branch, and then the `#endif`.
    pub(crate) directives: Vec<usize>,
    /// The branch of the same file that it stands in.
    pub(crate) parent: Option<Branch>,
    /// Whether the compiler came to it at all.
    pub(crate) is_reached: bool,
    pub(crate) taken: Option<usize>,
    /// The macro that it tests and defines, if it is an include guard.
    pub(crate) guard: Option<&'s str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Branch {
    pub(crate) conditional: usize,
    pub(crate) index: usize,
}

pub(crate) struct Outline<'s> {
    /// In the order in which the compiler first read them.
    pub(crate) files: &'s [File],
    pub(crate) conditionals: Vec<Conditional<'s>>,
    /// For each directive of each file, the branch that the text behind it is in.
    branches: Vec<Vec<Option<Branch>>>,
}

impl<'s> Outline<'s> {
    pub(crate) fn new(files: &'s [File]) -> Self {
        let mut outline = Self { files, conditionals: Vec::new(), branches: Vec::new() };
        (0..files.len()).for_each(|file| outline.add_conditionals(file));
        for index in 0..outline.conditionals.len() {
            let conditional = &outline.conditionals[index];
            let is_reached = outline.is_taken(conditional.parent);
            let taken = outline.taken_branch(conditional).filter(|_| is_reached);
            let guard = outline.guard(conditional);
            let it = &mut outline.conditionals[index];
            (it.is_reached, it.taken, it.guard) = (is_reached, taken, guard);
        }
        outline
    }

    fn add_conditionals(&mut self, file: usize) {
        let source = self.source(file);
        let (mut current, mut branches) = (None::<Branch>, Vec::new());
        for directive in 0..source.directives.len() {
            match (source.keyword(directive), current) {
                ("if" | "ifdef" | "ifndef", parent) => {
                    current = Some(Branch { conditional: self.conditionals.len(), index: 0 });
                    self.conditionals.push(Conditional {
                        file,
                        directives: vec![directive],
                        parent,
                        is_reached: false,
                        taken: None,
                        guard: None,
                    });
                }
                ("elif" | "elifdef" | "elifndef" | "else", Some(branch)) => {
                    self.conditionals[branch.conditional].directives.push(directive);
                    current = Some(Branch { index: branch.index + 1, ..branch });
                }
                ("endif", Some(branch)) => {
                    self.conditionals[branch.conditional].directives.push(directive);
                    current = self.conditionals[branch.conditional].parent;
                }
                _ => {}
            }
            branches.push(current);
        }
        self.branches.push(branches);
    }

    /// A skipped range covers the directive that ends it, so a branch is told by its end.
    fn taken_branch(&self, conditional: &Conditional<'_>) -> Option<usize> {
        let File { source, skipped, .. } = &self.files[conditional.file];
        conditional.directives[1..].iter().position(|&closing| {
            let end = source.directives[closing].bytes.start;
            let earlier = &skipped[..skipped.partition_point(|range| range.start < end)];
            earlier.last().is_none_or(|range| range.end <= end)
        })
    }

    fn guard(&self, conditional: &Conditional<'_>) -> Option<&'s str> {
        let source = self.source(conditional.file);
        let [opening, closing] = conditional.directives[..] else { return None };
        let name = match (source.keyword(opening), &source.operands(opening)[..]) {
            ("ifndef", &[name])
            | ("if", &["!", "defined", name] | &["!", "defined", "(", name, ")"]) => name,
            _ => return None,
        };
        let tokens = |directive: usize| &source.directives[directive].tokens;
        let is_whole_file =
            tokens(opening).start == 0 && tokens(closing).end == source.tokens.len();
        // Some authors define the guard last.
        [opening + 1, closing - 1].into_iter().find_map(|directive| {
            let definition = Definition::parse(source, directive).filter(|it| it.name == name)?;
            let is_flag = definition.body.is_empty() || is_whole_file && definition.body == ["1"];
            let inside = tokens(closing).start - tokens(opening).end;
            (is_flag && (inside > tokens(directive).len() || is_whole_file)).then_some(name)
        })
    }

    pub(crate) fn source(&self, file: usize) -> &'s Source {
        &self.files[file].source
    }

    /// The macros that the program's include guards define.
    pub(crate) fn include_guards(&self) -> HashSet<&'s str> {
        self.conditionals.iter().filter_map(|it| it.guard).collect()
    }

    /// The innermost branch around a spot, within its file.
    pub(crate) fn branch_at(&self, spot: Spot) -> Option<Branch> {
        let directives = self.source(spot.file).directives_in(0..spot.offset);
        self.branches[spot.file][directives.last()?]
    }

    /// The conditional that a directive opens.
    pub(crate) fn opened_by(&self, file: usize, directive: usize) -> Option<usize> {
        let conditional = self.branches[file][directive]?.conditional;
        (self.conditionals[conditional].directives[0] == directive).then_some(conditional)
    }

    pub(crate) fn is_compiled(&self, spot: Spot) -> bool {
        self.is_taken(self.branch_at(spot))
    }

    fn is_taken(&self, branch: Option<Branch>) -> bool {
        branch.is_none_or(|it| self.conditionals[it.conditional].taken == Some(it.index))
    }

    /// The branches around a spot within its file, from the inside out.
    pub(crate) fn branches_around(&self, spot: Spot) -> impl Iterator<Item = Branch> {
        iter::successors(self.branch_at(spot), |it| self.conditionals[it.conditional].parent)
    }

    /// The conditionals that decided whether a spot is compiled, with those around its `#include`.
    pub(crate) fn deciding(&self, spot: Spot) -> impl Iterator<Item = usize> {
        let spots = iter::successors(Some(spot), |spot| self.files[spot.file].included_at);
        let branches = spots.flat_map(|spot| self.branches_around(spot));
        branches.map(|it| it.conditional).filter(|&it| self.conditionals[it].is_reached)
    }

    /// Whether the compiler may come to a spot more than once, each time with other macros.
    pub(crate) fn is_repeated(&self, spot: Spot) -> bool {
        let mut around = self.branches_around(spot);
        self.files[spot.file].is_read_again
            && !around.any(|branch| self.conditionals[branch.conditional].guard.is_some())
    }

    /// Where a directive starts.
    pub(crate) fn spot(&self, file: usize, directive: usize) -> Spot {
        Spot { file, offset: self.source(file).directives[directive].bytes.start }
    }
}
