//! Who may give a command.

use longbox_proto::v1::Autoplay;
use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::command::Action;

use super::confinement::within_their_rank;
use crate::table::settings;
use crate::{AnyCommand, Checking, Decided, Game, Issuer, Reason, Refusal, names, story};

/// Who may give an action. Whatever is not listed here is the referee's alone.
pub(super) fn issuer<G: Game>(action: &Action) -> Issuer<'_> {
    match action {
        // `next` and `answer` check whose turn or prompt it is.
        Action::Roll(_)
        | Action::WriteNote(_)
        | Action::Speak(_)
        | Action::Answer(_)
        | Action::Next(_)
        | Action::UseScene(_) => Issuer::AnyPlayer,
        Action::GiveStandingOrders(orders) => Issuer::PlayerOf(&orders.character),
        Action::Queue(order) => Issuer::PlayerOf(&order.character),
        Action::Map(command) => super::map::issuer(command),
        Action::SetPortrait(order) => Issuer::PlayerOf(&order.character),
        Action::ShareIdentity(share) => Issuer::PlayerOf(&share.character),
        Action::Autoplay(Autoplay {
            who: Some(Who::Character(name)),
        }) => Issuer::PlayerOf(name),
        _ => G::command(action).map_or(Issuer::Referee, AnyCommand::given_by),
    }
}

pub(super) fn known_answer<G: Game>(option: &str) -> Decided<&'static str> {
    names::choose(
        "answer",
        option,
        G::ANSWERS.iter().map(|&(name, _)| (name, name)),
    )
}

impl<'a, G: Game> Checking<'a, G> {
    /// What the command says to do, if its author may give it.
    pub(super) fn authorised_action(&self) -> Decided<&'a Action> {
        let Some(action) = &self.command.action else {
            let hint = "Set one of its actions; if you did, this server is too old to know it.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "The command is empty.",
                hint,
            ));
        };
        self.authorise(action)?;
        story::check_narration(self.command)?;
        for option in &self.command.respond {
            known_answer::<G>(option)?;
        }
        Ok(action)
    }

    pub(crate) fn authorise(&self, action: &Action) -> Decided {
        self.is_in_sight_of(self.author)?;
        if self.author.referee {
            return within_their_rank::<G>(self.author, self.command);
        }
        if self.command.force {
            return Err(self.author.outranked("use --force"));
        }
        if (self.has_entered_dice() || self.command.ask_for_dice)
            && !self.settings.is_on(&settings::PLAYER_DICE)
        {
            return Err(Refusal::new(
                Reason::NotAllowed,
                "Players do not enter physical dice in this campaign.",
                "Leave out --dice, or ask the referee for `setting player-dice on`.",
            ));
        }
        match issuer::<G>(action) {
            Issuer::AnyPlayer => Ok(()),
            Issuer::PlayerOf(name) => self.own_character(name).map(drop),
            Issuer::Referee => Err(self.author.outranked("do that")),
        }
    }
}
