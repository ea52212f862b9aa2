//! The dice that come with a command, and when they may refuse it.
//!
//! A refusal logs nothing, so a player can ask for it again and again. Which dice the rules call for
//! after a strike depends on whether it hit, and so on the target's sheet. Once a player's command
//! has met a secret it is therefore never refused over its dice: the server rolls any that are
//! missing or impossible, and the commit says how many faces were not used.

use longbox_dice::Entered;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, Die, Role};

use crate::table::keyword;
use crate::{
    CharacterId, Checking, Decided, Game, Readers, Reason, Refusal, Secrecy, Telling, Told, Viewer,
    names,
};

/// The entered faces of one command.
pub(crate) struct PhysicalDice {
    entered: Entered,
    /// A referee threw them, so they may go to any roll and no secret is kept from a refusal.
    are_a_referees: bool,
    /// The next die that was not entered is asked for, rather than rolled.
    pub asks: bool,
    /// What the rules call for may by now depend on something that the author cannot see.
    has_met_a_secret: bool,
    /// A face did not fit its die, so neither it nor any after it is used.
    is_out_of_step: bool,
    has_given_a_face: bool,
    /// The faces may begin with those that were entered before, as when a line is typed again.
    may_repeat: bool,
}

/// A die that the rules call for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub purpose: &'a str,
    pub sides: u32,
    /// This one, and those of the same roll that are still to come.
    pub count: usize,
}

impl PhysicalDice {
    pub fn of(command: &Command, thrower: &Viewer) -> Self {
        Self {
            entered: Entered::new(command.dice.clone()),
            are_a_referees: thrower.referee,
            asks: command.ask_for_dice,
            has_met_a_secret: false,
            is_out_of_step: false,
            has_given_a_face: false,
            may_repeat: !command.ask_for_dice,
        }
    }

    /// How many faces no die has taken.
    pub fn unused(&self) -> usize {
        self.entered.leftover().len()
    }

    /// The face that the next die would take, if it has these sides.
    pub fn next(&self, sides: u32) -> Option<u32> {
        self.entered.next_face(sides)
    }

    /// Uses up the next face if it only repeats one that was entered before, and is kept.
    pub fn pass_over_repeat(&mut self, kept: Die) {
        self.may_repeat &= self.next(kept.sides) == Some(kept.face);
        if self.may_repeat {
            self.entered.take_face(kept.sides);
            self.has_given_a_face = true;
        }
    }

    fn may_refuse(&self) -> bool {
        !self.has_met_a_secret && (self.asks || self.unused() > 0)
    }

    /// Refuses unless the next face fits a die, or the server may roll it.
    fn check(&self, wanted: Wanted) -> Decided {
        match self.next(wanted.sides) {
            _ if self.has_met_a_secret => Ok(()),
            None if self.asks => Err(dice_needed(wanted)),
            Some(face) if !(1..=wanted.sides).contains(&face) => Err(impossible(face, wanted)),
            _ => Ok(()),
        }
    }

    /// The next entered face; `None` if the server is to roll this die.
    pub fn take(&mut self, wanted: Wanted) -> Decided<Option<u32>> {
        self.check(wanted)?;
        let next = self.next(wanted.sides);
        self.is_out_of_step |= next.is_some_and(|face| !(1..=wanted.sides).contains(&face));
        if self.is_out_of_step {
            return Ok(None);
        }
        let face = self.entered.take_face(wanted.sides).and_then(Result::ok);
        self.has_given_a_face |= face.is_some();
        Ok(face)
    }
}

fn dice_needed(
    Wanted {
        purpose,
        sides,
        count,
    }: Wanted,
) -> Refusal {
    Refusal::new(
        Reason::DiceNeeded,
        format!("The rules call for {count}d{sides}, for {purpose}."),
        "Give it again, with those faces added to --dice.",
    )
    .with("count", count)
    .with("sides", sides)
    .with("purpose", purpose)
}

