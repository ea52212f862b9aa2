//! Putting one character of a roster on the table, through the game's own verbs.

use crate::decide::notes::MAX_NOTE;
use crate::import::{Entry, Labels, Record};
use crate::verbs::{Reads, Words};
use crate::{
    CharacterId, Correction, Decided, Decision, Game, Reason, Refusal, Secrecy, Table, Telling,
    Viewer, field_value, names,
};

impl<G: Game> Table<G> {
    pub(super) fn entry_for(&self, record: &Record, labels: &Labels) -> Decided<Entry> {
        Entry::of(record, labels, |entry| G::finish_entry(self, entry))
    }

    /// Whom a record would update. Someone who has no sheet yet is given one by `add`.
    pub(super) fn namesake_of(&self, record: &Record) -> Option<CharacterId> {
        let who = self.cast.named(record.name())?.id;
        G::cells(&self.around(who), who).map(|_| who)
    }
}

impl<G: Game> Decision<'_, G> {
    /// Adds or updates a character, and gives what was pointed out.
    pub(super) fn enter(
        &mut self,
        record: &Record,
        labels: &Labels,
        replace: bool,
    ) -> Decided<Vec<String>> {
        let entry = self.entry_for(record, labels)?;
        if let Some(who) = self.namesake_of(record).filter(|_| replace) {
            return self.update(who, record, entry, labels);
        }
        let mut remarks = Vec::new();
        for who in self.add(&entry)? {
            remarks = self.fill_in(who, &entry)?;
        }
        Ok(remarks)
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Decided<Vec<CharacterId>> {
        let first_new = self.cast.next_id();
        self.give("add", &entry.flags, std::slice::from_ref(&entry.name))?;
        // One who has the very name, or else those who were numbered after it.
        let named = self
            .cast
            .named(&entry.name)
            .filter(|_| !entry.has_flag("count"));
        let numbered = self
            .cast
            .iter()
            .map(|it| it.id)
            .filter(|&id| id >= first_new);
        Ok(named.map_or_else(|| numbered.collect(), |it| vec![it.id]))
    }

    fn give(&mut self, verb: &str, flags: &[String], arguments: &[String]) -> Decided {
        let found = G::VERBS.iter().find(|it| it.name == verb);
        let Some((verb, Reads::Command(read))) = found.map(|verb| (verb, verb.reads)) else {
            let message = format!("{} has no `{verb}`.", G::TITLE);
            return Err(Refusal::new(
                Reason::WrongGame,
                message,
                "Make its characters in play.",
            ));
        };
        let words = [flags, &["--".to_owned()], arguments].concat();
        G::command(&read(&Words::sort(verb, &words)?)?).map_or(Ok(()), |it| it.decide(self))
    }

    pub(super) fn fill_in(&mut self, who: CharacterId, entry: &Entry) -> Decided<Vec<String>> {
        for (verb, flags, arguments) in &entry.sequels {
            self.give(verb, flags, &[&[who.to_string()], &arguments[..]].concat())?;
        }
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
        let notes = notes_of(entry, &mut remarks);
        self.point_out(who, &mut remarks);
        if !notes.is_empty() {
            self.write_notes(who, &notes)?;
        }
        Ok(remarks)
    }

    pub(super) fn point_out(&mut self, who: CharacterId, remarks: &mut [String]) {
        for remark in remarks {
            *remark = printable(remark);
            self.remark(|_| Telling::detail([who], "check", &*remark).seen_by(Secrecy::Sheet(who)));
        }
    }
}

/// As much as a sheet holds.
pub(super) fn notes_of(entry: &Entry, remarks: &mut Vec<String>) -> String {
    let notes = printable(&entry.notes.join("; "));
    let Some((end, _)) = notes.char_indices().nth(MAX_NOTE) else {
        return notes;
    };
    remarks.push(format!("the notes are cut off at {MAX_NOTE} characters"));
    notes[..end].to_owned()
}

/// Text that was scraped from a page holds stray control characters, which are no reason to refuse it.
fn printable(text: &str) -> String {
    text.replace(|c| names::is_unprintable(c) && c != '\n', " ")
        .trim()
        .to_owned()
}
