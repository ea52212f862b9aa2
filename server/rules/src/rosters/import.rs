//! Deciding an import: everyone in the roster is added, or nobody.

use longbox_proto::v1::Command;
use unicode_normalization::UnicodeNormalization;

use super::{Cell, Column, Entry, Record, blocks, rows};
use crate::language::{Reads, Words};
use crate::roster::MAX_CHARACTERS;
use crate::{
    CharacterId, Decided, Decision, Game, Reason, Refusal, ScratchDice, Secrecy, Table, Telling,
    Viewer, field_value, names,
};

const MAX_BYTES: usize = 256 * 1024;
const MAX_LINE: usize = 20_000;

/// How many faults are looked for before the roster is refused.
const MAX_FAULTS: usize = 6;

/// A refusal that says where its cause is. `column` may be empty.
pub(super) fn fault(row: usize, column: &str, cause: Refusal) -> Refusal {
    let place = match column {
        "" => format!("Row {row}"),
        column => format!("Row {row}, column {}", names::shown(column)),
    };
    Refusal {
        message: format!("{place}: {}", cause.message),
        ..cause
    }
    .with("row", row)
    .with("column", column)
}

impl<G: Game> Decision<'_, G> {
    pub(crate) fn import_roster(&mut self, text: &str) -> Decided {
        let columns = super::columns::<G>();
        let records = records(text, &columns)?;
        // A rehearsal finds every fault before any of the campaign's dice is rolled.
        let mut table = Table::clone(self);
        let mut faults = Vec::new();
        for record in &records {
            match rehearse(&table, record, &columns) {
                Ok(after) => table = after,
                Err(cause) if faults.len() < MAX_FAULTS => {
                    faults.push(trace(&table, record, &columns, cause))
                }
                Err(_) => break,
            }
        }
        if let Some((first, others)) = faults.split_first() {
            let others = others.iter().map(|other| format!(" {}", other.message));
            return Err(Refusal {
                message: format!(
                    "Nobody was added. {}{}",
                    first.message,
                    String::from_iter(others)
                ),
                ..first.clone()
            });
        }
        records
            .iter()
            .try_for_each(|record| self.enter(record, &columns))
    }

    fn enter(&mut self, record: &Record, columns: &[Column]) -> Decided {
        let entry = entry(record, columns)?;
        let first_new = self.roster.next_id();
        let add = G::verbs().into_iter().find(|verb| verb.name == "add");
        let Some((verb, Reads::Command(read))) = add.map(|verb| (verb, verb.reads)) else {
            return Err(Refusal::new(
                Reason::WrongGame,
                format!("{} has no `add`.", G::TITLE),
                "Make its characters in play.",
            ));
        };
        let words = [
            entry.flags.clone(),
            vec!["--".to_owned(), entry.name.clone()],
        ]
        .concat();
        if let Some(command) = G::command(&read(&Words::sort(verb, &words)?)?) {
            G::decide(self, command)?;
        }
        // One who has the very name, or else those who were numbered after it.
        let named = self
            .roster
            .named(&entry.name)
            .map(|found| found.id)
            .filter(|_| !words.iter().any(|word| word.starts_with("--count=")));
        let numbered = self
            .roster
            .iter()
            .map(|found| found.id)
            .filter(|&id| id >= first_new);
        let added: Vec<CharacterId> = named.map_or_else(|| numbered.collect(), |who| vec![who]);
        added
            .into_iter()
            .try_for_each(|who| self.fill_in(who, &entry))
    }

    fn fill_in(&mut self, who: CharacterId, entry: &Entry) -> Decided {
        let look = |cx: &Self| cx.sheet_view(&Viewer::admin(), who).unwrap_or_default();
        let mut sheet = look(self);
        let is_same = |shown: &str, given: &str| {
            names::key(shown) == names::key(given.trim_start_matches('+'))
        };
        let mut remarks = entry.remarks.clone();
        for (field, given) in &entry.corrections {
            if !field_value(&sheet, field).is_ok_and(|shown| is_same(&shown, given)) {
                G::correct(self, who, field, given)?;
                sheet = look(self);
            }
        }
        for (field, given, stands) in &entry.totals {
            let worked_out = field_value(&sheet, field).unwrap_or_else(|_| "none".to_owned());
            if !is_same(&worked_out, given) {
                let given_text = names::shown(given);
                let kept = if *stands { &given_text } else { &worked_out };
                remarks.push(format!("{field} is given as {given_text}, and the rules make it {worked_out}: {kept} stands"));
                if *stands {
                    G::correct(self, who, field, given)?;
                }
            }
        }
        for remark in remarks {
            self.remark(Telling::detail([who], "check", remark).seen_by(Secrecy::Sheet(who)));
        }
        match entry.notes.join("; ") {
            notes if notes.is_empty() => Ok(()),
            notes => self.write_notes(who, &notes),
        }
    }
}

