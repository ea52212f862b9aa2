//! The admin's token.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use http::HeaderMap;
use longbox_ledger::Hash;
use subtle::ConstantTimeEq;

pub const VARIABLE: &str = "LONGBOX_ADMIN_TOKEN";
pub const FILE: &str = "admin.token";

/// The token in a request.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let value = headers.get(http::header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = value.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Held as a hash, so that comparing takes the same time whatever is offered.
#[derive(Clone, Copy)]
pub struct AdminToken(Hash);

impl AdminToken {
    /// The token in the environment, or else the one in `folder`, which is made if there is none.
    pub fn find_or_make(folder: &Path) -> io::Result<Self> {
        let given = std::env::var(VARIABLE)
            .ok()
            .filter(|token| !token.trim().is_empty());
        let read = || fs::read(folder.join(FILE));
        let bytes = match given.map(String::into_bytes).map_or_else(read, Ok) {
            Err(error) if error.kind() == ErrorKind::NotFound => make(folder)?.into_bytes(),
            found => found?,
        };
        // Windows editors add a byte order mark.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let token = text.trim();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(io::Error::other(
                "it must be printable ASCII with no spaces",
            ));
        }
        Ok(Self::of(token))
    }

    /// Keeps what is needed to know `token` again.
    pub fn of(token: &str) -> Self {
        Self(Hash::of(token.as_bytes()))
    }

    /// What a browser holds in its place. It lasts as long as this does, does not give it away, and
    /// is no good to the API.
    pub fn for_browsers(&self) -> String {
        Hash::of(&[b"longbox web table\0".as_slice(), &self.0.0].concat()).to_string()
    }

    /// Whether `offered` is the token.
    pub fn is(&self, offered: &str) -> bool {
        Hash::of(offered.as_bytes()).0.ct_eq(&self.0.0).into()
    }
}

/// A new token.
pub fn random() -> io::Result<String> {
    let mut random = [0; 24];
    getrandom::fill(&mut random).map_err(io::Error::other)?;
    Ok(hex::encode(random))
}

fn make(folder: &Path) -> io::Result<String> {
    let token = random()?;
    // With a database, nothing else makes the folder.
    fs::create_dir_all(folder)?;

    // Written aside and renamed, so that a crash cannot leave half a token.
    let draft = folder.join(format!("{FILE}.new"));
    let mut options = OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(&draft)?;
    writeln!(file, "{token}")?;
    file.sync_all()?;
    fs::rename(draft, folder.join(FILE))?;
    // Or a power cut could take back a token that has been handed out. Only Unix opens a folder.
    #[cfg(unix)]
    fs::File::open(folder)?.sync_all()?;
    Ok(token)
}
