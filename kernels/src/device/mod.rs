//! Finding a device and opening it.

mod discovery;
mod info;
mod menu;
mod open;
mod selector;

use std::env;

pub use info::{DeviceInfo, DeviceKind};
pub use open::Device;
pub(crate) use open::Home;
pub use selector::Selector;

use crate::{Error, Result};

impl Device {
    /// Opens the device that `SKC_DEVICE` names or, if that is unset, the best one there is.
    ///
    /// See [`Selector::query`] for what it can say. If nothing matches, that is an error.
    pub fn from_env() -> Result<Self> {
        let query = env::var_os("SKC_DEVICE").unwrap_or_default();
        Selector::new().query(&query.to_string_lossy()).select().map_err(|error| match error {
            Error::NoMatch { devices, .. } => {
                Error::NoMatch { wanted: format!("SKC_DEVICE={query:?}"), devices }
            }
            other => other,
        })
    }
}
