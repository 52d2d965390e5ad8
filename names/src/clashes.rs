//! Which names two definitions of one header cannot both take.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap, RandomState};
use std::hash::BuildHasher;

/// How a definition takes a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// As a typedef, a variable, an enumerator or a function.
    Identifier,
    /// As a macro, which rewrites every other use of the name.
    Macro,
    /// As the tag of a struct, a union or an enum. Tags meet only each other and macros.
    Tag,
}

impl Claim {
    /// How a constant takes its name. A scalar or a vector is a macro, and on NVIDIA a table or a
    /// struct that holds a 3-vector is reached through one too.
    pub fn of_constant(is_scalar_or_vector: bool, holds_3_vector: bool) -> Self {
        if is_scalar_or_vector || holds_3_vector { Self::Macro } else { Self::Identifier }
    }
}

/// The names at the top level of a header. `O` says to the caller who owns one.
///
/// First [`claim`](Self::claim) every such name. Then [`look_up`](Self::look_up) each tag, field
/// and parameter.
pub struct Namespace<'a, O, S = RandomState> {
    globals: HashMap<Cow<'a, str>, (O, Claim), S>,
    tags: HashMap<Cow<'a, str>, (O, Claim), S>,
}

impl<'a, O: Copy, S: BuildHasher + Default> Namespace<'a, O, S> {
    /// Starts with room for so many definitions.
    pub fn with_capacity(definitions: usize) -> Self {
        let table = || HashMap::with_capacity_and_hasher(definitions, S::default());
        Self { globals: table(), tags: table() }
    }

    /// Takes a name, or fails with the name and the owner that it already has.
    pub fn claim(&mut self, name: Cow<'a, str>, claim: Claim, owner: O) -> Result<(), (String, O)> {
        let table = if claim == Claim::Tag { &mut self.tags } else { &mut self.globals };
        match table.entry(name) {
            Entry::Occupied(taken) => Err((taken.key().to_string(), taken.get().0)),
            Entry::Vacant(free) => {
                free.insert((owner, claim));
                Ok(())
            }
        }
    }

    /// Gives the owner of the identifier that a tag, a field or a parameter of this name would
    /// stand beside, or fails with the owner of the macro that would rewrite it.
    pub fn look_up(&self, name: &str) -> Result<Option<O>, O> {
        match self.globals.get(name) {
            Some(&(owner, Claim::Macro)) => Err(owner),
            other => Ok(other.map(|&(owner, _)| owner)),
        }
    }
}
