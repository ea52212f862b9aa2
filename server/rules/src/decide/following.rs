//! What follows a command in its commit: turns that were to end, and queued commands whose turn has come.
//!
//! Each is a decision of its own, with its own author. None can refuse the command that brought it due.
//! Odds and trials stop short of this, so they tell nobody what is queued.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, CommandQueued, Next, QueueCleared, Role, TurnEndAsked};

use super::checking::FULL_BYTES;
use super::dispatch::decide_here;
use crate::table::queues::Queued;
use crate::{CharacterId, Checking, Decided, Decision, Dice, Game, Table, Telling, Told, Viewer};

/// A commit that is growing.
struct Following<'a, G> {
    /// With all of `told` applied.
    table: Table<G>,
    told: Vec<Told>,
    bytes: usize,
    /// Where the last step that said how things stand begins, and the table just before it.
    last_move: Option<(usize, Table<G>)>,
    dice: &'a mut dyn Dice,
}

/// The events of a command that was decided at `before`, with all that follows from them.
pub(super) fn follow<G: Game>(
    before: &Table<G>,
    told: Vec<Told>,
    dice: &mut dyn Dice,
) -> Decided<Vec<Told>> {
    let leaves_something = |told: &Told| {
        let fact = &told.event.fact;
        matches!(fact, Some(Fact::CommandQueued(_) | Fact::TurnEndAsked(_)))
    };
    if before.prompts.queues.is_empty() && !told.iter().any(leaves_something) {
        return Ok(told);
    }
    let mut commit = Following {
        table: before.clone(),
        told: Vec::new(),
        bytes: 0,
        last_move: None,
        dice,
    };
    commit.add(told);
    // A step may give the turn to someone who has been passed already. Each uses something up.
    loop {
        let (length, queues) = (commit.told.len(), commit.table.prompts.queues.clone());
        for &who in queues.endings.keys().chain(queues.commands.keys()) {
            commit.attend_to(who, before)?;
        }
        if commit.told.len() == length {
            return Ok(commit.finish(before));
        }
    }
}

impl<G: Game> Following<'_, G> {
    fn attend_to(&mut self, who: CharacterId, before: &Table<G>) -> Decided {
        let Some(scene) = self.table.cast.anywhere(who).map(|it| it.scene) else {
            return Ok(());
        };
        // Play elsewhere changes nothing for them, and an undo there must not reach this scene.
        if self.bytes >= FULL_BYTES || self.told.iter().all(|it| it.event.scene_id != scene.0) {
            return Ok(());
        }
        self.table.go_to(scene);
        let (turn, prompts) = (self.table.turn_of(who), self.table.prompts.clone());
        let is_free = prompts.iter().next().is_none() && prompts.claims.of(who).is_none();
        if let Some(&asked) = prompts.queues.endings.get(&who) {
            return match turn == Some(asked) {
                true if !is_free => Ok(()),
                is_running => self.end_turn_as_asked(who, is_running),
            };
        }
        let Some(queued) = prompts.queues.of(who) else {
            return Ok(());
        };
        if self.table.game.round() == 0 && before.in_scene(scene).game.round() > 0 {
            self.note(|cx| cx.drop_queued(who, "The fight is over."));
        } else if queued.0.after.is_some() {
            if queued.0.after != turn {
                self.stop_waiting(queued);
            }
        } else if turn.is_some() && is_free {
            self.play(queued)?;
        }
        Ok(())
    }

    fn end_turn_as_asked(&mut self, who: CharacterId, is_running: bool) -> Decided {
        let (character, turn) = (who.0, None);
        self.note(|cx| {
            cx.record(TurnEndAsked { character, turn }, |_| {
                Telling::bookkeeping([who], "their turn is over")
            });
        });
        match is_running {
            true => self.end_turn(who),
            false => Ok(()),
        }
    }

    /// Plays the game's `next` as a player of this one character, since a referee's may end the whole
    /// round. Others may have the turn as well, which would refuse the command itself.
    fn end_turn(&mut self, who: CharacterId) -> Decided {
        let player = Viewer {
            characters: vec![who],
            ..Viewer::spectator()
        };
        let (command, next) = (Command::default(), Action::from(Next {}));
        let mut cx = Decision::new(self.table.clone(), &player, &command, self.dice);
        G::next(&mut cx)?;
        cx.settle(self.table.prompts.next_id())?;
        cx.drop_overtaken_claims(&next);
        cx.mark_defeats(&self.table);
        let told = cx.into_checking().told;
        self.add_move(told);
        Ok(())
    }

    /// The turn in which it was queued is over, so it is for the next that comes.
    fn stop_waiting(&mut self, queued: &Queued) {
        let ready = CommandQueued {
            after: None,
            ..CommandQueued::clone(&queued.0)
        };
        let telling = Telling::bookkeeping([queued.character()], "their queued line is next");
        self.note(|cx| cx.record(ready, |_| telling.seen_by(queued.secrecy())));
    }

    fn play(&mut self, queued: &Queued) -> Decided {
        let (who, author) = (queued.character(), queued.author(&self.table.cast));
        let command = queued.0.command.clone().unwrap_or_default();
        let only_passes = matches!(command.action, Some(Action::Next(_)));
        let objection = if !author.at(self.table.scene()).acts_for(who) {
            Some(format!("{} no longer plays them.", author.name))
        } else if only_passes {
            None
        } else {
            let checked = self.table.check_on_a_copy(&author, &command);
            checked.err().map(|refusal| refusal.message)
        };
        if let Some(why) = objection {
            self.note(|cx| cx.drop_queued(who, &why));
            return Ok(());
        }
        self.note(|cx| {
            cx.record(QueueCleared { character: who.0 }, |table| {
                let text = format!("{}'s turn has come: {}", table.name(who), queued.wording());
                Telling::headline([who], text).seen_by(queued.secrecy())
            });
        });
        if only_passes {
            return self.end_turn(who);
        }
        let told = decide_here(&self.table, &author, &command, self.dice)?;
        self.add_move(told);
        Ok(())
    }

    /// Records something that needs no author and no dice.
    fn note(&mut self, record: impl FnOnce(&mut Checking<G>)) {
        let (nobody, command) = (Viewer::spectator(), Command::default());
        let mut cx = Checking::new(self.table.clone(), &nobody, &command);
        record(&mut cx);
        self.add(cx.told);
    }

    fn add_move(&mut self, told: Vec<Told>) {
        if told.iter().any(|it| it.event.role() == Role::Footer) {
            self.last_move = Some((self.told.len(), self.table.clone()));
        }
        self.add(told);
    }

    fn add(&mut self, told: Vec<Told>) {
        for told in told {
            self.table.apply(&told.event);
            self.bytes += told.stored_bytes();
            self.told.push(told);
        }
    }

    /// Where things stood before the last move would only mislead, but a side that was beaten still is.
    fn finish(mut self, before: &Table<G>) -> Vec<Told> {
        if let Some((place, then)) = self.last_move.take() {
            Told::drop_stale_lines(&mut self.told, place, |_| true);
            let before = before.in_scene(then.scene());
            self.table = then;
            self.note(|cx| cx.mark_defeats(&before));
        }
        self.told
    }
}
