//! Roster files. The rules read only text, so a workbook or JSON is turned into CSV here.

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Sheets, Xlsx, XlsxError};
use longbox_proto::cell;
use longbox_proto::v1::ExportRosterResponse;
use serde_json::{Map, Value, json};
use zip::ZipArchive;

use crate::text::decode;

/// The largest file worth reading. A workbook holds much besides its cells.
pub const MAX_FILE_MIB: u64 = 8;
/// The most bytes of text in one.
pub const MAX_TEXT: usize = 256 * 1024;
const MAX_UNPACKED_MIB: u64 = 32;
const MAX_ROWS: usize = 2000;
const MAX_COLUMNS: usize = 500;

const DAMAGED: &str = "it is damaged, or is no spreadsheet";

/// How zip files start, and the older Excel files.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// The kinds of file that are written.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Layout {
    /// With commas
    Csv,
    /// With tabs
    Tsv,
    /// An object for each character
    Json,
}

/// Why a file cannot be read, as a clause.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// It is a workbook, and one of these sheets must be named.
    #[error("say which sheet: {}", .0.join(", "))]
    WhichSheet(Vec<String>),
    /// Anything else.
    #[error("{0}")]
    Because(String),
}

impl From<String> for Unreadable {
    fn from(why: String) -> Self {
        Self::Because(why)
    }
}

impl From<&str> for Unreadable {
    fn from(why: &str) -> Self {
        Self::Because(why.to_owned())
    }
}

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The text of a roster or a character file, whatever the file's name says that it is.
pub fn read(file: &[u8], sheet: Option<&str>) -> Result<String, Unreadable> {
    read_with(file, sheet, |file| {
        calamine::open_workbook_auto_from_rs(Cursor::new(file)).map_err(|_| DAMAGED.into())
    })
}

/// Like [`read`], in bounded memory, for a server. Its only kind of workbook is xlsx: the others are
/// opened whole, and a few hundred bytes of one can take gigabytes.
pub fn read_upload(file: &[u8], sheet: Option<&str>) -> Result<String, Unreadable> {
    read_with(file, sheet, |file| {
        let other_kind = "it is a kind of workbook other than xlsx, or is damaged";
        let mut archive = ZipArchive::new(Cursor::new(file)).map_err(|_| other_kind)?;
        // Measured, since the sizes that it states may be false.
        let mut room = MAX_UNPACKED_MIB << 20;
        for place in 0..archive.len() {
            let part = archive.by_index(place).map_err(|_| DAMAGED)?;
            let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|_| DAMAGED)?;
            room = (room.checked_sub(size))
                .ok_or_else(|| format!("it unpacks to over {MAX_UNPACKED_MIB} MiB"))?;
        }
        Ok(Sheets::Xlsx(
            Xlsx::new(Cursor::new(file)).map_err(|_| other_kind)?,
        ))
    })
}

fn read_with(
    file: &[u8],
    sheet: Option<&str>,
    open: fn(&[u8]) -> Result<Workbook, Unreadable>,
) -> Result<String, Unreadable> {
    let text = if WORKBOOKS.iter().any(|start| file.starts_with(start)) {
        from_workbook(open(file)?, sheet)?
    } else if sheet.is_some() {
        return Err("it is no workbook, and has no sheets".into());
    } else {
        match decoded(file)? {
            text if is_json(&text) && !is_character_file(&text) => from_json(&text)?,
            text => text,
        }
    };
    check_length(text.len())?;
    Ok(text)
}

fn check_length(bytes: usize) -> Result<(), String> {
    if bytes > MAX_TEXT {
        return Err(format!("it has over {} KiB of text", MAX_TEXT / 1024));
    }
    Ok(())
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

fn from_workbook(mut workbook: Workbook, wanted: Option<&str>) -> Result<String, Unreadable> {
    let names = workbook.sheet_names();
    let is_wanted =
        |name: &&String| wanted.is_none_or(|it| it.to_lowercase() == name.to_lowercase());
    let mut found = None;
    for name in names.iter().filter(is_wanted) {
        let rows =
            sheet_rows(&mut workbook, name).map_err(|why| format!("in the sheet {name}, {why}"))?;
        if !rows.is_empty() && found.replace(rows).is_some() {
            return Err(Unreadable::WhichSheet(names));
        }
    }
    match found {
        Some(rows) => Ok(as_csv(rows.into_iter())?),
        None if wanted.is_none() => Err("it is empty".into()),
        None => Err(Unreadable::WhichSheet(names)),
    }
}

/// From the sheet's first row, so that a fault's row is the sheet's own.
fn sheet_rows(workbook: &mut Workbook, name: &str) -> Result<Vec<Vec<String>>, String> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut length = 0;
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
        // Counted as it grows, since every cell may share one long string.
        length += cells[column].len();
        check_length(length)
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(contents).unwrap();
        writer.finish().unwrap().into_inner()
    }

    #[test]
    fn an_upload_is_refused_if_it_could_fill_the_memory() {
        let swollen = zipped("xl/sharedStrings.xml", &vec![b' '; 33 << 20]);
        assert_eq!(
            read_upload(&swollen, None),
            Err("it unpacks to over 32 MiB".into())
        );
        let ods = zipped(
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        );
        for file in [&ods, WORKBOOKS[1]] {
            let why = read_upload(file, None).unwrap_err().to_string();
            assert!(why.contains("other than xlsx"), "{why}");
        }
    }
}