fn records(text: &str, columns: &[Column]) -> Decided<Vec<Record>> {
    if text.len() > MAX_BYTES {
        return Err(too_much(format!(
            "A roster is at most {} KiB.",
            MAX_BYTES / 1024
        )));
    }
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{FEFF}', "");
    if text.lines().any(|line| line.len() > MAX_LINE) {
        return Err(too_much(format!(
            "A roster's line is at most {MAX_LINE} bytes."
        )));
    }
    // A copy from a chat may come in a code fence.
    let text = Vec::from_iter(
        text.lines()
            .map(|line| if line.starts_with("```") { "" } else { line }),
    )
    .join("\n");
    let records = rows::read(&text, columns)?.map_or_else(|| blocks::read(&text, columns), Ok)?;
    if records.is_empty() {
        let needed = Vec::from_iter(
            columns
                .iter()
                .filter(|column| column.stand_in.is_some())
                .map(|column| column.key),
        );
        let hint = format!(
            "Give a header row with rows below it, or stat blocks, that have {}.",
            names::list(&needed, "and")
        );
        return Err(Refusal::bad_value(
            "No character was found in the roster.",
            hint,
        ));
    }
    Ok(records)
}

fn too_much(message: String) -> Refusal {
    Refusal::new(Reason::LimitExceeded, message, "Import it in parts.")
}

/// Refuses more characters than a table holds.
pub(super) fn too_many(characters: usize) -> Decided {
    if characters > MAX_CHARACTERS {
        return Err(too_much(format!(
            "A table holds at most {MAX_CHARACTERS} characters."
        )));
    }
    Ok(())
}

fn entry(record: &Record, columns: &[Column]) -> Decided<Entry> {
    let mut entry = Entry::default();
    for Cell { column, value, .. } in &record.cells {
        let number = whole_number(value).filter(|_| column.key != "name" && !column.is_list);
        (column.enter)(
            &mut entry,
            column.key,
            number.as_deref().unwrap_or(value.trim()),
        )?;
    }
    entry.notes.extend(record.notes.iter().cloned());
    let is_needed = |column: &&Column| {
        column.stand_in.is_some() && (column.key == "name" || !entry.has_template)
    };
    let missing = columns.iter().filter(is_needed).map(|column| column.key);
    let missing: Vec<&str> = missing
        .filter(|&key| record.cells.iter().all(|cell| cell.column.key != key))
        .collect();
    match missing.first() {
        None => Ok(entry),
        Some(first) => {
            let message = format!("There is no value for {}.", names::list(&missing, "or"));
            Err(Refusal::new(
                Reason::BadUsage,
                message,
                "Fill it in; an import never makes one up.",
            )
            .with("column", first))
        }
    }
}

/// A spreadsheet may save 12 as 12.0, 12,00 or 1.2E+01, and some keyboards type it １２.
fn whole_number(text: &str) -> Option<String> {
    let text: String = text.trim().nfkc().collect();
    // 1,000 and 1.000 could be either of two numbers.
    let is_ambiguous = text
        .rsplit_once(['.', ','])
        .is_some_and(|(_, part)| part.len() == 3);
    let number: f64 = text
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|_| !is_ambiguous)?;
    (number.fract() == 0.0 && number.abs() < 1e9).then(|| number.to_string())
}

/// The table with one more record entered, using none of the campaign's dice.
fn rehearse<G: Game>(table: &Table<G>, record: &Record, columns: &[Column]) -> Decided<Table<G>> {
    let (author, command, mut dice) = (Viewer::admin(), Command::default(), ScratchDice::default());
    let mut cx = Decision::new(table.clone(), &author, &command, &mut dice);
    cx.enter(record, columns)?;
    Ok(cx.into_table())
}

/// Finds the cell behind a refusal: the one that brings it about among sound values.
fn trace<G: Game>(
    table: &Table<G>,
    record: &Record,
    columns: &[Column],
    cause: Refusal,
) -> Refusal {
    let is_culprit = |cell: &&Cell| {
        let others = columns
            .iter()
            .filter(|column| column.key != cell.column.key);
        let sound = others.filter_map(|&column| {
            Some(Cell {
                column,
                value: column.stand_in?.to_owned(),
                ..(*cell).clone()
            })
        });
        let alone = Record {
            cells: sound.chain([(*cell).clone()]).collect(),
            ..Record::default()
        };
        rehearse(table, &alone, columns).is_err_and(|refusal| refusal.message == cause.message)
    };
    let missing = cause
        .metadata
        .iter()
        .find(|(key, _)| *key == "column")
        .map(|(_, column)| column.clone());
    match record.cells.iter().find(is_culprit) {
        Some(cell) => fault(cell.row, &cell.label, cause),
        None => fault(record.row, &missing.unwrap_or_default(), cause),
    }
}
