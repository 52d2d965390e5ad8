//! The declarations in an `extern` block of kernels.

use proc_macro2::Span;
use syn::{
    AttrStyle, Attribute, Error, FnArg, ForeignItem, ItemFn, ItemForeignMod, LitStr, Pat, PatIdent,
    Result, ReturnType, Safety, Signature, Visibility,
};

use super::{passing, sets};
use crate::attributes::{self, cfgs, is_cfg};
use crate::errors::{Errors, start_of};
use crate::module::ast::{Apis, Export, Kernel, Kind, Parameter, Set};
use crate::options::{self, place};

const USAGE: &str = "declare a kernel as `pub fn name(parameter: Type, ...);`";
const PARAMETER_USAGE: &str = "write each parameter as `name: Type`";

/// A function in the block.
struct Declaration {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    signature: Signature,
    body: Option<Span>,
}

/// Whether a block's ABI names a device API, even in the wrong way. Any other block is rustc's.
pub(super) fn declares_kernels(block: &ItemForeignMod) -> bool {
    let abi = block.abi.name.as_ref().map(|name| name.value().to_lowercase());
    abi.is_some_and(|abi| ["opencl", "cuda", "hip"].iter().any(|api| abi.contains(api)))
}

fn apis(block: &ItemForeignMod) -> Result<Apis> {
    let abi = block.abi.name.as_ref();
    match abi.map(LitStr::value).as_deref() {
        Some("OpenCL") => Ok(Apis::OpenCl),
        Some("CUDA") => Ok(Apis::Cuda),
        Some("OpenCL + CUDA") => Ok(Apis::Both),
        _ => Err(Error::new_spanned(
            abi,
            "write \"OpenCL\", \"CUDA\" or \"OpenCL + CUDA\"; kernels for CUDA serve HIP too",
        )),
    }
}

pub(super) fn block(block: &ItemForeignMod, sets: &[Set], errors: &mut Errors) -> Vec<Export> {
    let apis = errors.keep(apis(block)).unwrap_or(Apis::Both);
    let is_outer = |attribute: &Attribute| matches!(attribute.style, AttrStyle::Outer);
    let (mut shared, inner): (Vec<_>, Vec<_>) = block.attrs.iter().cloned().partition(is_outer);
    options::parse(&shared, place::EXTERN_BLOCK, errors);
    if let Some(inner) = inner.first() {
        errors.at(start_of(inner.path()), "put this attribute before `extern`, without the `!`");
    }
    attributes::remove_options(&mut shared);
    shared.retain(|attribute| !attribute.path().is_ident("doc"));

    let export = |item| {
        let kernel = declaration(item).and_then(|it| kernel(it, apis, &shared, sets, errors));
        errors.keep(kernel)
    };
    block.items.iter().filter_map(export).collect()
}

fn declaration(item: &ForeignItem) -> Result<Declaration> {
    let (attributes, visibility, signature, body) = match item.clone() {
        ForeignItem::Fn(it) => (it.attrs, it.vis, it.sig, None),
        // syn leaves a function with a body as tokens.
        ForeignItem::Verbatim(tokens) => {
            let it: ItemFn = syn::parse2(tokens).map_err(|_| Error::new(start_of(item), USAGE))?;
            (it.attrs, it.vis, it.sig, Some(it.block.brace_token.span.join()))
        }
        other => return Err(Error::new(start_of(&other), USAGE)),
    };
    let Signature { constness: None, asyncness: None, safety: Safety::Default, abi: None, .. } =
        signature
    else {
        return Err(Error::new(start_of(&signature), USAGE));
    };
    Ok(Declaration { attributes, visibility, signature, body })
}

/// `shared` are the attributes of the block, which each of its kernels gets.
fn kernel(
    declaration: Declaration,
    apis: Apis,
    shared: &[Attribute],
    sets: &[Set],
    errors: &mut Errors,
) -> Result<Export> {
    let Declaration { attributes: own, visibility, signature, body } = declaration;
    let Signature { ident, generics, inputs, variadic, output, .. } = signature;
    let options = options::parse(&own, place::KERNEL, errors);
    let generic = sets::generic(&generics, sets);
    if generic.is_none() && (!generics.params.is_empty() || generics.where_clause.is_some()) {
        let message = "a generic kernel takes one type, bounded by a trait of this module that has \
                       `#[skc(instances(...))]`; write `<T: Trait>`";
        let span = generics.lt_token.map_or(ident.span(), |opening| opening.span);
        return Err(Error::new(span, message));
    }
    if let Some(variadic) = variadic {
        return Err(Error::new(start_of(&variadic), PARAMETER_USAGE));
    }
    let parameters = inputs.into_iter().map(|input| parameter(input, errors));
    let parameters = parameters.collect::<Result<_>>()?;
    let returns = match output {
        ReturnType::Default => None,
        ReturnType::Type(arrow, _) => Some(arrow.spans[0]),
    };

    let mut attributes = [shared, &own].concat();
    let cfgs = cfgs(&attributes);
    attributes::remove_options(&mut attributes);
    attributes.retain(|attribute| !is_cfg(&attribute.meta));
    let kind = Kind::Kernel(Kernel { apis, attributes, visibility, parameters, returns, body });
    Ok(Export { ident, cfgs, options, generic, kind })
}

fn parameter(input: FnArg, errors: &mut Errors) -> Result<Parameter> {
    let FnArg::Typed(syn::PatType { attrs: mut attributes, pat, ty, .. }) = input else {
        return Err(Error::new(start_of(&input), PARAMETER_USAGE));
    };
    let Pat::Ident(PatIdent { ident, by_ref: None, mutability: None, subpat: None, .. }) = *pat
    else {
        return Err(Error::new(start_of(&pat), PARAMETER_USAGE));
    };
    let options = options::parse(&attributes, place::PARAMETER, errors);
    attributes::remove_options(&mut attributes);
    // rustc allows no doc comment on a parameter.
    attributes.retain(|attribute| !attribute.path().is_ident("doc"));
    let (option, ty) = passing::split_option(*ty);
    let (name, passing) = (options.c_name("", &ident), passing::classify(&ty));
    Ok(Parameter { ident, name, options, attributes, option, ty, passing })
}
