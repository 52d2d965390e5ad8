//! Decides what each item of a module exports, and takes this macro's options off it.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Generics, ImplItem, Item, ItemImpl, ItemType, Type, Visibility, parse_quote};

use super::owners::{Owners, is_public, own_options};
use super::{kernel, sets};
use crate::attributes::{self, cfgs};
use crate::errors::{Errors, start_of};
use crate::fragments::is_named;
use crate::module::ast::{Export, Kind, Opaque, Prefix, Set};
use crate::options::place::{self, Place};
use crate::options::{self, Options};

pub(super) struct Collector<'a> {
    pub(super) exports: Vec<Export>,
    pub(super) opaque: Vec<(Span, Opaque)>,
    /// The options of the module itself.
    options: &'a Options,
    sets: &'a [Set],
    owners: Owners,
    errors: &'a mut Errors,
}

/// Where constants are exported from: the module itself, or a newtype's `impl`.
struct Scope {
    owner: Option<Ident>,
    cfgs: TokenStream,
    prefix: Prefix,
}

impl<'a> Collector<'a> {
    pub(super) fn new(
        options: &'a Options,
        sets: &'a [Set],
        items: &[Item],
        errors: &'a mut Errors,
    ) -> Self {
        Self {
            exports: Vec::new(),
            opaque: Vec::new(),
            options,
            sets,
            owners: Owners::of(items),
            errors,
        }
    }

    /// Notes what an item exports, and says whether it stays in the module.
    pub(super) fn visit(&mut self, item: &mut Item) -> bool {
        match item {
            Item::ForeignMod(block) if kernel::declares_kernels(block) => {
                self.exports.extend(kernel::block(block, self.sets, self.errors));
                return false;
            }
            Item::Struct(it) => self.ty(&mut it.attrs, &it.vis, &it.ident, &it.generics),
            Item::Enum(it) => self.ty(&mut it.attrs, &it.vis, &it.ident, &it.generics),
            Item::Union(it) => self.ty(&mut it.attrs, &it.vis, &it.ident, &it.generics),
            Item::Type(alias) => self.alias(alias),
            Item::Const(it) => {
                let prefix = self.options.prefix.as_ref().map(|prefix| prefix.text.clone());
                let prefix = Prefix::Known(prefix.unwrap_or_default());
                let scope = Scope { owner: None, cfgs: TokenStream::new(), prefix };
                self.constant(&mut it.attrs, &it.vis, &it.ident, &it.ty, Some(&scope));
            }
            Item::Impl(block) if block.trait_.is_none() => self.inherent_impl(block),
            Item::Mod(nested) => {
                // Its other options are for a `#[module]` of its own.
                let is_skipped = options::take_skip(&mut nested.attrs, self.errors);
                if is_public(&nested.vis) && !is_skipped {
                    self.opaque.push((nested.mod_token.span, Opaque::Module));
                }
            }
            Item::Use(it) if is_public(&it.vis) => {
                self.opaque(&mut it.attrs, it.use_token.span, Opaque::Use);
            }
            Item::Static(it) if is_public(&it.vis) => {
                self.opaque(&mut it.attrs, it.static_token.span, Opaque::Static);
            }
            Item::Macro(call) if call.ident.is_none() => {
                self.opaque(&mut call.attrs, start_of(&call.mac.path), Opaque::MacroCall);
            }
            Item::Use(syn::ItemUse { attrs, .. })
            | Item::Static(syn::ItemStatic { attrs, .. })
            | Item::Macro(syn::ItemMacro { attrs, .. })
            | Item::Fn(syn::ItemFn { attrs, .. })
            | Item::Impl(ItemImpl { attrs, .. })
            | Item::ForeignMod(syn::ItemForeignMod { attrs, .. })
            | Item::ExternCrate(syn::ItemExternCrate { attrs, .. }) => {
                self.take_options(attrs, place::OTHER_ITEM);
            }
            _ => {}
        }
        true
    }

    fn take_options(&mut self, attributes: &mut Vec<Attribute>, place: Place) -> Options {
        let options = options::parse(attributes, place, self.errors);
        attributes::remove_options(attributes);
        options
    }

