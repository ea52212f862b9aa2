//! Hallucinations (GH-POW-psi-hallucinations): an illusion that lasts while the psychic
//! concentrates, and whose blows hurt those who believe in them.

use longbox_rules::{CharacterId, Decided};

use super::SCHOOL;
use crate::content::powers::affliction;
use crate::content::powers::arts::{self, School, hallucination};
use crate::model::attack::AttackInFlight;
use crate::model::contest::ContestInFlight;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision};
use crate::proto::{AttackForm, Contest, Harm, Hits, Quality, Stat};
use crate::rules::effects::{self, upkeep};
use crate::rules::{contest, harm};
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Plan, Stakes};
use crate::stats::hooks::uses::Use;
use crate::stats::weapons;

const NAME: &str = "psi-hallucinations";
const HTC: &str = "htc";

/// The attacks of an illusory creature, and the weapons that they are like.
const PHANTOMS: [(&str, &str); 2] = [
    ("phantom", "two-handed-concussive"),
    ("phantom-jab", "one-handed-concussive"),
];

pub const USE: Use = Use {
    params: &[hallucination::SENSES, hallucination::METRES],
    unnoticed: true,
    price: |_, call| Ok(SCHOOL.price(hallucination::points(call))),
    perform: |cx, call| {
        let illusion = hallucination::effect(cx, call);
        effects::start(cx, upkeep::concentrated(illusion));
        Ok(())
    },
    ..School::art(
        NAME,
        "GH-POW-psi-hallucinations",
        "Make an illusion, which can attack as a phantom",
    )
};

pub const STAKES: Stakes = Stakes {
    won: believe,
    ..Stakes::named(NAME)
};

fn is_phantom(form: &AttackForm) -> bool {
    PHANTOMS.iter().any(|(name, _)| *name == form.name)
}

pub fn phantoms(psychic: Stats) -> impl Iterator<Item = AttackForm> {
    let mut own = stats::effects::on(psychic.table, Some(psychic.who));
    let running = own.any(|effect| {
        stats::effects::is(effect, hallucination::NAME) && effect.power == SCHOOL.key
    });
    PHANTOMS
        .into_iter()
        .filter(move |_| running)
        .filter_map(move |(name, weapon)| {
            Some(AttackForm {
                name: name.to_owned(),
                power: SCHOOL.key.to_owned(),
                htk: None,
                qualities: vec![Quality::Illusory.into()],
                ..weapons::form(psychic, weapon)?
            })
        })
}

/// A phantom hits no harder than its weapon, whoever imagines it.
pub fn aim(plan: &mut Plan) {
    if is_phantom(&plan.form) {
        plan.modifiers
            .retain(|modifier| modifier.stat() != Stat::Damage);
    }
}

/// What the response left of the blow waits on a Mental Attack.
pub fn landed(cx: &mut Checking, attack: &AttackInFlight, harm: &HarmInFlight) {
    if is_phantom(&attack.form) {
        harm::end(cx, harm);
        if harm.damage.htc > 0 {
            let numbers = vec![arts::term(HTC, harm.damage.htc)];
            let attack = contest::mental(cx, attack.attacker, attack.target, NAME);
            contest::begin(cx, Contest { numbers, ..attack });
        }
    }
}

fn believe(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let psychic = CharacterId(contest.declared.attacker);
    let damage = Hits {
        htc: contest.number(HTC),
        htk: 0,
    };
    let harm = Harm {
        qualities: vec![Quality::Illusory.into()],
        ..affliction::harm(psychic, contest.victim, damage)
    };
    harm::begin(cx, harm);
    Ok(())
}
