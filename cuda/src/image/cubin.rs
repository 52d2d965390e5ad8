//! The names in a cubin, which is a 64-bit little-endian ELF file.
//!
//! The driver is given no length with a cubin, so this also makes sure that the file is whole.

use std::ffi::CStr;

use super::Symbols;

pub(super) const MAGIC: &[u8] = b"\x7fELF\x02\x01";

const EM_CUDA: usize = 190;
const SHT_SYMTAB: usize = 2;
const STO_CUDA_ENTRY: u8 = 0x10;
const SEGMENT_SIZE: usize = 56;
const SECTION_SIZE: usize = 64;
const SYMBOL_SIZE: usize = 24;

/// Nothing, if it is for another processor, or if a table does not lie inside it.
pub(super) fn symbols(image: &[u8]) -> Option<Symbols> {
    number::<2>(image, 18).filter(|&machine| machine == EM_CUDA)?;
    // The tables of segments and of sections are the last things in a cubin.
    part(image, number::<8>(image, 32)?, number::<2>(image, 56)? * SEGMENT_SIZE)?;
    let sections = part(image, number::<8>(image, 40)?, number::<2>(image, 60)? * SECTION_SIZE)?;
    let (sections, _) = sections.as_chunks::<SECTION_SIZE>();
    let contents =
        |section: &[u8]| part(image, number::<8>(section, 24)?, number::<8>(section, 32)?);

    let table = sections.iter().find(|section| number::<4>(*section, 4) == Some(SHT_SYMTAB))?;
    let names = contents(sections.get(number::<4>(table, 40)?)?)?;
    let mut symbols = Symbols::default();
    for symbol in contents(table)?.as_chunks::<SYMBOL_SIZE>().0 {
        let name = CStr::from_bytes_until_nul(names.get(number::<4>(symbol, 0)?..)?).ok()?;
        let name = name.to_string_lossy();
        if symbol[5] & STO_CUDA_ENTRY != 0 {
            symbols.kernels.insert(name.into_owned());
        } else {
            symbols.add_variable(&name);
        }
    }
    Some(symbols)
}

fn part(bytes: &[u8], start: usize, len: usize) -> Option<&[u8]> {
    bytes.get(start..)?.get(..len)
}

/// The field of `SIZE` bytes at an offset.
fn number<const SIZE: usize>(bytes: &[u8], offset: usize) -> Option<usize> {
    let mut wide = [0; 8];
    wide[..SIZE].copy_from_slice(part(bytes, offset, SIZE)?);
    u64::from_le_bytes(wide).try_into().ok()
}
