//! The host's arithmetic in single and double precision.

use crate::shared::fourier::Complex;

pub trait Float: Into<f64> {
    const EPSILON: f64;

    fn from_f64(value: f64) -> Self;
}

impl Float for f32 {
    const EPSILON: f64 = Self::EPSILON as f64;

    fn from_f64(value: f64) -> Self {
        value as Self
    }
}

impl Float for f64 {
    const EPSILON: f64 = Self::EPSILON;

    fn from_f64(value: f64) -> Self {
        value
    }
}

impl<T: Float> Complex<T> {
    pub fn convert<U: Float>(self) -> Complex<U> {
        Complex { re: U::from_f64(self.re.into()), im: U::from_f64(self.im.into()) }
    }
}
