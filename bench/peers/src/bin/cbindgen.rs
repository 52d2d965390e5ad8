//! `cbindgen SOURCE HEADER COUNT` prints the seconds that cbindgen takes to generate and write.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, header, count] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: cbindgen SOURCE HEADER COUNT".into());
    };
    let mut config = cbindgen::Config { language: cbindgen::Language::C, ..Default::default() };
    config.export.include = (0..count.parse()?).map(|index: usize| format!("S{index}")).collect();
    let mut text = Vec::new();

    let start = Instant::now();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut text);
    println!("{}", start.elapsed().as_secs_f64());

    Ok(fs::write(header, text)?)
}
