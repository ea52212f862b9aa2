//! Finishing a word of a line. Every candidate comes from the language or from the viewer's own
//! views, so none can give a secret away.

use longbox_proto::line;
use longbox_proto::v1::{CompleteLineResponse, Completion};

use crate::language::{Language, MAX_LINE, Verb};
use crate::{Game, Table, Viewer, names};

const MAX_COMPLETIONS: usize = 200;

/// The placeholders in verbs' usage that stand for a character.
const CHARACTERS: &str = "NAME ATTACKER ATTACKERS TARGET HERO OTHER PATIENT HEALER VICTIM HOLDER WHO BEING THUG THROWER LIFTER";

/// A word, and what it means.
type Candidate = (String, String);

pub(crate) fn complete<G: Game>(
    table: &Table<G>,
    viewer: &Viewer,
    language: &Language,
    text: &str,
) -> CompleteLineResponse {
    let Some((start, typed)) = last_word(text) else {
        return CompleteLineResponse::default();
    };
    // What follows `odds` is a line of its own.
    let typed = typed.strip_prefix(&["odds".to_owned()]).unwrap_or(&typed);
    let begun = names::fold(text[start..].trim_start_matches(['"', '“']));
    let next_words = language.verbs().filter_map(|verb| {
        let mut words = verb.name.split(' ');
        let follows = typed
            .iter()
            .all(|word| words.next() == Some(&names::fold(word)));
        Some((
            words.next().filter(|_| follows)?.to_owned(),
            verb.summary.to_owned(),
        ))
    });
    let mut candidates: Vec<Candidate> = next_words.collect();
    if let Ok((verb, rest)) = language.verb_of(typed) {
        candidates.extend(
            Line {
                table,
                viewer,
                language,
                verb,
                rest,
            }
            .candidates(&begun),
        );
    }
    let mut completions: Vec<Completion> = Vec::new();
    for (word, description) in candidates {
        let text = line::quote(&word);
        if completions.len() < MAX_COMPLETIONS
            && names::fold(&word).starts_with(&begun)
            && completions.iter().all(|earlier| earlier.text != text)
        {
            completions.push(Completion { text, description });
        }
    }
    CompleteLineResponse {
        start: start as u32,
        completions,
    }
}

/// Where the word being typed starts, and the words before it.
fn last_word(text: &str) -> Option<(usize, Vec<String>)> {
    if text.len() > MAX_LINE {
        return None;
    }
    let first = usize::from(text.starts_with('!'));
    let after_spaces = text.rmatch_indices(' ').map(|(place, _)| place + 1);
    // A space inside an open quotation leaves a start that does not split. No name has many.
    (after_spaces.take(16).chain([first]))
        .find_map(|start| Some((start, line::split(&text[first..start]).ok()?)))
}

/// A line whose verb is known.
struct Line<'a, G> {
    table: &'a Table<G>,
    viewer: &'a Viewer,
    language: &'a Language,
    verb: &'a Verb,
    /// The whole words after the verb.
    rest: &'a [String],
}

impl<G: Game> Line<'_, G> {
    fn candidates(&self, begun: &str) -> Vec<Candidate> {
        if let Some(flag) = self
            .rest
            .last()
            .filter(|word| !self.value_of(word).is_empty())
        {
            return [
                self.offered_after(flag),
                self.standing_for(self.value_of(flag)),
            ]
            .concat();
        }
        let mut declared = self.verb.takes.split_whitespace();
        let repeats = declared
            .clone()
            .next_back()
            .filter(|last| last.contains("..."));
        let mut found = match declared.nth(self.arguments().len()).or(repeats) {
            Some(placeholder) if !begun.starts_with('-') => self.standing_for(placeholder),
            _ => Vec::new(),
        };
        if self.verb.name == "get" && !self.arguments().is_empty() {
            found = self.standing_for("FIELD");
        }
        if found.is_empty() {
            found.extend(
                self.verb
                    .all_flags()
                    .map(|flag| (format!("--{}", flag.name), flag.summary.to_owned())),
            );
        }
        found
    }

    /// The placeholder that follows `word`, if it is a flag that takes a value.
    fn value_of(&self, word: &str) -> &'static str {
        let flag = self
            .verb
            .all_flags()
            .find(|flag| word.strip_prefix("--") == Some(flag.name));
        flag.map_or("", |flag| flag.takes)
    }

    fn arguments(&self) -> Vec<&str> {
        let is_value = |place: usize| place > 0 && !self.value_of(&self.rest[place - 1]).is_empty();
        let words = self
            .rest
            .iter()
            .enumerate()
            .filter(|(place, word)| !word.starts_with("--") && !is_value(*place));
        words.map(|(_, word)| word.as_str()).collect()
    }

    /// What follows `flag` in the choices of the character whom the line names first.
    fn offered_after(&self, flag: &str) -> Vec<Candidate> {
        let offered = self
            .table
            .choices_view(self.viewer, self.arguments().first().unwrap_or(&""));
        let choices = offered.unwrap_or_default().choices.into_iter();
        let values = choices
            .filter(|choice| choice.line.starts_with(self.verb.name))
            .filter_map(|choice| {
                let words = line::split(&choice.line).ok()?;
                Some((
                    words.into_iter().skip_while(|word| word != flag).nth(1)?,
                    choice.description,
                ))
            });
        values.collect()
    }

    fn standing_for(&self, placeholder: &str) -> Vec<Candidate> {
        let bare = |word: &str| (word.to_owned(), String::new());
        match placeholder.trim_matches(['[', ']', '.']) {
            "VERB" => self
                .language
                .verbs()
                .filter_map(|verb| verb.name.split(' ').next())
                .map(bare)
                .collect(),
            "KEY" => self
                .table
                .settings_view()
                .into_iter()
                .map(|setting| (setting.key, setting.description))
                .collect(),
            "OPTION" => G::ANSWERS
                .iter()
                .map(|&(name, meaning)| (name.to_owned(), meaning.to_owned()))
                .collect(),
            "FIELD" => self.fields(),
            other
                if CHARACTERS.split(' ').any(|known| known == other) && self.verb.name != "add" =>
            {
                let known = self
                    .table
                    .roster
                    .iter()
                    .filter(|found| self.viewer.knows_of(found));
                known
                    .map(|found| (found.name.clone(), found.side.clone()))
                    .collect()
            }
            other => G::keywords(other).into_iter().map(bare).collect(),
        }
    }

    fn fields(&self) -> Vec<Candidate> {
        let who = self
            .table
            .roster
            .resolve(self.arguments().first().unwrap_or(&""), self.viewer);
        let sheet = who
            .ok()
            .and_then(|who| self.table.sheet_view(self.viewer, who))
            .unwrap_or_default();
        let tracks = sheet
            .figure
            .unwrap_or_default()
            .tracks
            .into_iter()
            .map(|track| (track.key, track.current.to_string()));
        let fields = sheet
            .sections
            .into_iter()
            .flat_map(|section| section.fields);
        tracks
            .chain(fields.map(|field| (field.key, field.value)))
            .collect()
    }
}
