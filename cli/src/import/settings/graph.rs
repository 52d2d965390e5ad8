//! Which text, names and `#if`s each item was made from.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::import::model::{Id, Item, Origin, Tag, Ty};
use crate::import::statements::Statement;
use crate::import::text::{Definition, Spot, Text, is_ours, is_word};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Node<'s> {
    Item(Id),
    Statement(usize),
    Name(&'s str),
    Conditional(usize),
    /// What `#pragma pack` says.
    Packing,
}

/// Leads from each node that some item depends on to the nodes that use it.
pub(super) struct Graph<'s>(HashMap<Node<'s>, Vec<Node<'s>>>);

struct Builder<'t, 's> {
    text: &'t Text<'s>,
    items: &'t [Item],
    statements: &'t [Statement],
    /// The statements of each item.
    homes: Vec<Vec<usize>>,
    /// The declarations that have each name or tag.
    declared: HashMap<&'t str, Vec<Id>>,
}

impl<'s> Graph<'s> {
    pub(super) fn new(text: &Text<'s>, items: &[Item], statements: &[Statement]) -> Self {
        let builder = Builder::new(text, items, statements);
        let kept = (0..items.len()).filter(|&id| items[id].is_kept());
        let mut pending = Vec::from_iter(kept.map(Node::Item));
        let mut users: HashMap<_, _> = pending.iter().map(|&node| (node, Vec::new())).collect();
        while let Some(node) = pending.pop() {
            for used in builder.sources_of(node) {
                let users = users.entry(used).or_insert_with(|| {
                    pending.push(used);
                    Vec::new()
                });
                users.push(node);
            }
        }
        Self(users)
    }

    /// In the same order on every run.
    pub(super) fn nodes(&self) -> Vec<Node<'s>> {
        let mut nodes = Vec::from_iter(self.0.keys().copied());
        nodes.sort_unstable();
        nodes
    }

    /// The items that depend on a node, however indirectly.
    pub(super) fn dependents(&self, node: Node<'s>) -> Vec<Id> {
        let (mut pending, mut seen, mut ids) = (vec![node], HashSet::new(), Vec::new());
        while let Some(node) = pending.pop() {
            if let Node::Item(id) = node {
                ids.push(id);
            }
            pending.extend(self.0[&node].iter().filter(|&&user| seen.insert(user)));
        }
        ids
    }
}

impl<'t, 's> Builder<'t, 's> {
    fn new(text: &'t Text<'s>, items: &'t [Item], statements: &'t [Statement]) -> Self {
        let mut homes = vec![Vec::new(); items.len()];
        for (index, statement) in statements.iter().enumerate() {
            statement.ids().for_each(|id| homes[id].push(index));
        }
        let mut declared = HashMap::<_, Vec<_>>::new();
        for (id, item) in
            items.iter().enumerate().filter(|(_, it)| it.origin == Origin::Declaration)
        {
            declared.entry(&*item.name.c).or_default().push(id);
            if let Some(Tag::Other(tag)) = item.tag() {
                declared.entry(&**tag).or_default().push(id);
            }
        }
        Self { text, items, statements, homes, declared }
    }

    fn sources_of(&self, node: Node<'s>) -> Vec<Node<'s>> {
        match node {
            Node::Item(id) => self.of_item(id),
            Node::Statement(index) => {
                let statement = &self.statements[index];
                let members = statement.ids().flat_map(|id| self.items[id].c_names().skip(1));
                self.of_tokens(statement.file, statement.tokens.clone(), members.collect())
            }
            Node::Name(name) => self.of_name(name),
            Node::Packing => self.of_packing(),
            Node::Conditional(_) => Vec::new(),
        }
    }

    fn of_item(&self, id: Id) -> Vec<Node<'s>> {
        let (item, source) = (&self.items[id], self.text.source(self.items[id].spot.file));
        let mut nodes = match &item.origin {
            Origin::Define(directive) => vec![Node::Name(source.operands(*directive)[0])],
            Origin::Declaration => self.homes[id].iter().map(|&it| Node::Statement(it)).collect(),
            Origin::Signature(tokens) => {
                self.of_tokens(item.spot.file, tokens.clone(), item.c_names().collect())
            }
        };
        nodes.extend(item.record().map(|_| Node::Packing));
        // A macro can paste a type's name together, and then no token shows it.
        for (_, mut ty) in item.types() {
            while let Ty::Array(element, ..) = ty {
                ty = element;
            }
            if let Ty::Record(used) | Ty::Enum(used, _) | Ty::Alias(used, _) = ty {
                nodes.push(Node::Item(*used));
            }
        }
        nodes
    }

    /// `members` are the fields or parameters among the tokens, which refer to nothing.
    fn of_tokens(
        &self,
        file: usize,
        tokens: Range<usize>,
        members: HashSet<&str>,
    ) -> Vec<Node<'s>> {
        let (outline, source) = (&self.text.outline, self.text.source(file));
        let bytes = source.bytes_of(tokens.clone());
        let inside =
            source.directives_in(bytes.clone()).filter_map(|it| outline.opened_by(file, it));
        let inside = inside.filter(|&it| outline.conditionals[it].is_reached);
        let conditionals = outline.deciding(Spot { file, offset: bytes.start }).chain(inside);

        let is_used = |&token: &usize| {
            let word = source.word(token);
            is_word(word)
                && (!members.contains(word) || !self.text.usage.lines(word).is_empty())
                && source.directive_of(token).is_none()
                && outline.is_compiled(Spot { file, offset: source.tokens[token].start })
        };
        let names = tokens.filter(is_used).map(|token| Node::Name(source.word(token)));
        conditionals.map(Node::Conditional).chain(names).collect()
    }

    /// A branch with an odd number of these pragmas can change the layout of what lies outside it.
    fn of_packing(&self) -> Vec<Node<'s>> {
        let (outline, mut nodes) = (&self.text.outline, Vec::new());
        for file in 0..outline.files.len() {
            let source = outline.source(file);
            let packs = |&it: &usize| {
                source.keyword(it) == "pragma" && source.operands(it).first() == Some(&"pack")
            };
            let spots = Vec::from_iter(
                (0..source.directives.len()).filter(packs).map(|it| outline.spot(file, it)),
            );
            let runs = spots.chunk_by(|a, b| outline.branch_at(*a) == outline.branch_at(*b));
            let unpaired = runs.filter(|run| run.len() % 2 == 1);
            nodes.extend(unpaired.flat_map(|run| outline.deciding(run[0])).map(Node::Conditional));
        }
        nodes
    }

    fn of_name(&self, name: &'s str) -> Vec<Node<'s>> {
        let declarations = self.declared.get(name).into_iter().flatten();
        let mut nodes = Vec::from_iter(declarations.map(|&id| Node::Item(id)));
        for line in self.text.usage.lines(name).iter().filter(|_| !is_ours(name)) {
            let spot = self.text.outline.spot(line.file, line.directive);
            nodes.extend(self.text.outline.deciding(spot).map(Node::Conditional));
            let body = line.definition.iter().filter(|_| line.is_compiled);
            nodes.extend(body.flat_map(Definition::free_names).map(Node::Name));
        }
        nodes
    }
}
