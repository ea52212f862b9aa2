//! What `status` and `sheet` show of a character.

use longbox_rules::{CharacterId, Sheet, Vitals, names};

use crate::model::stat_keys::STATS;
use crate::model::sum::Sum;
use crate::model::{Table, forms};
use crate::proto::{AttackForm, CharacterSheet, Stat};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Limbs;
use crate::stats::movement::{self, ON_FOOT};
use crate::stats::time::Slots;
use crate::stats::{arsenal, effects, held, pools, switches, uses};
use crate::text::{attacks, career, harm, holds, surroundings, time};
use crate::{stats, text};

/// How many of `STATS` are attributes.
pub const ATTRIBUTES: usize = 4;

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let owner = Stats::of(table, who);
    let (hits, sheet) = (owner.character.hits, &owner.character.sheet);
    if !sheet.robot {
        vitals.track("htc", "HTC", hits.htc, sheet.max_htc);
    }
    vitals.track("htk", "HTK", hits.htk, sheet.max_htk);
    harm::show_extra_hits(owner, vitals);
    for (power, held) in owner.powers() {
        (power.stats.vitals)(held, vitals);
    }
    for pool in pools::of(owner) {
        vitals.track(pool.key, pool.label, pool.left(owner), pool.size.total());
    }
    for &(condition, name, meaning) in harm::CONDITIONS {
        if owner.character.is(condition) {
            vitals.condition(name, meaning);
        }
    }
    for (power, _, switch) in switches::of(owner).filter(|(power, held, _)| power.is_at_work(held))
    {
        vitals.condition(switch.condition, format!("{} is on", power.key));
    }
    if sheet.plain_clothes_class.is_some() {
        vitals.condition("out of costume", "");
    }
    if owner.character.draft.is_some() {
        vitals.condition("being made", "not yet approved by the referee");
    }
    surroundings::vitals(table, who, vitals);
    holds::vitals(table, who, vitals);
    for effect in effects::on(table, Some(who)) {
        let show = if effect.unseen {
            Vitals::unseen_condition
        } else {
            Vitals::condition
        };
        show(vitals, &effect.name, text::effects::describe(table, effect));
    }
}

/// `being_made` adds what is left to do in making a hero, which only the rules can say.
pub fn sheet(
    table: &Table,
    who: CharacterId,
    sheet: &mut Sheet,
    being_made: fn(Stats, &mut Sheet),
) {
    let owner = Stats::of(table, who);
    being_made(owner, sheet);
    let (attributes, combat) = STATS.split_at(ATTRIBUTES);
    for (title, rows) in [("Attributes", attributes), ("Combat", combat)] {
        sheet.section(title);
        for &(stat, key, label) in rows {
            let sum = self::stat(owner, stat);
            sheet.derived(key, label, sum.total(), working(&sum));
        }
    }
    show_ways(owner, sheet);
    surroundings::sheet(owner, sheet);
    kind(owner, sheet);
    harm::show_recovery(owner, sheet);
    powers(owner, sheet);
    attacks(owner, sheet);
    particulars(owner, sheet);
    career::sheet(table, who, sheet);
    if let Some(slots) = Slots::of(table, who) {
        sheet.section("This Round");
        sheet.field("frames-left", "Frames left", slots.this_round().number());
        sheet.field("frames-owed", "Frames owed", slots.owed().number());
        sheet.field("free-responses", "Free responses", slots.free_responses());
    }
}

/// A stat as a sheet gives it, where no attack or way of moving is named.
pub fn stat(owner: Stats, stat: Stat) -> Sum {
    match stat {
        Stat::Damage => (owner.strength_damage(Limbs::Other)).plus(&owner.working(stat)),
        Stat::Charge => best_charge(owner),
        _ => owner.explain(stat),
    }
}

/// Empty for a figure that is just as it is written.
pub fn working(sum: &Sum) -> String {
    let as_written = format!("sheet {}", sum.total());
    Some(sum.working())
        .filter(|it| *it != as_written)
        .unwrap_or_default()
}

fn particulars(owner: Stats, sheet: &mut Sheet) {
    let written = &owner.character.sheet;
    sheet.section("Particulars");
    for (key, label, list) in [
        ("backgrounds", "Backgrounds", &written.backgrounds),
        ("equipment", "Equipment", &written.equipment),
        ("inventions", "Inventions", &written.inventions),
    ] {
        if !list.is_empty() || stats::career::has_career(owner.table, owner.who) {
            sheet.list(key, label, list);
        }
    }
    for particular in &written.particulars {
        sheet.particular(&particular.name, &particular.value);
    }
}

