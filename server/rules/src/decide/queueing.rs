//! `queue` and `--end-turn`: leaving something to be done later. `following` does it.

use std::sync::Arc;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Command, CommandQueued, Queue, QueueCleared, Seat, SeatRole, TurnEndAsked, TurnMark,
};
use prost::Message;

use super::routing::first_named;
use crate::table::queues::Queued;
use crate::verbs::rereading::OF_WORDS;
use crate::verbs::{Language, Request};
use crate::{
    CharacterId, Checking, Decided, Decision, Game, Issuer, Reason, Refusal, ScratchDice, Secrecy,
    Table, Telling, Viewer, names,
};

/// The most characters in a queued line, and bytes in a queued command.
const MAX_QUEUED: usize = 4_000;

impl<G: Game> Table<G> {
    /// The turn that a character has now.
    pub(super) fn turn_of(&self, who: CharacterId) -> Option<TurnMark> {
        (self.cast.get(who).is_some() && G::has_turn(self, who)).then(|| self.turn_mark())
    }

    fn turn_mark(&self) -> TurnMark {
        TurnMark {
            round: self.game.round(),
            part: self.game.part_of_round(),
        }
    }

    /// Plays a command on a copy of the table, with scratch dice, to find any refusal.
    pub(super) fn check_on_a_copy(&self, author: &Viewer, command: &Command) -> Decided {
        super::decide_on_trust(self, author, command, &mut ScratchDice::default()).map(drop)
    }
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn queue(&mut self, order: &Queue) -> Decided {
        let who = self.character(&order.character)?;
        let line = match order.line.as_str() {
            "" => String::new(),
            line => names::checked_text("line", line, MAX_QUEUED)?,
        };
        let command = match (order.command.as_deref(), line.as_str()) {
            (None, "") => {
                self.clear_queue(who);
                return Ok(());
            }
            (None, line) => self.read_for(who, line)?,
            (Some(command), "") => self.fit_to_queue(who, command.clone())?,
            (Some(_), _) => return Err(misuse("It has a line and a command.", "Give only one.")),
        };
        let only_passes = matches!(command.action, Some(Action::Next(_)));
        let has_no_room =
            |_: &TurnMark| !only_passes && self.check_on_a_copy(self.author, &command).is_err();
        let after = self.turn_of(who).filter(has_no_room);
        let queued = Queued(Arc::new(CommandQueued {
            character: who.0,
            seat: Some(self.authors_seat()),
            command: Some(command),
            line,
            after,
        }));
        let earlier = self.prompts.queues.of(who).cloned();
        let earlier = earlier.filter(|it| it.secrecy() == queued.secrecy());
        if earlier.is_none() {
            self.drop_queued(who, "It is replaced.");
        }
        let next = if after.is_some() { "next " } else { "" };
        self.record(CommandQueued::clone(&queued.0), |table| {
            let (name, wording) = (table.name(who), queued.wording());
            Telling::headline([who], format!("Queued for {name}'s {next}turn: {wording}"))
                .seen_by(queued.secrecy())
                .outcome("queued")
        });
        if let Some(earlier) = earlier {
            let text = format!("That replaces: {}", earlier.wording());
            self.remark(|_| Telling::footer([who], text).seen_by(earlier.secrecy()));
        }
        Ok(())
    }

    /// It says the same whether or not there was anything, since a referee's is a secret.
    fn clear_queue(&mut self, who: CharacterId) {
        let is_a_players = |it: &Queued| it.secrecy() != Secrecy::Referee;
        let is_news = !self.author.referee || self.prompts.queues.of(who).is_some_and(is_a_players);
        self.record(QueueCleared { character: who.0 }, |table| {
            let text = format!("{} has nothing queued", table.name(who));
            Telling::headline([who], text).seen_by(match is_news {
                true => Secrecy::Player(who),
                false => Secrecy::Referee,
            })
        });
    }

    /// Drops whatever is queued for a character, and tells its owner why, in a sentence.
    pub(super) fn drop_queued(&mut self, who: CharacterId, why: &str) {
        let Some(queued) = self.prompts.queues.of(who).cloned() else {
            return;
        };
        self.record(QueueCleared { character: who.0 }, |table| {
            let (name, wording) = (table.name(who), queued.wording());
            let text = format!("{name}'s queued line is dropped: {wording}. {why}");
            Telling::headline([who], text).seen_by(queued.secrecy())
        });
    }

