//! A spreadsheet: a header row, perhaps under a title, and a row for each character.

use csv::{ReaderBuilder, StringRecord};
use longbox_proto::cell;

use super::records::{fault, too_many};
use super::{Cell, Column, MAX_CELLS, Record};
use crate::{Decided, Refusal, names};

/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 20;

/// What a spreadsheet's last row may be called when it is no character.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "sum", "average"];

/// Added as a last row. A quotation that never closes swallows it.
const END: &str = "\0";

/// The characters in `text`, or `None` if it has no header row.
pub(super) fn read(text: &str, columns: &[Column]) -> Decided<Option<Vec<Record>>> {
    let text = format!("{text}\n{END}");
    let known = |row: &StringRecord| {
        Vec::from_iter(
            row.iter()
                .filter_map(|label| Some(Column::called(columns, label)?.key)),
        )
    };
    let headers = [b'\t', b';', b','].into_iter().filter_map(|delimiter| {
        let mut top = rows(&text, delimiter).take(MAX_TITLE_ROWS);
        let (number, header) = top.find(|(_, row)| {
            row.len() > 2 && known(row).contains(&"name") && known(row).len() > 1
        })?;
        Some((delimiter, number, header))
    });
    let Some((delimiter, number, header)) =
        headers.max_by_key(|(_, _, header)| known(header).len())
    else {
        return Ok(None);
    };
    Refusal::unless_within("The number of columns", header.len(), 0, MAX_CELLS)?;
    let meanings: Vec<Option<Column>> = header
        .iter()
        .map(|label| Column::called(columns, label))
        .collect();
    for (place, column) in meanings.iter().enumerate() {
        let same = |other: &Option<Column>| other.zip(*column).is_some_and(|(a, b)| a.key == b.key);
        if let Some(first) = meanings[..place].iter().position(same) {
            let message = format!(
                "It means the same as the column {}.",
                names::shown(&header[first])
            );
            return Err(fault(
                number,
                &header[place],
                Refusal::bad_value(message, "Rename or remove one of them."),
            ));
        }
    }

    let mut body: Vec<_> = rows(&text, delimiter)
        .skip_while(|(row, _)| *row <= number)
        .collect();
    match body.pop() {
        Some((_, last)) if last.as_slice() == END => {}
        last => {
            let open = Refusal::bad_value(
                "A quotation is opened and never closed.",
                "Close it, or save the file again.",
            );
            return Err(fault(last.map_or(number, |(row, _)| row), "", open));
        }
    }
    // Joining files, or printing them, repeats the header.
    body.retain(|(_, row)| *row != header && row.iter().any(|value| !value.is_empty()));
    if let Some((number, last)) = body.last()
        && let Some(label) = last
            .get(0)
            .filter(|label| TOTALS.contains(&names::fold(label).trim_end_matches(':')))
    {
        let message = format!("{} looks like a row of totals.", names::shown(label));
        return Err(fault(
            *number,
            "",
            Refusal::bad_value(message, "Delete it; or, if it is a character, move it up."),
        ));
    }
    too_many(body.len())?;
    body.iter()
        .map(|(number, row)| record(*number, row, &header, &meanings))
        .collect::<Decided<_>>()
        .map(Some)
}

/// Each row, with the number that a spreadsheet would give it.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let mut number = 0;
    std::iter::from_fn(move || {
        // The reader passes over empty lines, which are rows all the same.
        let rest = text.get(usize::try_from(reader.position().byte()).ok()?..)?;
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count();
        let mut row = StringRecord::new();
        reader.read_record(&mut row).ok()?.then_some((number, row))
    })
}

fn record(
    row: usize,
    values: &StringRecord,
    header: &StringRecord,
    meanings: &[Option<Column>],
) -> Decided<Record> {
    let mut record = Record {
        row,
        ..Record::default()
    };
    for (place, value) in values
        .iter()
        .enumerate()
        .filter(|(_, value)| !value.is_empty())
    {
        let value = cell::unguard(value);
        match (header.get(place), meanings.get(place).copied().flatten()) {
            (Some(label), Some(column)) => record.cells.push(Cell {
                row,
                label: label[..label.floor_char_boundary(names::MAX_NAME)].to_owned(),
                column,
                value: value.to_owned(),
            }),
            (Some(""), None) => record.notes.push(value.to_owned()),
            (Some(label), None) => record.notes.push(format!(
                "{}: {value}",
                &label[..label.floor_char_boundary(names::MAX_NAME)]
            )),
            (None, _) => {
                let message = format!("{} is past the header's last column.", names::shown(value));
                return Err(fault(
                    row,
                    "",
                    Refusal::bad_value(
                        message,
                        "Put quotes round a value that holds the separator.",
                    ),
                ));
            }
        }
    }
    Ok(record)
}
