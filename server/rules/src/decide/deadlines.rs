//! What is said and done when the table has waited too long. The server decides when that is.

use std::time::Duration;

use longbox_proto::v1::{
    self, Answer, DeadlineFell, DeadlinesPaused, EnforceDeadline, Next, Remind, Reminded,
};
use longbox_proto::waits::span;

use crate::verbs::shared::claims::DENY;
use crate::{
    CharacterId, Checking, Decided, Decision, Game, PromptId, Reason, Refusal, Telling, Viewer,
    Wait,
};

impl<G: Game> Checking<'_, G> {
    pub(super) fn remind(&mut self, order: &Remind) -> Decided {
        let seconds_left = order.seconds_left;
        let left = span(Duration::from_secs(seconds_left.into()));
        for wait in self.waits_named(&order.waits)? {
            let text = format!("Reminder: {left} left for {}", self.wanted(wait));
            let telling = Telling::headline(self.concerned(wait), text);
            let wait = Some(wait.into());
            self.record(Reminded { wait, seconds_left }, |_| telling);
        }
        Ok(())
    }

    pub(super) fn pause_deadlines(&mut self) -> Decided {
        self.only_the_server_can()?;
        let text = "Nobody is playing, so deadlines are paused until someone does";
        self.record(DeadlinesPaused {}, |_| Telling::headline([], text));
        Ok(())
    }

    fn only_the_server_can(&self) -> Decided {
        if self.author.seat == Viewer::SERVER_SEAT {
            return Ok(());
        }
        Err(Refusal::new(
            Reason::NotAllowed,
            "Only the server keeps deadlines.",
            "`setting deadline 24h` sets one, and `auto NAME` plays for someone now.",
        ))
    }

    /// Those that are still waited for. An amendment may have left none.
    fn waits_named(&self, named: &[v1::Awaited]) -> Decided<Vec<Wait>> {
        self.only_the_server_can()?;
        let mut waits = self.waits();
        waits.retain(|&wait| named.contains(&wait.into()));
        if !waits.is_empty() {
            return Ok(waits);
        }
        let reason = match named.iter().any(|wait| wait.prompt != 0) {
            true => Reason::NoSuchPrompt,
            false => Reason::NotYourTurn,
        };
        let hint = "`status` shows what it is waiting for.";
        Err(Refusal::new(
            reason,
            "The table is not waiting for that.",
            hint,
        ))
    }

    /// Whoever a wait would give away, if they were hidden.
    fn concerned(&self, wait: Wait) -> Option<CharacterId> {
        match wait {
            Wait::Verdict(id) => Some(self.prompts.claims.numbered(id.0)?.character()),
            _ => wait.character(),
        }
    }

    /// `Mira's turn`. It says no more than `status` shows to everyone.
    fn wanted(&self, wait: Wait) -> String {
        match wait {
            Wait::Answer(_, Some(who)) => format!("{}'s answer", self.name(who)),
            Wait::Turn(_, Some(who)) => format!("{}'s turn", self.name(who)),
            Wait::Answer(_, None) => "the referee's answer".to_owned(),
            Wait::Verdict(_) => "the referee's verdict on a claim".to_owned(),
            Wait::Turn(_, None) => "the referee to move the fight on".to_owned(),
        }
    }
}

impl<G: Game> Decision<'_, G> {
    /// If the rules allow no default, the wait is still logged as fallen, and so starts again.
    pub(super) fn enforce_deadline(&mut self, order: &EnforceDeadline) -> Decided {
        let mut last_move = 0;
        for wait in self.waits_named(&order.waits)? {
            // Settling one may have settled another.
            if self.is_full() || !self.waits().contains(&wait) {
                continue;
            }
            last_move = self.told.len();
            let text = format!("Time is up for {}", self.wanted(wait));
            let telling = Telling::headline(self.concerned(wait), text);
            let fell = DeadlineFell {
                wait: Some(wait.into()),
            };
            self.record(fell, |_| telling);
            match wait {
                Wait::Answer(id, _) => self.answer_by_default(id),
                Wait::Verdict(id) => self.deny_by_default(id),
                Wait::Turn(_, who) => self.pass_by_default(who),
            }
        }
        self.drop_stale_lines(last_move);
        Ok(())
    }

    fn answer_by_default(&mut self, id: PromptId) {
        let Some(prompt) = self.prompts.iter().find(|open| open.id == id).cloned() else {
            return;
        };
        let orders = (prompt.character).map_or(&[][..], |who| self.prompts.orders(who));
        let is_offered =
            |order: &&String| (prompt.offered.options.iter()).any(|it| it.name == **order);
        let ordered = orders.iter().find(is_offered).cloned();
        self.answer_unasked(&prompt, &ordered.unwrap_or_default());
    }

    /// That spends nothing, and the player may try something else.
    fn deny_by_default(&mut self, claim: PromptId) {
        let denial = Answer {
            prompt: claim.0,
            option: DENY.name.to_owned(),
            ..Answer::default()
        };
        self.attempt(&denial.into());
    }

    /// The last of the tactics' moves is a way to pass, or else to get a place in the fight.
    fn pass_by_default(&mut self, who: Option<CharacterId>) {
        let pass = who.and_then(|who| (G::TACTICS.moves)(self, who, None).pop());
        self.attempt(&pass.unwrap_or_else(|| Next {}.into()));
    }
}
