//! Reading the whole of a file that the user names, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let (most, mut bytes) = (most_mib << 20, Vec::new());
    if source.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is over {most_mib} MiB")));
    }
    Ok(bytes)
}
