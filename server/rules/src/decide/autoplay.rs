//! Playing characters whom nobody is playing. Every move is an ordinary command, put to the same rules.

use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Autoplay, Next, PromptOption};

use crate::{CharacterId, Decided, Decision, Game, Prompt, Reason, Refusal, Table, Told, names};

/// The most moves in one `auto`.
const MAX_MOVES: usize = 200;

/// How a game's characters are played when nobody plays them. It may use the character's own sheet and
/// what anyone could see of the others, since a player can ask for it.
pub struct Tactics<G> {
    /// All of the following, in a few sentences.
    pub summary: &'static str,
    /// How a character is faring; `None` for one who takes no part, such as a robot's limb.
    pub fate: fn(&Table<G>, CharacterId) -> Option<Fate>,
    /// What a character would try against a foe, or with none, best first. The first that the rules
    /// allow is played. The list ends with a way to pass, and for one who has no place in the fight it
    /// starts with a way to get one.
    pub moves: fn(&Table<G>, CharacterId, Option<CharacterId>) -> Vec<Action>,
    /// The answers that they would give, best first. With none on offer, they take the first option.
    pub answers: fn(&Table<G>, &Prompt) -> &'static [&'static str],
    /// The topics of the prompts by which a defender meets an attack. Odds are given for each answer.
    pub defences: &'static [&'static str],
    /// The forms of a command to give odds for, each with a label. The first stands for the command
    /// itself, made to resolve at once if it would wait. Empty leaves it as it is.
    pub variants: fn(&Action) -> Vec<(String, Action)>,
}

/// How a character is faring. Each is worse than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Fighting on.
    Standing,
    /// Fighting on, and plainly hurt.
    Reeling,
    /// Out of the fight.
    KnockedOut,
    /// Out, and needing a hospital.
    Hospitalised,
    /// Dead.
    Killed,
}

impl<G: Game> Table<G> {
    /// Whether a character takes part in fights, and is still on their feet.
    pub(crate) fn can_fight(&self, who: CharacterId) -> bool {
        (G::TACTICS.fate)(self, who).is_some_and(|fate| fate < Fate::KnockedOut)
    }

    /// A foe who is plainly hurt, or else the one opposite, so that a side spreads out.
    fn foe_of(&self, who: CharacterId) -> Option<CharacterId> {
        let (mut foes, mut allies_before) = (Vec::with_capacity(self.cast.size().min(64)), 0);
        let own = self.cast.get(who)?;
        for other in self.cast.iter().filter(|other| !other.hidden) {
            match (G::TACTICS.fate)(self, other.id).filter(|&fate| fate < Fate::KnockedOut) {
                Some(Fate::Reeling) if own.is_opposed_to(other) => return Some(other.id),
                Some(_) if own.is_opposed_to(other) => foes.push(other.id),
                Some(_) => allies_before += usize::from(other.id < who),
                None => {}
            }
        }
        foes.get(allies_before % foes.len().max(1)).copied()
    }
}

