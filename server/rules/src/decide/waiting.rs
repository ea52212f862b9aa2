//! Holding a player's command for the referee, and dropping it once its moment has passed.
//!
//! The command is tried on a copy of the table with scratch dice. That finds its claims and any
//! refusal, which never depends on the server's dice. Only the command itself is then logged.

use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Autoplay, ClaimStatus, Command, HeldCommand, PromptClosed, PromptOffered, PromptOpened,
};
use prost::Message;

use super::claims::LABEL;
use crate::table::claims::{TOPIC, WaitingClaim};
use crate::table::settings::{ASK, PLAYER_CLAIMS};
use crate::verbs::MAX_LINE;
use crate::view::as_option;
use crate::{
    AnyCommand, CharacterId, Checking, Decided, Decision, Game, Issuer, Reason, Refusal,
    ScratchDice, Secrecy, Table, Telling, Told, Viewer,
};

const LEFT: &str = "lapses, since they have left";

impl<G: Game> Table<G> {
    /// The events that hold a command for the referee; `None` if it need not wait.
    pub(super) fn holding(&self, author: &Viewer, command: &Command) -> Decided<Option<Vec<Told>>> {
        let may_claim = (command.action.as_ref())
            .is_some_and(|it| matches!(it, Action::Answer(_)) || G::command(it).is_some());
        let asks = self.settings.value(&PLAYER_CLAIMS) == ASK;
        if author.referees(self.scene()) || !may_claim || !asks {
            return Ok(None);
        }
        let mut dice = ScratchDice::default();
        let mut trial = Decision::new(self.clone(), author, command, &mut dice);
        let action = trial.authorised_action()?;
        trial.play_as_given(action)?;
        trial.account_for_unused_faces()?;
        let helps = trial.claims.that_help().next().is_some();
        let Some(who) = trial.claims.character().filter(|_| helps) else {
            return Ok(None);
        };
        if command.encoded_len() > MAX_LINE {
            let message = format!("A command of more than {MAX_LINE} bytes cannot wait.");
            return Err(Refusal::new(Reason::LimitExceeded, message, "Shorten it."));
        }

        let mut cx = Checking::new(self.clone(), author, command);
        let (mut command, mut answers) = (command.clone(), 0);
        // So that it cannot land on a later prompt.
        if let Some(Action::Answer(answer)) = &mut command.action {
            answers = cx.prompt_answered_by(answer)?.0;
            answer.prompt = answers;
        }
        let is_in_turn = answers == 0 && G::has_turn(self, who);
        let (deed, others) = trial.deed_and_others(who);
        let held = HeldCommand {
            seat: Some(author.to_seat(&self.cast)),
            character: who.0,
            command: Some(command),
            deed,
            others,
            claims: trial.claims.wordings(),
            turn_round: if is_in_turn { self.game.round() } else { 0 },
        };
        cx.hold(held, answers);
        Ok(Some(cx.told))
    }
}

