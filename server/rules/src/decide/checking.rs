//! All that a rule can do without dice.

use std::collections::BTreeSet;
use std::ops::Deref;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{ChapterClosed, ChapterOpened, Command, Overridden, Remarked, Role};

use super::claims::Claims;
use super::physical_dice::PhysicalDice;
use super::working_table::WorkingTable;
use crate::table::MAX_CHARACTERS;
use crate::{CharacterId, Decided, Game, Reason, Refusal, Secrecy, Table, Telling, Told, Viewer};

/// Three quarters of the most that a commit may hold. The rest is for the step under way.
pub(super) const FULL_BYTES: usize = 768 * 1024;

/// One command being decided, less its dice. It reads as the [`Table`], with every event recorded so
/// far applied; a refusal throws all of that away.
///
/// A [`Decision`](crate::Decision) can stand in for it, so a rule that never rolls takes this.
pub struct Checking<'a, G> {
    pub(super) table: WorkingTable<G>,
    pub(crate) author: &'a Viewer,
    /// Whose knowledge a name is resolved by: the author's, unless the command is played for another.
    pub(crate) namer: &'a Viewer,
    pub(crate) command: &'a Command,
    pub(super) physical: PhysicalDice,
    pub(super) claims: Claims,
    pub(crate) told: Vec<Told>,
    /// About what `told` will take in the commit.
    pub(super) told_bytes: usize,
    /// Nobody will read the events, so they are applied and not kept.
    pub(crate) is_silent: bool,
}

impl<G> Deref for Checking<'_, G> {
    type Target = Table<G>;

    fn deref(&self) -> &Table<G> {
        &self.table
    }
}

impl<'a, G: Game> Checking<'a, G> {
    pub(super) fn new(table: Table<G>, author: &'a Viewer, command: &'a Command) -> Self {
        Self {
            table: WorkingTable::new(table),
            author,
            namer: author,
            command,
            physical: PhysicalDice::of(command, author),
            claims: Claims::default(),
            told: Vec::new(),
            told_bytes: 0,
            is_silent: false,
        }
    }

    /// Records an event and applies it. `tell` is given the table as it was just before, and is not
    /// called if nobody will read the event.
    pub fn record(&mut self, fact: impl Into<Fact>, tell: impl FnOnce(&Table<G>) -> Telling) {
        let telling = (!self.is_silent).then(|| tell(&self.table));
        self.record_told(fact.into(), telling);
    }

    // Apart from `record`, or there would be a copy of it for every rule.
    pub(super) fn record_told(&mut self, fact: Fact, telling: Option<Telling>) {
        let Some(telling) = telling else {
            return self.table.apply_fact(fact);
        };
        let mut told = telling.tell(fact, &|secrecy, about| self.table.witnesses(secrecy, about));
        for told in &mut told {
            told.event.scene_id = self.scene().0;
        }
        self.table.apply(&told[0].event);
        self.watch_for_secrets(&told[0]);
        self.told_bytes += told.iter().map(Told::stored_bytes).sum::<usize>();
        self.told.extend(told);
    }

    /// Whether the commit is nearly as large as one may be. A procedure that has a step for each of
    /// any number of things stops then, and leaves the rest for the next command; otherwise the table
    /// could reach a state whose only way on is refused for its size.
    pub fn is_full(&self) -> bool {
        self.told_bytes >= FULL_BYTES
    }

    /// Says something that changes nothing.
    pub fn remark(&mut self, tell: impl FnOnce(&Table<G>) -> Telling) {
        if !self.is_silent {
            self.record(Remarked {}, tell);
        }
    }

    /// Marks the start of a scenario or an adventure, in the same way for every game.
    pub fn open_chapter(&mut self) {
        self.record(ChapterOpened {}, |_| {
            Telling::bookkeeping([], "a chapter begins")
        });
    }

    /// Marks the end of one.
    pub fn close_chapter(&mut self) {
        self.record(ChapterClosed {}, |_| {
            Telling::bookkeeping([], "the chapter is over")
        });
    }

    /// Whether something has been said for later events to be details of.
    pub fn has_headline(&self) -> bool {
        self.told
            .iter()
            .any(|told| told.event.role() == Role::Headline)
    }

