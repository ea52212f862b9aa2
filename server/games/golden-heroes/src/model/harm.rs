//! What is stored about harm in flight.

use std::sync::Arc;

use longbox_rules::{CharacterId, Secrecy};
use serde::{Deserialize, Serialize};

use crate::model::character::somebody;
use crate::model::records::Records;
use crate::proto::event::Fact;
use crate::proto::{FootingRolled, HarmBegan, Hits, Layer, Modifier, Obstacle, Quality, Sequel};

/// Harm to one victim, with all that has been settled about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HarmInFlight {
    pub id: u32,
    pub victim: CharacterId,
    pub source: Option<CharacterId>,
    /// `None` if it came from no attack.
    pub weapon_class: Option<i32>,
    pub qualities: Vec<Quality>,
    pub energy_type: String,
    /// The keyword of the victim's Combat Response; empty if they made none.
    pub response: String,
    pub modifiers: Vec<Modifier>,
    /// The time that its attack took.
    pub half_frames: u32,
    /// The victim gets no roll of its own to escape it.
    pub escape_is_settled: bool,

    /// What is left after the reductions so far.
    pub damage: Hits,
    /// The HTC that counts towards push-back.
    pub impact: i32,
    /// The damage has come off the victim's hits.
    pub taken: bool,
    /// What it has yet to do besides its damage.
    pub sequel: Option<Sequel>,
    /// In metres.
    pub pushed_back: Option<i32>,
    /// What is behind the victim, until they hit it.
    pub obstacle: Option<Obstacle>,
    pub footing: Option<FootingRolled>,
}

impl HarmInFlight {
    pub fn parties(&self) -> impl Iterator<Item = CharacterId> + use<> {
        self.source.into_iter().chain([self.victim])
    }

    /// Whether anything is left of it, be it only a push.
    pub fn threatens(&self) -> bool {
        self.damage != Hits::default() || self.impact > 0
    }

    /// For figures that owe something to both the source's sheet and the victim's.
    pub fn secrecy(&self) -> Secrecy {
        Secrecy::BothSheets(self.source.unwrap_or(self.victim), self.victim)
    }
}

impl From<&HarmBegan> for HarmInFlight {
    fn from(began: &HarmBegan) -> Self {
        let harm = began.harm.clone().unwrap_or_default();
        Self {
            id: began.id,
            victim: CharacterId(harm.victim),
            source: somebody(harm.source),
            weapon_class: harm.weapon_class,
            qualities: harm.qualities().collect(),
            energy_type: harm.energy_type,
            response: harm.response,
            modifiers: harm.modifiers,
            half_frames: harm.half_frames,
            escape_is_settled: harm.escape_is_settled,
            damage: harm.damage.unwrap_or_default(),
            impact: harm.impact,
            taken: false,
            sequel: None,
            pushed_back: None,
            obstacle: harm.obstacle,
            footing: None,
        }
    }
}

/// The harm in flight, by id.
pub type Harms = Records<HarmInFlight>;

impl Harms {
    pub fn against(&self, who: CharacterId) -> Vec<Arc<HarmInFlight>> {
        let suffered = self.by_id.values().filter(|harm| harm.victim == who);
        suffered.cloned().collect()
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::HarmBegan(began) => {
                self.by_id.insert(began.id, Arc::new(began.into()));
            }
            Fact::HarmReduced(reduced) => self.update(reduced.harm, |harm| {
                harm.damage = reduced.after.unwrap_or_default();
                harm.impact = reduced.impact;
                // GH-STRIKE-05
                if reduced.layer() == Layer::Response && harm.damage == Hits::default() {
                    harm.sequel = None;
                }
            }),
            Fact::DamageTaken(taken) => self.update(taken.harm, |harm| harm.taken = true),
            Fact::SequelAttached(attached) => {
                self.update(attached.harm, |harm| harm.sequel = attached.sequel)
            }
            Fact::SequelBegan(began) => self.update(began.harm, |harm| harm.sequel = None),
            Fact::PushedBack(pushed) => {
                self.update(pushed.harm, |harm| harm.pushed_back = Some(pushed.metres));
            }
            Fact::ObstacleHit(hit) => self.update(hit.harm, |harm| harm.obstacle = None),
            Fact::FootingRolled(rolled) => {
                self.update(rolled.harm, |harm| harm.footing = Some(rolled.clone()));
            }
            Fact::HarmEnded(ended) => {
                self.by_id.remove(&ended.harm);
            }
            _ => {}
        }
    }
}
