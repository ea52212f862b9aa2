//! What a character can do now.

use longbox_proto::v1::{self, Form, OpenParameter, PromptOption};

use super::candidates::MAX_CANDIDATES;
use crate::table::claims::WaitingClaim;
use crate::table::{filled_in, keyword};
use crate::verbs::shared::queueing;
use crate::verbs::{Choice, shared};
use crate::{CharacterId, Decided, GameViews, Prompt, Reason, Refusal, Table, Viewer};

impl<G: GameViews> Table<G> {
    /// What the named character, or whoever has the turn, can do.
    pub(crate) fn choices_view(
        &self,
        viewer: &Viewer,
        name: &str,
    ) -> Decided<v1::ListChoicesResponse> {
        let (who, choices) = self.choices_for(viewer, name)?;
        let view = |choice: Choice| v1::Choice {
            line: choice.line(),
            command: choice.command(),
            form: Some(self.form(viewer, &choice, Some(who))),
            description: choice.description,
            cost: choice.cost,
        };
        Ok(v1::ListChoicesResponse {
            character: who.0,
            character_name: self.name(who).to_owned(),
            choices: choices.into_iter().map(view).collect(),
            next_page_token: String::new(),
        })
    }

    pub(super) fn choices_for(
        &self,
        viewer: &Viewer,
        name: &str,
    ) -> Decided<(CharacterId, Vec<Choice>)> {
        let who = if name.is_empty() {
            self.awaited(viewer)?
        } else {
            self.cast.resolve(name, viewer)?
        };
        let there = self.cast.anywhere(who).map_or(self.scene(), |it| it.scene);
        if !viewer.at(there).acts_for(who) {
            let message = format!("You do not play {}.", self.name(who));
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Ask for your own character's options.",
            ));
        }
        self.is_in_sight_of(viewer)?;
        let prompts = self
            .prompts
            .iter()
            .filter(|open| open.character == Some(who));
        let mut choices = Vec::from_iter(prompts.flat_map(|prompt| self.answers_to(prompt)));
        let claim = self.prompts.claims.of(who);
        choices.extend(
            claim
                .into_iter()
                .flat_map(|it| self.verdicts_on(viewer, it)),
        );
        let known = self.cast.iter().filter(|found| viewer.knows_of(found));
        let targets: Vec<CharacterId> = known.map(|found| found.id).collect();
        choices.extend(G::choices(self, viewer, who, &targets));
        choices.extend(self.queued_as_seen_by(viewer, who).map(|queued| {
            Choice::of(
                &queueing::QUEUE,
                format!("Take back what is queued: {queued}"),
            )
            .with(&queueing::CHARACTER, self.name(who))
            .with(&queueing::LINE, queueing::NONE)
        }));
        Ok((who, choices))
    }

    /// A choice for each of a prompt's options.
    pub(super) fn answers_to(&self, prompt: &Prompt) -> Vec<Choice> {
        // The log has the options but not their parameters' types.
        let offer = self.offer_for(prompt, false);
        let answer = |option: &PromptOption| {
            // One logged under other rules may be no verb now. It is shown all the same.
            let name = G::ANSWERS
                .iter()
                .map(|(name, _)| *name)
                .find(|name| *name == keyword(option));
            let mut choice = Choice::of(
                &shared::answer_verb(name.unwrap_or("answer"), ""),
                &option.description,
            );
            if let Some(who) = prompt.character {
                choice = choice.with(&shared::ANSWERER, self.name(who));
            }
            let words = name
                .is_none()
                .then(|| keyword(option).to_owned())
                .into_iter()
                .chain(filled_in(option));
            choice = words.fold(choice, |choice, word| {
                choice.with(&shared::ANSWER_VALUES, word)
            });
            let mut offered = offer.options.iter().zip(&offer.parameters);
            if let Some((_, parameters)) = offered.find(|(it, _)| it.name == option.name) {
                choice.open = parameters.to_vec();
            }
            choice.with(&shared::PROMPT, prompt.id.0)
        };
        prompt.offered.options.iter().map(answer).collect()
    }

    pub(super) fn form(
        &self,
        viewer: &Viewer,
        choice: &Choice,
        subject: Option<CharacterId>,
    ) -> Form {
        let open = choice.open.iter().map(|parameter| {
            let mut candidates = self.listed_for(viewer, parameter, subject);
            candidates.truncate(MAX_CANDIDATES);
            OpenParameter {
                parameter: Some(parameter.described()),
                candidates,
            }
        });
        Form {
            verb: choice.words.verb().to_owned(),
            arguments: choice.arguments(),
            open: open.collect(),
        }
    }

    /// The viewer's character whom the table is waiting for, or else their only one.
    fn awaited(&self, viewer: &Viewer) -> Result<CharacterId, Refusal> {
        let prompted = self.prompts.iter().filter_map(|open| open.character);
        let claiming = self.prompts.claims.iter().map(WaitingClaim::character);
        let acting = G::order(self)
            .places
            .into_iter()
            .filter(|place| place.acting);
        let only = viewer
            .characters
            .iter()
            .copied()
            .filter(|_| viewer.characters.len() == 1);
        let mut awaited = prompted
            .chain(claiming)
            .chain(acting.map(|place| place.character))
            .chain(only);
        awaited
            .find(|&who| viewer.acts_for(who) && self.cast.get(who).is_some())
            .ok_or_else(|| {
                Refusal::new(
                    Reason::BadUsage,
                    "None of your characters has the turn.",
                    "Name one: `options NAME`.",
                )
            })
    }
}
