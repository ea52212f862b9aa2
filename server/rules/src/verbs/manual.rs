//! A game's rule reference, cut into passages for `help`.
//!
//! The text is the Markdown of the game's pages in `docs`, so the two cannot disagree.

use longbox_proto::v1;

use crate::names;

/// The most passages that are given for merely mentioning a word.
const MAX_MENTIONS: usize = 12;

/// The headings of the columns that say which rules a row explains.
const ID_COLUMNS: [&str; 2] = ["Id", "Rule"];

/// The headings that would add nothing to a cell.
const PLAIN_COLUMNS: [&str; 8] = [
    "Does",
    "Grades",
    "In longbox",
    "longbox does",
    "What longbox does",
    "Ruling",
    "Subject",
    "Default",
];

/// The passages of a rule reference, in order.
pub struct Manual(Vec<v1::Passage>);

impl Manual {
    /// Cuts up a [guide's](super::Guide::manual) text.
    pub fn read(markdown: &str) -> Self {
        let mut reader = Reader::default();
        for block in markdown.split("\n\n") {
            reader.block(&without_markup(block.trim_matches('\n')));
        }
        Self(reader.passages)
    }

    /// Every name and id that a passage is about.
    pub(super) fn subjects(&self) -> impl Iterator<Item = &str> {
        (self.0.iter()).flat_map(|passage| passage.subjects.iter().map(String::as_str))
    }

    /// The lines of the row that begins with a keyword, in the section with this heading.
    pub fn row(&self, section: &str, key: &str) -> &[String] {
        let mut rows = self.0.iter().filter(|it| it.section == section);
        let row = rows.find(|it| it.subjects.first().is_some_and(|first| first == key));
        row.map_or(&[], |row| &row.lines)
    }

    /// The passages about `key`, and then the others about the same rules.
    pub(super) fn about(&self, key: &str) -> Vec<v1::Passage> {
        let is_about = |passage: &v1::Passage, key: &str| {
            (passage.subjects.iter()).any(|subject| subject.eq_ignore_ascii_case(key))
        };
        let mut found = self.those(|passage| is_about(passage, key));
        let named = found.iter().filter(|passage| {
            let first = passage.subjects.first();
            first.is_some_and(|first| first == key && !is_id(first))
        });
        let ids = Vec::from_iter(named.flat_map(|passage| &passage.subjects[1..]));
        let more = self.those(|passage| {
            !is_about(passage, key) && ids.iter().any(|id| is_id(id) && is_about(passage, id))
        });
        found.extend(more);
        found
    }

    /// Like [`about`](Self::about), with any section of that name. If there is nothing: the rules whose
    /// ids begin or end with `key`, or else the passages that cite it or have it typed.
    pub(super) fn search(&self, key: &str) -> Vec<v1::Passage> {
        let mut found = self.about(key);
        let section = self.those(|it| names::key(&it.section) == key && !found.contains(it));
        found.extend(section);
        if found.is_empty() {
            found = self.those(|it| it.subjects.iter().any(|id| is_part_of(key, id)));
        }
        if found.is_empty() {
            found = self.those(|it| it.lines.iter().any(|line| mentions(line, key)));
            found.truncate(MAX_MENTIONS);
        }
        found
    }

    fn those(&self, is_wanted: impl Fn(&v1::Passage) -> bool) -> Vec<v1::Passage> {
        self.0.iter().filter(|it| is_wanted(it)).cloned().collect()
    }
}

#[derive(Default)]
struct Reader {
    passages: Vec<v1::Passage>,
    section: String,
    /// The ids in the section's heading, or the one that began a paragraph of it. What follows is
    /// about them, unless it has ids of its own.
    in_force: Vec<String>,
}

impl Reader {
    fn block(&mut self, block: &str) {
        if block.starts_with('#') {
            let heading = block.trim_start_matches(['#', ' ']);
            let title = heading.split(" (").next().unwrap_or_default();
            (self.section, self.in_force) = (title.to_owned(), ids_in(heading));
        } else if block.starts_with('|') {
            self.table(block);
        } else if block.starts_with("    ") {
            let typed = block.lines().map(|line| format!("`{}`", line.trim()));
            self.add(Vec::new(), typed.collect());
        } else if let Some(items) = block.strip_prefix("- ") {
            for item in items.split("\n- ") {
                self.add(leading_id(item), vec![on_one_line(item)]);
            }
        } else if !block.is_empty() {
            if let ids @ [_] = leading_id(block).as_slice() {
                self.in_force = ids.to_vec();
            }
            self.add(Vec::new(), vec![on_one_line(block)]);
        }
    }

