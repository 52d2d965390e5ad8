//! What differs between single and double precision.

use skc_kernels::Buffer;
use skc_types::{Arguments, Call, Local, Shared};

use crate::shared::fourier::{self, Complex};

/// A kind of float, with the kernels that work on it.
pub trait Precision: Shared + Into<f64> {
    const EPSILON: f64;

    fn from_f64(value: f64) -> Self;

    fn start<'a>(
        out: &'a mut Buffer<Complex<Self>>,
        input: &'a Buffer<Complex<Self>>,
        twiddles: &'a Buffer<Complex<Self>>,
        block: Local<Complex<Self>>,
    ) -> Call<'a, impl Arguments>;

    fn join<'a>(
        values: &'a mut Buffer<Complex<Self>>,
        twiddles: &'a Buffer<Complex<Self>>,
        span: u32,
    ) -> Call<'a, impl Arguments>;
}

macro_rules! precision {
    ($float:ty, $start:path, $join:path) => {
        impl Precision for $float {
            const EPSILON: f64 = <$float>::EPSILON as f64;

            fn from_f64(value: f64) -> Self {
                value as Self
            }

            fn start<'a>(
                out: &'a mut Buffer<Complex<Self>>,
                input: &'a Buffer<Complex<Self>>,
                twiddles: &'a Buffer<Complex<Self>>,
                block: Local<Complex<Self>>,
            ) -> Call<'a, impl Arguments> {
                $start(out, input, twiddles, block)
            }

            fn join<'a>(
                values: &'a mut Buffer<Complex<Self>>,
                twiddles: &'a Buffer<Complex<Self>>,
                span: u32,
            ) -> Call<'a, impl Arguments> {
                $join(values, twiddles, span)
            }
        }
    };
}

precision!(f32, fourier::start32, fourier::join32);
precision!(f64, fourier::start64, fourier::join64);

impl<T: Precision> Complex<T> {
    pub fn convert<U: Precision>(self) -> Complex<U> {
        Complex { re: U::from_f64(self.re.into()), im: U::from_f64(self.im.into()) }
    }
}
