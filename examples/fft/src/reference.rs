//! The transform on the CPU, in double precision.

use std::f64::consts::TAU;

use crate::shared::fourier::Complex;

/// exp(-2 pi i k / size)
pub fn twiddle(k: usize, size: usize) -> Complex<f64> {
    let (im, re) = (-TAU * k as f64 / size as f64).sin_cos();
    Complex { re, im }
}

/// Splits by frequency and recurses, so it shares no indexing with the kernels.
pub fn transform(signal: &[Complex<f64>]) -> Vec<Complex<f64>> {
    if signal.len() < 2 {
        return signal.to_vec();
    }
    let (front, back) = signal.split_at(signal.len() / 2);
    let butterfly = |(k, (a, b)): (usize, (&Complex<f64>, &Complex<f64>))| {
        let (w, re, im) = (twiddle(k, signal.len()), a.re - b.re, a.im - b.im);
        let sum = Complex { re: a.re + b.re, im: a.im + b.im };
        (sum, Complex { re: re * w.re - im * w.im, im: re * w.im + im * w.re })
    };
    let (even, odd): (Vec<_>, Vec<_>) = front.iter().zip(back).enumerate().map(butterfly).unzip();
    transform(&even).into_iter().zip(transform(&odd)).flat_map(|(a, b)| [a, b]).collect()
}

/// The norm of the difference, over that of `expected`.
pub fn relative_error(actual: &[Complex<f64>], expected: &[Complex<f64>]) -> f64 {
    let (mut error, mut norm) = (0.0, 0.0);
    for (a, e) in actual.iter().zip(expected) {
        error += (a.re - e.re).powi(2) + (a.im - e.im).powi(2);
        norm += e.re.powi(2) + e.im.powi(2);
    }
    (error / norm).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pure_tone_lands_in_its_own_bin() {
        let phase = |time| (TAU * 3.0 * f64::from(time) / 16.0).sin_cos();
        let tone: Vec<_> = (0..16).map(phase).map(|(im, re)| Complex { re, im }).collect();
        let mut expected = [Complex { re: 0.0, im: 0.0 }; 16];
        expected[3].re = 16.0;
        assert!(relative_error(&transform(&tone), &expected) < 1e-14);
    }
}
