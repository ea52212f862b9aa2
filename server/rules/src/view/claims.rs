//! A waiting claim, shown as a prompt.

use longbox_proto::v1::{self, PromptOption};

use crate::table::claims::{TOPIC, WaitingClaim};
use crate::verbs::Choice;
use crate::verbs::shared::PROMPT;
use crate::verbs::shared::claims::{ACCEPT, CHARACTER, DENY, REASON, WITHDRAW};
use crate::{GameViews, Secrecy, Table, Viewer};

impl<G: GameViews> Table<G> {
    pub(super) fn claim_view(&self, viewer: &Viewer, claim: &WaitingClaim) -> Option<v1::Prompt> {
        let who = claim.character();
        let may_see = |secrecy| viewer.may_see(&self.readers(secrecy, &[who]));
        if !may_see(Secrecy::Open) {
            return None;
        }
        let (claimant, held) = (claim.claimant(), &claim.held);
        let mut view = v1::Prompt {
            id: claim.id.0,
            question: format!("{claimant}'s claim is waiting for the referee."),
            claimant: claimant.to_owned(),
            ..v1::Prompt::default()
        };
        if may_see(claim.secrecy()) {
            let deed = match held.deed.as_str() {
                "" => self.name(who),
                deed => deed,
            };
            let claims = held.claims.join("; ");
            view.question = format!("{} {deed}: {claims}.", view.question);
            (view.yours, view.topic) = (true, TOPIC.to_owned());
            let option = |verdict: Choice| PromptOption {
                form: Some(self.form(viewer, &verdict, Some(who))),
                ..as_option(&verdict)
            };
            view.options = Vec::from_iter(self.verdicts_on(viewer, claim).into_iter().map(option));
        }
        Some(view)
    }

    /// What someone who acts for its character can do about a claim.
    pub(crate) fn verdicts_on(&self, viewer: &Viewer, claim: &WaitingClaim) -> Vec<Choice> {
        let verdict = |verb, description| {
            Choice::of(verb, description)
                .with(&CHARACTER, self.name(claim.character()))
                .with(&PROMPT, claim.id.0)
        };
        if !viewer.referee {
            return vec![verdict(&WITHDRAW, "Take the claim back")];
        }
        vec![
            verdict(&ACCEPT, "Allow the claim, and play the command"),
            verdict(&DENY, "Turn the claim down; nothing is spent").leaving_open(&REASON),
        ]
    }
}

/// A verdict as a prompt lists it.
pub(crate) fn as_option(verdict: &Choice) -> PromptOption {
    let parameters = verdict.open.iter().map(|it| it.placeholder.to_owned());
    PromptOption {
        name: verdict.words.verb().to_owned(),
        description: verdict.description.clone(),
        parameters: parameters.collect(),
        form: None,
    }
}