fn kind(owner: Stats, sheet: &mut Sheet) {
    let written = &owner.character.sheet;
    sheet.section("Kind");
    for (key, label, is) in [
        ("superpowered", "Superpowered", written.superpowered),
        ("thug", "Thug", written.thug),
        ("robot", "Robot", written.robot),
        ("responds", "Makes responses", written.responds),
    ] {
        sheet.field(key, label, if is { "yes" } else { "no" });
    }
}

fn powers(owner: Stats, sheet: &mut Sheet) {
    let powers: Vec<String> = owner
        .character
        .sheet
        .powers
        .iter()
        .map(held::written)
        .collect();
    sheet.section("Powers");
    sheet.list("powers", "Powers", powers);
    for pool in pools::of(owner) {
        let mut working = pool.size.working();
        if let Some(when) = time::recharge(owner, pool.key) {
            working = format!("{working}; recharges {when}");
        }
        let (key, label) = (format!("{}-pool", pool.key), format!("{} pool", pool.label));
        sheet.derived(&key, &label, pool.size.total(), working);
    }
    for (_, _, usage) in uses::of(owner) {
        sheet.derived(
            &format!("use-{}", usage.name),
            "use",
            usage.usage(),
            usage.summary,
        );
    }
}

fn attacks(owner: Stats, sheet: &mut Sheet) {
    sheet.section("Attacks");
    sheet.list("weapons", "Weapons", &owner.character.sheet.weapons);
    sheet.field("usual-attack", "Usual attack", arsenal::usual(owner));
    for form in arsenal::of(owner).iter() {
        let key = format!("attack-{}", form.name);
        let value = format!("{}, {}", forms::time(form), attacks::describe(form));
        sheet.derived(&key, &form.name, value, modifiers(owner, form));
    }
}

/// `strike + Dexterity 3; damage + Strength 2`.
pub fn modifiers(owner: Stats, form: &AttackForm) -> String {
    let rolls = [("strike", Stat::Strike), ("damage", Stat::Damage)];
    let parts = rolls.into_iter().filter_map(|(roll, stat)| {
        let sum = owner.sum_with(form, stat);
        (!sum.working().is_empty()).then(|| format!("{roll}{sum}"))
    });
    parts.collect::<Vec<_>>().join("; ")
}

/// A sheet in a line.
pub fn summary(sheet: &CharacterSheet) -> String {
    let htc = if sheet.robot {
        String::new()
    } else {
        format!("HTC {}, ", sheet.max_htc)
    };
    let figures = format!(
        "Ego {}, Strength {}, Dexterity {}, Vigour {}, {htc}HTK {}, DC {}",
        sheet.ego,
        sheet.strength,
        sheet.dexterity,
        sheet.vigour,
        sheet.max_htk,
        sheet.defence_class,
    );
    let powers = sheet.powers.iter().map(super::powers::named);
    let parts: Vec<String> = ([figures].into_iter().chain(powers))
        .chain(sheet.weapons.iter().cloned())
        .collect();
    parts.join(", ")
}

/// The highest Charge Modifier of any way of moving.
fn best_charge(mover: Stats) -> Sum {
    let each = movement::ways(mover).into_iter();
    (each.map(|way| way.charge_modifier(mover)))
        .max_by_key(|sum| sum.total())
        .unwrap_or_else(|| mover.explain(Stat::Charge))
}

/// The paces of swimming and of powers. Walking is among the stats.
pub fn show_ways(mover: Stats, sheet: &mut Sheet) {
    let (mut rows, mut charges) = (Vec::new(), Vec::new());
    for way in movement::ways(mover) {
        charges.extend(way.charge.map(|_| (way.name, way.charge_modifier(mover))));
        if way.name != ON_FOOT {
            rows.push((way.name.to_owned(), way.pace));
        }
        rows.extend((way.straight).map(|pace| (format!("{} straight", way.name), pace)));
    }
    rows.push(("swimming".to_owned(), movement::swimming(mover)));
    sheet.section("Movement (m per Frame)");
    for (name, pace) in rows {
        let (key, label) = (format!("by-{}", names::key(&name)), format!("By {name}"));
        sheet.derived(&key, &label, pace.total(), pace.working());
    }
    if !charges.is_empty() {
        sheet.section("Charge Modifiers");
        charges.insert(0, (ON_FOOT, mover.explain(Stat::Charge)));
    }
    for (name, sum) in charges {
        let (key, label) = (format!("charge-by-{name}"), format!("Charge by {name}"));
        sheet.derived(&key, &label, sum.total(), sum.working());
    }
}
