//! A folder of kernels that `build.rs` embeds and checks.

use skc_tests::assert_mentions;

use crate::project::Project;

const DEPENDENCIES: &str = r#"
[dependencies]
skc-types = { path = "SKC/skc-types" }
skc-kernels = { path = "SKC/kernels" }
[build-dependencies]
skc-types = { path = "SKC/skc-types" }
skc-codegen = { path = "SKC/codegen" }
"#;

const SHARED: &str = r#"
#[skc_types::module]
pub mod m {
    extern "OpenCL" {
        pub fn answer(out: &mut [u32]);
    }
}"#;

const BUILD: &str = r#"
use skc_codegen::{Error, Folder, Header, Sources};
#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;
fn main() -> Result<(), Error> {
    let header = Header::new("m.h").with_module(shared::m::MODULE);
    header.write_to_out_dir()?;
    let kernels = Folder::embed("../the kernels é")?;
    Sources::new().header(&header).embedded(&kernels, "blur/k.cl").check_with_clang()
}"#;

const MAIN: &str = r#"
use skc_kernels::{Buffer, Device, Error, Folder, Program, include_folder};
mod shared;
static KERNELS: Folder = include_folder!("../the kernels é");
fn main() -> Result<(), Error> {
    std::env::set_current_dir("/").unwrap();
    let device = Device::from_env()?;
    let header = skc_types::include_header!("m.h", shared::m::MODULE);
    let program = Program::builder(&device).include("m.h", header).embedded(&KERNELS, "blur/k.cl").build()?;
    let mut out = Buffer::zeroed(&device, 1)?;
    unsafe { program.launch(1, shared::m::answer(&mut out)) }?;
    print!("{:?}", out.to_vec()?);
    Ok(())
}"#;

const KERNEL: &str =
    "#include \"m.h\"\n#include \"w.h\"\nkernel void answer(global uint* out) { *out = W; }";

#[test]
fn the_program_follows_its_folder_and_a_mistake_fails_the_build() {
    let project = Project::new("folder", DEPENDENCIES);
    project.write("build.rs", BUILD).write("src/main.rs", MAIN).write("src/shared.rs", SHARED);
    let write = |name: &str, text: &str| project.write(&format!("../the kernels é/{name}"), text);
    write("blur/k.cl", &format!("\u{feff}{}", KERNEL.replace('\n', "\r\n")));
    assert_eq!(write("w.h", "#define W 1 // \"#\\ \u{202e}").run(), "[1]");
    assert_eq!(write("w.h", "#define W 2").run(), "[2]");
    assert_eq!(write("blur/w.h", "#define W 3").run(), "[3]");
    project.remove("../the kernels é/blur/w.h");
    assert_eq!(project.run(), "[2]");

    let build = |variables| project.cargo(&["check"], variables).unwrap_err();
    for (from, to, expected) in
        [("= W", "= ", "expected expression"), ("uint*", "int*", "conflicting types")]
    {
        write("blur/k.cl", &KERNEL.replace(from, to));
        assert_mentions(build(&[]), &["../the kernels é/blur/k.cl:3:", expected]);
    }
    assert_mentions(build(&[("CLANG_PATH", "/no/clang")]), &["/no/clang", "apt install clang"]);

    write("blur/k.cl", KERNEL);
    project.write("src/main.rs", &MAIN.replace("../the kernels é", "other"));
    assert_mentions(build(&[]), &["does not call `Folder::embed` with this path"]);
}
