//! Weapon Skill (GH-POW-weapon-skill): `weapon-skill:2:mode=sword`. Each mode is a way to use one weapon,
//! or a shield's `defence`. A Grade that buys no further mode buys damage.

use longbox_rules::Decided;

use super::claws;
use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{forms, tables};
use crate::proto::{AttackClass, AttackForm, CharacterSheet, HeldPower, Stat};
use crate::rules::able;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, MakingHooks, Power, SheetHooks,
};
use crate::stats::{held, weapons};

const KEY: &str = "weapon-skill";
const RULE: &str = "GH-POW-weapon-skill";
const MODE: &str = "mode";
const DEFENCE: &str = "defence";
const SHIELD: &str = "shield";
const THROWN_SHIELD: &str = "thrown-shield";
const SHIELD_MODES: [&str; 3] = [DEFENCE, SHIELD, THROWN_SHIELD];

/// Each weapon that has two modes: its names in melee, and as a missile (GH-R61).
#[rustfmt::skip]
const TWO_MODES: [(&[&str], &[&str]); 10] = [
    (&["club", "cosh"], &["thrown-club", "hurled-concussive"]),
    (&["sledgehammer", "quarterstaff", "baseball-bat", "two-handed-concussive"], &["hurled-concussive"]),
    (&["one-handed-concussive"], &["thrown-club", "hurled-concussive", "boomerang", "discus", "stone"]),
    (&["knife", "dagger"], &["thrown-knife"]),
    (&["axe", "hand-axe"], &["thrown-axe"]),
    (&["spear"], &["thrown-spear", "javelin"]),
    (&["one-handed-penetrative", "two-handed-penetrative"], &["hurled-penetrative", "thrown-knife", "thrown-axe", "thrown-spear", "javelin"]),
    (&["knife", "dagger", "ice-pick", "hand-axe", "broken-bottle", "sword", "axe", "pickaxe", "scythe", "spear"], &["hurled-penetrative"]),
    (&["gun-butt"], &["pistol", "shotgun", "rifle", "smg", "assault-rifle", "laser", "blaster", "crossbow", "light-projectile"]),
    // A bow's stave is a weapon's haft.
    (&["one-handed-concussive"], &["bow"]),
];

/// The Damage Modifier, one-handed and two-handed, for each Grade beyond the number of modes.
const DAMAGE: [(i32, i32); 3] = [(0, 0), (2, 5), (5, 10)];