    /// Takes only `skip` off a type, and leaves its other options for the derive.
    fn ty(
        &mut self,
        attributes: &mut Vec<Attribute>,
        visibility: &Visibility,
        ident: &Ident,
        generics: &Generics,
    ) {
        let is_skipped = options::take_skip(attributes, self.errors);
        if is_public(visibility) && generics.params.is_empty() && !is_skipped {
            let options = Options { c_enum: self.owners.c_enum(ident), ..Options::default() };
            let (ident, cfgs) = (ident.clone(), cfgs(attributes));
            self.exports.push(Export { ident, cfgs, options, generic: None, kind: Kind::Type });
        }
        if let Some(path) = &self.options.crate_path
            && attributes::derives_shared(attributes)
            && own_options(attributes).crate_path.is_none()
        {
            attributes.push(parse_quote!(#[skc(crate = #path)]));
        }
    }

    fn alias(&mut self, ItemType { attrs, vis, ident, generics, ty, .. }: &mut ItemType) {
        let generic = sets::generic(generics, self.sets);
        if !is_public(vis) || (generic.is_none() && !generics.params.is_empty()) {
            self.take_options(attrs, place::UNEXPORTED);
            return;
        }
        let place = if generic.is_some() { place::GENERIC_ALIAS } else { place::ALIAS };
        let options = self.take_options(attrs, place);
        if options.skip.is_some() {
            return;
        }
        if generic.is_some() {
            // rustc warns that it does not enforce the bound, which is there for this macro.
            attrs.push(parse_quote!(#[allow(type_alias_bounds)]));
        }
        let (ident, cfgs) = (ident.clone(), cfgs(attrs));
        self.exports.push(Export {
            ident,
            cfgs,
            options,
            generic,
            kind: Kind::Alias((**ty).clone()),
        });
    }

    fn constant(
        &mut self,
        attributes: &mut Vec<Attribute>,
        visibility: &Visibility,
        ident: &Ident,
        ty: &Type,
        scope: Option<&Scope>,
    ) {
        let Some(scope) = scope.filter(|_| is_public(visibility) && ident != "_") else {
            self.take_options(attributes, place::UNEXPORTED);
            return;
        };
        let has_type = |owner: &Ident| is_named(ty, "Self") || is_named(ty, &owner.to_string());
        let c_enum =
            scope.owner.clone().filter(|it| self.owners.c_enum(it).is_some() && has_type(it));
        let place = if c_enum.is_some() { place::ENUMERATOR } else { place::CONSTANT };
        let options = self.take_options(attributes, place);
        if options.skip.is_none() {
            let cfgs = TokenStream::from_iter([scope.cfgs.clone(), cfgs(attributes)]);
            let prefix = scope.prefix.clone();
            let kind = match c_enum {
                Some(owner) => Kind::Enumerator { owner, prefix },
                None => Kind::Constant { ty: ty.clone(), owner: scope.owner.clone(), prefix },
            };
            self.exports.push(Export { ident: ident.clone(), cfgs, options, generic: None, kind });
        }
    }

    fn inherent_impl(&mut self, block: &mut ItemImpl) {
        let is_skipped = self.take_options(&mut block.attrs, place::OTHER_ITEM).skip.is_some();
        let scope = self.owners.find(block).filter(|_| !is_skipped).map(|(owner, prefix)| Scope {
            owner: Some(owner),
            cfgs: cfgs(&block.attrs),
            prefix,
        });
        let is_newtype = scope.as_ref().is_some_and(|scope| scope.prefix != Prefix::UnknownType);
        for member in &mut block.items {
            match member {
                ImplItem::Const(it) => {
                    self.constant(&mut it.attrs, &it.vis, &it.ident, &it.ty, scope.as_ref());
                }
                ImplItem::Macro(call) if is_newtype => {
                    self.opaque(&mut call.attrs, start_of(&call.mac.path), Opaque::MacroCall);
                }
                ImplItem::Macro(syn::ImplItemMacro { attrs, .. })
                | ImplItem::Fn(syn::ImplItemFn { attrs, .. }) => {
                    self.take_options(attrs, place::OTHER_ITEM);
                }
                _ => {}
            }
        }
    }

    fn opaque(&mut self, attributes: &mut Vec<Attribute>, span: Span, opaque: Opaque) {
        if self.take_options(attributes, place::OTHER_ITEM).skip.is_none() {
            self.opaque.push((span, opaque));
        }
    }
}
