//! One command for each of several characters, in one commit.
//!
//! The server's dice for the first may decide whether the next is legal, and no refusal may depend on
//! those. So every refusal comes from a rehearsal with scratch dice.

use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Autoplay, Command, Several};

use super::routing::first_named;
use crate::table::MAX_CHARACTERS;
use crate::{Decided, Decision, Game, Reason, Refusal, ScratchDice, Secrecy, Telling};

/// The action that stands for them all, as to where they run.
pub(super) fn first_of(several: &Several) -> Option<&Action> {
    several.commands.first()?.action.as_ref()
}

impl<G: Game> Decision<'_, G> {
    pub(super) fn play_several(&mut self, several: &Several) -> Decided {
        let actions = actions_in::<G>(several)?;
        for action in &actions {
            self.authorise(action)?;
        }
        // Those who are played act in the order of the fight, and not in that of their names.
        if let Some(played) = actions
            .iter()
            .map(|it| played_by(it))
            .collect::<Option<Vec<_>>>()
        {
            return self.autoplay_named(&played);
        }
        self.rehearse(&actions)?;
        let mut last_move = 0;
        for action in actions {
            let start = self.told.len();
            if self.undo_if_refused(|cx| cx.play(action)) {
                last_move = start;
                self.drop_overtaken_claims(action);
                continue;
            }
            let whose = first_named::<G>(action).unwrap_or("one of them");
            let text = format!("As the dice fell, that could not be done for {whose}.");
            self.remark(|_| Telling::footer([], text).seen_by(Secrecy::Referee));
        }
        self.drop_stale_lines(last_move);
        Ok(())
    }

    fn rehearse(&self, actions: &[&Action]) -> Decided {
        let mut dice = ScratchDice::default();
        let mut trial = Decision::new(self.table.clone(), self.author, self.command, &mut dice);
        for action in actions {
            if trial.is_full() {
                let message = "That is too much for one commit.";
                let hint = "Name fewer characters at a time.";
                return Err(Refusal::new(Reason::LimitExceeded, message, hint));
            }
            trial.play(action)?;
        }
        trial.account_for_unused_faces()
    }
}

fn played_by(action: &Action) -> Option<String> {
    match action {
        Action::Autoplay(Autoplay {
            who: Some(Who::Character(name)),
        }) => Some(name.clone()),
        _ => None,
    }
}

fn actions_in<G: Game>(several: &Several) -> Decided<Vec<&Action>> {
    let count = several.commands.len();
    Refusal::unless_within("The number of commands", count, 1, MAX_CHARACTERS)?;
    let kind = first_of(several).map(Action::kind);
    let actions = several.commands.iter().map(|command| {
        let action = command.action.as_ref()?;
        let bare = Command {
            action: Some(action.clone()),
            ..Command::default()
        };
        let is_for_someone = !matches!(action, Action::Several(_))
            && (G::command(action).is_some() || first_named::<G>(action).is_some());
        (is_for_someone && Some(action.kind()) == kind && *command == bare).then_some(action)
    });
    actions.collect::<Option<_>>().ok_or_else(|| {
        Refusal::new(
            Reason::BadUsage,
            "Those commands cannot be given as one.",
            "Give actions of one kind, each for a character, and put dice and flags on the whole.",
        )
    })
}