    fn authors_seat(&self) -> Seat {
        let mut seat = self.author.to_seat(&self.cast);
        seat.refereed_scenes = self.author.scenes.iter().map(|scene| scene.0).collect();
        if self.author.is_head_referee() {
            seat.set_role(SeatRole::Referee);
        }
        seat
    }

    /// Reads a line as if it came from a seat with this one character, so their name may be left out.
    fn read_for(&self, who: CharacterId, line: &str) -> Decided<Command> {
        let language = Language::new(G::TITLE, G::VERBS, G::ANSWERS, G::GUIDE);
        let as_it_stands = language.read_command(line);
        (as_it_stands.and_then(|command| self.fit_to_queue(who, command))).or_else(|refusal| {
            let their_player = Viewer {
                referee: false,
                characters: vec![who],
                ..self.author.clone()
            };
            match self.reread(&language, &their_player, line, refusal.clone())? {
                Request::Command(command) => self.fit_to_queue(who, *command),
                _ => Err(refusal),
            }
        })
    }

    /// Refuses what no turn could make legal, such as a misspelt name. The rest is judged when it comes.
    fn fit_to_queue(&self, who: CharacterId, command: Command) -> Decided<Command> {
        let bytes = command.encoded_len();
        Refusal::unless_within("The size of a queued command", bytes, 0, MAX_QUEUED)?;
        if !command.dice.is_empty() || command.ask_for_dice || !command.scene.is_empty() {
            return Err(misuse(
                "A queued line is rolled by the server, wherever the character is.",
                "Leave out --dice, --ask-dice and --scene.",
            ));
        }
        let given = Checking::new(self.table.clone(), self.author, &command);
        let action = given.authorised_action()?;
        let is_theirs = match (action, super::authorising::issuer::<G>(action)) {
            (Action::Next(_), _) => return Ok(command),
            (Action::Queue(_), _) => false,
            (_, Issuer::PlayerOf(name)) => given.character(name)? == who,
            _ => false,
        };
        if !is_theirs || super::is_campaign_wide::<G>(&command) {
            let name = self.name(who);
            return Err(misuse(
                &format!("Only something that {name} does can be queued for them."),
                "Queue an action of theirs, `auto` or `next`.",
            ));
        }
        // It is not their turn, and that refusal would hide the others.
        let forced = Command {
            force: true,
            ..command.clone()
        };
        let mut dice = ScratchDice::default();
        let mut trial = Decision::new(self.table.clone(), self.author, &forced, &mut dice);
        let is_auto = matches!(action, Action::Autoplay(_));
        match trial.play(action) {
            Err(refusal) if OF_WORDS.contains(&refusal.reason) && !is_auto => Err(refusal),
            _ => Ok(command),
        }
    }

    /// Whose turn `--end-turn` means: that of the character named, or else the one that the author has.
    fn turn_ender(&self, action: &Action) -> Decided<CharacterId> {
        self.fight_is_running()?;
        let who = match first_named::<G>(action).filter(|name| !name.is_empty()) {
            Some(name) => Some(self.own_character(name)?),
            None => {
                match Vec::from_iter(self.acting().filter(|&it| self.author.acts_for(it)))[..] {
                    [only] => Some(only),
                    _ => self.implied_actor(self.author, action).map(|own| own.id),
                }
            }
        };
        who.filter(|&who| G::may_act(self, who)).ok_or_else(|| {
            Refusal::new(
                Reason::NotYourTurn,
                "That line is not for someone who has the turn, so it cannot end one.",
                "Leave out --end-turn. `status` shows who may act.",
            )
        })
    }
}

impl<G: Game> Decision<'_, G> {
    /// Like [`play`](Self::play), and notes that the turn is to end if the command asks for that.
    pub(super) fn play_as_given(&mut self, action: &Action) -> Decided {
        if !self.command.end_turn {
            return self.play(action);
        }
        let (who, turn) = (self.turn_ender(action)?, Some(self.turn_mark()));
        self.play(action)?;
        // Otherwise the action has used the turn up.
        if self.turn_of(who) == turn {
            let character = who.0;
            self.record(TurnEndAsked { character, turn }, |table| {
                let text = format!("{}'s turn ends once that is settled.", table.name(who));
                match table.prompts.iter().next() {
                    Some(_) => Telling::footer([who], text),
                    None => Telling::bookkeeping([who], text),
                }
            });
        }
        Ok(())
    }
}

fn misuse(message: &str, hint: &str) -> Refusal {
    Refusal::new(Reason::BadUsage, message, hint)
}
