//! Records of 16 words kept as columns, in blocks of 64, against the same records kept whole.

use anyhow::{Result, ensure};
use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Program};

use crate::options::Options;
use crate::table::{self, Table};
use crate::{raw, timing};

#[skc_types::module]
mod layouts {
    pub const FIELDS: usize = 16;
    pub const BLOCK: usize = 64;

    extern "OpenCL" {
        pub fn scan(out: &mut [u32], words: &[u32]);
        pub fn gather(out: &mut [u32], words: &[u32]);
    }
}
use layouts::{BLOCK, FIELDS};

/// The number of records is a power of two, so an odd step visits each once.
const SOURCE: &str = r#"
    #include "layouts.h"
    uint field(global const uint* words, size_t record, uint index) {
        if (!IN_COLUMNS) return words[record * FIELDS + index];
        return words[(record / BLOCK * FIELDS + index) * BLOCK + record % BLOCK];
    }
    kernel void scan(global uint* out, global const uint* words) {
        out[get_global_id(0)] = field(words, get_global_id(0), 3);
    }
    kernel void gather(global uint* out, global const uint* words) {
        size_t record = get_global_id(0) * STEP & (get_global_size(0) - 1);
        uint mixed = 0;
        for (uint index = 0; index < FIELDS; index++) mixed ^= field(words, record, index);
        out[get_global_id(0)] = mixed;
    }"#;
const STEP: usize = 0x2c1b_3c6d;

#[derive(Clone, Copy)]
enum Job {
    Scan,
    Gather,
}

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    for (_, bytes, repeats) in options.cases([(4 << 20, 7), (64 << 20, 7), (512 << 20, 5)]) {
        let words = raw::random_words(bytes);
        let (columns, whole) =
            (Side::new(device, &words, true)?, Side::new(device, &words, false)?);
        for (job, name) in [(Job::Scan, "one field of each"), (Job::Gather, "all fields at random")]
        {
            let expected = on_host(job, words.as_chunks().0);
            let samples = timing::interleave(
                repeats,
                [&mut || columns.time(job, &expected), &mut || whole.time(job, &expected)],
            )?;
            let case = format!("{}, {name}", table::size(bytes));
            table.compare(&case, "whole records", samples.each_ref(), None);
        }
    }
    Ok(())
}

struct Side {
    program: Program,
    words: Buffer<u32>,
}

impl Side {
    fn new(device: &Device, records: &[u32], in_columns: bool) -> Result<Self> {
        let program = Program::builder(device)
            .header(&Header::new("layouts.h").with_module(layouts::MODULE))
            .define("IN_COLUMNS", in_columns)
            .define("STEP", STEP)
            .source("layouts.cl", SOURCE)
            .build()?;
        let mut words = records.to_vec();
        if in_columns {
            let blocks = words.chunks_mut(BLOCK * FIELDS).zip(records.chunks(BLOCK * FIELDS));
            for (block, records) in blocks {
                for (place, &word) in records.iter().enumerate() {
                    block[place % FIELDS * BLOCK + place / FIELDS] = word;
                }
            }
        }
        Ok(Self { program, words: Buffer::from_slice(device, &words)? })
    }

    fn time(&self, job: Job, expected: &[u32]) -> Result<f64> {
        let (Self { program, words }, count) = (self, expected.len());
        let mut out = Buffer::zeroed(program.device(), count)?;
        let seconds = timing::steady(|| {
            // SAFETY: there is a record and a result for each work-item.
            unsafe {
                match job {
                    Job::Scan => program.launch(count, layouts::scan(&mut out, words)),
                    Job::Gather => program.launch(count, layouts::gather(&mut out, words)),
                }
            }?;
            Ok(program.device().finish()?)
        })?;
        ensure!(out.to_vec()? == expected, "a kernel read the wrong words");
        Ok(seconds)
    }
}

fn on_host(job: Job, records: &[[u32; FIELDS]]) -> Vec<u32> {
    let result = |index: usize| match job {
        Job::Scan => records[index][3],
        Job::Gather => records[index * STEP % records.len()].iter().fold(0, |all, word| all ^ word),
    };
    (0..records.len()).map(result).collect()
}
