//! Text that was probably meant as a flag that keeps something secret.
//!
//! Any other mistyped flag does little harm. One of these would publish what its writer meant to
//! hide, and no undo takes that back.

use super::{Reads, Words};
use crate::{Reason, Refusal, names};

/// The hyphen, and what phones and word processors make of one or two.
const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

impl Words {
    /// Refuses a command whose text seems to hold a mistyped flag of secrecy. What follows `--` is
    /// `verbatim`, unless it is one last word: `I took it -- secret` is such a slip itself.
    pub(super) fn refuse_slips(
        &self,
        arguments: &[&str],
        verbatim: &[&str],
    ) -> Result<(), Refusal> {
        let has = |flag| self.given.iter().any(|(given, _)| given.name == flag);
        if !matches!(self.verb.reads, Reads::Command(_)) || has("public") {
            return Ok(());
        }
        let mut text = arguments.join(" ");
        if let ([word], false) = (verbatim, text.is_empty())
            && word.chars().all(char::is_alphabetic)
        {
            text = format!("{text} -- {word}");
        }
        for flag in ["secret", "blind", "hidden"] {
            let is_declared = self.verb.flags.iter().any(|own| own.name == flag);
            if has(flag) || flag == "hidden" && !is_declared {
                continue;
            }
            if let Some(slip) = slip_for(flag, &text) {
                let advice = match is_declared {
                    true => format!("Type `--{flag}`, as a word of its own."),
                    false => format!("`{}` has no `--{flag}`.", self.verb.name),
                };
                return Err(Refusal::new(
                    Reason::UnknownFlag,
                    format!("{} looks like a slip for `--{flag}`.", names::shown(&slip)),
                    format!("{advice} To keep it as text, put `--` before all of the text."),
                ));
            }
        }
        Ok(())
    }
}

/// The words in `text` that look like a slip for `--flag`.
fn slip_for(flag: &str, text: &str) -> Option<String> {
    let words = Vec::from_iter(text.split_whitespace());
    let last = words.len().checked_sub(1)?;
    let is_like = |word: &str| {
        let word = names::fold(word.trim_end_matches(|c: char| !c.is_alphanumeric()));
        strsim::damerau_levenshtein(&word, flag) <= 1
    };
    let is_flag = |word: &str| names::fold(word.trim_end_matches(['.', '!'])) == flag;
    words.iter().enumerate().find_map(|(place, &word)| {
        let (through_dashes, after) =
            word.split_at(word.trim_end_matches(|c| !DASHES.contains(&c)).len());
        let before = through_dashes.trim_end_matches(DASHES);
        let dashes = &through_dashes[before.len()..];
        if dashes.is_empty() {
            return None;
        }
        // Prose has dashes too, so one is suspect only at either end of the text, where flags go.
        if after.is_empty() {
            let next = words.get(place + 1).filter(|next| is_flag(next))?;
            let is_at_an_end = place + 1 == last || place == 0 && before.is_empty();
            return is_at_an_end.then(|| format!("{word} {next}"));
        }
        let is_slip = match dashes {
            _ if before.is_empty() || dashes.chars().count() > 1 => is_like(after),
            // As in top-secret.
            "-" | "‐" | "‑" => false,
            _ => place == last && is_flag(after),
        };
        is_slip.then(|| word.to_owned())
    })
}
