//! A run of scalars or vectors whose type is known only at run time.

use std::fmt;

use bytemuck::Pod;
use skc_types::__private::{Kind, Scalar};
use skc_types::{Shared, skc_half};

#[derive(Clone)]
pub(crate) struct Values {
    pub(crate) scalar: Scalar,
    pub(crate) width: usize,
    pub(crate) bytes: Vec<u8>,
}

impl Values {
    pub(crate) fn new<T: Shared + Pod>(values: &[T]) -> Self {
        let (scalar, width) = match T::TYPE.kind {
            Kind::Scalar(scalar) => (scalar, 1),
            Kind::Vector(scalar, width) => (scalar, width),
            _ => panic!("not a scalar or a vector"),
        };
        Self { scalar, width, bytes: bytemuck::cast_slice(values).to_vec() }
    }

    /// The name of the values' type in OpenCL.
    pub(crate) fn type_name(&self) -> String {
        match self.width {
            1 => self.scalar.name().to_owned(),
            width => format!("{}{width}", self.scalar.name()),
        }
    }

    fn stride(&self) -> usize {
        self.scalar.size() * self.width.next_power_of_two()
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len() / self.stride()
    }

    pub(crate) fn lane(&self, index: usize, lane: usize) -> Lane {
        let (size, mut bits) = (self.scalar.size(), [0; 8]);
        bits[..size].copy_from_slice(&self.bytes[index * self.stride() + lane * size..][..size]);
        Lane { scalar: self.scalar, bits: u64::from_le_bytes(bits) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub(crate) scalar: Scalar,
    pub(crate) bits: u64,
}

impl Lane {
    pub(crate) fn float(self) -> Option<f64> {
        match self.scalar {
            Scalar::Half => Some(skc_half::from_bits(self.bits as u16).into()),
            Scalar::Float => Some(f32::from_bits(self.bits as u32).into()),
            Scalar::Double => Some(f64::from_bits(self.bits)),
            _ => None,
        }
    }

    pub(crate) fn integer(self) -> i128 {
        self.scalar.integer(self.bits)
    }

    pub(crate) fn is_subnormal_float(self) -> bool {
        self.scalar == Scalar::Float && f32::from_bits(self.bits as u32).is_subnormal()
    }

    /// Bit for bit, but that OpenCL does not say which NaN an operation gives.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self.bits == other.bits || [self, other].iter().all(|l| l.float().is_some_and(f64::is_nan))
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.float() {
            Some(float) => write!(f, "{float:e} ({:#x})", self.bits),
            None => write!(f, "{}", self.integer()),
        }
    }
}
