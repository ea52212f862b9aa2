//! Drawing the forms that bring a roster in, and the preview with its choices.

use std::collections::BTreeMap;

use longbox_documents::roster_file::MAX_FILE_MIB;
use longbox_proto::roster::MAX_TEXT_IN_A_COMMAND;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, RosterReading, RosterSynonym};
use longbox_rules::names;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::commands::told;
use super::parts::{self, Named};
use super::roster_choices::{COLUMN, PICK, Sent, WORD};
use crate::table::Seated;
use crate::words::{parted, plain, size};

pub const MAX_FILE: u64 = MAX_FILE_MIB << 20;

/// The most unknown words, and the most labels, that a preview asks about.
const MAX_ASKED: usize = 40;

/// More words than this are folded away.
const FEW: usize = 3;

/// Its controls are within the form that asked for it, and are sent with the next request.
pub struct Preview<'p> {
    pub sent: &'p Sent,
    /// `None` for a character file.
    pub reading: Option<&'p RosterReading>,
    /// What would be logged, if it is one commit.
    pub rehearsed: Option<&'p Commit>,
    /// `None` while something stands in the way.
    pub digest: Option<&'p String>,
}

impl Preview<'_> {
    pub fn draw(&self) -> Markup {
        html! {
            .preview {
                h3 { "Preview" }
                @if !self.sent.previewed.is_empty() { p.refusal { strong { "This is not what was last previewed." } " Look it over again." } }
                p.faint { "Nobody has been added yet. Any dice will fall differently." }
                @if let Some(reading) = self.reading {
                    (self.room(reading))
                    (self.picking(reading))
                    (self.faults(reading))
                    (self.labels(reading))
                }
                @if let Some(commit) = self.rehearsed {
                    (sides(commit))
                    .told tabindex="0" role="group" aria-label="What would happen" { (told(commit)) }
                }
                .buttons {
                    @if let Some(digest) = self.digest { button.primary name="previewed" value=(digest) { (self.verdict()) } }
                    @if self.reading.is_some() { button.primary[self.digest.is_none()] { "Preview these choices" } }
                }
            }
        }
    }

    fn verdict(&self) -> String {
        let sound = self
            .reading
            .iter()
            .flat_map(|it| &it.characters)
            .filter(|it| it.faults.is_empty());
        let (updated, added): (Vec<_>, Vec<_>) = sound.partition(|it| it.update);
        match (self.rehearsed.map_or(added.len(), newcomers), updated.len()) {
            (0, 0) => "Bring them in".to_owned(),
            (added, 0) => format!("Add {}", names::counted(added, "character")),
            (0, updated) => format!("Update {}", names::counted(updated, "character")),
            (added, updated) => format!("Add {added} and update {updated}"),
        }
    }

    fn faults(&self, reading: &RosterReading) -> Markup {
        let (all, faulty, options) = (
            reading.characters.len(),
            reading.faulty().count(),
            &self.sent.options,
        );
        let faults = || {
            reading
                .faulty()
                .flat_map(|it| it.faults.iter().map(move |fault| (&it.name, fault)))
        };
        let unknown = faults().filter(|(_, it)| !it.unknown_word.is_empty());
        let mut words = BTreeMap::from_iter(
            unknown
                .map(|(_, it)| (&it.unknown_word, &it.candidates[..]))
                .take(MAX_ASKED),
        );
        for said in &options.words {
            words
                .entry(&said.written)
                .or_insert(std::slice::from_ref(&said.meaning));
        }
        html! {
            @if faulty > 0 {
                p.refusal { strong { (faulty) " of " (all) " cannot be brought in." } }
                ul.told tabindex="0" aria-label="Faults" {
                    @for (name, fault) in faults() {
                        li { @if !name.is_empty() { b { bdi { (name) } } ": " } (plain(&fault.message)) @if fault.candidates.is_empty() { " " small { (plain(&fault.hint)) } } }
                    }
                }
                p { a download="left-out.csv" href={ "data:text/csv," (utf8_percent_encode(&reading.faulty_file(), NON_ALPHANUMERIC)) } { "Save these as a file, to mend them" } }
            }
            @if (1..all).contains(&faulty) || options.skip_faulty { (tick("skip_faulty", options.skip_faulty, "Leave out those with faults, and take the others")) }
            @if !words.is_empty() {
                details open[words.len() <= FEW] {
                    summary { "Say what unknown words mean" }
                    .stack { @for (word, meanings) in &words { (meaning_of(word, WORD, meanings, "Not known", &options.words)) } }
                }
            }
        }
    }

    fn room(&self, reading: &RosterReading) -> Markup {
        let parts = reading.parts.len();
        html! {
            @if !reading.no_room.is_empty() { p.refusal { (reading.no_room) " Pick fewer, or have them join the bench." } }
            @if parts > 1 {
                p { "These are too many to add in one step. Pick some, or add them in parts." }
                (tick("in_parts", self.sent.in_parts, &format!("Add them in {parts} parts, each with its own undo")))
            }
        }
    }

    fn picking(&self, reading: &RosterReading) -> Markup {
        let is_picking = !self.sent.options.only.is_empty();
        let named = reading.characters.iter().filter(|it| !it.name.is_empty());
        html! {
            @if is_picking || reading.characters.len() > 1 {
                details open[is_picking || reading.parts.len() != 1 && reading.faulty().count() < reading.characters.len()] {
                    summary { @if is_picking { "Only those picked" } @else { "Pick some of the " (reading.characters.len()) } }
                    label.field { span { "By name; *iron* picks all who have that in theirs" } input name="only" autocomplete="off"; }
                    .told role="group" aria-label="Characters" {
                        // What was sent stays as it was, or the digest would not hold.
                        @for name in &self.sent.options.only { (tick(&format!("{PICK}{name}"), true, name)) }
                        @for it in named.filter(|_| !is_picking) { (tick(&format!("{PICK}{}", it.name), false, &parted([&it.name, &it.identity]))) }
                    }
                    @if is_picking { small { "Untick them all to see everyone again." } }
                }
            }
        }
    }

    fn labels(&self, reading: &RosterReading) -> Markup {
        let said = &self.sent.options.columns;
        let labels = Vec::from_iter(
            said.iter()
                .map(|it| &it.written)
                .chain(reading.unknown_columns.iter().take(MAX_ASKED)),
        );
        html! {
            @if !labels.is_empty() {
                details open[!said.is_empty() || reading.faulty().count() == reading.characters.len()] {
                    summary { "Say what other columns mean" }
                    .stack { @for label in labels { (meaning_of(label, COLUMN, &reading.meanings, "Keep it in the notes", said)) } }
                }
            }
        }
    }
}

