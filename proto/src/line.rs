//! The words of a table line.
//!
//! This is not a shell's quoting. A quote opens only at the start of a word and closes only at the
//! end of one, so `O'Malley` and `it's` need no escaping, and a phone's curly quotes work. In prose,
//! such as a note, a quote that never closes is only a letter.

use std::fmt;

use crate::prose;

/// A quotation that never closes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnclosedQuote;

impl fmt::Display for UnclosedQuote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("A quotation is opened and never closed.")
    }
}

impl std::error::Error for UnclosedQuote {}

/// Splits a line into words. `#` is an ordinary character.
pub fn split(line: &str) -> Result<Vec<String>, UnclosedQuote> {
    scan(line, false)
}

/// Splits a line of a script, where an unquoted `#` begins a comment.
pub fn split_script(line: &str) -> Result<Vec<String>, UnclosedQuote> {
    scan(line, true)
}

/// The line that either way of splitting turns back into `words`, but that speech becomes one word.
pub fn join<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let words = Vec::from_iter(words.into_iter().map(|word| word.as_ref().to_owned()));
    let runs = prose::runs(&words).into_iter();
    Vec::from_iter(runs.map(|run| quote(&words[run].join(" ")))).join(" ")
}

/// One word, in quotes if it needs them.
pub fn quote(word: &str) -> String {
    let plain = word
        .chars()
        .next()
        .is_some_and(|first| closers(first).is_none())
        && !word.contains(|c: char| c.is_whitespace() || matches!(c, '#' | '"' | '“' | '„'));
    if plain {
        word.to_owned()
    } else {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

fn closers(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '“' | '„' => Some(&['”', '“', '"']),
        '\'' | '‘' => Some(&['\'', '’']),
        _ => None,
    }
}

fn scan(line: &str, comments: bool) -> Result<Vec<String>, UnclosedQuote> {
    let ends_word = |c: char| c.is_whitespace() || (comments && c == '#');
    let (mut words, mut as_typed) = (Vec::new(), Vec::new());
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        if comments && first == '#' {
            break;
        }
        // In `--reason="went back"` the quotation opens after the sign.
        let plain_end = rest.find(ends_word).unwrap_or(rest.len());
        let lead = match rest[..plain_end].split_once('=') {
            Some((flag, value)) if flag.starts_with("--") && value.starts_with(['"', '“']) => {
                flag.len() + 1
            }
            _ => 0,
        };
        let (word, after) = match quotation(&rest[lead..], ends_word) {
            Some((text, after)) => (format!("{}{text}", &rest[..lead]), after),
            None if rest[lead..].starts_with(['"', '“', '„']) && !prose::follows(&words) => {
                return Err(UnclosedQuote);
            }
            // A single quote that never closes is an apostrophe: 'tis, '90s.
            None => (rest[..plain_end].to_owned(), &rest[plain_end..]),
        };
        words.push(word);
        as_typed.push(&rest[..rest.len() - after.len()]);
        rest = after.trim_start();
    }
    // Quotation marks within speech are part of it.
    let merged = prose::runs(&words).into_iter().map(|run| match run.len() {
        1 => std::mem::take(&mut words[run.start]),
        _ => as_typed[run].join(" "),
    });
    Ok(merged.collect())
}

/// The quotation that `text` starts with, and what follows it.
fn quotation(text: &str, ends_word: impl Fn(char) -> bool) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let closers = closers(chars.next()?)?;
    let mut quoted = String::new();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => quoted.push(chars.next()?),
            c if closers.contains(&c) && chars.clone().next().is_none_or(&ends_word) => {
                return Some((quoted, chars.as_str()));
            }
            c => quoted.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_of_every_style_keep_words_together() {
        for line in [
            r#"add "Iron Wren""#,
            "add “Iron Wren”",
            "add 'Iron Wren'",
            "add ‘Iron Wren’",
        ] {
            assert_eq!(split(line).unwrap(), ["add", "Iron Wren"], "{line}");
        }
        assert_eq!(split(r#"--why="went back""#).unwrap(), ["--why=went back"]);
    }

    #[test]
    fn apostrophes_and_inch_marks_are_letters() {
        let words = split(r#"note 'tis O'Malley's 6" nail"#).unwrap();
        assert_eq!(words, ["note", "'tis", "O'Malley's", "6\"", "nail"]);
    }

    #[test]
    fn only_scripts_have_comments() {
        assert_eq!(
            split_script(r##"note "#1" # fan's "club"##).unwrap(),
            ["note", "#1"]
        );
        assert_eq!(split("reveal #12").unwrap(), ["reveal", "#12"]);
    }

    #[test]
    fn an_open_double_quote_is_refused() {
        assert_eq!(split(r#"add "Iron Wren"#), Err(UnclosedQuote));
    }

    #[test]
    fn an_open_quote_in_prose_is_a_letter() {
        assert_eq!(split(r#"note he said "hi"#).unwrap()[3], r#""hi"#);
        assert_eq!(split(r#"pass Ann # "enough"#).unwrap()[3], r#""enough"#);
    }

    #[test]
    fn speech_keeps_its_quotation_marks_unless_they_hold_all_of_it() {
        for (line, words) in [
            (
                r#"say "Run!" she cries"#,
                &["say", r#""Run!" she cries"#][..],
            ),
            (r#"say "all of it""#, &["say", "all of it"]),
            (
                r#"say --as "Old Tom" a "b c""#,
                &["say", "--as", "Old Tom", r#"a "b c""#],
            ),
            (
                r#"whisper --scene Docks "Old Tom" not "him"#,
                &["whisper", "--scene", "Docks", "Old Tom", r#"not "him"#],
            ),
        ] {
            assert_eq!(split(line).unwrap(), words, "{line}");
            assert_eq!(split(&join(words)).unwrap(), words, "{line}");
        }
        assert_eq!(join(["say", "two words", "#1"]), r#"say "two words #1""#);
    }

    #[test]
    fn joining_then_splitting_gives_the_same_words() {
        let words = [
            "",
            "a b",
            "#",
            "'tis",
            "x'",
            r#"say "hi" \"#,
            "“a” b",
            "--a=\"b",
            "--a=“b",
            "\n",
        ];
        assert_eq!(split(&join(words)).unwrap(), words);
        assert_eq!(split_script(&join(words)).unwrap(), words);
    }
}
