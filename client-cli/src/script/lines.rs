//! Turns bytes into lines, whichever editor wrote them.

use std::collections::VecDeque;
use std::mem;

use encoding_rs::{Decoder, Encoding, UTF_8, WINDOWS_1252};

/// Splits bytes into lines at LF, CRLF or CR, without waiting for any byte that it can do without.
///
/// A byte order mark selects UTF-16. Otherwise each line is UTF-8 if it can be and Windows-1252 if
/// not: a stream cannot be judged as a whole before its first line is run.
#[derive(Default)]
pub struct Lines {
    form: Form,
    unfinished: Vec<u8>,
    after_cr: bool,
    whole: VecDeque<String>,
}

#[derive(Default)]
enum Form {
    /// Too few bytes have come to tell; they wait in `unfinished`.
    #[default]
    Unknown,
    Bytes,
    Utf16(Decoder),
}

impl Lines {
    /// Takes in more of the input.
    pub fn push(&mut self, bytes: &[u8]) {
        match &mut self.form {
            Form::Bytes => self.split(bytes),
            Form::Utf16(decoder) => {
                let text = decode(decoder, bytes, false);
                self.split(text.as_bytes());
            }
            Form::Unknown => {
                self.unfinished.extend(bytes);
                if let [] | [0xFE | 0xFF] = self.unfinished[..] {
                    return;
                }
                let start = mem::take(&mut self.unfinished);
                self.form = match Encoding::for_bom(&start) {
                    Some((encoding, _)) if encoding != UTF_8 => Form::Utf16(encoding.new_decoder()),
                    _ => Form::Bytes,
                };
                self.push(&start);
            }
        }
    }

    /// Notes the end of the input, where a line needs no line break.
    pub fn finish(&mut self) {
        if let Form::Utf16(mut decoder) = mem::take(&mut self.form) {
            self.split(decode(&mut decoder, &[], true).as_bytes());
        }
        if !self.unfinished.is_empty() {
            self.end_line();
        }
    }

    /// The next whole line.
    pub fn pop(&mut self) -> Option<String> {
        self.whole.pop_front()
    }

    /// The length so far of the line that has not ended.
    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.len()
    }

    fn split(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let after_cr = mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => self.end_line(),
                _ => self.unfinished.push(byte),
            }
        }
    }

    fn end_line(&mut self) {
        let bytes = mem::take(&mut self.unfinished);
        // On any line, since joining files leaves their marks in the middle.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        self.whole.push_back(match str::from_utf8(bytes) {
            Ok(line) => line.to_owned(),
            Err(_) => WINDOWS_1252
                .decode_without_bom_handling(bytes)
                .0
                .into_owned(),
        });
    }
}

fn decode(decoder: &mut Decoder, bytes: &[u8], last: bool) -> String {
    let room = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    // With that much room, all of the input is taken.
    let _ = decoder.decode_to_string(bytes, &mut text, last);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "add “Zoë”\n\nnote 5 €";

    fn lines_of(bytes: &[u8], chunk: usize) -> Vec<String> {
        let mut lines = Lines::default();
        bytes.chunks(chunk).for_each(|chunk| lines.push(chunk));
        lines.finish();
        lines.whole.into()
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
                for chunk in 1..=bytes.len() {
                    assert_eq!(
                        lines_of(&bytes, chunk),
                        Vec::from_iter(TEXT.lines()),
                        "{bytes:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_line_is_ready_at_its_first_line_break() {
        let mut lines = Lines::default();
        lines.push(b"next\r");
        assert_eq!(lines.pop().as_deref(), Some("next"));
        lines.push(b"\nsta");
        assert_eq!(lines.pop(), None);
    }

    #[test]
    fn utf16_that_is_cut_short_does_not_pass_for_whole() {
        assert_eq!(lines_of(b"\xFF\xFE1\x002", 8), ["1\u{FFFD}"]);
    }
}
