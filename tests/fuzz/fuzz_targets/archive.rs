//! Any bytes are read as an archive, a commit and a backup.
#![no_main]

use longbox_ledger::{Sealed, audit, backup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = audit::audit(&mut std::io::Cursor::new(bytes), None, |_| {});
    let _ = Sealed::decode(bytes.to_vec().into()).map(|sealed| sealed.events());
    if let Ok(mut reader) = backup::Reader::new(bytes) {
        while let Ok(Some(_)) = reader.read() {}
    }
});
