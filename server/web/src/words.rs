//! Small ways with text.

use longbox_proto::map::v1::Point;
use longbox_rules::points;

/// Those that are not empty, with dots between.
pub fn parted<const N: usize>(parts: [&str; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

/// A point as a line takes it, leaving its height to the floor that is there.
pub fn typed(point: Point) -> String {
    let [x, y] = [point.x, point.y].map(|length| points::length(length).exact());
    format!("{x},{y}")
}

/// `past-shield` reads “past shield”.
pub fn spaced(name: &str) -> String {
    name.replace('-', " ")
}

/// A limit on a file, such as “8 MiB”.
pub fn size(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter();
    let mut whole = units.filter(|(shift, _)| bytes > 0 && bytes.trailing_zeros() >= *shift);
    let (shift, unit) = whole.next().unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}

/// One of the server's sentences, for someone who has typed nothing: `--past-shield` reads “past shield”.
pub fn plain(text: &str) -> String {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let parts = text.split('`').enumerate().map(|(place, part)| {
        let is_typed = is_paired && place % 2 == 1;
        let words = String::from_iter(
            part.split_inclusive(' ')
                .map(|word| unflagged(word, is_typed)),
        );
        if is_typed {
            format!("“{words}”")
        } else {
            words
        }
    });
    parts.collect()
}

/// Less its sentences from the first that gives a line to type. A lone verb may stay, since buttons have their names.
pub fn without_advice(text: &str) -> String {
    let mut quoted = text.split('`').skip(1).step_by(2);
    let line = quoted
        .find(|it| it.contains(' '))
        .and_then(|it| text.find(&format!("`{it}`")));
    let end = line.map_or(text.len(), |start| {
        text[..start].rfind(". ").map_or(0, |stop| stop + 1)
    });
    text[..end].to_owned()
}

fn unflagged(word: &str, is_quoted: bool) -> String {
    let Some(flag) = word
        .strip_prefix("--")
        .filter(|it| it.starts_with(char::is_alphabetic))
    else {
        return word.to_owned();
    };
    let end = flag.find(|c: char| !c.is_alphanumeric() && c != '-');
    let (name, rest) = flag.split_at(end.unwrap_or(flag.len()));
    match (name.replace('-', " "), is_quoted) {
        (name, true) => name + rest,
        (name, false) => format!("“{name}”{rest}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_on_what_to_type_is_left_out() {
        assert_eq!(
            without_advice("8 rolls. Next: `hero roll Mira`. Or not."),
            "8 rolls."
        );
        assert_eq!(without_advice("Type `hero roll Mira`."), "");
        assert_eq!(without_advice("Then `next` rolls."), "Then `next` rolls.");
    }

    #[test]
    fn a_plain_sentence_has_no_flag_or_backquote() {
        for (text, expected) in [
            ("Add --past-shield, or not.", "Add “past shield”, or not."),
            ("Try `move --to 3,4`.", "Try “move to 3,4”."),
            ("wait--what -- 3--2", "wait--what -- 3--2"),
        ] {
            assert_eq!(plain(text), expected);
        }
    }
}
