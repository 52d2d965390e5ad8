//! What only a unit of CUDA has: NVRTC's arguments, and the checks that C++ leaves to skc.

use super::heads::{self, Head};
use super::{Language, Unit};
use crate::header;

impl Unit {
    /// The options, as arguments for NVRTC.
    pub fn nvrtc_arguments(&self) -> Vec<String> {
        self.options.arguments().chain(self.folder_arguments()).collect()
    }

    /// A line for each kernel whose definition has its parameters in another order than Rust.
    pub fn swapped_definitions(&self) -> String {
        let (heads, mut log) = (self.heads(), String::new());
        for signature in self.kernels() {
            let own = heads.iter().filter(|(_, head)| head.name == signature.name);
            let complaints = own.map(|(place, Head { parameters, .. })| {
                let is_whole = parameters.len() == signature.parameters.len();
                let swap = signature.find_swap(parameters).filter(|_| is_whole)?;
                Some(format!("{place}: error: {swap}\n"))
            });
            // An `#if` may choose among several, so one that is in order is enough.
            log.extend(complaints.collect::<Option<String>>());
        }
        log
    }

    /// The complaint about a kernel whose definition C++ took for another function of that name.
    pub fn overloaded_definition(&self, kernel: &str) -> String {
        let mut log = String::new();
        if let Some((place, _)) = self.heads().iter().find(|(_, head)| head.name == kernel) {
            put!(&mut log, "{place}: error: ");
        }
        let cause = "with other parameters than Rust declares, in a namespace, or as a template";
        put!(&mut log, "the kernel `{kernel}` is defined {cause}\n");
        let mut headers = self.files.iter().filter(|file| file.record.is_some());
        log.extend(
            headers.find_map(|it| header::quote_prototype(&it.text, kernel, Language::Cuda)),
        );
        log
    }

    /// Each definition in the user's files, with its place as NVRTC would write that.
    fn heads(&self) -> Vec<(String, Head)> {
        let mut found = Vec::new();
        for file in self.files.iter().filter(|file| file.record.is_none()) {
            let heads = heads::find(&file.text).into_iter();
            found.extend(heads.map(|head| (format!("{}({})", file.name, head.line), head)));
        }
        found
    }
}
