//! Checking, comparing and listing what people type.

use std::cmp::Reverse;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

pub use super::partial::{Fit, ambiguous, best, fit, pick};
use super::refusal::MAX_LISTED;
pub use super::spelling::british;
use crate::{Reason, Refusal};

/// The most characters in the name of a character, side, seat or campaign.
pub const MAX_NAME: usize = 80;

/// The most characters in a reason, a description or another line of free text.
pub const MAX_REMARK: usize = 500;

/// What two spellings of one name have in common: case, spacing, Unicode form and the style of
/// apostrophe make no difference.
pub fn fold(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_ascii_lowercase();
    }
    let spaced = single_spaced(name);
    if spaced.is_ascii() {
        return spaced.to_ascii_lowercase();
    }
    let composed: String = spaced.nfkc().collect();
    // Going through upper case makes ß meet SS; a final ς must still match as a prefix.
    let lower = composed.to_uppercase().to_lowercase();
    lower
        .replace('ς', "σ")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
}

/// A keyword as it is stored: `Tough Skin` and `tough_skin` are `tough-skin`.
pub fn key(word: &str) -> String {
    let folded = fold(word);
    match folded.bytes().any(|byte| matches!(byte, b' ' | b'_')) {
        true => folded.replace([' ', '_'], "-"),
        false => folded,
    }
}

/// A keyword as it starts a sentence: `secret-identity` is `Secret identity`.
pub fn sentence(key: &str) -> String {
    let mut letters = key.chars().map(|c| if c == '-' { ' ' } else { c });
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

/// A keyword as a name: `energy-attack` is `Energy Attack`.
pub fn title(key: &str) -> String {
    Vec::from_iter(key.split('-').map(sentence)).join(" ")
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Control characters, and those that reorder the text around them.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// Spaces, and the characters that Unicode says to draw as nothing.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(c,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}'
            | '\u{2800}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}'
            | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}'
            | '\u{E0000}'..='\u{E0FFF}')
}

/// Whether two names differ only in case, accents, spaces and punctuation.
pub fn are_alike(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let plain = name.nfkd().filter(|c| c.is_alphanumeric());
        plain.flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b)) && letters(a).next().is_some()
}

/// Checks a new name for `what`, and tidies its spaces.
pub fn checked_name(what: &str, name: &str) -> Result<String, Refusal> {
    let name = checked_text(&format!("{what}'s name"), &single_spaced(name), MAX_NAME)?;
    if name.chars().all(is_invisible) {
        let message = format!("The {what}'s name has nothing in it that can be seen.");
        return Err(Refusal::bad_value(message, "Give it some text."));
    }
    // A name is looked up folded, where `＠` is `@`.
    let folded = fold(&name);
    if folded.starts_with('@') || folded.starts_with("--") {
        return Err(Refusal::bad_value(
            format!("A {what}'s name cannot start with `@` or `--`."),
            "Those mark ids and flags; start it another way.",
        ));
    }
    Ok(name)
}

/// Checks free text: not blank, at most `limit` characters, and printable but for line breaks and
/// tabs.
pub fn checked_text(what: &str, text: &str, limit: usize) -> Result<String, Refusal> {
    let text = text.trim().replace("\r\n", "\n");
    if text.is_empty() {
        let message = format!("The {what} is empty.");
        return Err(Refusal::bad_value(message, "Give it some text."));
    }
    if text.chars().count() > limit {
        let message = format!("The {what} is longer than {limit} characters.");
        return Err(Refusal::new(Reason::LimitExceeded, message, "Shorten it."));
    }
    match text
        .chars()
        .find(|&c| is_unprintable(c) && !matches!(c, '\n' | '\t'))
    {
        None => Ok(text),
        Some(c) => Err(Refusal::bad_value(
            format!(
                "The {what} holds the control character U+{:04X}.",
                u32::from(c)
            ),
            "Type it again without that.",
        )),
    }
}

/// Checks a reason or a note that may be left empty.
pub fn optional_text(what: &str, text: &str) -> Result<String, Refusal> {
    match text.trim() {
        "" => Ok(String::new()),
        text => checked_text(what, text, MAX_REMARK),
    }
}

/// Checks a new keyword, which holds none of the marks that part a list or its items' details.
pub fn checked_keyword(what: &str, value: &str) -> Result<String, Refusal> {
    let keyword = key(&checked_name(what, value)?);
    if keyword.contains([':', ',', '=']) {
        let message = format!("The {what} cannot be {}.", shown(value));
        return Err(Refusal::bad_value(message, "Leave out `:`, `,` and `=`."));
    }
    Ok(keyword)
}

/// The items of a list as `get` prints it; `none` is the empty list.
pub fn items(value: &str) -> impl Iterator<Item = &str> {
    let items = value.split(',').map(str::trim);
    items.filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

/// Someone's input, made short and printable for a message.
pub fn shown(input: &str) -> String {
    let mut chars = input
        .chars()
        .map(|c| if is_unprintable(c) { '�' } else { c });
    let head: String = chars.by_ref().take(MAX_NAME).collect();
    let more = if chars.next().is_some() { "…" } else { "" };
    format!("`{head}{more}`")
}

/// Reads a whole number, allowing a `+` and the minus signs that word processors make.
pub fn number<N: FromStr>(what: &str, text: &str) -> Result<N, Refusal> {
    text.trim().replace(['−', '–'], "-").parse().map_err(|_| {
        Refusal::bad_value(
            format!("{what} cannot be {}.", shown(text)),
            "Give a whole number in its range.",
        )
    })
}

/// Reads `on` or `off`, or another usual way to say either.
pub fn switch(what: &str, text: &str) -> Result<bool, Refusal> {
    match fold(text).as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err(Refusal::bad_value(
            format!("{what} cannot be {}.", shown(text)),
            "Give `on` or `off`.",
        )),
    }
}

