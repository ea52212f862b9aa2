//! Other people's text: decoding it, whichever editor or spreadsheet wrote it, and showing it safely.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector takes its hint as a country's domain. With none, it reads short Windows-1252 text
/// such as `£5` as Central European.
const WESTERN_EUROPE: &[u8] = b"uk";

/// The text without its byte order mark, its encoding, and whether any bytes were malformed.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark outranks the guess.
    detector
        .guess(Some(WESTERN_EUROPE), Utf8Detection::Allow)
        .decode(bytes)
}

/// Control characters, Unicode's own line breaks, and the overrides that reorder what follows them.
pub fn is_hazard(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    fn reads_as_windows_1252(text: &str) {
        assert_eq!(decode(&WINDOWS_1252.encode(text).0).0, text);
    }

    #[test]
    fn unicode_is_read_in_each_form_and_loses_its_mark() {
        let text = "Zoë, Жанна, 雷";
        let marked = format!("\u{FEFF}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let (found, _, is_malformed) = decode(&bytes);
            assert_eq!((&*found, is_malformed), (text, false));
        }
    }

    #[test]
    fn every_character_of_windows_1252_is_read_wherever_it_stands_in_a_word() {
        let upper_half = Vec::from_iter(0x80..=0xFF);
        let characters = WINDOWS_1252.decode(&upper_half).0;
        for c in characters.chars().filter(|c| !c.is_control()) {
            for line in [
                "note _",
                "add _ra",
                "add Ba_a",
                "add Ab_",
                "add _, _",
                "note “_a”",
            ] {
                reads_as_windows_1252(&line.replace('_', &c.to_string()));
            }
        }
    }

    #[test]
    fn western_prose_is_not_taken_for_another_script() {
        for text in [
            "add “Zoë” --note £5",
            "note Hélène’s été à Besançon… déjà créée",
            "note ¿Qué pasó, Señor Muñoz? ¡Ñandú!",
            "note Þórður og Guðrún á Ísafirði, það þýðir ævintýri",
            "note Größe, Füße, Äußerung – süß",
            "note Hääyö, päivää, Åsa, Søren, Ærø",
            "note Conceição, informações, 1ª, 2º, 1½ × 90°",
            "ÉLÈVE;ÉTÉ;ÇÀ;ŒUVRE;ÄÖÜ;ÆØÅ",
            "note\u{A0}«\u{A0}oui\u{A0}»\u{A0}\u{A0}•••——",
        ] {
            reads_as_windows_1252(text);
        }
    }
}