    fn table(&mut self, table: &str) {
        let mut rows = table.lines().map(cells);
        let columns = rows.next().unwrap_or_default();
        let mut above = Vec::new();
        for row in rows.skip(1) {
            let (mut subjects, mut lines) = (Vec::new(), Vec::new());
            for (place, (column, cell)) in columns.iter().zip(&row).enumerate() {
                let is_for_ids = ID_COLUMNS.contains(&column.as_str());
                match cell.as_str() {
                    "" if is_for_ids => subjects.extend_from_slice(&above),
                    "" => {}
                    _ if (is_for_ids || place == 0) && is_a_list_of_subjects(cell) => {
                        subjects.extend(cell.split(", ").map(|it| it.replace('`', "")));
                    }
                    _ => {
                        if place == 0 {
                            subjects.extend(ids_in(cell));
                        }
                        lines.extend(labelled(column, cell).split("<br>").map(str::to_owned));
                    }
                }
            }
            // In a table of rulings, a row with no id is a house default of its own.
            if !columns.iter().any(|column| column == "Ruling") {
                above = Vec::from_iter(subjects.iter().filter(|it| is_id(it)).cloned());
            }
            self.add(subjects, lines);
        }
    }

    fn add(&mut self, mut subjects: Vec<String>, lines: Vec<String>) {
        if !subjects.iter().any(|subject| is_id(subject)) {
            subjects.extend_from_slice(&self.in_force);
        }
        self.passages.push(v1::Passage {
            section: self.section.clone(),
            subjects,
            lines,
        });
    }
}

fn cells(row: &str) -> Vec<String> {
    let row = row.replace("\\|", "\0");
    let inside = row.strip_prefix('|').unwrap_or(&row).split('|');
    inside.map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn labelled(column: &str, cell: &str) -> String {
    match column.is_empty() || PLAIN_COLUMNS.contains(&column) {
        true => cell.to_owned(),
        false => format!("{column}: {cell}"),
    }
}

/// Whether a cell holds nothing but ids and keywords in backquotes.
fn is_a_list_of_subjects(cell: &str) -> bool {
    cell.split(", ").all(|item| {
        let keyword = item.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        is_id(item) || keyword.is_some_and(|it| it.chars().all(is_in_a_word))
    })
}

fn is_in_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_a_word(c))
}

/// Such as `GH-RESP-03`, `FF-R11` or `GH-POW-claws`.
fn is_id(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'A'..=b'Z', b'A'..=b'Z', b'-', b'A'..=b'Z', ..]
    ) && word.chars().all(is_in_a_word)
}

fn ids_in(text: &str) -> Vec<String> {
    let ids = words(text).filter(|word| is_id(word));
    ids.map(str::to_owned).collect()
}

fn leading_id(text: &str) -> Vec<String> {
    ids_in(words(text).next().unwrap_or_default())
}

/// `gh-resp` is the family of GH-RESP-03, and `hypnosis` the end of GH-POW-spell-hypnosis.
fn is_part_of(key: &str, id: &str) -> bool {
    let lower = id.to_ascii_lowercase();
    let begins = (lower.strip_prefix(key)).is_some_and(|rest| rest.starts_with('-'));
    let ends = (lower.strip_suffix(key)).is_some_and(|rest| rest.ends_with('-'));
    is_id(id) && (begins && key.contains('-') || ends && key.starts_with(char::is_alphabetic))
}

fn mentions(line: &str, key: &str) -> bool {
    // Every other piece is between backquotes.
    line.split('`').enumerate().any(|(place, piece)| {
        words(piece).any(|word| word.eq_ignore_ascii_case(key) && (place % 2 == 1 || is_id(word)))
    })
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Leaves the words of a link, and of bold text.
fn without_markup(mut markdown: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = markdown.split_once("](")
        && let Some((text, words)) = before.rsplit_once('[')
        && let Some((_, after)) = rest.split_once(')')
    {
        plain.extend([text, words]);
        markdown = after;
    }
    (plain + markdown).replace("**", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGES: &str = "\
## Powers

| Power | Id | Does | Grades |
|---|---|---|---|
| `flight` | XX-POW-flight | [Flies](moving.md) | 1: slow<br>2: fast |

## Moving

| Id | Type | longbox does |
|---|---|---|
| XX-POW-flight | `move --by a\\|b` | Moves |
| | `hover NAME` | Stays put |
| XX-POW-spell-gust | | Blows |

- Halves round
  up (XX-R01).
";

    fn found(key: &str) -> Vec<String> {
        let passages = Manual::read(PAGES).search(key);
        passages.iter().map(|it| it.lines.join(" / ")).collect()
    }

    #[test]
    fn a_name_brings_every_row_of_its_rule() {
        let rows = [
            "Flies / 1: slow / 2: fast",
            "Type: `move --by a|b` / Moves",
            "Type: `hover NAME` / Stays put",
        ];
        assert_eq!(found("flight"), rows);
        assert_eq!(found("xx-pow-flight"), rows);
    }

    #[test]
    fn failing_that_a_word_is_looked_for_more_loosely() {
        assert_eq!(found("moving").len(), 4);
        assert_eq!(found("gust"), ["Blows"]);
        assert_eq!(found("hover"), ["Type: `hover NAME` / Stays put"]);
        assert_eq!(found("xx-r01"), ["Halves round up (XX-R01)."]);
        assert_eq!(found("halves"), [""; 0]);
    }
}
