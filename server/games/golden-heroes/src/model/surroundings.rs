//! What is stored about the surroundings.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::harm::Harms;
use crate::proto::event::Fact;
use crate::proto::{AttackForm, FallBegan, FrameUse, Handling, Object};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Surroundings {
    objects: BTreeMap<u32, Arc<Object>>,
    /// Kept apart, so that no rule can come upon one.
    pub hidden: BTreeMap<u32, Arc<Object>>,
    last_id: u32,
    /// The one object that each character has hold of.
    pub grips: BTreeMap<CharacterId, (u32, Handling)>,
    /// The speed that a vehicle began this Round with, if it has changed since.
    pub opening_speeds: BTreeMap<u32, i32>,
    /// The metres of a push-back that has just happened, in which an obstacle may yet be named.
    pub skids: BTreeMap<CharacterId, i32>,
    pub falls: BTreeMap<CharacterId, FallBegan>,
}

impl Surroundings {
    /// Those in plain sight.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.values().map(AsRef::as_ref)
    }

    /// The objects, and then those that are hidden.
    pub fn all_objects(&self) -> impl Iterator<Item = &Object> {
        self.objects()
            .chain(self.hidden.values().map(AsRef::as_ref))
    }

    pub fn object(&self, id: u32) -> Option<&Object> {
        self.objects.get(&id).map(AsRef::as_ref)
    }

    pub fn next_id(&self) -> u32 {
        self.last_id.saturating_add(1)
    }

    pub fn handled_by(&self, who: CharacterId) -> Option<(&Object, Handling)> {
        let &(id, handling) = self.grips.get(&who)?;
        Some((self.object(id)?, handling))
    }

    /// What a character is doing with one object.
    pub fn handling(&self, who: CharacterId, object: &Object) -> Handling {
        let grip = self.grips.get(&who).filter(|grip| grip.0 == object.id);
        grip.map_or(Handling::Unspecified, |grip| grip.1)
    }

    pub fn is_free(&self, object: &Object) -> bool {
        self.grips.values().all(|grip| grip.0 != object.id)
    }

    pub fn evolve(&mut self, fact: &Fact, harms: &Harms) {
        match fact {
            Fact::ObjectPlaced(placed) => {
                let object = placed.object.clone().unwrap_or_default();
                self.last_id = self.last_id.max(object.id);
                let place = if object.hidden {
                    &mut self.hidden
                } else {
                    &mut self.objects
                };
                place.insert(object.id, Arc::new(object));
            }
            Fact::ObjectRevealed(revealed) => {
                self.objects
                    .extend(self.hidden.remove_entry(&revealed.object));
                self.update(revealed.object, |object| object.hidden = false);
            }
            Fact::ObjectDamaged(damaged) if damaged.after <= 0 => self.remove(damaged.object),
            Fact::ObjectDamaged(damaged) => {
                self.update(damaged.object, |object| object.htk = damaged.after);
            }
            Fact::ObjectRemoved(removed) => self.remove(removed.object),
            Fact::ObjectHandled(handled) => {
                let who = CharacterId(handled.character);
                self.grips
                    .retain(|&holder, grip| holder != who && grip.0 != handled.object);
                if handled.handling() != Handling::Unspecified {
                    self.grips.insert(who, (handled.object, handled.handling()));
                }
            }
            Fact::SpeedChanged(changed) => {
                (self.opening_speeds.entry(changed.object)).or_insert(changed.before);
                self.update(changed.object, |object| {
                    object.vehicle.get_or_insert_default().speed = changed.after;
                });
            }

            Fact::AttackDeclared(declared) => {
                let attacker = CharacterId(declared.attacker);
                self.grips
                    .retain(|&holder, grip| (holder, grip.1) != (attacker, Handling::Pushing));
                self.throw(declared.form.as_ref());
                self.skids.remove(&CharacterId(declared.target));
            }
            Fact::ResponseRolled(rolled) => self.throw(rolled.form.as_ref()),
            Fact::PushedBack(pushed) => {
                let victim = harms.get(pushed.harm).map(|harm| harm.victim);
                self.skids.extend(victim.map(|who| (who, pushed.metres)));
            }
            Fact::ObstacleHit(hit) => {
                self.skids
                    .insert(CharacterId(hit.character), hit.metres_beyond);
            }
            Fact::FramesChanged(changed) if changed.cause() == FrameUse::Action => {
                self.skids.remove(&CharacterId(changed.character));
            }
            Fact::TimePassed(_) => {
                self.opening_speeds.clear();
                self.skids.clear();
            }

            Fact::FallBegan(began) => {
                self.falls.insert(CharacterId(began.character), *began);
            }
            Fact::FallEnded(ended) => {
                self.falls.remove(&CharacterId(ended.character));
            }
            _ => {}
        }
    }

    pub fn forget(&mut self, who: CharacterId) {
        self.grips.remove(&who);
        self.skids.remove(&who);
        self.falls.remove(&who);
    }

    fn throw(&mut self, form: Option<&AttackForm>) {
        if let Some(object) = form.and_then(|form| form.object.as_ref()) {
            self.grips
                .retain(|_, grip| *grip != (object.id, Handling::Carrying));
        }
    }

    fn update(&mut self, id: u32, change: impl FnOnce(&mut Object)) {
        if let Some(object) = self.objects.get_mut(&id) {
            change(Arc::make_mut(object));
        }
    }

    fn remove(&mut self, id: u32) {
        self.objects.remove(&id);
        self.hidden.remove(&id);
        self.grips.retain(|_, grip| grip.0 != id);
    }
}
