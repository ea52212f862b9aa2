//! From a roster's text to what is to be done for each character.

use unicode_normalization::UnicodeNormalization;

use super::{Cell, Column, Entry, Record, blocks, rows};
use crate::table::MAX_CHARACTERS;
use crate::{Decided, Reason, Refusal, names};

const MAX_BYTES: usize = 256 * 1024;
const MAX_LINE: usize = 20_000;

/// A refusal that says where its cause is. `column` may be empty.
pub(crate) fn fault(row: usize, column: &str, cause: Refusal) -> Refusal {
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

pub(crate) fn records(text: &str, columns: &[Column]) -> Decided<Vec<Record>> {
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

pub(crate) fn entry(record: &Record, columns: &[Column]) -> Decided<Entry> {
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