/// A switch as a sheet shows it.
pub fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

/// Picks the candidate whose keyword is `word`, or refuses with the valid choices.
///
/// A prefix is not enough: adding a weapon later must not make an old script ambiguous.
pub fn choose<K: AsRef<str>, T>(
    what: &str,
    word: &str,
    candidates: impl IntoIterator<Item = (K, T)>,
) -> Result<T, Refusal> {
    let wanted = key(word);
    let mut others = Vec::new();
    for (keyword, candidate) in candidates {
        if keyword.as_ref() == wanted || key(keyword.as_ref()) == wanted {
            return Ok(candidate);
        }
        others.push((keyword, candidate));
    }
    let respelled = british(&wanted);
    if let Some(place) = others
        .iter()
        .position(|(it, _)| key(it.as_ref()) == respelled)
    {
        return Ok(others.swap_remove(place).1);
    }
    let keywords = Vec::from_iter(others.iter().map(|(keyword, _)| keyword));
    let message = format!("There is no {what} {}.", shown(word));
    Err(unknown(message, word, &keywords))
}

/// The refusal of a word that is none of `candidates`, which it lists for people and for programs.
pub fn unknown<S: AsRef<str>>(message: String, word: &str, candidates: &[S]) -> Refusal {
    Refusal::new(Reason::UnknownChoice, message, suggest(word, candidates))
        .about_word(word)
        .listing(candidates)
}

/// A hint for a word that matched nothing: the nearest candidate, and the candidates.
pub fn suggest<S: AsRef<str>>(word: &str, candidates: &[S]) -> String {
    let listed = match candidates.len() {
        0 => "There are none to choose from.".to_owned(),
        1..=MAX_LISTED => format!("Choose from {}.", list(candidates, "or")),
        all => format!(
            "Choose from {} and {} more. Give part of one to list those like it.",
            to_list(word, candidates).join(", "),
            all - MAX_LISTED
        ),
    };
    match nearest(word, candidates) {
        Some(near) if candidates.len() > 1 => format!("Did you mean `{near}`? {listed}"),
        _ => listed,
    }
}

/// The candidates as they are; or of too many to list, those most like `word`, the nearest first.
fn to_list<'a, S: AsRef<str>>(word: &str, candidates: &'a [S]) -> Vec<&'a str> {
    let mut listed = Vec::from_iter(candidates.iter().map(AsRef::as_ref));
    if listed.len() > MAX_LISTED {
        let word: String = key(word).chars().take(MAX_NAME).collect();
        listed.sort_by_cached_key(|candidate| {
            let candidate = key(candidate);
            // No likeness is negative, so their bits sort as they do.
            let likeness = strsim::jaro_winkler(&word, &candidate).to_bits();
            Reverse((candidate.contains(&word), likeness))
        });
        listed.truncate(MAX_LISTED);
    }
    listed
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a, S: AsRef<str>>(word: &str, candidates: &'a [S]) -> Option<&'a str> {
    let word: String = fold(word).chars().take(MAX_NAME).collect();
    let scored = candidates.iter().map(AsRef::as_ref).rev();
    scored
        .map(|candidate| (strsim::jaro_winkler(&word, &fold(candidate)), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// `a, b or c`.
pub fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// `1 frame`, `2 frames`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        for (a, b) in [
            ("Iron  Wren", "iron wren"),
            ("Straße", "STRASSE"),
            ("Zoe\u{308}", "ZOË"),
            ("O’Malley", "o'malley"),
            ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ] {
            assert_eq!(fold(a), fold(b));
        }
    }

    #[test]
    fn names_are_free_but_printable_and_bounded() {
        assert_eq!(
            checked_name("character", " 鉄 の\n鳥 ").unwrap(),
            "鉄 の 鳥"
        );
        for bad in ["", "  ", "a\u{1b}[31m", "a\u{202E}b", "@3", &"x".repeat(81)] {
            assert!(checked_name("character", bad).is_err(), "{bad:?}");
        }
    }

    #[test]
    fn a_name_that_could_not_be_typed_again_is_refused() {
        for bad in ["\u{200B}", "\u{200D} \u{3164}", "＠1", "﹫1", "－－all"] {
            assert!(checked_name("character", bad).is_err(), "{bad:?}");
        }
        // The joiner is part of the picture.
        assert!(checked_name("character", "👩\u{200D}🚀").is_ok());
    }

    #[test]
    fn names_are_alike_but_for_accents_and_punctuation() {
        for (a, b, alike) in [
            ("Renee", "Renée", true),
            ("Spider Man", "spider-man", true),
            ("Ann\u{200B}", "Ann", true),
            ("Thug1", "Thug2", false),
            ("🦊", "🐺", false),
        ] {
            assert_eq!(are_alike(a, b), alike, "{a} and {b}");
        }
    }

    #[test]
    fn a_wrong_choice_is_answered_with_the_nearest_and_the_rest() {
        let weapons = [("fist", 1), ("light-pistol", 2)];
        assert_eq!(choose("weapon", "Light Pistol", weapons), Ok(2));
        let refusal = choose("weapon", "fsit", weapons).unwrap_err();
        assert_eq!(
            refusal.hint,
            "Did you mean `fist`? Choose from fist or light-pistol."
        );
    }
}
