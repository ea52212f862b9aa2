//! Moving characters between scenes, and in and out of the players' sight.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::v1::{CharacterAppeared, CharacterHidden, CharacterSent, SendCharacters};

use super::confinement::REACH_ELSEWHERE;
use crate::table::MAX_CHARACTERS;
use crate::{
    CharacterId, Checking, Decided, Decision, Game, Reason, Refusal, SceneId, Secrecy, Telling,
    names,
};

/// Characters, by the scene that they are in.
type Parties = BTreeMap<SceneId, BTreeSet<CharacterId>>;

impl<G: Game> Checking<'_, G> {
    /// Those named, wherever they are. A prefix or a group is looked for first in `near`.
    fn parties(&self, named: &[String], near: SceneId) -> Decided<Parties> {
        Refusal::unless_within("The number of names", named.len(), 1, MAX_CHARACTERS)?;
        let (table, mut parties) = (self.in_scene(near), Parties::new());
        for name in named {
            let group = table.cast.resolve_group(name, self.author)?;
            for found in group.into_iter().filter_map(|who| self.cast.anywhere(who)) {
                self.author.referee_of(found.scene, REACH_ELSEWHERE)?;
                parties.entry(found.scene).or_default().insert(found.id);
            }
        }
        Ok(parties)
    }

    /// Refuses, unless forced, to change who is in a scene that is waiting for an answer.
    pub(super) fn nobody_is_awaited(&mut self) -> Decided {
        let scene = self.scenes.name(self.scene()).to_owned();
        self.no_prompt_open().map_err(|refusal| Refusal {
            hint: format!(
                "Answer it first; `status --scene {}` shows it.",
                longbox_proto::line::join(&[scene])
            ),
            ..refusal
        })
    }

    /// Tells the players of someone who has come into an open scene, unless they are hidden.
    pub(super) fn come_into_view(&mut self, who: CharacterId) {
        let Some(found) = self.cast.get(who).filter(|found| !found.is_unseen()) else {
            return;
        };
        let (name, side) = (found.name.clone(), found.side.clone());
        let telling = Telling::detail(
            [who],
            &name,
            format!("enters {}", self.scenes.name(found.scene)),
        );
        // Even to those who have met them, since their name or side may have changed unseen.
        let appeared = CharacterAppeared {
            character: who.0,
            name,
            side,
        };
        self.record(appeared, |_| telling);
    }

    /// Hides someone in this scene.
    fn hide_here(&mut self, who: CharacterId) {
        self.record(CharacterHidden { character: who.0 }, |table| {
            Telling::detail([who], table.name(who), "is hidden")
                .seen_by(Secrecy::Player(who))
                .or_else(Secrecy::Open, "is out of sight")
        });
    }

    pub(super) fn hide(&mut self, named: &[String]) -> Decided {
        let everyone = self.parties(named, self.scene())?.into_values().flatten();
        let seen = everyone.filter(|&who| self.cast.anywhere(who).is_some_and(|it| !it.hidden));
        let seen = Vec::from_iter(seen);
        if seen.is_empty() {
            let hint = "`reveal NAME` brings someone back into view.";
            return Err(Refusal::new(
                Reason::NothingToChange,
                "They are already hidden.",
                hint,
            ));
        }
        for who in seen {
            self.beside(who, |cx| cx.hide_here(who));
        }
        Ok(())
    }
}

impl<G: Game> Decision<'_, G> {
    pub(super) fn send(&mut self, order: &SendCharacters) -> Decided {
        let (to, near) = match order.to.as_str() {
            "" => (self.scene(), SceneId::BENCH),
            name => (self.scenes.resolve(name, self.author)?, self.scene()),
        };
        if to != SceneId::BENCH {
            self.author.referee_of(to, REACH_ELSEWHERE)?;
        }
        let mut parties = self.parties(&order.characters, near)?;
        if let (Some(there), true) = (parties.remove(&to), parties.is_empty()) {
            let names = Vec::from_iter(there.iter().map(|&who| self.name(who)));
            let verb = if names.len() == 1 { "is" } else { "are" };
            let names = names::list(&names, "and");
            return Err(Refusal::new(
                Reason::NothingToChange,
                format!("{names} {verb} already {}.", self.whereabouts(to)),
                "`characters` shows where everyone is.",
            ));
        }
        for (&from, party) in &mut parties {
            let all = self
                .cast
                .with_followers(Vec::from_iter(party.iter().copied()));
            let is_with_them =
                |who: &CharacterId| self.cast.anywhere(*who).is_some_and(|it| it.scene == from);
            party.extend(all.into_iter().filter(is_with_them));
            if let Some(&first) = party.first() {
                self.beside(first, Checking::nobody_is_awaited)?;
            }
        }
        self.has_room_in(to, parties.values().map(BTreeSet::len).sum())?;
        for (from, party) in parties {
            let party = Vec::from_iter(party);
            self.visit(from, |cx| cx.send_from_here(&party, to, order.hidden))?;
        }
        Ok(())
    }

    pub(super) fn send_from_here(
        &mut self,
        party: &[CharacterId],
        to: SceneId,
        hidden: bool,
    ) -> Decided {
        let from = self.scene();
        for &who in party {
            self.withdraw(|prompt| prompt.character == Some(who));
            self.drop_claim_of(who);
            self.drop_queued(who, "They have left the scene.");
        }
        G::depart(self, party)?;
        let party = Vec::from_iter(
            party
                .iter()
                .copied()
                .filter(|&who| self.cast.get(who).is_some()),
        );
        for &who in &party {
            let sent = CharacterSent {
                character: who.0,
                from: from.0,
                to: to.0,
            };
            self.record(sent, |table| {
                let text = match to {
                    SceneId::BENCH => "goes to the bench".to_owned(),
                    to => format!("goes to {}", table.scenes.name(to)),
                };
                // To leave a fight is news, which a recap tells.
                let name = table.name(who);
                let (telling, glimpse) = match table.game.round() {
                    0 => (
                        Telling::detail([who], name, text),
                        "leaves the scene".to_owned(),
                    ),
                    _ => (
                        Telling::headline([who], format!("{name} {text}")),
                        format!("{name} leaves the scene"),
                    ),
                };
                match table.scenes.is_open(to) && !hidden {
                    true if table.scenes.is_open(from) => telling,
                    // Their arrival says it all.
                    true => telling.into_bookkeeping().seen_by(Secrecy::Referee),
                    false => {
                        (telling.seen_by(Secrecy::HeadReferee)).or_else(Secrecy::Open, glimpse)
                    }
                }
            });
        }
        self.visit(to, |cx| {
            for &who in &party {
                match hidden {
                    true => cx.record(CharacterHidden { character: who.0 }, |table| {
                        Telling::detail([who], table.name(who), "arrives hidden")
                            .seen_by(Secrecy::Referee)
                    }),
                    false => cx.come_into_view(who),
                }
            }
            party.iter().try_for_each(|&who| cx.take_a_place(who))?;
            cx.warn_of_the_unplaced(party);
            Ok(())
        })
    }
}

impl<G: Game> Checking<'_, G> {}
