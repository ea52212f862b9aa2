//! What stands before the cursor.

use longbox_proto::v1::Table;

use crate::show::{self, Text, style};

/// Names past this many are only counted.
const MAX_NAMES: usize = 3;

/// The text before the cursor, and what the number keys do under it.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// With its escape sequences.
    pub text: String,
    /// The line that each key from 1 sends.
    pub answers: Vec<String>,
    /// It asks a question, whose answer has no place in the history.
    pub is_question: bool,
}

impl Prompt {
    /// Asks a question, and says what Enter alone does.
    pub fn asking(question: &str, by_default: &str) -> Self {
        let text = Text::spaces(2)
            .and(style::WAITING, question)
            .and(style::FAINT, format!(" (Enter {by_default}) "));
        Self {
            text: show::for_stdout(text.styled()),
            answers: Vec::new(),
            is_question: true,
        }
    }

    /// Says whose turn it is, under the oldest prompt that the seat may answer.
    pub fn at(table: &Table, is_cut_off: bool) -> Self {
        let mut prompt = Self::default();
        if let Some(open) = table.prompts.iter().find(|open| open.yours) {
            let keyed = || (1..=9).zip(&open.options);
            let keys = keyed().map(|(key, option)| {
                Text::new(style::LABEL, format!("[{key}] ")).plain(&option.name)
            });
            let whose = Text::new(style::WAITING, &open.question);
            prompt.text =
                show::for_stdout(Text::join([whose].into_iter().chain(keys), "  ").styled()) + "\n";
            prompt.answers = keyed()
                .map(|(_, option)| format!("{} --prompt {}", option.name, open.id))
                .collect();
        }
        let place = match table.round {
            0 => table.campaign.clone(),
            round => format!("Round {round}"),
        };
        let state = if is_cut_off { "reconnecting…" } else { "" };
        let parts = [
            Text::new(style::FAINT, place),
            Text::new(style::GOOD, awaited(table)),
            Text::new(style::BAD, state),
        ];
        let line = Text::join(parts, " · ").and(style::STRONG, " › ");
        prompt.text += &show::for_stdout(line.styled());
        prompt
    }
}

fn awaited(table: &Table) -> String {
    if let Some(open) = table.prompts.iter().find(|open| open.claimant.is_empty()) {
        return format!(
            "waiting for {}",
            if open.character == 0 {
                "the referee"
            } else {
                &open.character_name
            }
        );
    }
    let acting = Vec::from_iter(
        table
            .figures
            .iter()
            .filter(|figure| figure.acting)
            .map(|figure| figure.name.as_str()),
    );
    match acting.split_at_checked(MAX_NAMES) {
        Some((first, more @ [_, ..])) => format!("{} +{}", first.join(", "), more.len()),
        _ => acting.join(", "),
    }
}