impl<G: Game> Checking<'_, G> {
    /// What a character has been told to do, in words, and whom else it concerns.
    pub(super) fn deed_and_others(&self, who: CharacterId) -> (String, Vec<u32>) {
        let Some((_, deed)) = self.deed_of(who) else {
            return Default::default();
        };
        let others = deed.characters.iter().copied().filter(|&id| id != who.0);
        (deed.text.clone(), others.collect())
    }

    fn hold(&mut self, held: HeldCommand, answers: u32) {
        let claim = WaitingClaim {
            id: self.prompts.next_id(),
            held: held.clone().into(),
        };
        let (id, who, claimant) = (claim.id.0, claim.character(), claim.claimant());
        self.remark(|table| {
            let text = format!("{claimant} makes a claim for {}", table.name(who));
            Telling::headline([who], text).outcome("waiting")
        });
        self.count_claims(claimant, who, held.claims.len(), ClaimStatus::Waiting);
        self.retell(&claim);
        if let Some(earlier) = self.prompts.claims.of(who).cloned() {
            self.drop_claim(&earlier, "is replaced");
        }

        let opened = PromptOpened {
            prompt: id,
            character: 0,
            topic: TOPIC.to_owned(),
            subject: answers,
            held: Some(Box::new(held)),
        };
        // It holds the command, which is for its author and the referees.
        let author = Secrecy::Seat(self.author.seat);
        self.record(opened, |_| {
            Telling::bookkeeping([], format!("prompt {id} opens: {TOPIC}")).seen_by(author)
        });
        let verdicts = self.verdicts_on(&Viewer::admin(), &claim);
        let question = format!("{claimant}'s claim is waiting.");
        let text = format!("{question} Choose: accept or deny.");
        let offered = PromptOffered {
            prompt: id,
            question,
            options: verdicts.iter().map(as_option).collect(),
        };
        self.record(offered, |_| {
            let waiting = "Waiting for the referee.";
            Telling::prompt(Some(who), text)
                .seen_by(Secrecy::Referee)
                .or_else(
                    claim.secrecy(),
                    format!("{waiting} `withdraw` takes it back."),
                )
                .or_else(Secrecy::Open, waiting)
        });
    }

    /// Says what a waiting command would do, and what it claims.
    pub(super) fn retell(&mut self, claim: &WaitingClaim) {
        let claims = claim.held.claims.join("; ");
        for (label, text) in [("deed", &claim.held.deed), (LABEL, &claims)] {
            if !text.is_empty() {
                let detail = Telling::detail([claim.character()], label, text);
                self.remark(|_| detail.seen_by(claim.secrecy()));
            }
        }
    }

    /// Drops each waiting claim that a command, which has just been played, leaves no place for.
    pub(super) fn drop_overtaken_claims(&mut self, played: &Action) {
        for claim in Vec::from_iter(self.prompts.claims.iter().cloned()) {
            if let Some(fate) = self.overtaking(&claim, played) {
                self.drop_claim(&claim, fate);
            }
        }
    }

    /// Drops the claim of someone who is about to leave the scene.
    pub(super) fn drop_claim_of(&mut self, leaver: CharacterId) {
        if let Some(claim) = self.prompts.claims.of(leaver).cloned() {
            self.drop_claim(&claim, LEFT);
        }
    }

    fn overtaking(&self, claim: &WaitingClaim, played: &Action) -> Option<&'static str> {
        let (who, round) = (claim.character(), claim.held.turn_round);
        let is_open = |id| self.prompts.iter().any(|open| open.id.0 == id);
        match claim.action()? {
            _ if self.cast.get(who).is_none() => Some(LEFT),
            Action::Answer(answer) if !is_open(answer.prompt) => {
                Some("lapses, since its prompt is closed")
            }
            held if self.stands_in_for(held, who, played) => Some("is replaced"),
            _ if round > 0 && (round != self.game.round() || !G::has_turn(self, who)) => {
                Some("lapses, since the turn is over")
            }
            _ => None,
        }
    }

    /// Whether a command is another of the same kind for the same character, or has `auto` play them.
    fn stands_in_for(&self, held: &Action, who: CharacterId, played: &Action) -> bool {
        let name = match (played, G::command(played).map(AnyCommand::given_by)) {
            (_, Some(Issuer::PlayerOf(name))) if held.kind() == played.kind() => name,
            (
                Action::Autoplay(Autoplay {
                    who: Some(Who::Character(name)),
                }),
                _,
            ) => name,
            _ => return false,
        };
        self.character(name) == Ok(who)
    }

    fn drop_claim(&mut self, claim: &WaitingClaim, fate: &str) {
        let (who, claimant) = (claim.character(), claim.claimant());
        self.remark(|table| {
            let text = format!("{claimant}'s earlier claim for {} {fate}.", table.name(who));
            Telling::footer([who], text)
        });
        self.count_claims(claimant, who, claim.held.claims.len(), ClaimStatus::Dropped);
        self.close_claim(claim, "");
    }

    /// Closes a claim's prompt with an option, or with none.
    pub(super) fn close_claim(&mut self, claim: &WaitingClaim, option: &str) {
        let closed = PromptClosed {
            prompt: claim.id.0,
            option: option.to_owned(),
        };
        self.record(closed, |_| {
            let text = format!("prompt {} closes", claim.id.0);
            Telling::bookkeeping([claim.character()], text)
        });
    }
}
