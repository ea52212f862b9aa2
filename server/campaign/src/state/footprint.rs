//! What a commit touched, which decides whether an undo may pass over it.

use std::collections::BTreeSet;

use longbox_proto::v1::Event;
use longbox_proto::v1::event::Fact;
use longbox_rules::{Ruleset, SceneId};
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;

/// A part of the state. A scene stands for all who are in it, except on the bench, where nobody
/// affects anybody else.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Touched {
    Campaign,
    Scene(SceneId),
    Benched(u32),
    /// Taking this back would claim the name again.
    FreedAName,
    TookAName,
    /// It made, opened or closed a scene, or moved someone.
    Staging,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Footprint(BTreeSet<Touched>);

impl Entry {
    pub fn footprint(&self, rules: &Ruleset) -> Footprint {
        let told = self.passages().flat_map(|it| it.told);
        let is_campaign_wide = self
            .passages()
            .any(|it| (rules.is_campaign_wide)(it.command));
        Footprint::of(told.map(|told| &told.event), is_campaign_wide)
    }
}

impl Footprint {
    fn of<'a>(events: impl Iterator<Item = &'a Event>, is_campaign_wide: bool) -> Self {
        let mut touched = BTreeSet::from_iter(is_campaign_wide.then_some(Touched::Campaign));
        for event in events {
            let Some(fact) = &event.fact else { continue };
            let place = |scene, who| match SceneId(scene) {
                SceneId::BENCH => Touched::Benched(who),
                scene => Touched::Scene(scene),
            };
            match fact {
                Fact::CharacterSent(sent) => {
                    touched.extend([Touched::Staging, place(sent.to, sent.character)]);
                }
                Fact::SceneCreated(_) => touched.extend([Touched::Staging, Touched::TookAName]),
                Fact::SceneUsed(_) => continue,
                Fact::SceneOpened(_) => touched.extend([Touched::Staging]),
                Fact::SceneClosed(_) => touched.extend([Touched::Staging, Touched::FreedAName]),
                Fact::CharacterAdded(_) => touched.extend([Touched::TookAName]),
                Fact::CharacterRemoved(_) => touched.extend([Touched::FreedAName]),
                Fact::CharacterChanged(_) => {
                    touched.extend([Touched::FreedAName, Touched::TookAName])
                }
                _ => {}
            }
            touched.extend(
                event
                    .characters
                    .iter()
                    .map(|&who| place(event.scene_id, who)),
            );
            // These say something of the command, wherever it was given, and change nothing there.
            let is_aside = matches!(fact, Fact::Remarked(_) | Fact::Overridden(_));
            if event.characters.is_empty() && (!is_aside || touched.is_empty()) {
                touched.insert(Touched::Scene(SceneId(event.scene_id)));
            }
        }
        Self(touched)
    }

    /// The scenes that it touched, with the bench if it touched anyone there.
    pub fn scenes(&self) -> BTreeSet<SceneId> {
        let scenes = self.0.iter().filter_map(|touched| match touched {
            Touched::Scene(scene) => Some(*scene),
            Touched::Benched(_) => Some(SceneId::BENCH),
            _ => None,
        });
        scenes.collect()
    }

    pub fn is_campaign_wide(&self) -> bool {
        self.0.contains(&Touched::Campaign)
    }

    /// Whether it was done from outside the scenes that it touched, as like as not.
    pub fn is_backstage(&self) -> bool {
        self.0.contains(&Touched::Staging) || self.scenes() == BTreeSet::from([SceneId::BENCH])
    }

    /// Whether only a commit in one of its own scenes, or a campaign-wide one, could rest on it.
    pub fn keeps_to_its_scenes(&self) -> bool {
        !self.0.contains(&Touched::FreedAName) && !self.scenes().contains(&SceneId::BENCH)
    }

    /// Whether a later commit might not have been decided as it was without this one.
    pub fn supports(&self, later: &Self) -> bool {
        let rests_on = |touched: &Touched| match touched {
            Touched::Campaign => true,
            Touched::Scene(scene) => later.scenes().contains(scene),
            Touched::Benched(_) => {
                later.0.contains(touched) || later.0.contains(&Touched::Scene(SceneId::BENCH))
            }
            Touched::FreedAName => later.0.contains(&Touched::TookAName),
            Touched::TookAName | Touched::Staging => false,
        };
        later.is_campaign_wide() || self.0.iter().any(rests_on)
    }
}
