//! Claims: what a player states and the server cannot check. A command declares them as it is checked,
//! and here they are marked in its commit.

use std::cmp::Reverse;
use std::fmt::Display;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{ClaimStatus, Claimed, Event, Role};

use crate::{CharacterId, Checking, Game, Secrecy, Table, Telling, Told, names};

/// The label of a detail that gives claims.
pub(super) const LABEL: &str = "claim";

/// The form that a command fills in with its claims. Word each as a few words that are true if it is,
/// such as `from behind`. None may name a character, or rest on anything that the player cannot see.
#[derive(Debug, Default)]
pub struct Claims {
    character: Option<CharacterId>,
    made: Vec<Claim>,
}

#[derive(Debug)]
struct Claim {
    wording: String,
    helps: bool,
}

impl Claims {
    /// Declares a claim that may help the player, if it is made.
    pub fn helping(&mut self, is_made: bool, wording: impl Display) {
        self.add(is_made, true, wording);
    }

    /// Declares one that cannot help them, if it is made. It never waits for the referee.
    pub fn hindering(&mut self, is_made: bool, wording: impl Display) {
        self.add(is_made, false, wording);
    }

    /// Declares a number of which more is better, unless it is 0: `+2` and then `what`.
    pub fn modifier(&mut self, amount: i32, what: &str) {
        self.add(amount != 0, amount > 0, format_args!("{amount:+}{what}"));
    }

    /// Declares a claim, if it is made, where whether it helps has to be worked out.
    pub fn add(&mut self, is_made: bool, helps: bool, wording: impl Display) {
        if is_made {
            let wording = wording.to_string();
            self.made.push(Claim { wording, helps });
        }
    }

    /// Whom they are made for, if there are any.
    pub(super) fn character(&self) -> Option<CharacterId> {
        self.character.filter(|_| !self.made.is_empty())
    }

    pub(super) fn wordings(&self) -> Vec<String> {
        self.made.iter().map(|it| it.wording.clone()).collect()
    }

    pub(super) fn that_help(&self) -> impl Iterator<Item = &String> {
        self.made.iter().filter(|it| it.helps).map(|it| &it.wording)
    }
}

impl<G: Game> Checking<'_, G> {
    /// Declares the claims that a command makes for a character. Call it before any die. `declare` is
    /// called only for what a player has given: neither a referee nor `auto` makes claims.
    pub fn claim(&mut self, who: CharacterId, declare: impl FnOnce(&Table<G>, &mut Claims)) {
        if !self.author.referee && !matches!(self.command.action, Some(Action::Autoplay(_))) {
            self.claims.character.get_or_insert(who);
            declare(&self.table, &mut self.claims);
        }
    }

    /// Marks the claims of a command that has been played, just under its headline.
    pub(super) fn mark_claims(&mut self, status: ClaimStatus) {
        let Some(who) = self.claims.character() else {
            return;
        };
        let end = self.told.len();
        let under_the_headline = self.deed_of(who).map_or(end, |(place, _)| {
            let glimpses = self.told[place + 1..].iter();
            place + 1 + glimpses.take_while(|told| told.event.glimpse).count()
        });
        let (claimant, wordings) = (&self.author.name, self.claims.wordings());
        let by = match status {
            ClaimStatus::Accepted => format!("by {claimant}, accepted"),
            _ => format!("by {claimant}"),
        };
        self.count_claims(claimant, who, wordings.len(), status);
        self.remark(|_| {
            Telling::detail([who], LABEL, format!("{by}: {}", wordings.join("; ")))
                .seen_by(Secrecy::Sheet(who))
                .or_else(Secrecy::Open, by)
        });
        let added = self.told.len() - end;
        self.told[under_the_headline..].rotate_right(added);
    }

    /// Records what an audit counts. It has no wording of the claims, so that every seat can count alike.
    pub(super) fn count_claims(
        &mut self,
        claimant: &str,
        who: CharacterId,
        count: usize,
        status: ClaimStatus,
    ) {
        let claimed = Claimed {
            claimant: claimant.to_owned(),
            character: who.0,
            count: u32::try_from(count).unwrap_or(u32::MAX),
            status: status.into(),
        };
        let fate = match status {
            ClaimStatus::Unspecified | ClaimStatus::Trusted => "trusted",
            ClaimStatus::Waiting => "waiting",
            ClaimStatus::Accepted => "accepted",
            ClaimStatus::Denied => "denied",
            ClaimStatus::Dropped => "dropped",
        };
        self.record(claimed, |_| {
            let claims = names::counted(count, "claim");
            Telling::bookkeeping([who], format!("{claims} by {claimant}: {fate}"))
        });
    }

    /// The headline that tells the author what a character is doing, and its place. Only those before
    /// the first roll count, so that it says nothing of any die.
    pub(super) fn deed_of(&self, who: CharacterId) -> Option<(usize, &Event)> {
        let is_a_roll = |told: &Told| matches!(told.event.fact, Some(Fact::Rolled(_)));
        let is_the_deed = |Told { readers, event }: &Told| {
            event.role() == Role::Headline
                && event.characters.contains(&who.0)
                && !matches!(event.fact, Some(Fact::CharacterAppeared(_)))
                && self.author.may_see(readers)
        };
        let before_any_die = self.told.iter().take_while(|told| !is_a_roll(told));
        // Getting up, or an effect that ends, is told first and involves nobody else.
        (before_any_die.enumerate())
            .filter(|(_, told)| is_the_deed(told))
            .map(|(place, told)| (place, &told.event))
            .min_by_key(|(_, event)| Reverse(event.characters.len()))
    }
}
