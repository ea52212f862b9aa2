//! Stat blocks: labels and their values, several to a line or one, as pasted from a forum or a file.
//!
//! A label that comes a second time starts the next character.

use super::records::too_many;
use super::{Cell, Column, MAX_CELLS, Record};
use crate::{Decided, Refusal};

const MAX_LABEL_WORDS: usize = 4;
const PARTINGS: [char; 4] = [',', ';', '|', '\t'];

/// One line that is not blank.
#[derive(Default)]
struct Line {
    row: usize,
    follows_a_gap: bool,
    /// The text before any label: the whole line, if it has none.
    lead: String,
    cells: Vec<Cell>,
    /// Text among the cells that is none of them.
    strays: Vec<String>,
}

/// The characters in `text`.
pub(super) fn read(text: &str, columns: &[Column]) -> Decided<Vec<Record>> {
    let mut lines = lines(text, columns).into_iter();
    let mut records = Vec::new();
    while lines.as_slice().iter().any(|line| !line.cells.is_empty()) {
        let length = first_block(lines.as_slice());
        let block = record(lines.by_ref().take(length).collect(), columns);
        Refusal::unless_within(
            "The number of values for one character",
            block.cells.len(),
            0,
            MAX_CELLS,
        )?;
        records.push(block);
        too_many(records.len())?;
    }
    Ok(records)
}

fn lines(text: &str, columns: &[Column]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut follows_a_gap, mut is_listing) = (true, false);
    for (row, text) in (1..).zip(text.lines()) {
        let text = plain(text);
        if !text.contains(char::is_alphanumeric) {
            (follows_a_gap, is_listing) = (true, false);
            continue;
        }
        let line = labelled(&text, row, columns).unwrap_or_else(|| Line {
            lead: text.clone(),
            ..Line::default()
        });
        // A list whose label stands alone has its items on the lines below.
        match lines.last_mut().and_then(|last| last.cells.last_mut()) {
            Some(list) if is_listing && line.cells.is_empty() => {
                list.value = format!("{}\n{text}", list.value)
            }
            _ => {
                is_listing = line
                    .cells
                    .last()
                    .is_some_and(|cell| cell.column.is_list && cell.value.is_empty());
                lines.push(Line {
                    row,
                    follows_a_gap,
                    ..line
                });
            }
        }
        follows_a_gap = false;
    }
    lines
}

/// A line without its BBCode, Markdown emphasis and bullets.
fn plain(line: &str) -> String {
    const TAGS: &str = "b i u s * color colour size font url img center centre left right quote code list li spoiler hr table tr td th indent h1 h2 h3";
    let mut text = String::new();
    let mut rest = line;
    while let Some((before, (inside, after))) = rest
        .split_once('[')
        .and_then(|(before, on)| Some((before, on.split_once(']')?)))
    {
        let tag = inside
            .trim_start_matches('/')
            .split('=')
            .next()
            .unwrap_or_default();
        text += before;
        if tag.eq_ignore_ascii_case("td") {
            text.push('\t');
        } else if !TAGS.split(' ').any(|known| known.eq_ignore_ascii_case(tag)) {
            text.extend(["[", inside, "]"]);
        }
        rest = after;
    }
    let text = (text + rest).replace("**", "").replace('\u{A0}', " ");
    text.trim_start_matches(['-', '*', '•', '#', '>', '|', ' ', '\t'])
        .trim_end()
        .to_owned()
}

