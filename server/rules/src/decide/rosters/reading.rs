//! The answer to `ReadRoster`: each character's faults, and the commands that bring in the others.

use std::collections::BTreeSet;

use longbox_proto::roster::MAX_TEXT_IN_A_COMMAND;
use longbox_proto::v1::{
    ImportRoster, RosterCandidate, RosterFault, RosterOptions, RosterPart, RosterReading,
};

use super::review::{Review, Reviewed};
use crate::decide::checking::FULL_BYTES;
use crate::import::as_csv;
use crate::{Checkpoint, Decided, Game, Reason, Refusal, Table, names};

const MAX_UNKNOWN_COLUMNS: usize = 100;

impl<G: Game> Table<G> {
    /// See [`AnyTable::read_roster`](crate::AnyTable::read_roster).
    pub(crate) fn roster_reading(
        &self,
        order: &ImportRoster,
        force: bool,
        checkpoint: Checkpoint,
    ) -> Decided<RosterReading> {
        let Review { rehearsal, all } = Review::of(self, order, force, checkpoint)?;
        let (sound, faulty): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.faults.is_empty());
        let newcomers = sound.iter().filter(|it| !it.is_update).count();
        // Otherwise the first parts would go in, and a later one be refused.
        let room = self.has_room_for(newcomers).err().map(|it| it.message);

        let fields = all.iter().flat_map(|it| &it.record.fields);
        let mut seen = BTreeSet::new();
        let unknown = fields.filter(|it| it.column.is_none() && seen.insert(&it.label));
        let why = |it: &Reviewed| {
            Vec::from_iter(it.faults.iter().map(|it| it.message.as_str())).join(" ")
        };
        let rest = match faulty.is_empty() {
            true => String::new(),
            false => as_csv(&Vec::from_iter(
                faulty.iter().map(|it| (&it.record, why(it))),
            )),
        };
        Ok(RosterReading {
            characters: all.iter().map(candidate).collect(),
            unknown_columns: unknown
                .take(MAX_UNKNOWN_COLUMNS)
                .map(|it| it.label.clone())
                .collect(),
            meanings: rehearsal
                .labels
                .meanings()
                .into_iter()
                .map(str::to_owned)
                .collect(),
            parts: if room.is_some() {
                Vec::new()
            } else {
                parts(&sound, order.options.clone().unwrap_or_default())
            },
            faulty_csv: in_pieces(&rest),
            no_room: room.unwrap_or_default(),
        })
    }
}

fn candidate(reviewed: &Reviewed) -> RosterCandidate {
    let fault = |refusal: &Refusal| {
        let fact = |key| refusal.fact(key).unwrap_or_default();
        let is_word = refusal.reason == Reason::UnknownChoice;
        RosterFault {
            row: fact("row").parse().unwrap_or_default(),
            column: fact("column").to_owned(),
            message: refusal.message.clone(),
            hint: refusal.hint.clone(),
            unknown_word: if is_word { fact("value") } else { "" }.to_owned(),
            candidates: fact("candidates").lines().map(str::to_owned).collect(),
        }
    };
    let short = |text: &str| text.chars().take(names::MAX_NAME).collect();
    RosterCandidate {
        row: reviewed.record.row.try_into().unwrap_or_default(),
        name: short(reviewed.record.name()),
        identity: short(reviewed.record.identity().unwrap_or_default()),
        update: reviewed.is_update,
        faults: reviewed.faults.iter().map(fault).collect(),
        remarks: reviewed.remarks.clone(),
    }
}

/// As few commands as will each fit in a commit.
fn parts(sound: &[&Reviewed], options: RosterOptions) -> Vec<RosterPart> {
    // The rest has been done to the records already.
    let options = RosterOptions {
        columns: options.columns,
        words: options.words,
        replace: options.replace,
        ..RosterOptions::default()
    };
    let (mut parts, mut waiting) = (Vec::new(), vec![sound]);
    while let Some(some) = waiting.pop().filter(|it| !it.is_empty()) {
        let events: usize = some.iter().map(|it| it.bytes).sum();
        let text = (events <= FULL_BYTES || some.len() == 1).then(|| {
            as_csv(&Vec::from_iter(
                some.iter().map(|it| (&it.record, String::new())),
            ))
        });
        let fits = |text: &String| {
            text.len() <= MAX_TEXT_IN_A_COMMAND && text.len() + events <= FULL_BYTES
        };
        match text.filter(|it| fits(it) || some.len() == 1) {
            Some(text) => parts.push(RosterPart {
                text,
                options: Some(options.clone()),
            }),
            None => {
                let (first, second) = some.split_at(some.len() / 2);
                waiting.extend([second, first]);
            }
        }
    }
    parts
}

fn in_pieces(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(MAX_TEXT_IN_A_COMMAND));
        pieces.push(piece.to_owned());
        text = rest;
    }
    pieces
}
