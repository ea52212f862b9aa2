//! The table at a glance.

use std::collections::BTreeSet;

use longbox_proto::v1;

use super::Sight;
use crate::table::settings;
use crate::{
    Character, CharacterId, GameViews, Offer, Place, Prompt, Secrecy, Table, Viewer, Vitals,
};

impl<G: GameViews> Table<G> {
    /// The table, less the campaign's name and revision.
    pub(crate) fn overview(&self, viewer: &Viewer) -> v1::Table {
        let order = G::order(self);
        let placed = (order.places.iter())
            .filter_map(|place| Some((self.cast.get(place.character)?, Some(place))));
        let in_order = BTreeSet::from_iter(order.places.iter().map(|place| place.character));
        let unplaced = (self.cast.iter())
            .filter(|found| !in_order.contains(&found.id))
            .map(|found| (found, None));
        let figures = (placed.chain(unplaced))
            .filter(|(character, _)| viewer.knows_of(character))
            .map(|(character, place)| self.figure(viewer, character, place))
            .collect();
        let open = (self.prompts.iter()).filter_map(|open| self.prompt_view(viewer, open));
        let claims = (self.prompts.claims.iter()).filter_map(|it| self.claim_view(viewer, it));
        let mut prompts = Vec::from_iter(open.chain(claims));
        prompts.sort_by_key(|prompt| prompt.id);
        v1::Table {
            game: G::ID.to_owned(),
            round: order.round,
            phase: order.phase,
            figures,
            prompts,
            effects: order.effects,
            scene: self.scene_caption(viewer),
            scene_id: self.scene().0,
            private: self.scenes.get(self.scene()).is_some_and(|it| it.private),
            ..v1::Table::default()
        }
    }

    /// Those whose turn it is.
    pub fn acting(&self) -> impl Iterator<Item = CharacterId> {
        self.cast
            .iter()
            .map(|found| found.id)
            .filter(|&who| G::has_turn(self, who))
    }

    /// The legal answers to a prompt as things stand, with their wording or without.
    pub(crate) fn offer_for(&self, prompt: &Prompt, is_worded: bool) -> Offer {
        let mut offer = Offer::new(is_worded);
        G::offer(self, prompt, &mut offer);
        offer
    }

    /// The legal answers, in words that take no account of anything hidden: a player may read them.
    pub(crate) fn worded_offer_for(&self, prompt: &Prompt) -> Offer {
        let mut offer = self.offer_for(prompt, true);
        if let Some(game) = self.game.without_hidden() {
            let mut shown = self.clone();
            shown.game = game;
            offer.take_words_of(shown.offer_for(prompt, true));
        }
        offer
    }

    pub(crate) fn settings_view(&self) -> Vec<v1::Setting> {
        let all = settings::SHARED.iter().chain(G::SETTINGS);
        all.map(|setting| v1::Setting {
            key: setting.key.to_owned(),
            value: self.settings.value(setting).to_owned(),
            default_value: setting.default.to_owned(),
            takes: setting.takes_in_words(),
            description: setting.description.to_owned(),
        })
        .collect()
    }

    pub(crate) fn figure(
        &self,
        viewer: &Viewer,
        character: &Character,
        place: Option<&Place>,
    ) -> v1::Figure {
        let sight = self.sight(viewer, character.id);
        let mut vitals = Vitals::new(sight);
        G::vitals(self, character.id, &mut vitals);
        if let Some(queued) = self.queued_as_seen_by(viewer, character.id) {
            vitals.condition("queued", queued);
        }
        let note = place
            .filter(|_| sight >= Sight::Sheet)
            .map(|place| place.note.clone());
        let yours = viewer.acts_for(character.id);
        v1::Figure {
            yours,
            may_act: yours && place.is_some() && G::may_act(self, character.id),
            id: character.id.0,
            name: character.name.clone(),
            side: character.side.clone(),
            hidden: character.hidden,
            bystander: character.bystander,
            portrait: character.portrait.clone(),
            in_order: place.is_some(),
            acting: place.is_some_and(|place| place.acting),
            turn: note.unwrap_or_default(),
            tracks: vitals.tracks,
            conditions: vitals.conditions,
            due_time: None,
        }
    }

    pub(super) fn prompt_view(&self, viewer: &Viewer, prompt: &Prompt) -> Option<v1::Prompt> {
        let about = prompt.character.as_slice();
        if !viewer.may_see(&self.witnesses(Secrecy::Open, about)) {
            return None;
        }
        let name = prompt.character.map(|who| self.name(who));
        let mut view = v1::Prompt {
            id: prompt.id.0,
            character: prompt.character.map_or(0, |who| who.0),
            character_name: name.unwrap_or_default().to_owned(),
            question: format!("Waiting for {}.", name.unwrap_or("the referee")),
            options: Vec::new(),
            topic: String::new(),
            claimant: String::new(),
            yours: prompt
                .character
                .map_or(viewer.referee, |who| viewer.acts_for(who)),
            ..v1::Prompt::default()
        };
        if viewer.may_see(&self.witnesses(prompt.secrecy(), about)) {
            view.topic.clone_from(&prompt.topic);
            view.question.clone_from(&prompt.offered.question);
            view.options.clone_from(&prompt.offered.options);
            for (option, answer) in view.options.iter_mut().zip(self.answers_to(prompt)) {
                option.form = Some(self.form(viewer, &answer, prompt.character));
            }
        }
        Some(view)
    }
}
