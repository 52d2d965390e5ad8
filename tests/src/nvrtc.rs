//! Calls a chosen release of NVRTC. cudarc can load only one in a process.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::{fs, ptr};

use libloading::Library;

type Object = *mut c_void;
type Texts = *const *const c_char;

pub(crate) struct Nvrtc {
    /// Where CUDA's headers are.
    pub(crate) include: PathBuf,
    library: Library,
    /// NVRTC asks for this by its bare name, which the loader knows once it is loaded.
    _built_ins: Library,
}

impl Nvrtc {
    pub(crate) fn load(major: u32) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../target/nvrtc/{major}"));
        let load = |stem: &str| {
            let files = fs::read_dir(folder.join("lib")).into_iter().flatten().flatten();
            let mut matches = files.filter(|it| it.file_name().to_string_lossy().starts_with(stem));
            let file = matches.next().expect("NVRTC is missing; run scripts/install-nvrtc");
            // SAFETY: NVIDIA's libraries are made to be loaded at run time.
            unsafe { Library::new(file.path()) }.unwrap()
        };
        Self {
            _built_ins: load("libnvrtc-builtins.so"),
            library: load("libnvrtc.so"),
            include: folder.join("include"),
        }
    }

    /// Whether the source compiled, and the log. `files` are what it can include.
    pub(crate) fn compile(
        &self,
        options: &[&str],
        files: &[(&str, &str)],
        source: &str,
    ) -> (bool, String) {
        let source = CString::new(source).unwrap();
        let (_names, names) = c_strings(files.iter().map(|file| file.0));
        let (_texts, texts) = c_strings(files.iter().map(|file| file.1));
        let (_options, options) = c_strings(options.iter().copied());
        let (mut object, mut size) = (ptr::null_mut(), 0);

        // SAFETY: each function has the type that nvrtc.h gives it, each list has the length that is
        // passed with it, and the log has the size that NVRTC asked for.
        unsafe {
            type Create = unsafe extern "C" fn(
                *mut Object,
                *const c_char,
                *const c_char,
                c_int,
                Texts,
                Texts,
            ) -> c_int;
            let create = self.function::<Create>("nvrtcCreateProgram");
            let compile = self.function::<unsafe extern "C" fn(Object, c_int, Texts) -> c_int>(
                "nvrtcCompileProgram",
            );
            let log_size = self.function::<unsafe extern "C" fn(Object, *mut usize) -> c_int>(
                "nvrtcGetProgramLogSize",
            );
            let copy_log = self
                .function::<unsafe extern "C" fn(Object, *mut u8) -> c_int>("nvrtcGetProgramLog");
            let destroy =
                self.function::<unsafe extern "C" fn(*mut Object) -> c_int>("nvrtcDestroyProgram");

            let (name, count) = (c"main".as_ptr(), files.len() as c_int);
            assert_eq!(
                create(&mut object, source.as_ptr(), name, count, texts.as_ptr(), names.as_ptr()),
                0
            );
            let status = compile(object, options.len() as c_int, options.as_ptr());
            assert_eq!(log_size(object, &mut size), 0);
            let mut log = vec![0; size];
            assert_eq!(copy_log(object, log.as_mut_ptr()), 0);
            destroy(&mut object);
            (status == 0, CStr::from_bytes_until_nul(&log).unwrap().to_string_lossy().into_owned())
        }
    }

    /// # Safety
    ///
    /// `F` is the function's type.
    unsafe fn function<F: Copy>(&self, name: &str) -> F {
        // SAFETY: the caller vouches for the type.
        *unsafe { self.library.get(name.as_bytes()) }.unwrap()
    }
}

/// The strings, and pointers that are good while those live.
fn c_strings<'a>(texts: impl Iterator<Item = &'a str>) -> (Vec<CString>, Vec<*const c_char>) {
    let strings = Vec::from_iter(texts.map(|text| CString::new(text).unwrap()));
    let pointers = strings.iter().map(|string| string.as_ptr()).collect();
    (strings, pointers)
}
