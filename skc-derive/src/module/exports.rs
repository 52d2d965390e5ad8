//! Decides what each item of a module exports.

use proc_macro2::{Group, Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use skc_names::Role;

use super::item::{Block, Item, Kind, Opaque};
use super::kernel::Kernel;
use super::owners::{Owners, Prefix};
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::options::{self, Options, Place};
use crate::syntax;

const ALIAS: Place = Place { what: "an alias", keys: &["name", "tag", "tag_only", "skip"] };
const CONSTANT: Place = Place { what: "a constant", keys: &["name", "skip"] };
const OTHER: Place = Place { what: "this item", keys: &["skip"] };
const UNEXPORTED: Place = Place { what: "an item that is private or generic", keys: &["skip"] };

pub(super) struct Exports<'a> {
    skc: &'a Crate,
    options: &'a Options,
    owners: Owners,
    list: Vec<TokenStream>,
    errors: &'a mut Errors,
}

/// Where constants are declared: in the module itself, or in a newtype's `impl`.
struct Scope {
    path: TokenStream,
    cfgs: TokenStream,
    prefix: Prefix,
}

impl<'a> Exports<'a> {
    pub(super) fn new(
        skc: &'a Crate,
        options: &'a Options,
        items: &[Item],
        errors: &'a mut Errors,
    ) -> Self {
        Self { skc, options, owners: Owners::of(items), list: Vec::new(), errors }
    }

    pub(super) fn into_list(self) -> Vec<TokenStream> {
        self.list
    }

    /// Notes what a module's item exports, and returns what takes its place.
    pub(super) fn visit(&mut self, item: &Item) -> TokenStream {
        match &item.kind {
            Kind::Type { ident, is_generic } => return self.ty(item, ident, *is_generic),
            Kind::InherentImpl(ident, braces) => {
                return self.inherent_impl(item, ident.as_ref(), braces);
            }
            Kind::Opaque(Opaque::Module) => return self.nested_module(item),
            Kind::Kernels(braces) => return self.kernels(item, braces),
            Kind::Alias { ident, is_generic: false } if item.is_public() => self.alias(item, ident),
            _ => {
                let prefix =
                    self.options.text("prefix").map(|prefix| prefix.text).unwrap_or_default();
                self.member(
                    item,
                    &Scope { path: quote!(), cfgs: quote!(), prefix: Prefix::Known(prefix) },
                );
            }
        }
        item.to_token_stream()
    }

