//! `accept`, `deny` and `withdraw`: the answers to a waiting claim.

use longbox_proto::v1::{Answer, ClaimStatus, Command};

use super::physical_dice::PhysicalDice;
use crate::table::claims::WaitingClaim;
use crate::verbs::shared::claims::{ACCEPT, DENY, WITHDRAW};
use crate::{
    Checking, Decided, Decision, Dice, Game, Reason, Refusal, ScratchDice, Table, Telling, Viewer,
    names,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Accept,
    Deny,
    Withdraw,
}

const VERDICTS: [(&str, Verdict); 3] = [
    (ACCEPT.name, Verdict::Accept),
    (DENY.name, Verdict::Deny),
    (WITHDRAW.name, Verdict::Withdraw),
];

pub(super) fn is_named_a_verdict(answer: &Answer) -> bool {
    let option = names::key(&answer.option);
    VERDICTS.iter().any(|(name, _)| *name == option)
}

pub(super) fn is_a_denial(answer: &Answer) -> bool {
    names::key(&answer.option) == DENY.name
}

impl<G: Game> Checking<'_, G> {
    /// Whether an answer is to a waiting claim, and not to one of the game's prompts.
    pub(super) fn is_a_verdict(&self, answer: &Answer) -> bool {
        is_named_a_verdict(answer) || self.own_claims().any(|claim| claim.id.0 == answer.prompt)
    }

    fn own_claims(&self) -> impl Iterator<Item = &WaitingClaim> {
        (self.prompts.claims.iter()).filter(|claim| self.author.acts_for(claim.character()))
    }

    /// The character that an answer names, and the words that follow. A line's first word is read as a
    /// character, but in a denial it starts the reason unless it is a whole name.
    fn name_and_reason(&self, answer: &Answer, verdict: Verdict) -> (String, String) {
        let (first, rest) = (&answer.character, answer.arguments.join(" "));
        let whole = format!("{first} {rest}");
        let is_a_name = |word: &str| self.cast.named(word).is_some();
        if verdict != Verdict::Deny || first.starts_with('@') || is_a_name(first) {
            (first.clone(), rest)
        } else if !first.is_empty() && is_a_name(&whole) {
            (whole, String::new())
        } else {
            (String::new(), whole)
        }
    }

    fn claim_meant_by(&self, prompt: u32, name: &str) -> Decided<WaitingClaim> {
        let named = (!name.is_empty())
            .then(|| self.own_character(name))
            .transpose()?;
        let numbered = (self.own_claims()).filter(|claim| [0, claim.id.0].contains(&prompt));
        let meant = numbered.filter(|claim| named.is_none_or(|who| who == claim.character()));
        match Vec::from_iter(meant)[..] {
            [only] => Ok(only.clone()),
            [] => Err(Refusal::new(
                Reason::NoSuchPrompt,
                match named {
                    Some(who) => format!("No such claim is waiting for {}.", self.name(who)),
                    None => "No such claim is waiting.".to_owned(),
                },
                match self.scene_caption(self.author).is_empty() {
                    true => "`status` shows those that are.",
                    false => "`status` shows this scene's, and `scenes` shows where others wait.",
                },
            )),
            ref several => {
                let waiting = Vec::from_iter(several.iter().map(|it| self.name(it.character())));
                Err(Refusal::new(
                    Reason::AmbiguousName,
                    "More than one claim is waiting.",
                    format!("Name one: {}.", names::list(&waiting, "or")),
                )
                .listing(&waiting))
            }
        }
    }

    /// Closes a claim without playing its command.
    fn dismiss(&mut self, claim: &WaitingClaim, verdict: Verdict, reason: &str) -> Decided {
        let reason = names::optional_text("reason", reason)?;
        let (option, does, outcome, status) = match verdict {
            Verdict::Deny => (DENY.name, "denies", "denied", ClaimStatus::Denied),
            _ => (
                WITHDRAW.name,
                "withdraws",
                "withdrawn",
                ClaimStatus::Dropped,
            ),
        };
        let (who, author) = (claim.character(), &self.author.name);
        self.close_claim(claim, option);
        self.remark(|table| {
            let text = format!("{author} {does} the claim for {}", table.name(who));
            Telling::headline([who], text).outcome(outcome)
        });
        self.count_claims(claim.claimant(), who, claim.held.claims.len(), status);
        self.retell(claim);
        if !reason.is_empty() {
            self.remark(|_| Telling::detail([who], "reason", reason).seen_by(claim.secrecy()));
        }
        Ok(())
    }
}