fn impossible(face: u32, Wanted { purpose, sides, .. }: Wanted) -> Refusal {
    Refusal::new(
        Reason::ImpossibleFace,
        format!("A d{sides} cannot show {face} (entered for {purpose})."),
        format!("Enter 1 to {sides}, one face per die, in the order the rules call for them."),
    )
}

impl<G: Game> Checking<'_, G> {
    /// Says that which dice come next depends on something that a player may not see. Recording a
    /// secret says so too; call this where a secret decides matters and nothing is recorded of it.
    pub fn dice_depend_on_a_secret(&mut self) {
        self.physical.has_met_a_secret |= !self.physical.are_a_referees;
    }

    /// Refuses just as rolling one die now would. Call it before a step that a secret puts in front
    /// of the author's own roll, so that the refusal is the same with that step and without it.
    pub fn check_next_die(&self, purpose: &str, sides: u32) -> Decided {
        self.physical.check(Wanted {
            purpose,
            sides,
            count: 1,
        })
    }

    /// Whether entered faces go to a game's roll that is about to be made. A player's go only to
    /// their own characters' rolls, and to none that is kept from them, since they would know its faces.
    pub(super) fn gives_faces_to(&mut self, by: Option<CharacterId>, readers: &Readers) -> bool {
        if self.physical.are_a_referees {
            return true;
        }
        let is_seen = self.author.may_see(readers);
        let is_own = is_seen && by.is_some_and(|who| self.author.acts_for(who));
        // Which dice follow depends on how the server's fall, and no refusal may hint at that.
        self.physical.has_met_a_secret |= !is_own;
        is_own
    }

    /// Notes an event. One that the author sees in full can still be the verdict of another's sheet
    /// on their roll. A footer only says who is up next, which calls for no die.
    pub(crate) fn watch_for_secrets(&mut self, told: &Told) {
        if !self.physical.may_refuse() || told.event.role() == Role::Footer {
            return;
        }
        let mut about = told.event.characters.iter().map(|&id| CharacterId(id));
        if !self.author.may_see(&told.readers)
            || self.physical.has_given_a_face && about.any(|who| !self.author_sees_sheet_of(who))
        {
            self.dice_depend_on_a_secret();
        }
    }

    /// Refuses faces that no die has taken, or else says that they were not used.
    pub(crate) fn account_for_unused_faces(&mut self) -> Decided {
        let (entered, unused) = (self.command.dice.len(), self.physical.unused());
        if unused == 0 {
            return Ok(());
        }
        let faces = names::counted(entered, "face");
        if self.physical.has_met_a_secret {
            let text = format!("{faces} entered, and {} used.", entered - unused);
            let author = Secrecy::Seat(self.author.seat);
            self.remark(|_| Telling::footer([], text).seen_by(author));
            return Ok(());
        }
        let used = entered - unused;
        let (message, hint) = match self.choice_in_the_way() {
            Some((who, options)) => (
                format!(
                    "{faces} entered, but the rules called for {used} before {who} must choose: {}.",
                    names::list(&options, "or")
                ),
                format!(
                    "Give the choice in advance, as in `--respond {}`, or enter the rest with the answer.",
                    options[0]
                ),
            ),
            None => (
                format!("{faces} entered, but the rules called for {used}."),
                "Enter only the dice that this command rolls; the server rolls any that are missing."
                    .to_owned(),
            ),
        };
        Err(Refusal::new(Reason::LeftoverDice, message, hint))
    }

    /// Who must answer the prompt that this command has stopped at, and its options, if the author may.
    fn choice_in_the_way(&self) -> Option<(&str, Vec<&str>)> {
        let opened = self.told.iter().filter_map(|told| match &told.event.fact {
            Some(Fact::PromptOpened(opened)) => Some(opened.prompt),
            _ => None,
        });
        let first_new = opened.min()?;
        let mut open = self.prompts.iter().filter(|it| it.id.0 >= first_new);
        let prompt =
            open.find(|it| self.author_may_answer(it) && !it.offered.options.is_empty())?;
        let mut options = Vec::from_iter(prompt.offered.options.iter().map(keyword));
        options.dedup();
        let who = prompt.character.map_or("the referee", |who| self.name(who));
        Some((who, options))
    }
}
