//! Types and typedefs.

use clang_sys::*;
use skc_types::__private::Scalar;

use super::reader::Reader;
use crate::import::clang::{Cursor, Type};
use crate::import::model::{ADDRESS_SIZED, Kind, Reason, Ty};

/// Well within the depth that rustc follows by default.
const MAX_DIMENSIONS: usize = 32;

const ATOMICS: [(&str, Scalar); 7] = [
    ("atomic_int", Scalar::Int),
    ("atomic_uint", Scalar::Uint),
    ("atomic_long", Scalar::Long),
    ("atomic_ulong", Scalar::Ulong),
    ("atomic_float", Scalar::Float),
    ("atomic_double", Scalar::Double),
    ("atomic_flag", Scalar::Int),
];

impl<'u> Reader<'u> {
    pub(super) fn alias(&mut self, typedef: Cursor<'u>) -> Result<Kind, Reason> {
        let underlying = typedef.underlying_type();
        let ty = self.declared_type(typedef, underlying)?;
        if underlying.is_qualified() {
            return Err("a Rust alias cannot have qualifiers".into());
        }
        // skc's own types state their natural alignment, and pass here.
        if typedef.ty().align() != underlying.canonical().align() {
            return Err("a Rust alias cannot change alignment".into());
        }
        if underlying.canonical().kind() == CXType_SChar {
            return Err("the header would write `char`, which C tells from `signed char`".into());
        }
        Ok(Kind::Alias(ty))
    }

    /// The type of a declaration, with the macros that it names for the element and the lengths.
    pub(super) fn declared_type(&mut self, cursor: Cursor<'u>, ty: Type<'u>) -> Result<Ty, Reason> {
        let mut declared = self.ty(ty)?;
        let (extent, name) = (cursor.extent(), cursor.position().map_or(0, |at| at.offset));
        let mut slot = &mut declared;
        if matches!(slot, Ty::Array(..)) {
            let after = self.words_after_name(cursor);
            let mut lengths = after.split(|&word| word == "]");
            while let Ty::Array(element, _, formula) = slot {
                if let Some(["[", words @ ..]) = lengths.next() {
                    self.note_operands(words);
                    *formula = self.formula(words);
                }
                slot = element;
            }
        }
        if !self.type_macros.is_empty() {
            let before = self.words(cursor, extent.start..name);
            let mut macros = before.iter().filter_map(|word| self.type_macros.get(word));
            if let Some((id, ty)) = macros.find(|(_, ty)| ty == slot) {
                *slot = Ty::Alias(*id, ty.resolved().clone().into());
            }
        }
        Ok(declared)
    }

    pub(super) fn ty(&mut self, ty: Type<'u>) -> Result<Ty, Reason> {
        let unknown = || format!("skc has no type for `{}`", ty.spelling());
        match ty.kind() {
            CXType_Bool => Ok(Ty::Bool),
            CXType_Elaborated => self.ty(ty.named()),
            CXType_Typedef | CXType_Enum => self.named_type(ty.declaration()),
            CXType_ConstantArray | CXType_IncompleteArray => {
                let element = self.ty(ty.element())?;
                if dimensions(&element) == MAX_DIMENSIONS {
                    return Err(format!("an array has more than {MAX_DIMENSIONS} dimensions"));
                }
                Ok(Ty::Array(element.into(), ty.len().unwrap_or(0), None))
            }
            CXType_ExtVector => match (scalar(ty.element()), ty.len()) {
                (Some(lane), Some(width @ (2 | 3 | 4 | 8 | 16))) => Ok(Ty::Vector(lane, width)),
                _ => Err(unknown()),
            },
            CXType_Record => self.record_type(ty.declaration()),
            CXType_Pointer => Err("a pointer means nothing on the other side; use an index".into()),
            CXType_Unexposed if ty.canonical().kind() != CXType_Unexposed => {
                self.ty(ty.canonical())
            }
            _ => scalar(ty).map(Ty::Scalar).ok_or_else(unknown),
        }
    }

    fn record_type(&self, declaration: Cursor<'u>) -> Result<Ty, Reason> {
        if let Some(id) = self.id(declaration) {
            return Ok(Ty::Record(id));
        }
        match packed_lane(&declaration.spelling()) {
            Some(lane) => Ok(Ty::PackedVector(lane)),
            None => Err(format!("`{}` is not defined in the input", declaration.ty().spelling())),
        }
    }

    /// The type that a typedef or an enum declares.
    fn named_type(&mut self, declaration: Cursor<'u>) -> Result<Ty, Reason> {
        if let Some(known) = self.named_types.get(&declaration) {
            return known.clone();
        }
        let name = declaration.spelling();
        let ty = if declaration.kind() == CXCursor_EnumDecl {
            self.enum_type(declaration)
        } else if let Some(&(name, scalar)) = ATOMICS.iter().find(|it| it.0 == name)
            && declaration.underlying_type().canonical().kind() == CXType_Atomic
        {
            Ok(Ty::Atomic(name, scalar))
        } else if ADDRESS_SIZED.contains(&&*name) {
            Err(format!("the size of `{name}` depends on the device; use `uint` or `ulong`"))
        } else {
            self.ty(declaration.underlying_type()).map(|ty| match self.id(declaration) {
                Some(id) => Ty::Alias(id, ty.resolved().clone().into()),
                None => ty,
            })
        };
        self.named_types.insert(declaration, ty.clone());
        ty
    }
}

/// The type of the lanes, if a name is that of one of skc's packed vectors.
pub(super) fn packed_lane(name: &str) -> Option<Scalar> {
    let lane = name.strip_prefix("skc_packed_")?.strip_suffix('3')?;
    Scalar::ALL.into_iter().find(|it| it.name() == lane && *it != Scalar::Half)
}

fn dimensions(ty: &Ty) -> usize {
    if let Ty::Array(element, ..) = ty.resolved() { 1 + dimensions(element) } else { 0 }
}

pub(super) fn scalar(ty: Type<'_>) -> Option<Scalar> {
    Some(match ty.canonical().kind() {
        CXType_Char_S | CXType_SChar => Scalar::Char,
        CXType_UChar => Scalar::Uchar,
        CXType_Short => Scalar::Short,
        CXType_UShort => Scalar::Ushort,
        CXType_Int => Scalar::Int,
        CXType_UInt => Scalar::Uint,
        CXType_Long => Scalar::Long,
        CXType_ULong => Scalar::Ulong,
        CXType_Half => Scalar::Half,
        CXType_Float => Scalar::Float,
        CXType_Double => Scalar::Double,
        _ => return None,
    })
}
