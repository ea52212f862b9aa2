//! The blow that landed last, kept for as long as it could be taken back and landed again with other
//! damage (GH-R90). That is only while all it has done is to its victim's hits, conditions, place and footing.

use std::sync::Arc;

use longbox_rules::geometry::Point;
use longbox_rules::{CharacterId, points};
use serde::{Deserialize, Serialize};

use crate::model::GoldenHeroes;
use crate::model::attack::AttackInFlight;
use crate::model::conditions::Conditions;
use crate::proto::event::Fact;
use crate::proto::{Harm, HarmBegan, Hits, ResponseResult, RoundPart};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LastBlow {
    /// The attack that dealt it, if one did.
    pub attack: Option<Arc<AttackInFlight>>,
    /// The id of its harm; 0 while it is about to land.
    pub id: u32,
    /// As it began, before any protection.
    pub harm: Harm,
    pub before: Before,
    /// The die that was rolled for footing, which a second landing keeps.
    pub footing: Option<u32>,
}

/// How things stood as it landed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Before {
    pub hits: Hits,
    pub extra_hits_lost: Hits,
    pub conditions: Conditions,
    pub part: Option<RoundPart>,
    /// Where the victim stood, if the blow has moved them on a map.
    pub place: Option<Point>,
}

impl LastBlow {
    pub fn victim(&self) -> CharacterId {
        CharacterId(self.harm.victim)
    }

    /// The last blow once `fact` is applied to `game`. None is kept unless someone has Hero Points.
    pub fn after(blow: Option<Box<Self>>, fact: &Fact, game: &GoldenHeroes) -> Option<Box<Self>> {
        // The last point may have just been spent on it.
        let is_wanted = || blow.as_ref().is_some_and(|it| it.id == 0) || game.has_hero_points();
        match fact {
            Fact::AttackEnded(_) | Fact::HarmBegan(_) if !is_wanted() => None,
            Fact::AttackEnded(ended) => Some(Box::new(Self {
                attack: Some(
                    game.attacks
                        .get(ended.attack)
                        .filter(|it| it.damage.is_some())?,
                ),
                ..Self::default()
            })),
            Fact::HarmBegan(began) => {
                let landing = blow.filter(|blow| blow.id == 0).unwrap_or_default();
                landing.landed(began, game).map(Box::new)
            }
            _ => blow?.followed_by(fact),
        }
    }

    fn landed(self, began: &HarmBegan, game: &GoldenHeroes) -> Option<Self> {
        let harm = began.harm.clone()?;
        let victim = game.present(CharacterId(harm.victim))?;
        // A burst shares its damage, a grip outlasts it, and a parry has rolled damage of its own.
        let stands_alone = self.attack.as_ref().is_none_or(|attack| {
            attack.burst == 0
                && attack.form.grip.is_none()
                && attack.result != ResponseResult::Parried
        });
        (stands_alone && game.harms.is_empty()).then(|| Self {
            id: began.id,
            harm,
            before: Before {
                hits: victim.hits,
                extra_hits_lost: victim.extra_hits_lost,
                conditions: victim.conditions,
                part: game.fight.as_ref().map(|fight| fight.part),
                place: None,
            },
            ..self
        })
    }

    fn followed_by(mut self: Box<Self>, fact: &Fact) -> Option<Box<Self>> {
        let victim = self.harm.victim;
        let can_be_taken_back = match fact {
            Fact::RollAltered(altered) => {
                let is_on_it = altered.subject == self.id;
                self.id = 0;
                is_on_it
            }
            Fact::FootingRolled(rolled) => {
                self.footing = rolled.roll.as_ref().map(|roll| roll.face);
                rolled.harm == self.id
            }
            Fact::PushedBack(pushed) => {
                self.before.place = pushed.from.as_ref().map(points::point);
                true
            }
            Fact::DamageTaken(taken) => taken.harm == self.id,
            Fact::HitsCorrected(_) => self.id == 0,
            Fact::ConditionsChanged(changed) => changed.character == victim,
            Fact::ExtraHitsChanged(changed) => changed.character == victim,
            Fact::HarmReduced(_)
            | Fact::HarmEnded(_)
            | Fact::PartBegan(_)
            | Fact::TurnGiven(_)
            | Fact::RollNoted(_)
            | Fact::HeroPointsOffered(_)
            | Fact::HeroPointsChanged(_) => true,
            _ => false,
        };
        can_be_taken_back.then_some(self)
    }
}
