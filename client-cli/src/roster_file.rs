//! Roster files. The server reads only text, so a workbook or JSON is turned into CSV here.

use std::io::{self, Cursor};
use std::path::Path;

use calamine::{Data, Reader, Sheets, XlsxError};
use longbox_proto::cell;
use longbox_proto::v1::ExportRosterResponse;
use serde_json::{Map, Value, json};

use crate::decoding::decode;
use crate::failure::Failure;
use crate::input_file;

/// A workbook holds much besides its cells. The server has a lower limit for the text.
const MAX_FILE_MIB: u64 = 8;
const MAX_TEXT: usize = 256 * 1024;
const MAX_ROWS: usize = 2000;
const MAX_COLUMNS: usize = 500;

/// How zip files start, and the older Excel files.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// The kinds of file that are written.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Layout {
    /// With commas
    Csv,
    /// With tabs
    Tsv,
    /// An object for each character
    Json,
}

/// The text of a roster or a character file, whatever the file's name says that it is.
pub fn read(path: &Path, sheet: Option<&str>) -> Result<String, Failure> {
    let text = input_file::read(path, MAX_FILE_MIB)
        .map_err(|error| error.to_string())
        .and_then(|bytes| match bytes {
            bytes if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) => {
                from_workbook(bytes, sheet)
            }
            _ if sheet.is_some() => Err("it is no workbook, and has no sheets".to_owned()),
            bytes => decoded(&bytes).and_then(|text| {
                if is_json(&text) && !is_character_file(&text) {
                    from_json(&text)
                } else {
                    Ok(text)
                }
            }),
        });
    let text = text.and_then(|text| {
        if text.len() > MAX_TEXT {
            Err(format!("it has over {} KiB of text", MAX_TEXT / 1024))
        } else {
            Ok(text)
        }
    });
    text.map_err(|why| {
        Failure::failed(format!("Cannot read {}: {why}.", path.display()))
            .hint("`longbox help roster import` says what a roster may be.")
    })
}

fn decoded(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, is_malformed) = decode(bytes);
    if is_malformed {
        return Err(format!("it is marked as {}, and is not", encoding.name()));
    }
    if text.contains('\0') {
        return Err("it is not text, or is UTF-16 with no byte order mark".to_owned());
    }
    // Old editors end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\u{1A}').to_owned())
}

/// Whether it holds one whole character, which the server reads as it is. The mark is a file's first
/// key, so even one that is cut off has it.
pub fn is_character_file(text: &str) -> bool {
    let marks = ["\"longboxCharacter\"", "\"longbox_character\""];
    text.trim_start().starts_with('{') && marks.iter().any(|mark| text.contains(mark))
}

/// A stat block may start with `[b]`.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[')
        .unwrap_or(text)
        .trim_start()
        .starts_with('{')
}

fn from_workbook(bytes: Vec<u8>, wanted: Option<&str>) -> Result<String, String> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| "it is damaged, or is no spreadsheet")?;
    let names = workbook.sheet_names();
    let mut sheets = Vec::new();
    for name in names
        .iter()
        .filter(|name| wanted.is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase()))
    {
        let rows =
            sheet_rows(&mut workbook, name).map_err(|why| format!("in the sheet {name}, {why}"))?;
        sheets.extend((!rows.is_empty()).then_some(rows));
    }
    match (sheets.pop(), sheets.is_empty()) {
        (Some(rows), true) => as_csv(rows.into_iter()),
        (None, _) if wanted.is_none() => Err("it is empty".to_owned()),
        _ => Err(format!(
            "say which sheet with --sheet: {}",
            names.join(", ")
        )),
    }
}

/// From the sheet's first row, so that a fault's row is the sheet's own.
fn sheet_rows(
    workbook: &mut Sheets<Cursor<Vec<u8>>>,
    name: &str,
) -> Result<Vec<Vec<String>>, String> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut place = |row: usize, column: usize, value: &Data| {
        if *value == Data::Empty {
            return Ok(());
        }
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(format!(
                "there is a stray cell in row {}, column {}",
                row + 1,
                column + 1
            ));
        }
        rows.resize(rows.len().max(row + 1), Vec::new());
        let cells = &mut rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = value.to_string();
        Ok(())
    };
    // Read cell by cell: as a range, one cell in a far corner would take gigabytes.
    if let Sheets::Xlsx(xlsx) = workbook {
        let mut cells = match xlsx.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
            opened => opened.map_err(|error| error.to_string())?,
        };
        while let Some(cell) = cells.next_cell().map_err(|error| error.to_string())? {
            let (row, column) = cell.get_position();
            place(
                row as usize,
                column as usize,
                &cell.get_value().clone().into(),
            )?;
        }
    } else {
        let range = workbook
            .worksheet_range(name)
            .map_err(|error| error.to_string())?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            place(top as usize + row, left as usize + column, value)
        })?;
    }
    Ok(rows)
}

/// Row 2 is the first character, as it would be under a header.
fn from_json(text: &str) -> Result<String, String> {
    let mut document: Value =
        serde_json::from_str(text).map_err(|error| format!("its JSON is not sound: {error}"))?;
    let list = document
        .get_mut("characters")
        .map(Value::take)
        .unwrap_or(document);
    let characters: Vec<Map<String, Value>> =
        serde_json::from_value(list).map_err(|_| "its JSON has no list of `characters`")?;
    let mut columns: Vec<&String> = Vec::new();
    for key in characters.iter().flat_map(Map::keys) {
        if !columns.contains(&key) {
            columns.push(key);
        }
        if columns.len() > MAX_COLUMNS || characters.len() > MAX_ROWS {
            return Err("it has too many characters or keys".to_owned());
        }
    }
    let rows = characters.iter().map(|character| {
        columns
            .iter()
            .map(|&key| character.get(key).map(json_text).unwrap_or_default())
            .collect()
    });
    // Two columns alone would not be taken for a table.
    let header = columns
        .iter()
        .map(ToString::to_string)
        .chain([String::new()])
        .collect();
    as_csv([header].into_iter().chain(rows))
}

fn json_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => cell::guard(text),
        Value::Array(items) => Vec::from_iter(items.iter().map(json_text)).join(", "),
        other => other.to_string(),
    }
}

fn as_csv(rows: impl Iterator<Item = Vec<String>>) -> Result<String, String> {
    let bytes = delimited(Vec::new(), b',', rows).map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn delimited(
    start: Vec<u8>,
    delimiter: u8,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(start);
    for row in rows {
        writer.write_record(row)?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A file that [`read`] reads back.
pub fn write(roster: &ExportRosterResponse, layout: Layout) -> io::Result<Vec<u8>> {
    let cells = roster
        .rows
        .iter()
        .map(|row| row.cells.iter().map(|text| cell::guard(text)).collect());
    let rows = [roster.columns.clone()].into_iter().chain(cells);
    // Excel takes a file with no byte order mark for Windows-1252.
    let mark = "\u{FEFF}".into();
    match layout {
        Layout::Csv => delimited(mark, b',', rows),
        Layout::Tsv => delimited(mark, b'\t', rows),
        Layout::Json => {
            let characters = roster.rows.iter().map(|row| {
                let filled = roster
                    .columns
                    .iter()
                    .zip(&row.cells)
                    .filter(|(_, text)| !text.is_empty());
                Map::from_iter(filled.map(|(key, text)| (key.clone(), json!(text))))
            });
            Ok(format!(
                "{:#}\n",
                json!({ "characters": Vec::from_iter(characters) })
            )
            .into_bytes())
        }
    }
}
