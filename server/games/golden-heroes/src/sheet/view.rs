//! What `status` and `sheet` show of a character.

use longbox_rules::{CharacterId, Sheet, Vitals};

use crate::figures::{Figures, STATS};
use crate::harm::{conditions, extra_hits};
use crate::powers::held;
use crate::proto::{AttackForm, Stat};
use crate::time::Slots;
use crate::{
    Table, arsenal, career, effects, holds, making, movement, pools, recovery, surroundings, uses,
};

/// How many of [`STATS`] are attributes.
const ATTRIBUTES: usize = 4;

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let owner = Figures::of(table, who);
    let (hits, sheet) = (owner.character.hits, &owner.character.sheet);
    if !sheet.robot {
        vitals.track("htc", "HTC", hits.htc, sheet.max_htc);
    }
    vitals.track("htk", "HTK", hits.htk, sheet.max_htk);
    extra_hits::show(owner, vitals);
    for (power, held) in owner.powers() {
        (power.vitals)(held, vitals);
    }
    for pool in pools::of(owner) {
        vitals.track(pool.key, pool.label, pool.left(owner), pool.size.total());
    }
    for &(condition, name, meaning) in conditions::ALL {
        if owner.character.is(condition) {
            vitals.condition(name, meaning);
        }
    }
    for (power, _, switch) in
        uses::switch::of(owner).filter(|(power, held, _)| power.is_at_work(held))
    {
        vitals.condition(switch.condition, format!("{} is on", power.key));
    }
    if sheet.plain_clothes_class.is_some() {
        vitals.condition("out of costume", "");
    }
    if owner.character.draft.is_some() {
        vitals.condition("being made", "`options` lists the next steps");
    }
    surroundings::vitals(table, who, vitals);
    holds::hindrance::vitals(table, who, vitals);
    for effect in effects::on(table, Some(who)) {
        let show = if effect.unseen {
            Vitals::unseen_condition
        } else {
            Vitals::condition
        };
        show(vitals, &effect.name, effects::describe(table, effect));
    }
}

pub fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
    let owner = Figures::of(table, who);
    making::view::sheet(owner, sheet);
    let (attributes, combat) = STATS.split_at(ATTRIBUTES);
    for (title, rows) in [("Attributes", attributes), ("Combat", combat)] {
        sheet.section(title);
        for &(stat, key, label) in rows {
            let sum = match stat {
                Stat::Damage => owner.muscle_damage(),
                _ => owner.sum(stat),
            };
            let as_written = sum.working() == format!("sheet {}", sum.total());
            let working = if as_written {
                String::new()
            } else {
                sum.working()
            };
            sheet.derived(key, label, sum.total(), working);
        }
    }
    movement::show(owner, sheet);
    surroundings::sheet(owner, sheet);
    kind(owner, sheet);
    recovery::show(owner, sheet);
    powers(owner, sheet);
    attacks(owner, sheet);
    particulars(owner, sheet);
    career::view::sheet(table, who, sheet);
    if let Some(slots) = Slots::of(table, who) {
        sheet.section("This Round");
        sheet.field("frames-left", "Frames left", slots.this_round().number());
        sheet.field("frames-owed", "Frames owed", slots.owed().number());
        sheet.field("free-responses", "Free responses", slots.free_responses());
    }
}

fn particulars(owner: Figures, sheet: &mut Sheet) {
    let written = &owner.character.sheet;
    sheet.section("Particulars");
    for (key, label, list) in [
        ("backgrounds", "Backgrounds", &written.backgrounds),
        ("equipment", "Equipment", &written.equipment),
        ("inventions", "Inventions", &written.inventions),
    ] {
        if !list.is_empty() || career::has_career(owner.table, owner.who) {
            sheet.field(key, label, list.join(", "));
        }
    }
    for particular in &written.particulars {
        sheet.particular(&particular.name, &particular.value);
    }
}

fn kind(owner: Figures, sheet: &mut Sheet) {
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

fn powers(owner: Figures, sheet: &mut Sheet) {
    let powers: Vec<String> = owner
        .character
        .sheet
        .powers
        .iter()
        .map(held::written)
        .collect();
    sheet.section("Powers");
    sheet.field("powers", "Powers", powers.join(", "));
    for pool in pools::of(owner) {
        let mut working = pool.size.working();
        if let Some(when) = pools::recharge(owner, pool.key) {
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

fn attacks(owner: Figures, sheet: &mut Sheet) {
    sheet.section("Attacks");
    sheet.field(
        "weapons",
        "Weapons",
        owner.character.sheet.weapons.join(", "),
    );
    sheet.field("usual-attack", "Usual attack", arsenal::usual(owner));
    for form in arsenal::of(owner) {
        let key = format!("attack-{}", form.name);
        let value = format!("{}, {}", arsenal::time(&form), arsenal::describe(&form));
        sheet.derived(&key, &form.name, value, modifiers(owner, &form));
    }
}

/// `strike + Dexterity 3; damage + Strength 2`.
fn modifiers(owner: Figures, form: &AttackForm) -> String {
    let own = [
        ("strike", Stat::Strike, owner.sum(Stat::Strike)),
        ("damage", Stat::Damage, owner.damage_with(form)),
    ];
    let parts = own.into_iter().filter_map(|(roll, stat, mut sum)| {
        sum.include(stat, &form.modifiers);
        (!sum.working().is_empty()).then(|| format!("{roll}{sum}"))
    });
    parts.collect::<Vec<_>>().join("; ")
}
