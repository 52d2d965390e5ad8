//! The ways in which a program can use a definition, so that it would notice the move.
//!
//! The header defines all its names at once, at the top of a file, and in its own words.

use crate::import::model::{Form, Item, Kind, Origin, Reason};
use crate::import::read::VariableUses;
use crate::import::text::{MacroLine, Text};

pub(crate) struct Uses<'t, 's> {
    pub(crate) text: &'t Text<'s>,
    pub(crate) variables: &'t VariableUses,
    /// Whether a patch can change each file.
    pub(crate) can_patch: &'t [bool],
}

impl Uses<'_, '_> {
    /// `becomes_macro` says whether the header would define the item as one.
    pub(super) fn check(&self, item: &Item, becomes_macro: bool) -> Result<(), Reason> {
        if !item.is_kernel() {
            self.check_file(item)?;
        }
        match item.origin {
            Origin::Define(directive) => self.check_macro(item, directive),
            _ if becomes_macro => self.check_names(item).and_then(|()| self.check_variable(item)),
            _ => self.check_names(item),
        }
    }

    fn check_file(&self, Item { spot, .. }: &Item) -> Result<(), Reason> {
        let (outline, usage) = (&self.text.outline, &self.text.usage);
        let is_in_body = outline.files[spot.file].included_at.is_some_and(|at| {
            let include = self.text.source(at.file).directives_in(0..at.offset).last();
            include.is_some_and(|include| usage.is_inside_braces(at.file, include))
        });
        refuse_if(
            !self.can_patch[spot.file],
            "its file is outside the working directory, where a patch cannot reach",
        )?;
        refuse_if(
            outline.is_repeated(*spot),
            "its file is included more than once, and has no guard",
        )?;
        refuse_if(is_in_body, "its file is included inside braces, where the header cannot be")
    }

    fn check_macro(&self, item: &Item, directive: usize) -> Result<(), Reason> {
        let (usage, name) = (&self.text.usage, &*item.name.c);
        let is_early =
            usage.first_use.get(name).is_some_and(|&it| it < usage.rank(item.spot.file, directive));
        refuse_if(self.text.option(name).is_some(), "an option defines it too")?;
        refuse_if(
            usage.compiled_lines(name).count() > 1,
            "it is defined or undefined more than once",
        )?;
        refuse_if(
            is_early && usage.tested.contains(name),
            "it is tested before it is defined, so an option can set it",
        )?;
        refuse_if(is_early, "its name is used before it is defined")?;

        let body = &self.text.source(item.spot.file).operands(directive)[1..];
        let is_alias = matches!(item.kind, Kind::Alias(_));
        refuse_if(
            is_alias && usage.tested.contains(name),
            "an `#if` tests it, and cannot see a typedef",
        )?;
        refuse_if(
            is_alias && usage.modified.contains(name),
            "it is combined with a word such as `unsigned`, as a typedef cannot be",
        )?;
        refuse_if(
            self.text.joins.takes_apart(name, body),
            "it may follow an operand, where its first token is an operator and no part of a value",
        )?;
        refuse_if(usage.spelled.contains(name) && !is_decimal_int(body), PASTED)
    }

    /// A macro that stays in C would rewrite the header's text, or what refers to it.
    fn check_names(&self, item: &Item) -> Result<(), Reason> {
        let (usage, source) = (&self.text.usage, self.text.source(item.spot.file));
        let before_item = source.directives_in(0..item.spot.offset).last();
        let is_earlier = |line: &MacroLine<'_>| match before_item {
            Some(directive) => line.rank <= usage.rank(item.spot.file, directive),
            None => line.file < item.spot.file,
        };
        for (index, name) in item.c_names().enumerate() {
            // The header precedes a later macro, and nothing else refers to a prototype's parameter.
            let is_called = item.is_kernel() && index == 0;
            let is_parameter = item.is_kernel() && index > 0;
            let rewrites = |line: &MacroLine<'_>| {
                let applies =
                    line.definition.as_ref().is_some_and(|it| it.parameters.is_none() || is_called);
                applies && (!is_parameter || is_earlier(line))
            };
            if self.text.option(name).is_some() || usage.compiled_lines(name).any(rewrites) {
                return Err(format!("`{name}` is also the name of a macro"));
            }
        }
        Ok(())
    }

    fn check_variable(&self, item: &Item) -> Result<(), Reason> {
        let (usage, name) = (&self.text.usage, &*item.name.c);
        debug_assert!(item.constant().is_some_and(|constant| constant.form == Form::Variable));
        // Clang's tree is exact, but only the text shows the branches and the bodies that it skipped.
        let is_reused = self.variables.inner_names.contains(name)
            || usage.declarations.get(name).is_some_and(|&count| count > 1)
            || usage.tags.contains(name)
            || usage.compiled_lines(name).next().is_some();
        refuse_if(is_reused, "it would become a macro, and rewrite something else of its name")?;
        refuse_if(
            self.variables.addressed.contains(name) || usage.not_values.contains(name),
            "it would become a macro, and the program needs its address or has a member of its name",
        )?;
        refuse_if(
            usage.tested.contains(name),
            "it would become a macro, which an `#if` would notice",
        )?;
        refuse_if(usage.spelled.contains(name), PASTED)
    }
}

const PASTED: &str = "it can reach a `#` or a `##`, and the header would spell it differently";

/// Whether the header writes a macro's body just as it is.
fn is_decimal_int(body: &[&str]) -> bool {
    matches!(body, [word] if word.parse::<i32>().is_ok_and(|it| it.to_string() == *word))
}

fn refuse_if(condition: bool, reason: &str) -> Result<(), Reason> {
    if condition { Err(reason.into()) } else { Ok(()) }
}
