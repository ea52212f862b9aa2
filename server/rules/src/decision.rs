//! The workbench on which one command is decided.

use std::collections::BTreeSet;
use std::ops::Deref;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    ChapterClosed, ChapterOpened, CharacterAdded, Command, Overridden, Remarked, Role,
};

use crate::physical_dice::PhysicalDice;
use crate::roster::MAX_CHARACTERS;
use crate::{
    CharacterId, Dice, Enrolment, Game, Reason, Refusal, Secrecy, Table, Telling, Told, Viewer,
    names,
};

/// The most characters that one `--count` adds.
const MAX_COUNT: u32 = 100;

/// Three quarters of the most that a commit may hold. The rest is for the step under way.
const FULL_BYTES: usize = 768 * 1024;

/// A step of a decision: done, or the whole command is refused.
pub type Decided<T = ()> = Result<T, Refusal>;

/// One command being decided. It reads as the [`Table`], with every event recorded so far applied;
/// a refusal throws all of that away.
///
/// Make every check before the first roll. A refusal must never depend on the server's dice, or a
/// player could fish for the next one.
pub struct Decision<'a, G> {
    table: Table<G>,
    pub(crate) author: &'a Viewer,
    /// Whose knowledge a name is resolved by: the author's, unless the command is played for another.
    pub(crate) namer: &'a Viewer,
    pub(crate) command: &'a Command,
    pub(crate) physical: PhysicalDice,
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) told: Vec<Told>,
    /// About what `told` will take in the commit.
    told_bytes: usize,
    /// Nobody will read the events, so they are applied and not kept.
    pub(crate) is_silent: bool,
}

impl<G> Deref for Decision<'_, G> {
    type Target = Table<G>;

    fn deref(&self) -> &Table<G> {
        &self.table
    }
}

impl<'a, G: Game> Decision<'a, G> {
    pub(crate) fn new(
        table: Table<G>,
        author: &'a Viewer,
        command: &'a Command,
        dice: &'a mut dyn Dice,
    ) -> Self {
        Self {
            table,
            author,
            namer: author,
            command,
            physical: PhysicalDice::of(command),
            dice,
            told: Vec::new(),
            told_bytes: 0,
            is_silent: false,
        }
    }