/// A line of labels and values; `None` for prose.
fn labelled(text: &str, row: usize, columns: &[Column]) -> Option<Line> {
    let mut line = Line::default();
    let (mut place, mut unread) = (0, 0);
    while place < text.len() {
        let Some((label, column, value, length)) = cell_at(text, place, columns) else {
            place = next_word(text, place);
            continue;
        };
        line.pass(&text[unread..place]);
        // As in `Artist (sketching) [5]`.
        if label.contains('(') {
            line.strays.push(label.to_owned());
        }
        line.cells.push(Cell {
            row,
            label: label.to_owned(),
            column,
            value: value.to_owned(),
        });
        unread = place + length;
        place = unread
            + text[unread..]
                .find(char::is_alphanumeric)
                .unwrap_or(text.len() - unread);
    }
    line.pass(&text[unread..]);
    let has_figure = |text: &String| text.contains(|c: char| c.is_ascii_digit() || c == '(');
    let is_prose = line.lead.contains(':') && !has_figure(&line.lead)
        || !line.lead.is_empty() && !has_figure(&line.lead) && line.cells.len() < 2
        || !line.strays.iter().all(has_figure);
    (!line.cells.is_empty() && !is_prose).then_some(line)
}

impl Line {
    fn pass(&mut self, text: &str) {
        match text.trim_matches(|c: char| c.is_whitespace() || PARTINGS.contains(&c) || c == '.') {
            "" => {}
            text if self.cells.is_empty() => text.clone_into(&mut self.lead),
            text => self.strays.push(text.to_owned()),
        }
    }
}

fn next_word(text: &str, place: usize) -> usize {
    let is_gap = |c: char| c.is_whitespace() || PARTINGS.contains(&c);
    let rest = text[place..]
        .trim_start_matches(|c| !is_gap(c))
        .trim_start_matches(is_gap);
    text.len() - rest.len()
}

/// The longest label that `text` starts with, a remark in brackets included, and what follows it.
fn label_at<'t>(text: &'t str, columns: &[Column]) -> Option<(&'t str, Column, &'t str)> {
    let words = text
        .split(|c: char| !c.is_alphabetic() && !" -.".contains(c))
        .next()?;
    let ends = words
        .match_indices(' ')
        .map(|(end, _)| end)
        .chain([words.len()]);
    let labels = ends.take(MAX_LABEL_WORDS).filter_map(|end| {
        let label = words[..end].trim_end_matches([' ', '-']);
        Some((label.len(), Column::called(columns, label)?))
    });
    let (mut end, column) = labels.last()?;
    if let Some((remark, after)) = text[end..]
        .strip_prefix(" (")
        .and_then(|rest| rest.split_once(')'))
        && after.trim_start().starts_with(['[', ':'])
    {
        end += remark.len() + " ()".len();
    }
    Some((&text[..end], column, text[end..].trim_start()))
}

/// The label at `place`, its column, its value, and the length of all that.
fn cell_at<'t>(
    line: &'t str,
    place: usize,
    columns: &[Column],
) -> Option<(&'t str, Column, &'t str, usize)> {
    let text = &line[place..];
    let (label, column, after) = label_at(text, columns)?;
    let marked = after
        .strip_prefix([':', '=', '–'])
        .or(after.strip_prefix("- "))
        .map(str::trim_start);
    let rest = marked.unwrap_or(after);
    let before = &line[..place];
    let stands_apart =
        place == 0 || before.ends_with("  ") || before.trim_end_matches(' ').ends_with(PARTINGS);
    let length = if column.is_list {
        (marked.is_some() || place == 0 && !rest.starts_with(char::is_lowercase))
            .then_some(rest.len())?
    } else if rest.starts_with('[') {
        rest.find(']')? + 1
    } else if marked.is_some() {
        let mut starts = std::iter::successors(Some(0), |&at| {
            (at < rest.len()).then(|| next_word(rest, at))
        });
        let starts_a_cell = |&at: &usize| {
            label_at(&rest[at..], columns)
                .is_some_and(|(_, _, after)| after.starts_with([':', '=']))
        };
        starts.find(starts_a_cell).unwrap_or(rest.len())
    } else if rest.starts_with(|c: char| c.is_ascii_digit() || "+-−".contains(c)) {
        rest.find(|c: char| c.is_whitespace() || PARTINGS.contains(&c))
            .unwrap_or(rest.len())
    } else {
        // A word with no colon before it is a value only if it could hardly be prose.
        let length = rest
            .find(PARTINGS)
            .unwrap_or(rest.len())
            .min(rest.find("  ").unwrap_or(rest.len()));
        let is_terse = rest[..length]
            .split(' ')
            .skip(1)
            .all(|word| word.len() == 1 || !word.starts_with(char::is_alphabetic));
        (stands_apart && is_terse && rest.starts_with(char::is_uppercase)).then_some(length)?
    };
    let mut value =
        rest[..length].trim_matches(|c: char| c.is_whitespace() || PARTINGS.contains(&c));
    if !column.is_list {
        value = value
            .strip_prefix('[')
            .and_then(|inside| inside.strip_suffix(']'))
            .unwrap_or(value)
            .trim();
    }
    Some((label, column, value, text.len() - rest.len() + length))
}

