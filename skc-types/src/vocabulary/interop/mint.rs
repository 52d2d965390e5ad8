//! mint's vectors and points convert. None is aligned as OpenCL's are, so none is `Shared`.

use mint::{IntoMint, Point2, Point3, Vector2, Vector3, Vector4};

use crate::vocabulary::everyday::*;
use crate::vocabulary::packed::packed_vectors;

macro_rules! convert {
    (vector $family:ident $name:ident: [$lane:ident; 2] $($rest:tt)*) => {
        convert!($name: Vector2<$lane>, Point2<$lane>);
    };
    (vector $family:ident $name:ident: [$lane:ident; 3] $($rest:tt)*) => {
        convert!($name: Vector3<$lane>, Point3<$lane>);
    };
    (vector $family:ident $name:ident: [$lane:ident; 4] $($rest:tt)*) => {
        convert!($name: Vector4<$lane>);
    };
    ($name:ident: $vector:ty $(, $point:ty)?) => {
        impl IntoMint for $name {
            type MintType = $vector;
        }

        through_array!($name, $vector);
        $(through_array!($name, $point);)?
    };
    ($($other_widths:tt)*) => {};
}

macro_rules! convert_packed {
    ($name:ident: $lane:ident, $($rest:tt)*) => {
        convert!($name: Vector3<$lane>, Point3<$lane>);
    };
}

skc_derive::vocabulary!(convert);
packed_vectors!(convert_packed);
