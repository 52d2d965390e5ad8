//! The variables by which compiled CUDA code tells which definitions it was built against.
//!
//! Each module with kernels for CUDA gets one. Its name holds a hash of the module, because a name
//! can be read from PTX and from a cubin alike.

use std::ptr;

use skc_core::__private::{Export, Exported, Kernel, mix};

use super::record::digest;

/// The variable of one module.
pub struct ModuleStamp {
    /// Its name. A compiler may put more in front of that.
    pub name: String,
    /// The module's path in Rust.
    pub module: &'static str,
}

impl ModuleStamp {
    /// What every such name starts with.
    pub const PREFIX: &str = "skc_module_";
}

/// One stamp for each module that has a kernel for CUDA among these exports.
pub fn module_stamps(exports: &[Export]) -> Vec<ModuleStamp> {
    let (mut stamps, mut last) = (Vec::<ModuleStamp>::new(), &[][..]);
    for export in exports {
        let Exported::Kernel(kernel) = export.what else { continue };
        let module = (kernel.module)();
        if !kernel.apis.has_cuda() || ptr::eq(module, last) {
            continue;
        }
        last = module;
        let name = format!("{}{:016x}", ModuleStamp::PREFIX, hash(module));
        if stamps.iter().all(|stamp| stamp.name != name) {
            stamps.push(ModuleStamp { name, module: kernel.item.rust_module });
        }
    }
    stamps
}

/// Covers all that CUDA code can see of a module, in any order.
fn hash(module: &[Export]) -> u64 {
    let is_seen = |export: &&Export| match export.what {
        Exported::Kernel(Kernel { apis, .. }) => apis.has_cuda(),
        _ => true,
    };
    module.iter().filter(is_seen).map(|export| mix(0, digest(export))).fold(0, u64::wrapping_add)
}

pub(super) fn write(text: &mut String, exports: &[Export]) {
    let stamps = module_stamps(exports);
    if stamps.is_empty() {
        return;
    }
    text.push_str(
        "// ---- Compiled code keeps these names, and Rust checks them when it loads that ----\n\n",
    );
    for ModuleStamp { name, .. } in stamps {
        let guard = name.to_ascii_uppercase();
        put!(text, "#if defined(__CUDACC__) && !defined({guard})\n#define {guard}\n");
        put!(text, "[[maybe_unused]] static __device__ char {name};\n#endif\n");
    }
    text.push('\n');
}