    /// The seat that gave the command.
    pub fn author(&self) -> &Viewer {
        self.author
    }

    /// The character that the author means by `name`, who must be within the command's reach.
    pub fn character(&self, name: &str) -> Decided<CharacterId> {
        let action = self.command.action.as_ref().filter(|_| name.is_empty());
        let who = match action.and_then(|it| self.implied_actor(self.namer, it)) {
            Some(own) => own.id,
            None => self.cast.resolve(name, self.namer)?,
        };
        self.within_reach(who, name)
    }

    /// The characters that the author means, once each. A name may be a [group's](crate::Cast::resolve_group).
    pub fn characters(&self, names: &[String]) -> Decided<Vec<CharacterId>> {
        Refusal::unless_within("The number of names", names.len(), 0, MAX_CHARACTERS)?;
        let (mut named, mut seen) = (Vec::new(), BTreeSet::new());
        for name in names {
            for who in self.cast.resolve_group(name, self.namer)? {
                if seen.insert(self.within_reach(who, name)?) {
                    named.push(who);
                }
            }
        }
        Ok(named)
    }

    pub(super) fn within_reach(&self, who: CharacterId, name: &str) -> Decided<CharacterId> {
        match self.cast.get(who).is_some() || self.reaches_every_scene() {
            true => Ok(who),
            false => Err(self.not_here(who, self.namer).about_word(name)),
        }
    }

    /// Refuses unless the author is a referee. `what` follows "Only a referee can".
    pub fn only_a_referee_can(&self, what: &str) -> Decided {
        self.author.referee_only(what)
    }

    /// Whether the author may see a character's sheet. If not, no refusal may depend on it.
    pub fn author_sees_sheet_of(&self, who: CharacterId) -> bool {
        self.shows_sheet(self.author, who)
    }

    /// Whether the command came with physical dice.
    pub fn has_entered_dice(&self) -> bool {
        !self.command.dice.is_empty()
    }

    /// The character that the author means by `name`, if the author may act for them.
    pub fn own_character(&self, name: &str) -> Decided<CharacterId> {
        let who = self.character(name)?;
        self.author_acts_for(who)?;
        Ok(who)
    }

    /// Refuses unless the author is a referee or plays this character.
    pub fn author_acts_for(&self, who: CharacterId) -> Decided {
        if self.author.acts_for(who) {
            return Ok(());
        }
        Err(Refusal::new(
            Reason::NotAllowed,
            format!("You do not play {}.", self.known_as(who)),
            "Leave that to their player or the referee.",
        ))
    }

    /// A character's name for a refusal: `someone`, if the author does not know of them.
    pub fn known_as(&self, who: CharacterId) -> &str {
        if self.author_knows_of(who) {
            self.name(who)
        } else {
            "someone"
        }
    }

    pub(crate) fn author_knows_of(&self, who: CharacterId) -> bool {
        (self.cast.past_or_present(who)).is_some_and(|found| self.author.knows_of(found))
    }

    /// Whether the referee gave `--force`.
    pub fn is_forced(&self) -> bool {
        self.command.force
    }

    /// Refuses, unless the referee gave `--force`; then logs the override and goes on.
    pub fn unless_forced(&mut self, refusal: Refusal) -> Decided {
        if !self.command.force {
            return Err(refusal);
        }
        let what = refusal.message.clone();
        self.record(Overridden { what }, |_| {
            Telling::footer([], format!("Overruled: {}", refusal.message))
                .seen_by(Secrecy::Referee)
                .or_else(Secrecy::Open, "The referee overruled a check.")
        });
        Ok(())
    }

    /// Brings a hidden character into view if they are acting on someone else who is in view. Call
    /// it before recording the deed, unless that is of a kind that nobody could notice.
    pub fn appear_to(&mut self, who: CharacterId, targets: &[CharacterId]) {
        let is_noticed = (targets.iter()).any(|&target| !self.cast.is_hidden(target));
        if is_noticed && let Some(told) = self.cast.appearance(who) {
            self.table.apply(&told.event);
            self.told.push(told);
        }
    }
}