/// How many of `lines` are about the first character: at least one.
fn first_block(lines: &[Line]) -> usize {
    let mut seen = Vec::new();
    let repeats = |line: &Line| {
        let repeats = line
            .cells
            .iter()
            .any(|cell| !cell.column.is_list && seen.contains(&cell.column.key));
        seen.extend(
            line.cells
                .iter()
                .filter(|cell| !cell.column.is_list)
                .map(|cell| cell.column.key),
        );
        repeats
    };
    let Some(repeat) = lines.iter().position(repeats) else {
        return lines.len();
    };
    let earliest = lines
        .iter()
        .position(|line| !line.cells.is_empty())
        .unwrap_or(0)
        + 1;
    let start = (earliest..=repeat)
        .rfind(|&place| lines[place].follows_a_gap)
        .filter(|&gap| {
            // A gap with the last character's figures after it is only a gap within their block.
            lines[gap..repeat]
                .iter()
                .flat_map(|line| &line.cells)
                .all(|cell| {
                    cell.column.key == "name"
                        || cell.column.stand_in.is_none() && !cell.column.is_list
                })
        });
    let start = start.unwrap_or(repeat);
    let is_named = lines[start..=repeat].iter().any(|line| {
        !line.lead.is_empty() || line.cells.iter().any(|cell| cell.column.key == "name")
    });
    // Otherwise the heading is the line before.
    if is_named || start <= earliest || !lines[start - 1].cells.is_empty() {
        start
    } else {
        start - 1
    }
}

fn record(mut lines: Vec<Line>, columns: &[Column]) -> Record {
    let first = lines
        .iter()
        .position(|line| !line.cells.is_empty())
        .unwrap_or(0);
    let mut record = Record {
        row: lines[first].row,
        ..Record::default()
    };
    let is_named = lines
        .iter()
        .flat_map(|line| &line.cells)
        .any(|cell| cell.column.key == "name");
    // The heading opens the last paragraph to start with plain text, up to the first figures.
    let headings = || {
        (0..=first)
            .rev()
            .filter(|&place| !lines[place].lead.is_empty())
    };
    let on_first = headings().next().filter(|&place| place == first);
    let heading = on_first
        .or(headings().find(|&place| lines[place].follows_a_gap))
        .or(headings().next_back());
    if let (Some(place), Some(column), false) = (heading, Column::called(columns, "name"), is_named)
    {
        let line = &mut lines[place];
        let lead = std::mem::take(&mut line.lead);
        let (name, more) = lead.split_once(',').unwrap_or((&lead, ""));
        more.trim().clone_into(&mut line.lead);
        record.row = line.row;
        record.cells.push(Cell {
            row: line.row,
            label: "name".to_owned(),
            column,
            value: name.trim().to_owned(),
        });
    }
    for line in lines {
        record.notes.extend(
            [line.lead]
                .into_iter()
                .chain(line.strays)
                .filter(|text| !text.is_empty()),
        );
        record.cells.extend(
            line.cells
                .into_iter()
                .filter(|cell| !cell.value.trim().is_empty()),
        );
    }
    record
}
