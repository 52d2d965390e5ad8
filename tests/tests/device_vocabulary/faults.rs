//! Where a driver departs from the OpenCL C specification (6.4.3), and the host does not.
//!
//! Each entry excuses only its own platform, and only the lanes that show its fault.

use std::sync::Once;

use skc_types::__private::Scalar;

use crate::comparison::Difference;
use crate::target::Target;

struct Fault {
    platform: &'static str,
    description: &'static str,
    shows_in: fn(&Difference<'_>) -> bool,
    noted: Once,
}

impl Fault {
    const fn new(
        platform: &'static str,
        description: &'static str,
        shows_in: fn(&Difference<'_>) -> bool,
    ) -> Self {
        Self { platform, description, shows_in, noted: Once::new() }
    }
}

static FAULTS: [Fault; 6] = [
    // Seen in driver 580.
    Fault::new("NVIDIA CUDA", "saturation from or to 64 bits does not turn NaN into 0", |it| {
        saturates_nan(it) && (it.a.scalar.size() == 8 || it.host.scalar.size() == 8)
    }),
    // Seen in Mesa 22.3.
    Fault::new("rusticl", "saturation does not turn NaN into 0", saturates_nan),
    // Seen in the CPU runtime 2026.2.
    Fault::new("Intel(R) OpenCL", "saturation to `uint` does not turn NaN into 0", |it| {
        saturates_nan(it) && it.host.scalar == Scalar::Uint
    }),
    // Seen in Oclgrind 21.10.
    Fault::new("Oclgrind", "saturation to a signed type does not turn NaN into 0", |it| {
        saturates_nan(it) && it.host.scalar.is_signed_integer()
    }),
    Fault::new(
        "Oclgrind",
        "`rtp` and `rtn` are swapped from a negative float to an integer",
        |it| {
            let Some(a) = it.a.float().filter(|&a| a < 0.0) else { return false };
            let swapped = if it.expression.contains("rtp") { a.floor() } else { a.ceil() };
            ["rtp", "rtn"].iter().any(|mode| it.expression.contains(mode))
            && it.device.scalar.is_signed_integer()
            // Without `sat`, a value that the swap takes out of range wraps.
            && it.device.integer() == it.device.scalar.integer(swapped as i64 as u64)
        },
    ),
    Fault::new("Oclgrind", "a `long` is rounded twice on its way to `float`", |it| {
        (it.a.scalar, it.device.scalar) == (Scalar::Long, Scalar::Float)
            && it.device.float() == Some((it.a.integer() as f64 as f32).into())
            && !["rtz", "rtp", "rtn"].iter().any(|mode| it.expression.contains(mode))
    }),
];

fn saturates_nan(it: &Difference<'_>) -> bool {
    it.expression.contains("sat") && it.a.float().is_some_and(f64::is_nan)
}

/// Whether a known fault of this driver accounts for the difference. Says so the first time.
pub(crate) fn explain(target: &Target, difference: &Difference<'_>) -> bool {
    let platform = target.device.info().platform_name();
    let fault = FAULTS.iter().find(|it| it.platform == platform && (it.shows_in)(difference));
    if let Some(Fault { description, noted, .. }) = fault {
        noted.call_once(|| {
            skc_tests::announce(format_args!("skipped for a fault of {platform}: {description}"))
        });
    }
    fault.is_some()
}
