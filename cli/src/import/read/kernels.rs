//! Kernel signatures.

use clang_sys::*;
use skc_types::__private::ImageKind;

use super::reader::Reader;
use crate::import::clang::{Cursor, Type};
use crate::import::model::{Kind, Parameter, Passing, Reason, Ty};

/// Each kind of image, with clang's types for `read_only` and `write_only`.
const IMAGES: [(ImageKind, CXTypeKind, CXTypeKind); 6] = [
    (ImageKind::Image1d, CXType_OCLImage1dRO, CXType_OCLImage1dWO),
    (ImageKind::Image1dArray, CXType_OCLImage1dArrayRO, CXType_OCLImage1dArrayWO),
    (ImageKind::Image1dBuffer, CXType_OCLImage1dBufferRO, CXType_OCLImage1dBufferWO),
    (ImageKind::Image2d, CXType_OCLImage2dRO, CXType_OCLImage2dWO),
    (ImageKind::Image2dArray, CXType_OCLImage2dArrayRO, CXType_OCLImage2dArrayWO),
    (ImageKind::Image3d, CXType_OCLImage3dRO, CXType_OCLImage3dWO),
];

impl<'u> Reader<'u> {
    pub(super) fn kernel(&mut self, function: Cursor<'u>) -> Result<Kind, Reason> {
        let mut parameters = Vec::new();
        for cursor in function.definition().unwrap_or(function).children() {
            if cursor.kind() == CXCursor_ParmDecl {
                let name = cursor.spelling();
                let passing = self.passing(cursor);
                let passing = passing.map_err(|reason| format!("parameter `{name}`: {reason}"))?;
                let docs = self.comments(cursor);
                parameters.push(Parameter { name: name.into(), docs, passing });
            }
        }
        Ok(Kind::Kernel(parameters))
    }

    fn passing(&mut self, parameter: Cursor<'u>) -> Result<Passing, Reason> {
        let (written, canonical) = (parameter.ty(), parameter.ty().canonical());
        let kind = canonical.kind();
        if let Some(&(image, _, write_only)) = IMAGES.iter().find(|it| it.1 == kind || it.2 == kind)
        {
            return Ok(Passing::Image { kind: image, writes: kind == write_only });
        }
        // Behind a typedef, only the canonical type shows the pointer or the array.
        let ty = if written.kind() == kind { written } else { canonical };
        let (target, qualified) = match kind {
            CXType_OCLSampler => return Ok(Passing::Sampler),
            CXType_Pointer => (ty.pointee(), canonical.pointee()),
            CXType_ConstantArray | CXType_IncompleteArray => (ty.element(), canonical),
            _ => return Ok(Passing::Value(self.parameter_type(parameter, written)?)),
        };
        let is_void = target.canonical().kind() == CXType_Void;
        let mut pointee = if is_void { Ty::Void } else { self.parameter_type(parameter, target)? };
        if let Ty::Array(_, _, formula) = &mut pointee {
            // The first brackets behind the name belong to the pointer.
            *formula = None;
        }
        Ok(Passing::Pointer {
            space: qualified
                .space()
                .ok_or("it points to no address space that the host can fill")?,
            pointee,
            is_const: qualified.is_const(),
            is_volatile: qualified.is_volatile(),
        })
    }

    fn parameter_type(&mut self, parameter: Cursor<'u>, ty: Type<'u>) -> Result<Ty, Reason> {
        match self.declared_type(parameter, ty)? {
            _ if ty.canonical().kind() == CXType_SChar => {
                Err("a prototype with `char` would not match `signed char`; write `char`".into())
            }
            declared => Ok(declared),
        }
    }
}