pub const POWER: Power = Power {
    top_grade: 3,
    sheet: SheetHooks {
        details: &[Detail::Choice { key: MODE, most: 3 }],
        check,
        allows: one_weapon,
        asks: &[Ask::one(
            MODE,
            &[
                "sword",
                "quarterstaff",
                "club",
                "whip",
                "bow",
                "boomerang",
                "thrown-knife",
                "pistol",
                DEFENCE,
            ],
        )
        .open()],
        ..SheetHooks::NONE
    },
    making: MakingHooks {
        weapons,
        ..MakingHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: arm,
        improve_attack: improve,
        strengthens: |owner, skill, form| is_mode(owner, skill, &form.name),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        before_attack_on_owner: guard,
        adjust_parries: |owner, skill, forms| defend(owner, skill, forms),
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

fn check(skill: &HeldPower) -> Decided {
    let modes: Vec<&str> = held::choices(skill, MODE).collect();
    for mode in modes
        .iter()
        .filter(|mode| ![DEFENCE, claws::KEY].contains(mode))
    {
        weapons::choose(mode)?;
    }
    let of_shield = modes
        .iter()
        .filter(|mode| SHIELD_MODES.contains(mode))
        .count();
    let repeated = (1..modes.len()).any(|place| modes[..place].contains(&modes[place]));
    let (message, hint) =
        if repeated || modes.len() > skill.grade as usize || (modes.len() == 3 && of_shield < 3) {
            (
                "That is more modes than Weapon Skill gives.",
                "Give one for each Grade; only a shield has three.",
            )
        } else if of_shield > 0 && !modes.contains(&DEFENCE) {
            (
                "Skill with a shield starts with Defence.",
                "Add `mode=defence`.",
            )
        } else {
            return Ok(());
        };
    Err(forbidden(RULE, message, hint))
}

fn is_same_weapon(one: &str, other: &str) -> bool {
    let fits = |melee, missile| {
        (TWO_MODES.iter()).any(|row| row.0.contains(&melee) && row.1.contains(&missile))
    };
    [one, other].iter().all(|mode| SHIELD_MODES.contains(mode))
        || fits(one, other)
        || fits(other, one)
}

/// A second weapon takes training, which is the referee's to allow.
fn one_weapon(sheet: &CharacterSheet) -> Decided {
    for skill in sheet.powers.iter().filter(|held| held.name == KEY) {
        let mut modes = held::choices(skill, MODE);
        let first = modes.next().unwrap_or_default();
        if let Some(other) = modes.find(|other| !is_same_weapon(first, other)) {
            return Err(forbidden(
                RULE,
                format!("Weapon Skill is with one weapon, and `{first}` and `{other}` are two."),
                "Name its melee and missile modes, as in `mode=club:mode=thrown-club`.",
            ));
        }
    }
    Ok(())
}

/// The modes on the sheet, or if it names none the first weapon carried.
fn modes<'a>(owner: Stats<'a>, skill: &'a HeldPower) -> Vec<&'a str> {
    let named: Vec<&str> = held::choices(skill, MODE).collect();
    if named.is_empty() {
        return Vec::from_iter(owner.character.sheet.weapons.first().map(String::as_str));
    }
    named
}

fn is_mode(owner: Stats, skill: &HeldPower, mode: &str) -> bool {
    modes(owner, skill).contains(&mode)
}

fn arm(owner: Stats, skill: &HeldPower, forms: &mut Vec<AttackForm>) {
    for mode in modes(owner, skill) {
        weapons::take_up(owner, forms, if mode == DEFENCE { SHIELD } else { mode });
    }
}

fn improve(owner: Stats, skill: &HeldPower, form: &mut AttackForm) {
    if !is_mode(owner, skill, &form.name) {
        return;
    }
    let class = match (form.name.as_str(), form.attack_class()) {
        // A ray gun is parried as energy, whoever fires it (GH-WPN-04).
        (_, AttackClass::Energy) => AttackClass::Energy,
        (SHIELD, _) => AttackClass::SkilledShield,
        (THROWN_SHIELD, _) => AttackClass::SkilledThrownShield,
        (_, class) if tables::is_melee(class) => AttackClass::SkilledMelee,
        _ => AttackClass::SkilledMissile,
    };
    form.set_attack_class(class);
    form.weapon_class = form.weapon_class.max(4);
    add_damage(owner, skill, form);
}

/// Defence alone makes a shield skilled when it parries, and never when it strikes (GH-R61).
fn defend(owner: Stats, skill: &HeldPower, forms: &mut [AttackForm]) {
    if is_mode(owner, skill, DEFENCE) && !is_mode(owner, skill, SHIELD) {
        for shield in forms.iter_mut().filter(|form| form.name == SHIELD) {
            shield.set_attack_class(AttackClass::SkilledShield);
            add_damage(owner, skill, shield);
        }
    }
}

fn add_damage(owner: Stats, skill: &HeldPower, form: &mut AttackForm) {
    let spare_grades = (skill.grade as usize).saturating_sub(modes(owner, skill).len());
    let (one_handed, two_handed) = DAMAGE[spare_grades.min(2)];
    // Any weapon that takes an Action counts as two-handed (GH-R16).
    let bonus = if forms::time(form) >= Frames::ACTION {
        two_handed
    } else {
        one_handed
    };
    form.modifiers
        .extend((bonus > 0).then(|| modifier("Weapon Skill", Stat::Damage, bonus)));
}

/// GH-WPN-08: a shield is in the way of whatever its bearer can see coming.
fn guard(bearer: Stats, skill: &HeldPower, plan: &mut Plan) {
    let situation = plan.situation;
    let gets_past =
        situation.behind || situation.unaware || situation.surprise || situation.past_shield;
    if is_mode(bearer, skill, DEFENCE)
        && !gets_past
        && able::can(bearer.table, bearer.who, Deed::Handle)
    {
        plan.modifiers.push(modifier("shield", Stat::Strike, -2));
    }
}

/// The weapons that come with the skill on a sheet (GH-GEN-10).
pub fn weapons(sheet: &CharacterSheet) -> Vec<&str> {
    let skill = sheet.powers.iter().filter(|held| held.name == KEY);
    let modes = skill.flat_map(|skill| held::choices(skill, MODE));
    let mut modes = Vec::from_iter(modes.filter(|&mode| mode != claws::KEY));
    modes.dedup_by(|later, first| is_same_weapon(first, later));
    let thing = |mode| {
        if SHIELD_MODES.contains(&mode) {
            SHIELD
        } else {
            mode
        }
    };
    modes.into_iter().map(thing).collect()
}
