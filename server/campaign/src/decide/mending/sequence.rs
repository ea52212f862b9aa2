//! Deciding several commands again, so that no refusal depends on the server's dice.
//!
//! A die that is drawn for one command may decide whether the next is legal. A refusal logs nothing, so
//! one that followed that die would give the next roll away. Refusals therefore come from rehearsals with
//! scratch dice. Once the server has rolled there is no going back: a command that its dice leave no place
//! for, though every rehearsal found one, stays taken back, and the commit says so.

use std::collections::BTreeSet;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Remarked, Role, SceneUsed, SeatRole};
use longbox_rules::{
    CharacterId, Dice, Readers, Reason, Refusal, ScratchDice, Told, Viewer, names,
};

use super::recalled::Recalled;
use crate::decide::confinement::keeps_within_scenes;
use crate::decide::{MAX_COMMIT, Supplies};
use crate::state::State;

/// How many ways new dice are tried, if any command comes after one.
const REHEARSALS: u64 = 12;

/// The rest of a commit is for the preamble, and for dice that fall otherwise than in rehearsal.
const MAX_BYTES: usize = MAX_COMMIT / 8 * 7;

pub(super) struct Sequence<'a> {
    /// The state that the first command is decided in.
    pub start: State,
    pub commands: Vec<Recalled<'a>>,
    pub supplies: &'a Supplies<'a>,
    /// Who amends or redoes.
    pub mender: &'a Viewer,
}

/// A command that was refused in rehearsal.
pub(super) struct Failure {
    pub place: usize,
    pub refusal: Refusal,
    follows_new_dice: bool,
}

impl Sequence<'_> {
    pub fn rehearse(&self) -> Result<(), Failure> {
        for run in 0..REHEARSALS {
            if !self.rehearse_with(ScratchDice::new(0, run))? {
                break;
            }
        }
        Ok(())
    }

    /// Whether other dice might have led to a refusal.
    fn rehearse_with(&self, mut dice: ScratchDice) -> Result<bool, Failure> {
        let (mut state, mut bytes) = (self.start.clone(), 0);
        let (mut has_drawn, mut follows_new_dice) = (false, false);
        for (place, command) in self.commands.iter().enumerate() {
            follows_new_dice = has_drawn;
            let failure = |refusal| Failure {
                place,
                refusal,
                follows_new_dice,
            };
            let (told, drew) =
                (state.decide_again(command, self.supplies, &mut dice)).map_err(failure)?;
            // The first only says that it is decided again.
            keeps_within_scenes(self.mender, &told[1..]).map_err(failure)?;
            has_drawn |= drew;
            bytes += told.iter().map(Told::stored_bytes).sum::<usize>();
            if bytes > MAX_BYTES {
                let message = "There is too much to decide again for one commit.";
                let hint = "Give the commands afresh.";
                return Err(failure(Refusal::new(Reason::LimitExceeded, message, hint)));
            }
        }
        Ok(follows_new_dice)
    }

    /// The refusal that names a command which failed.
    pub fn refusal(&self, failure: Failure, way_on: impl Fn(&Recalled) -> String) -> Refusal {
        let (command, own) = (&self.commands[failure.place], failure.refusal);
        let cause = match own.reason {
            Reason::Internal => return own,
            Reason::NoSuchPrompt => "The prompt that it answered is gone.",
            // Its author may know more than the one who is told.
            _ if command.author.role() == SeatRole::Referee && !self.mender.is_head_referee() => {
                "The rules would now refuse it."
            }
            _ => &own.message,
        };
        let mut hint = way_on(command);
        if failure.follows_new_dice {
            hint += " It may be only that new dice could fall so; `amend` takes those with --dice.";
        }
        let refusal = command.cannot(cause, &hint);
        own.fact("rule").into_iter().fold(refusal, Refusal::rule)
    }

    /// Decides the commands in earnest, once they have been rehearsed. `announcement` ends the preamble.
    pub fn perform(&self, announcement: Told, dice: &mut dyn Dice) -> Result<Vec<Told>, Refusal> {
        let mut state = self.start.clone();
        let (mut preamble, mut played, mut last_move) = (Vec::new(), Vec::new(), 0);
        for command in &self.commands {
            match state.decide_again(command, self.supplies, dice) {
                Ok((told, _)) => {
                    last_move = played.len();
                    played.extend(told);
                }
                Err(refusal) if refusal.reason == Reason::Internal || played.is_empty() => {
                    return Err(refusal);
                }
                Err(refusal) => preamble.extend(left_out(command, &refusal)),
            }
        }
        let closed = BTreeSet::from_iter(played.iter().filter_map(|told| match &told.event.fact {
            Some(Fact::PromptClosed(closed)) => Some(closed.prompt),
            _ => None,
        }));
        Told::drop_stale_lines(&mut played, last_move, |id| !closed.contains(&id.0));
        Ok([
            preamble,
            state.seats_renumbered(),
            vec![announcement],
            played,
            state.current_scenes_renumbered(&self.start),
        ]
        .concat())
    }
}

fn left_out(command: &Recalled, why: &Refusal) -> [Told; 2] {
    let text = format!(
        "After the new dice #{} cannot stand, and stays taken back.",
        command.revision
    );
    let with_cause = format!("{text} {}", why.message);
    let full = Told::new(Readers::referees(), Remarked {}, Role::Footer, with_cause);
    let glimpse = full.glimpse(Readers::Everyone, text);
    [full, glimpse]
}

impl State {
    /// Keeps each seat in its current scene, if that has been made again since `start`. Otherwise a line
    /// that was meant for a private scene would run in `main`.
    fn current_scenes_renumbered(&self, start: &Self) -> Vec<Told> {
        let seats = self.lasting.seats.iter().map(|seat| seat.id);
        let moved = seats.chain([Viewer::admin().seat]).filter_map(|seat| {
            let chosen = self
                .lasting
                .past_seats
                .chosen_scene(seat, self.revision())?;
            let [before, scene] = [start, self].map(|it| it.lasting.renumbering.scenes.now(chosen));
            let text = "the current scene stays as it was";
            let used = SceneUsed { seat, scene };
            (before != scene).then(|| Told::new(Readers::seat(seat), used, Role::Bookkeeping, text))
        });
        moved.collect()
    }

    /// Ties each seat to the new ids of its characters and scenes. A stranger who is hidden is given to nobody.
    fn seats_renumbered(&self) -> Vec<Told> {
        let (cast, mut told) = (self.table.cast(), Vec::new());
        for seat in self.lasting.seats.iter() {
            let mut tied = self.lasting.renumbering.seat(seat);
            for (new, &old) in tied.characters.iter_mut().zip(&seat.characters) {
                let [was, is] = [old, *new].map(|id| names::fold(cast.name(CharacterId(id))));
                if was != is && cast.is_hidden(CharacterId(*new)) {
                    *new = old;
                }
            }
            if tied != *seat {
                told.extend(self.announce(tied, "is still"));
            }
        }
        told.iter_mut()
            .for_each(|it| it.event.set_role(Role::Bookkeeping));
        told
    }
}
