//! Built programs on disk, so that a second start compiles nothing.
//!
//! Each entry is one file, named by the hash of all that went into it. Whatever goes wrong here
//! counts as a miss, and so costs only a build.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, iter};

use etcetera::BaseStrategy;
use skc_codegen::__private::replace_file;
use twox_hash::XxHash3_128;

use crate::DeviceInfo;

/// Past either limit, the entries that were used longest ago are removed.
const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 2000;

/// Drivers read variables that start like this, and some of them change what is built.
const DRIVER_VARIABLES: [&str; 14] = [
    "AMD_",
    "CLC_",
    "CLVK_",
    "CL_",
    "GALLIVM_",
    "GPU_",
    "HSA_",
    "IGC_",
    "LP_",
    "MESA_",
    "NEO",
    "OCLGRIND_",
    "RUSTICL_",
    "VOLCANO_",
];

/// The cache as one device sees it.
pub(super) struct Cache {
    folder: PathBuf,
    /// What decides a build, other than the program.
    environment: String,
    max_bytes: u64,
}

/// The place of one program in the cache.
pub(super) struct Slot<'a> {
    cache: &'a Cache,
    key: u128,
}

#[derive(Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) log: String,
    pub(super) binary: Vec<u8>,
}

impl Cache {
    /// `None` if the device needs no cache, or the user has none or wants none.
    pub(super) fn of(device: &DeviceInfo) -> Option<Self> {
        let is_off =
            env::var_os("SKC_NO_CACHE").is_some_and(|value| !value.is_empty() && value != "0");
        if is_off || device.driver.caches_best() {
            return None;
        }
        let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("skc/programs");
        Some(Self { folder, environment: environment(device)?, max_bytes: MAX_BYTES })
    }

    pub(super) fn slot(&self, program: &[&str]) -> Slot<'_> {
        let parts = iter::once(&*self.environment).chain(program.iter().copied());
        Slot { cache: self, key: hash(parts.map(str::as_bytes)) }
    }

    fn trim(&self) -> io::Result<()> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let (path, metadata) =
                entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).ok()?;
            Some((metadata.modified().ok()?, metadata.len(), path))
        };
        let mut entries = Vec::from_iter(fs::read_dir(&self.folder)?.filter_map(describe));
        entries.sort_unstable();
        let mut total = 0;
        for (newer, (_, size, path)) in entries.iter().rev().enumerate() {
            total += size;
            if total > self.max_bytes || newer >= MAX_ENTRIES {
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// A file holds a checksum of the key and the rest, the length of the log, the log and the binary.
impl Slot<'_> {
    pub(super) fn load(&self) -> Option<Entry> {
        let (file, mut bytes) = (File::open(self.path()).ok()?, Vec::new());
        (&file).take(self.cache.max_bytes).read_to_end(&mut bytes).ok()?;
        let (checksum, body) = bytes.split_first_chunk()?;
        if *checksum != self.checksum(body) {
            return None;
        }
        _ = file.set_modified(SystemTime::now());
        let (log_len, body) = body.split_first_chunk()?;
        let (log, binary) = body.split_at_checked(u64::from_le_bytes(*log_len) as usize)?;
        Some(Entry { log: String::from_utf8(log.into()).ok()?, binary: binary.into() })
    }

    pub(super) fn store(&self, Entry { log, binary }: &Entry) {
        let body = [&(log.len() as u64).to_le_bytes(), log.as_bytes(), binary].concat();
        let bytes = [&self.checksum(&body), &body[..]].concat();
        if bytes.len() as u64 > self.cache.max_bytes {
            return;
        }
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        _ = folder.recursive(true).create(&self.cache.folder);
        _ = replace_file(&self.path(), &bytes).and_then(|()| self.cache.trim());
    }

    fn path(&self) -> PathBuf {
        self.cache.folder.join(format!("{:032x}", self.key))
    }

    fn checksum(&self, body: &[u8]) -> [u8; 16] {
        hash([&self.key.to_le_bytes(), body].into_iter()).to_le_bytes()
    }
}

fn environment(device: &DeviceInfo) -> Option<String> {
    let raw = device.raw();
    let mut variables = Vec::from_iter(env::vars_os().filter(|(name, _)| {
        DRIVER_VARIABLES.iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
    }));
    variables.sort();
    let texts = [
        env!("CARGO_PKG_VERSION"),
        device.platform_name(),
        device.platform_version(),
        device.vendor(),
        device.name(),
        device.version(),
        device.driver_version(),
        &raw.extensions().ok()?,
    ];
    // Virtual machines give one name to processors with different vector units.
    let numbers =
        [raw.vendor_id().ok()?, device.address_bits(), raw.native_vector_width_float().ok()?];
    Some(format!("{texts:?} {numbers:?} {variables:?}"))
}

/// Each part is hashed with its length, so that no two lists of parts run together alike.
fn hash<'a>(parts: impl Iterator<Item = &'a [u8]>) -> u128 {
    let mut hasher = XxHash3_128::new();
    for part in parts {
        hasher.write(&(part.len() as u64).to_le_bytes());
        hasher.write(part);
    }
    hasher.finish_128()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn entry(byte: u8) -> Entry {
        Entry { log: "warning".into(), binary: vec![byte; 100] }
    }

    fn cache(folder: &tempfile::TempDir, environment: &str) -> Cache {
        Cache {
            folder: folder.path().join("my dir é"),
            environment: environment.into(),
            max_bytes: 400,
        }
    }

    #[test]
    fn an_entry_is_found_only_under_its_whole_key() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, other_driver) = (cache(&folder, "1.0"), cache(&folder, "1.1"));
        cache.slot(&["ab", "c"]).store(&entry(1));
        assert_eq!(cache.slot(&["ab", "c"]).load(), Some(entry(1)));
        assert_eq!(cache.slot(&["a", "bc"]).load(), None);
        assert_eq!(other_driver.slot(&["ab", "c"]).load(), None);

        fs::rename(cache.slot(&["ab", "c"]).path(), cache.slot(&["moved"]).path()).unwrap();
        assert_eq!(cache.slot(&["moved"]).load(), None);
    }

    #[test]
    fn any_changed_or_missing_byte_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(&folder, "");
        let slot = cache.slot(&["k"]);
        slot.store(&entry(1));
        let whole = fs::read(slot.path()).unwrap();
        for index in 0..whole.len() {
            let mut changed = whole.clone();
            changed[index] ^= 1;
            for bytes in [&changed, &whole[..index]] {
                fs::write(slot.path(), bytes).unwrap();
                assert_eq!(slot.load(), None);
            }
        }
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago() {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(&folder, "");
        for (age, name) in [(30, "used"), (20, "idle"), (10, "recent")] {
            let slot = cache.slot(&[name]);
            slot.store(&entry(1));
            let stored = SystemTime::now() - Duration::from_secs(age);
            File::open(slot.path()).unwrap().set_modified(stored).unwrap();
        }
        cache.slot(&["used"]).load().unwrap();
        cache.slot(&["new"]).store(&entry(2));
        cache.slot(&["vast"]).store(&Entry { log: String::new(), binary: vec![0; 400] });
        let is_kept = ["used", "idle", "recent", "new", "vast"]
            .map(|name| cache.slot(&[name]).load().is_some());
        assert_eq!(is_kept, [true, false, true, true, false]);
    }
}
