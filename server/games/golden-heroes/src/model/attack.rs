//! What is stored about attacks in flight.

use std::sync::Arc;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::character::somebody;
use crate::model::critical::Critical;
use crate::model::holds::Grasp;
use crate::model::records::Records;
use crate::model::sum::Sum;
use crate::proto::event::Fact;
use crate::proto::{
    AlterableRoll, AttackDeclared, AttackForm, Hits, Modifier, Obstacle, ResponseResult,
    ResponseStep, RollAltered, Stat, StrikeRolled,
};

/// An attack on one target, with all that has been settled about it. It is copied at each stage, so
/// the larger parts are shared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AttackInFlight {
    pub id: u32,
    /// The target stands in for an attacker who is nobody: see [`Self::source`].
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub form: Arc<AttackForm>,
    /// The form's own, and all that have been added. Those to [`Stat::Strike`] and [`Stat::Damage`]
    /// are the attacker's, and the rest the target's.
    pub modifiers: Arc<[Modifier]>,
    /// Shared by the attacks of one burst; 0 for none.
    pub burst: u32,
    pub screen: Screen,
    pub bonus_htk: i32,
    pub obstacle: Option<Obstacle>,
    pub surprise: bool,
    pub no_push_back: bool,
    pub in_volley: bool,
    /// To the target; `None` if the modifiers allow for the attacker's senses already.
    pub metres: Option<i32>,

    /// The natural strike roll, which another attack of the burst may have made.
    pub face: Option<u32>,
    pub strike: Option<Arc<StrikeRolled>>,
    pub critical: Critical,
    /// The keyword of the target's response.
    pub response: Option<String>,
    pub result: ResponseResult,
    /// What other totals of the response roll would give.
    pub steps: Vec<ResponseStep>,
    pub parried_with: Option<AttackForm>,
    pub grasp: Grasp,
    /// As rolled, perhaps by another attack of the burst.
    pub damage: Option<Hits>,
}

impl AttackInFlight {
    pub fn parties(&self) -> [CharacterId; 2] {
        [self.attacker, self.target]
    }

    /// Who made it; `None` if nobody did, as when something falls.
    pub fn source(&self) -> Option<CharacterId> {
        (self.attacker != self.target).then_some(self.attacker)
    }

    /// It hit, and has not been avoided.
    pub fn connects(&self) -> bool {
        self.strike.as_ref().is_some_and(|strike| strike.hit)
            && self.result != ResponseResult::Avoided
    }

    /// Its strike roll was a critical hit or a critical miss.
    pub fn is_critical(&self) -> bool {
        self.strike.as_ref().is_some_and(|strike| strike.critical)
    }

    /// Its modifiers to one stat.
    pub fn sum(&self, stat: Stat) -> Sum {
        Sum::among(stat, &*self.modifiers)
    }

    fn alter(&mut self, altered: &RollAltered) {
        let amount = altered.change.as_ref().map_or(0, |change| change.amount);
        match (
            altered.roll(),
            self.strike.as_mut().map(Arc::make_mut),
            &mut self.damage,
        ) {
            (
                AlterableRoll::Strike,
                Some(StrikeRolled {
                    roll: Some(roll),
                    hit,
                    ..
                }),
                _,
            ) => {
                roll.total = roll.total.saturating_add(amount);
                *hit = altered.hit;
            }
            (AlterableRoll::Response, ..) => {
                self.grasp.response = self.grasp.response.saturating_add(amount);
                self.result = altered.result();
            }
            (AlterableRoll::Damage, _, Some(damage)) => {
                damage.htc = damage.htc.saturating_add(amount).max(0)
            }
            (AlterableRoll::DamageHtk, _, Some(damage)) => {
                damage.htk = damage.htk.saturating_add(amount).max(0)
            }
            _ => {}
        }
    }
}

impl From<&AttackDeclared> for AttackInFlight {
    fn from(declared: &AttackDeclared) -> Self {
        let form = declared.form.clone().unwrap_or_default();
        Self {
            id: declared.id,
            attacker: somebody(declared.attacker).unwrap_or(CharacterId(declared.target)),
            target: CharacterId(declared.target),
            modifiers: (declared.modifiers.iter().chain(&form.modifiers))
                .cloned()
                .collect(),
            form: Arc::new(form),
            burst: declared.burst,
            screen: match declared.screened_by {
                0 => Screen::Clear,
                front => Screen::Undecided(front),
            },
            bonus_htk: declared.bonus_htk,
            obstacle: declared.obstacle.clone(),
            surprise: declared.surprise,
            no_push_back: declared.no_push_back,
            in_volley: declared.in_volley,
            metres: declared.metres,
            face: None,
            strike: None,
            critical: Critical::default(),
            response: None,
            result: ResponseResult::Unspecified,
            steps: Vec::new(),
            parried_with: None,
            grasp: Grasp::default(),
            damage: None,
        }
    }
}