impl<G: Game> Decision<'_, G> {
    /// Answers a prompt with `wanted` if that is on offer, and otherwise by the tactics. Gives the
    /// option that it took.
    pub(crate) fn answer_unasked<'p>(
        &mut self,
        prompt: &'p Prompt,
        wanted: &str,
    ) -> Option<&'p PromptOption> {
        let offered = &prompt.offered.options;
        let liked = [wanted]
            .into_iter()
            .chain((G::TACTICS.answers)(self, prompt).iter().copied());
        let liked = liked.filter_map(|name| offered.iter().find(|option| option.name == name));
        (liked.chain(offered)).find(|option| {
            // What is on offer is always accepted, so silent play need not pay for a way back.
            if self.is_silent {
                self.take_option(prompt, option).is_ok()
            } else {
                self.undo_if_refused(|cx| cx.take_option(prompt, option))
            }
        })
    }

    /// Makes one move for a character, if the rules allow any.
    pub(crate) fn move_unasked(&mut self, who: CharacterId, may_attack: bool) -> bool {
        let foe = self.foe_of(who).filter(|_| may_attack);
        (G::TACTICS.moves)(self, who, foe)
            .iter()
            .any(|action| self.attempt(action))
    }

    /// Makes whatever move the table is waiting for.
    pub(crate) fn move_on(&mut self) -> bool {
        let oldest = self.prompts.iter().next().cloned();
        if let Some(prompt) = oldest {
            return self.answer_unasked(&prompt, "").is_some();
        }
        let acting = self.acting().next();
        acting.is_some_and(|who| self.move_unasked(who, true)) || self.attempt(&Next {}.into())
    }

    /// Decides `auto`.
    pub(crate) fn autoplay(&mut self, auto: &Autoplay) -> Decided {
        match &auto.who {
            Some(Who::Side(side)) => self.autoplay_all(&self.side(side)?, true),
            Some(Who::Character(name)) => self.autoplay_all(&[self.character(name)?], false),
            None => self.autoplay_all(&[self.character("")?], false),
        }
    }

    /// Decides `auto` for several characters.
    pub(super) fn autoplay_named(&mut self, names: &[String]) -> Decided {
        self.autoplay_all(&self.characters(names)?, false)
    }

    fn autoplay_all(&mut self, played: &[CharacterId], is_side: bool) -> Decided {
        if self.has_entered_dice() || self.command.force {
            return Err(Refusal::new(
                Reason::BadUsage,
                "`auto` rolls its own dice, and keeps to the rules.",
                "Leave out --dice and --force.",
            ));
        }
        self.physical.asks = false;
        let round = self.game.round();
        let mut last_move = None;
        for _ in 0..MAX_MOVES {
            let start = self.told.len();
            if self.is_full() || !self.move_for(played, is_side, round) {
                break;
            }
            last_move = Some(start);
        }
        let Some(last_move) = last_move else {
            self.fight_is_running()?;
            return Err(Refusal::new(
                Reason::NotYourTurn,
                "The table is not waiting for them.",
                "`status` shows who may act.",
            ));
        };
        self.drop_stale_lines(last_move);
        Ok(())
    }

    fn side(&self, side: &str) -> Decided<Vec<CharacterId>> {
        let mut sides = Vec::from_iter(
            self.cast
                .iter()
                .map(|found| found.side.as_str())
                .filter(|side| !side.is_empty()),
        );
        sides.sort_unstable();
        sides.dedup();
        let side = names::pick(
            "side",
            side,
            sides.into_iter().map(|side| (names::key(side), side)),
        )?;
        Ok(self
            .cast
            .iter()
            .filter(|found| found.side == side)
            .map(|found| found.id)
            .collect())
    }

    /// One move by any of `played`, unless someone else must choose first or the round is over.
    fn move_for(&mut self, played: &[CharacterId], is_side: bool, round: u32) -> bool {
        let is_theirs = |prompt: &&Prompt| {
            prompt
                .character
                .map_or(self.author.referee, |who| played.contains(&who))
        };
        let oldest = self.prompts.iter().find(is_theirs).cloned();
        if let Some(prompt) = oldest {
            return self.answer_unasked(&prompt, "").is_some();
        }
        let is_free = self.prompts.iter().next().is_none() && self.game.round() == round;
        let acting = self.acting().find(|who| is_free && played.contains(who));
        // Only being named brings someone out of hiding.
        acting.is_some_and(|who| self.move_unasked(who, !(is_side && self.cast.is_hidden(who))))
    }

    /// Prompts that were answered would only mislead, as would where things stood before the last move.
    pub(super) fn drop_stale_lines(&mut self, last_move: usize) {
        let open = Vec::from_iter(self.prompts.iter().map(|prompt| prompt.id));
        Told::drop_stale_lines(&mut self.told, last_move, |id| open.contains(&id));
    }
}
