//! `bindgen HEADER OUTPUT` is bindgen with each optional step turned off.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, header, output] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: bindgen HEADER OUTPUT".into());
    };
    let bindings = bindgen::builder()
        .header(header)
        .detect_include_paths(false)
        .formatter(bindgen::Formatter::None)
        .layout_tests(false)
        .generate()?;
    Ok(bindings.write_to_file(output)?)
}