    /// A type's options are the derive's, but for `skip`.
    fn ty(&mut self, item: &Item, ident: &Ident, is_generic: bool) -> TokenStream {
        let (is_skipped, mut kept) = self.take_skip(item);
        if item.is_public() && !is_generic && !is_skipped {
            let (path, name, cfgs) = (self.skc.at(ident.span()), syntax::text(ident), item.cfgs());
            self.list.push(quote_spanned!(blame(ident.span())=> #cfgs #path::__private::Export::ty::<#ident>(#name)));
        }
        if let Some(path) = self.options.crate_path()
            && item.attributes.iter().any(|attribute| attribute.lists("derive", "Shared"))
            && !item.attributes.iter().any(|attribute| attribute.lists("skc", "crate"))
        {
            kept.push(quote!(crate = #path));
        }
        item.with_options(&kept)
    }

    /// So are those of a module, which may have a `#[module]` of its own.
    fn nested_module(&mut self, item: &Item) -> TokenStream {
        let (is_skipped, kept) = self.take_skip(item);
        if item.is_public() && !is_skipped {
            self.errors.at(item.tokens[0].span(), refusal(Opaque::Module));
        }
        item.with_options(&kept)
    }

    /// Whether an item has `skip`, and its other options.
    fn take_skip(&mut self, item: &Item) -> (bool, Vec<TokenStream>) {
        let attributes = item.attributes.iter().filter(|attribute| attribute.name == "skc");
        let options =
            attributes.filter_map(|attribute| self.errors.keep(options::split(attribute)));
        let (skip, others): (Vec<_>, Vec<_>) =
            options.flatten().partition(|option| option.to_string() == "skip");
        (!skip.is_empty(), others)
    }

    fn alias(&mut self, item: &Item, ident: &Ident) {
        let options = Options::parse(&item.attributes, &ALIAS, self.errors);
        if !options.has("skip") {
            options.check_naming(self.errors);
            let (described, cfgs) = (self.describe(ident, "", &options), item.cfgs());
            let path = self.skc.at(ident.span());
            self.list.push(quote_spanned!(blame(ident.span())=> #cfgs #path::__private::Export::alias::<#ident>(&#described)));
        }
    }

    fn inherent_impl(&mut self, item: &Item, ident: Option<&Ident>, braces: &Group) -> TokenStream {
        let is_skipped = Options::parse(&item.attributes, &OTHER, self.errors).has("skip");
        let Some(block) = self.errors.keep(Block::parse(braces.clone())) else {
            return item.to_token_stream();
        };
        let prefix = if is_skipped { Prefix::NotExported } else { self.owners.prefix(ident) };
        let scope = Scope { path: quote!(#ident::), cfgs: item.cfgs(), prefix };
        block.items.iter().for_each(|member| self.member(member, &scope));
        let members = block.around(block.items.iter().map(ToTokens::to_token_stream).collect());
        let (head, signature) = (item.head(), &item.tokens[..item.tokens.len() - 1]);
        quote!(#head #(#signature)* #members)
    }

    /// Handles what can stand both in a module and in an `impl`.
    fn member(&mut self, item: &Item, Scope { path: owner, cfgs, prefix }: &Scope) {
        match (&item.kind, prefix) {
            (Kind::Constant(ident), Prefix::Known(_) | Prefix::Varies | Prefix::UnknownType)
                if item.is_public() =>
            {
                let options = Options::parse(&item.attributes, &CONSTANT, self.errors);
                if !options.has("skip")
                    && let Some(prefix) = self.errors.keep(prefix.text(ident, &options))
                {
                    let (described, own_cfgs) =
                        (self.describe(ident, prefix, &options), item.cfgs());
                    let path = self.skc.at(ident.span());
                    self.list.push(quote_spanned! {blame(ident.span())=>
                        #cfgs #own_cfgs #path::__private::Export::constant(&#described, &#owner #ident)
                    });
                }
            }
            (Kind::Opaque(opaque), Prefix::Known(_) | Prefix::Varies)
                if item.is_public() || *opaque == Opaque::MacroCall =>
            {
                if !Options::parse(&item.attributes, &OTHER, self.errors).has("skip") {
                    self.errors.at(item.tokens[0].span(), refusal(*opaque));
                }
            }
            (Kind::Host, _) => _ = Options::parse(&item.attributes, &OTHER, self.errors),
            _ => _ = Options::parse(&item.attributes, &UNEXPORTED, self.errors),
        }
    }

    fn describe(&mut self, ident: &Ident, prefix: &str, options: &Options) -> TokenStream {
        let name = options.c_name(prefix, ident);
        name.check(Role::Global, self.errors);
        emit::item(self.skc, ident, &name, options, "")
    }

    fn kernels(&mut self, item: &Item, braces: &Group) -> TokenStream {
        Options::parse(
            &item.attributes,
            &Place { what: "an `extern` block", keys: &[] },
            self.errors,
        );
        let block = self.errors.keep(Block::parse(braces.clone()));
        if let Some(inner) = block.iter().flat_map(|block| &block.attributes).next() {
            self.errors.at(inner.span, "put this attribute before `extern`, without the `!`");
        }
        let shared = item
            .attributes
            .iter()
            .filter(|attribute| !["cfg", "doc", "skc"].contains(&&*attribute.name));
        let shared = quote!(#(#shared)*);
        let mut output = TokenStream::new();
        for declaration in block.iter().flat_map(|block| &block.items) {
            let kernel = Kernel::parse(declaration, self.errors);
            if let Some(kernel) = self.errors.keep(kernel) {
                let cfgs = TokenStream::from_iter([item.cfgs(), declaration.cfgs()]);
                let (skc, constant) = (self.skc, kernel.constant());
                self.list.push(quote!(#cfgs #skc::__private::Export::kernel(#constant)));
                output.extend(kernel.expand(
                    skc,
                    &cfgs,
                    &TokenStream::from_iter([shared.clone(), declaration.head()]),
                ));
            }
        }
        output
    }
}

fn refusal(opaque: Opaque) -> &'static str {
    match opaque {
        Opaque::MacroCall => {
            "`#[module]` cannot see what this macro defines; mark it `#[skc(skip)]`, and add any \
             types that nothing else uses with `Header::with`"
        }
        Opaque::Use => {
            "`#[module]` cannot see what `pub use` brings in; write `pub type Name = path::Name;` \
             or `pub const NAME: Type = path::NAME;`, or mark it `#[skc(skip)]`"
        }
        Opaque::Module => {
            "`#[module]` does not export nested modules; mark it `#[skc(skip)]`, and give it a \
             `#[module]` of its own if kernels need it"
        }
        Opaque::Static => {
            "a `static` cannot be exported; make it a `const`, or mark it `#[skc(skip)]`"
        }
    }
}