fn tick(name: &str, is_ticked: bool, label: &str) -> Markup {
    html! { label.tick { input type="checkbox" name=(name) value="true" checked[is_ticked]; bdi { (label) } } }
}

fn meaning_of(
    written: &str,
    start: &str,
    meanings: &[String],
    otherwise: &str,
    said: &[RosterSynonym],
) -> Markup {
    let is_said = |meaning: &String| {
        said.iter()
            .any(|it| it.written == written && it.meaning == *meaning)
    };
    html! {
        label.field {
            span { "“" bdi { (written) } "” means" }
            select name={ (start) (written) } {
                option value="" { (otherwise) }
                @for meaning in meanings { option value=(meaning) selected[is_said(meaning)] { (names::sentence(meaning)) } }
            }
        }
    }
}

pub fn newcomers(commit: &Commit) -> usize {
    let facts = commit.events.iter().filter_map(|event| event.fact.as_ref());
    facts
        .filter(|fact| matches!(fact, Fact::CharacterAdded(_)))
        .count()
}

/// Who will be on which side, which a roster often forgets to say.
fn sides(commit: &Commit) -> Markup {
    let mut sides = BTreeMap::<&str, Vec<&str>>::new();
    for event in &commit.events {
        if let Some(Fact::CharacterAdded(added)) = &event.fact {
            sides.entry(&added.side).or_default().push(&added.name);
        }
    }
    html! {
        @for (side, members) in &sides {
            p { b { @if side.is_empty() { "On no side, and so against everyone" } @else { "With the " bdi { (side) } } ": " } (members.join(", ")) }
        }
        @if !sides.is_empty() { p.faint { "To change that, type a side above, or give the file a column called Side." } }
    }
}

pub fn added(seated: &Seated, newcomers: usize) -> Markup {
    html! {
        p.added {
            b { @match newcomers { 0 => "They are in.", count => { "Added " (names::counted(count, "character")) "." } } }
            " " a href=(seated.address.link("/cast")) { "See the cast" }
        }
    }
}

/// One for a file and one for pasting. `here` is the scene to offer first.
pub fn forms(scenes: &[Named], here: &str) -> Markup {
    let rest = |takes_workbooks: bool| {
        html! {
            label.field { span { "They join" } select name="place" { (parts::options(scenes, here)) } }
            label.field { span { "Their side, unless the file says" } input name="side" autocomplete="off" placeholder="heroes, villains…"; }
            (parts::tick("hidden", "Hidden from the players"))
            (parts::tick("replace", "Update those who are here already"))
            details {
                summary { "More options" }
                .stack {
                    @if takes_workbooks { .field data-field="sheet" { label for="sheet" { "Which sheet of a workbook" } input #sheet name="sheet" autocomplete="off"; } }
                    (parts::tick("force", "Pass over the rules’ objections, as an override"))
                    label.field { span { "Another name, for one character" } input name="rename" autocomplete="off"; }
                    label.field { span { "Which form, in a Foundry or Charman file" } input name="form" autocomplete="off"; }
                }
            }
            .buttons { button { "Preview" } }
            div data-answer role="status" {}
        }
    };
    html! {
        .panels {
            section.panel {
                h2 { "Drop a file in" }
                form.stack #roster-file data-post="/roster/file" data-key="roster file" data-most=(MAX_FILE) {
                    .field data-field="roster" {
                        label for="file" { "Roster or character file" }
                        input.drop #file type="file" required aria-describedby="file-note";
                        small #file-note {
                            "A spreadsheet (xlsx, ods or CSV), stat blocks, Markdown, YAML, JSON, a Foundry or Roll20 export, or a file saved below. At most "
                            (size(MAX_FILE)) "."
                        }
                    }
                    (rest(true))
                }
            }
            section.panel {
                h2 { "Or paste" }
                form.stack #roster-text data-post="/roster/text" data-key="roster text" {
                    .field data-field="roster" {
                        label for="pasted" { "Cells or stat blocks" }
                        textarea #pasted name="text" rows="5" required spellcheck="false" aria-describedby="pasted-note" {}
                        small #pasted-note { "Cells from a spreadsheet, with their headings, or stat blocks from a forum. At most " (size(MAX_TEXT_IN_A_COMMAND as u64)) "." }
                    }
                    (rest(false))
                }
            }
        }
    }
}
