//! Deciding an import: everyone in the roster is added, or nobody.

use longbox_proto::v1::Command;

use crate::import::{self, Cell, Column, Entry, Record, entry, fault, records};
use crate::verbs::{Reads, Words};
use crate::{
    CharacterId, Correction, Decided, Decision, Game, Reason, Refusal, ScratchDice, Secrecy, Table,
    Telling, Viewer, field_value, names,
};

/// How many faults are looked for before the roster is refused.
const MAX_FAULTS: usize = 6;

impl<G: Game> Decision<'_, G> {
    pub(crate) fn import_roster(&mut self, text: &str) -> Decided {
        let columns = import::with_shared_columns(G::columns());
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
        let first_new = self.cast.next_id();
        let add = G::VERBS.iter().find(|verb| verb.name == "add");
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
            command.decide(self)?;
        }
        // One who has the very name, or else those who were numbered after it.
        let named = self
            .cast
            .named(&entry.name)
            .map(|found| found.id)
            .filter(|_| !words.iter().any(|word| word.starts_with("--count=")));
        let numbered = self
            .cast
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
                G::correct(self, who, field, Correction::outright(given))?;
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
                    G::correct(self, who, field, Correction::outright(given))?;
                }
            }
        }
        for remark in remarks {
            self.remark(|_| Telling::detail([who], "check", remark).seen_by(Secrecy::Sheet(who)));
        }
        match entry.notes.join("; ") {
            notes if notes.is_empty() => Ok(()),
            notes => self.write_notes(who, &notes),
        }
    }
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
