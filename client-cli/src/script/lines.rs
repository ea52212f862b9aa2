//! Splits a stream of bytes into lines of text.

use std::io::{self, BufReader, Bytes, Read};
use std::mem;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use longbox_documents::text::decode;

/// Far more than the server takes. It bounds the memory spent on a file that is not a script.
const LONGEST_LINE: usize = 1 << 20;

/// Lines that end at LF, CRLF or CR, each given as soon as its first line break is read.
///
/// Each line is decoded by itself, since a stream cannot be judged as a whole before its first line
/// is run. That also drops the byte order marks that joining files leaves in the middle.
pub struct Lines<R> {
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of `source`.
    pub fn new(source: R) -> Self {
        // UTF-16 is transcoded first, because its line breaks are not single bytes.
        let transcoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(source);
        Self {
            bytes: BufReader::new(transcoded).bytes(),
            after_cr: false,
        }
    }

    /// The next line, or none at the end.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let byte = self.bytes.next().transpose()?;
            let after_cr = mem::replace(&mut self.after_cr, byte == Some(b'\r'));
            match byte {
                None if line.is_empty() => return Ok(None),
                Some(b'\n') if after_cr => {}
                None | Some(b'\n' | b'\r') => return Ok(Some(decode(&line).0.into_owned())),
                Some(_) if line.len() == LONGEST_LINE => {
                    return Err(io::Error::other("a line is over 1 MiB long"));
                }
                Some(byte) => line.push(byte),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use encoding_rs::WINDOWS_1252;

    use super::*;

    const TEXT: &str = "add “Zoë”\n\nnote 5 €";

    fn lines_of(source: impl Read) -> Vec<String> {
        let mut lines = Lines::new(source);
        iter::from_fn(|| lines.read().unwrap()).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines_however_it_is_cut() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = TEXT.replace('\n', ending);
            let marked = format!("\u{FEFF}{text}{ending}");
            for bytes in [
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                WINDOWS_1252.encode(&text).0.into_owned(),
            ] {
                for cut in 0..bytes.len() {
                    let (start, rest) = bytes.split_at(cut);
                    let expected = Vec::from_iter(TEXT.lines());
                    assert_eq!(lines_of(start.chain(rest)), expected, "{bytes:?}");
                }
            }
        }
    }

    #[test]
    fn joined_files_keep_their_own_encodings_and_lose_their_marks() {
        let joined = b"\xEF\xBB\xBFZo\xC3\xAB\nZo\xEB\n\xEF\xBB\xBFZo\xC3\xAB";
        assert_eq!(lines_of(&joined[..]), ["Zoë"; 3]);
    }

    #[test]
    fn a_line_is_ready_at_its_first_line_break() {
        /// Stands for input that has yet to be typed.
        struct NotYet;

        impl Read for NotYet {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }

        for typed in [&b"go\r"[..], b"\xFF\xFEg\0o\0\r\0"] {
            let line = Lines::new(typed.chain(NotYet)).read().unwrap();
            assert_eq!(line.as_deref(), Some("go"));
        }
    }

    #[test]
    fn utf16_that_is_cut_short_does_not_pass_for_whole() {
        assert_eq!(lines_of(&b"\xFF\xFE1\x002"[..]), ["1\u{FFFD}"]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new(io::repeat(b'a')).read().unwrap_err();
        assert_eq!(error.to_string(), "a line is over 1 MiB long");
    }
}