impl<G: Game> Decision<'_, G> {
    pub(super) fn give_verdict(&mut self, answer: &Answer) -> Decided {
        let verdict = names::choose("answer to a claim called", &answer.option, VERDICTS)?;
        if verdict != Verdict::Withdraw {
            self.only_a_referee_can("accept or deny a claim")?;
        }
        let (name, reason) = self.name_and_reason(answer, verdict);
        let claim = self.claim_meant_by(answer.prompt, &name)?;
        match verdict {
            Verdict::Accept | Verdict::Withdraw if !reason.is_empty() => Err(Refusal::new(
                Reason::BadUsage,
                "Only `deny` takes a reason.",
                "Leave it out, or write it in a `note`.",
            )),
            Verdict::Accept => self.accept(&claim),
            Verdict::Deny | Verdict::Withdraw => self.dismiss(&claim, verdict, &reason),
        }
    }

    /// Plays a waiting command as its player's own. The referee's `--force` applies to it, and so do
    /// their `--dice` if the player entered none.
    fn accept(&mut self, claim: &WaitingClaim) -> Decided {
        let player = claim.author(&self.cast);
        let given = claim.held.command.clone().unwrap_or_default();
        let has_own_dice = !given.dice.is_empty();
        if has_own_dice && self.has_entered_dice() {
            let message = format!("{} has entered the dice for it.", player.name);
            return Err(Refusal::new(Reason::BadUsage, message, "Leave out --dice."));
        }
        let thrown = if has_own_dice { &given } else { self.command };
        let replay = Replay {
            claim,
            player: &player,
            given: &given,
            thrower: if has_own_dice { &player } else { self.author },
            played: Command {
                dice: thrown.dice.clone(),
                // The player is not there to be asked for more.
                ask_for_dice: !has_own_dice && self.command.ask_for_dice,
                force: self.command.force,
                ..given.clone()
            },
        };
        self.close_claim(claim, ACCEPT.name);
        replay.check(self)?;

        let (table, first_new) = (self.table.clone(), self.prompts.next_id());
        let mut played = replay.play(table, self.dice)?;
        played.mark_claims(ClaimStatus::Accepted);
        let Checking {
            table,
            told,
            told_bytes,
            physical,
            ..
        } = played.into_checking();
        self.table.replace(table.into_inner());
        self.told.extend(told);
        self.told_bytes += told_bytes;
        if !has_own_dice {
            self.physical = physical;
        }
        // The referee's own `--respond` answers what the player's could not.
        if !self.command.respond.is_empty() {
            self.settle(first_new)?;
            self.drop_stale_lines(0);
        }
        Ok(())
    }
}

/// A waiting command, about to be played.
struct Replay<'a> {
    claim: &'a WaitingClaim,
    player: &'a Viewer,
    /// What the player gave, and must still be allowed to.
    given: &'a Command,
    /// The same, with what the referee adds.
    played: Command,
    /// Whose physical dice it takes.
    thrower: &'a Viewer,
}

impl Replay<'_> {
    fn play<'d, G: Game>(
        &'d self,
        table: Table<G>,
        dice: &'d mut dyn Dice,
    ) -> Decided<Decision<'d, G>> {
        let action = Checking::new(table.clone(), self.player, self.given).authorised_action()?;
        let mut cx = Decision::new(table, self.player, &self.played, dice);
        cx.physical = PhysicalDice::of(&self.played, self.thrower);
        cx.play_as_given(action)?;
        cx.narrate(action);
        // A referee's faces may yet go to what their `--respond` brings about.
        if !self.thrower.referee {
            cx.account_for_unused_faces()?;
        }
        Ok(cx)
    }

    /// Refuses, before any of the server's dice, a command that is no longer legal or is no longer what
    /// the referee was shown.
    fn check<G: Game>(&self, table: &Table<G>) -> Decided {
        let (who, held) = (self.claim.character(), &self.claim.held);
        let cannot = |why: &str| {
            let claimant = self.claim.claimant();
            format!("{claimant}'s claim cannot be played as things stand. {why}")
        };
        let way_on = "`deny` clears it, and they can give the command again.";
        let mut dice = ScratchDice::default();
        let trial = self.play(table.clone(), &mut dice).map_err(|refusal| {
            let is_of_dice = matches!(refusal.reason, Reason::ImpossibleFace | Reason::DiceNeeded);
            if is_of_dice && self.thrower.referee {
                return refusal;
            }
            Refusal {
                message: cannot(&refusal.message),
                hint: format!("{way_on} `accept --force` passes over a turn or rule check."),
                ..refusal
            }
        })?;
        let (deed, others) = trial.deed_and_others(who);
        let why = match trial
            .claims
            .that_help()
            .find(|it| !held.claims.contains(it))
        {
            Some(new) => format!("It would also claim this: {new}."),
            // A name can come to mean someone else.
            None if others != held.others => format!("It would now be this: {deed}."),
            None => return Ok(()),
        };
        Err(Refusal::new(Reason::AgainstTheRules, cannot(&why), way_on))
    }
}
