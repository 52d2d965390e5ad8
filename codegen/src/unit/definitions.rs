//! Checks a call against the definitions that a program was built with, whatever the API.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use skc_core::__private::{Export, Exported, Kernel};

use super::Unit;
use crate::header::record::digest;

const REMEDY: &str = "build the program with this module's header";

/// The types, constants and kernels that a program was built with.
pub struct Definitions {
    digests: HashSet<u64>,
    kernels: HashSet<String>,
    /// The address of each module's exports that have been found among the digests.
    agreeing_modules: Mutex<Vec<usize>>,
}

/// The module that one kernel's last call came from, so that its next call needs no search.
#[derive(Default)]
pub struct LastModule(AtomicUsize);

impl Unit {
    /// What the headers with kernels were made from. An `#if` may leave out any other header.
    pub fn definitions(&self) -> Definitions {
        let declaring = self.records().filter(|record| record.declares_kernels());
        Definitions {
            digests: declaring.flat_map(|record| &record.exports).copied().collect(),
            kernels: self.kernels().map(|signature| signature.name.clone()).collect(),
            agreeing_modules: Mutex::default(),
        }
    }
}

impl Definitions {
    /// Why a kernel cannot be launched, given that none of the program's has its fingerprint.
    pub fn why_undeclared(&self, kernel: &Kernel) -> String {
        if self.kernels.contains(kernel.item.name) {
            format!(
                "the program's header declares it with other types or names than this call; {REMEDY}"
            )
        } else {
            "no header of the program declares it; give the program the header of its module, as \
             this version of skc generates it"
                .into()
        }
    }

    /// A kernel's body may use any constant or type of its module, so all must be the call's.
    #[inline]
    pub fn check_module(&self, kernel: &Kernel, last: &LastModule) -> Result<(), String> {
        let module = (kernel.module)();
        let address = module.as_ptr().addr();
        if last.0.load(Ordering::Relaxed) != address {
            self.compare(module)?;
            last.0.store(address, Ordering::Relaxed);
        }
        Ok(())
    }

    fn compare(&self, module: &'static [Export]) -> Result<(), String> {
        let mut agreeing = self.agreeing_modules.lock().unwrap_or_else(PoisonError::into_inner);
        if agreeing.contains(&module.as_ptr().addr()) {
            return Ok(());
        }
        let mut data = module.iter().filter(|export| !matches!(export.what, Exported::Kernel(_)));
        if let Some(Export { rust_name, .. }) = data.find(|it| !self.digests.contains(&digest(it)))
        {
            return Err(format!(
                "the program's header does not have `{rust_name}` as this call's module does; {REMEDY}"
            ));
        }
        agreeing.push(module.as_ptr().addr());
        Ok(())
    }
}