    /// Records an event and applies it.
    pub fn record(&mut self, fact: impl Into<Fact>, telling: Telling) {
        if self.is_silent {
            return self.table.apply_fact(&fact.into());
        }
        let told = telling.tell(fact.into(), |secrecy, about| {
            self.table.readers(secrecy, about)
        });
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
    pub fn remark(&mut self, telling: Telling) {
        self.record(Remarked {}, telling);
    }

    /// Marks the start of a scenario or an adventure, in the same way for every game.
    pub fn open_chapter(&mut self) {
        self.record(
            ChapterOpened {},
            Telling::bookkeeping([], "a chapter begins"),
        );
    }

    /// Marks the end of one.
    pub fn close_chapter(&mut self) {
        self.record(
            ChapterClosed {},
            Telling::bookkeeping([], "the chapter is over"),
        );
    }

    /// Plays `action` if the rules allow it, and otherwise changes nothing.
    pub(crate) fn attempt(&mut self, action: &Action) -> bool {
        let (table, told, bytes) = (self.table.clone(), self.told.len(), self.told_bytes);
        let is_played = self.play(action).is_ok();
        if !is_played {
            (self.table, self.told_bytes) = (table, bytes);
            // Were a game to roll and then refuse, a gap in the draws would fail every later audit.
            let rolls = Vec::from_iter(
                self.told
                    .drain(told..)
                    .filter(|told| matches!(told.event.fact, Some(Fact::Rolled(_)))),
            );
            self.told.extend(rolls);
        }
        is_played
    }

    /// The table as it stands, with nothing more to be decided.
    pub(crate) fn into_table(self) -> Table<G> {
        self.table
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

    /// The character that the author means by `name`.
    pub fn character(&self, name: &str) -> Decided<CharacterId> {
        self.roster.resolve(name, self.namer)
    }

    /// The characters that the author means, once each. `Thug` or `Thugs` is every Thug1, Thug2… that
    /// they know of, unless someone has that very name.
    pub fn characters(&self, names: &[String]) -> Decided<Vec<CharacterId>> {
        Refusal::unless_within("The number of names", names.len(), 0, MAX_CHARACTERS)?;
        let (mut named, mut seen) = (Vec::new(), BTreeSet::new());
        for name in names {
            let mut group = self.numbered_after(name);
            let exact = self
                .roster
                .named(name)
                .filter(|found| self.namer.knows_of(found));
            if group.is_empty() || exact.is_some() {
                group = vec![self.character(name)?];
            }
            group.retain(|&who| seen.insert(who));
            named.extend(group);
        }
        Ok(named)
    }

    fn numbered_after(&self, stem: &str) -> Vec<CharacterId> {
        let stem = names::fold(stem);
        let known = self
            .roster
            .iter()
            .filter(|found| self.namer.knows_of(found));
        let group = known.filter(|found| {
            let name = found.folded_name();
            let own_stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            own_stem != name
                && [stem.as_str(), stem.trim_end_matches('s')].contains(&own_stem.trim_end())
        });
        group.map(|found| found.id).collect()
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
        (self.roster.past_or_present(who)).is_some_and(|found| self.author.knows_of(found))
    }

    /// Refuses, unless the referee gave `--force`; then logs the override and goes on.
    pub fn unless_forced(&mut self, refusal: Refusal) -> Decided {
        if !self.command.force {
            return Err(refusal);
        }
        let telling = Telling::footer([], format!("Overruled: {}", refusal.message))
            .seen_by(Secrecy::Referee)
            .or_else(Secrecy::Open, "The referee overruled a check.");
        self.record(
            Overridden {
                what: refusal.message,
            },
            telling,
        );
        Ok(())
    }

    /// Adds characters to the roster. The game then records a sheet for each.
    pub fn enrol(&mut self, enrolment: Enrolment) -> Decided<Vec<CharacterId>> {
        self.enrol_with(enrolment, None)
    }

    /// Like [`enrol`](Self::enrol), for followers whom `master`'s player plays too. They take their
    /// master's side, and are hidden if their master is.
    pub fn enrol_under(
        &mut self,
        master: CharacterId,
        name: &str,
        count: u32,
    ) -> Decided<Vec<CharacterId>> {
        let side = self.roster.get(master).map(|found| found.side.clone());
        let enrolment = Enrolment {
            name,
            side: &side.unwrap_or_default(),
            hidden: self.roster.is_hidden(master),
            count,
        };
        self.enrol_with(enrolment, Some(master))
    }

    fn enrol_with(
        &mut self,
        enrolment: Enrolment,
        master: Option<CharacterId>,
    ) -> Decided<Vec<CharacterId>> {
        let stem = names::checked_name("character", enrolment.name)?;
        let side = checked_side(enrolment.side)?;
        let count = Refusal::unless_within("The count", enrolment.count, 0, MAX_COUNT)? as usize;
        if self.roster.iter().count() + count.max(1) > MAX_CHARACTERS {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!("A table holds at most {MAX_CHARACTERS} characters."),
                "`remove` those who have left the story.",
            ));
        }
        let new_names: Vec<String> = if count == 0 {
            self.name_is_free(&stem)?;
            vec![stem]
        } else {
            // Reinforcements carry on from the numbers in use.
            let numbered = (1..).map(|number| format!("{stem}{number}"));
            numbered
                .filter(|name| self.roster.named(name).is_none())
                .take(count)
                .collect()
        };
        let enrolled = new_names.into_iter().map(|name| {
            let id = self.roster.next_id();
            let text = match (enrolment.hidden, side.as_str()) {
                (true, _) => format!("{name} is added, hidden"),
                (false, "") => format!("{name} joins"),
                (false, side) => format!("{name} joins the {side}"),
            };
            let secrecy = if enrolment.hidden {
                Secrecy::Player(id)
            } else {
                Secrecy::Open
            };
            let added = CharacterAdded {
                character: id.0,
                name,
                side: side.clone(),
                hidden: enrolment.hidden,
                master: master.map_or(0, |master| master.0),
            };
            self.record(added, Telling::headline([id], text).seen_by(secrecy));
            id
        });
        Ok(enrolled.collect())
    }

    pub(crate) fn name_is_free(&self, name: &str) -> Decided {
        match self.roster.named(name) {
            None => Ok(()),
            Some(_) => Err(Refusal::new(
                Reason::NameTaken,
                format!("The name {} is in use.", names::shown(name)),
                "Choose another, or `remove` the one who has it.",
            )),
        }
    }

    /// Brings a hidden character into view if they are acting on someone else who is in view. Call
    /// it before recording the deed, unless that is of a kind that nobody could notice.
    pub fn appear_to(&mut self, who: CharacterId, targets: &[CharacterId]) {
        let is_noticed = (targets.iter()).any(|&target| !self.roster.is_hidden(target));
        if is_noticed && let Some(told) = self.roster.appearance(who) {
            self.table.apply(&told.event);
            self.told.push(told);
        }
    }
}

/// A side's name as it is stored; empty for none.
pub(crate) fn checked_side(side: &str) -> Decided<String> {
    if side.trim().is_empty() {
        return Ok(String::new());
    }
    Ok(names::fold(&names::checked_name("side", side)?))
}
