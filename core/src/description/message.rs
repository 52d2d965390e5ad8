//! Error messages put together in const code, where `panic!` takes a single string.

pub(super) struct Message {
    bytes: [u8; 2048],
    len: usize,
}

impl Message {
    pub(super) const fn new() -> Self {
        Self { bytes: [0; 2048], len: 0 }
    }

    /// Appends each part that still fits.
    pub(super) const fn text(&mut self, mut parts: &[&str]) -> &mut Self {
        while let [part, rest @ ..] = parts {
            let (_, free) = self.bytes.split_at_mut(self.len);
            if let Some((room, _)) = free.split_at_mut_checked(part.len()) {
                room.copy_from_slice(part.as_bytes());
                self.len += part.len();
            }
            parts = rest;
        }
        self
    }

    pub(super) const fn number(&mut self, number: usize) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text(&[["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][number % 10]])
    }

    /// Fails the build.
    #[track_caller]
    pub(super) const fn fail(&self) -> ! {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => unreachable!(),
        }
    }
}

/// Fails the build with a message made of `parts`.
#[track_caller]
pub(super) const fn fail(parts: &[&str]) -> ! {
    Message::new().text(parts).fail()
}