/// The attacks in flight, by id.
pub type Attacks = Records<AttackInFlight>;

impl Attacks {
    pub fn against(&self, who: CharacterId) -> Vec<Arc<AttackInFlight>> {
        let aimed = self.by_id.values().filter(|attack| attack.target == who);
        aimed.cloned().collect()
    }

    /// An attack and every other of its burst.
    pub fn burst_of(&self, attack: &AttackInFlight) -> Vec<Arc<AttackInFlight>> {
        let together = (self.by_id.values()).filter(|other| {
            other.id == attack.id || (attack.burst != 0 && other.burst == attack.burst)
        });
        together.cloned().collect()
    }

    pub fn evolve(&mut self, fact: &Fact) {
        if let Some(id) = Critical::subject(fact) {
            self.update(id, |attack| attack.critical.evolve(fact));
        }
        match fact {
            Fact::AttackDeclared(declared) => {
                self.by_id.insert(declared.id, Arc::new(declared.into()));
            }
            Fact::AttackModified(modified) => self.update(modified.attack, |attack| {
                attack.modifiers = [&attack.modifiers, &modified.modifiers[..]].concat().into();
            }),
            Fact::StrikeRolled(rolled) => {
                let face = rolled.roll.as_ref().map(|roll| roll.face);
                self.update_burst(rolled.attack, |attack| attack.face = face);
                self.update(rolled.attack, |attack| {
                    attack.strike = Some(Arc::new(rolled.clone()))
                });
            }
            Fact::ResponseChosen(chosen) => self.update(chosen.attack, |attack| {
                attack.response = Some(chosen.response.clone());
            }),
            Fact::ResponseRolled(rolled) => self.update(rolled.attack, |attack| {
                attack.result = rolled.result();
                attack.steps.clone_from(&rolled.steps);
                attack.parried_with.clone_from(&rolled.form);
                attack.grasp.response = rolled.roll.as_ref().map_or(0, |roll| roll.total);
            }),
            Fact::RollAltered(altered) => {
                self.update(altered.subject, |attack| attack.alter(altered))
            }
            Fact::SecondGrabRolled(rolled) => self.update(rolled.attack, |attack| {
                attack.grasp.grapples = Some(rolled.grapples);
            }),
            Fact::JudoDeclared(declared) => {
                self.update(declared.attack, |attack| attack.grasp.judo_declared = true);
            }
            Fact::ResponseSettled(settled) => {
                self.update(settled.attack, |attack| attack.result = settled.result());
            }
            Fact::DamageRolled(rolled) => {
                self.update_burst(rolled.attack, |attack| attack.damage = rolled.damage);
            }
            Fact::AttackStrayed(strayed) => self.update(strayed.attack, |attack| {
                attack.critical.stray = true;
                attack.strike = Some(Arc::new(StrikeRolled {
                    attack: attack.id,
                    hit: true,
                    ..StrikeRolled::default()
                }));
            }),
            Fact::AttackEnded(ended) => {
                if let Some(front) = self.by_id.remove(&ended.attack) {
                    self.settle_screen(&front);
                }
            }
            _ => {}
        }
    }

    /// Tells the attacks on those behind the target of `front` what became of it.
    fn settle_screen(&mut self, front: &AttackInFlight) {
        for (_, rear) in &mut self.by_id {
            if matches!(rear.screen, Screen::Undecided(id) if id == front.id) {
                Arc::make_mut(rear).screen = Screen::left_by(front);
            }
        }
    }

    /// Changes an attack and every other of its burst.
    fn update_burst(&mut self, id: u32, change: impl Fn(&mut AttackInFlight)) {
        let burst = self.by_id.get(&id).map_or(0, |attack| attack.burst);
        for (_, attack) in &mut self.by_id {
            if attack.id == id || (burst != 0 && attack.burst == burst) {
                change(Arc::make_mut(attack));
            }
        }
    }
}

/// What stands between a blast and one of its targets.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Clear,
    /// The target of this attack, which is still in flight.
    Undecided(u32),
    /// Someone who was missed, parried, or was shielded in turn.
    Held,
    /// Someone who was hit, and shields only by staying up.
    Struck(CharacterId),
}

impl Screen {
    /// What the target of an attack that has ended is to those behind them.
    pub fn left_by(front: &AttackInFlight) -> Self {
        if front.connects() && front.result != ResponseResult::Parried {
            Self::Struck(front.target)
        } else {
            Self::Held
        }
    }
}
