//! Attacks, defences and damage.

use longbox_rules::{CharacterId, Refusal, Secrecy, Telling, Throw, forbidden, names};

use super::{headline, outcome, rolls};
use crate::Table;
use crate::model::defence::{Defence, ROLLABLE};
use crate::model::{Roll, abilities, notation, ranks};
use crate::proto::{AttackDeclared, Colour, Column, Manner, ObjectStruck, Rank};
use crate::stats::attack::{AttackStats, Means, means_of};
use crate::stats::bearing::Bearing;
use crate::stats::defence::Barred;

/// ` with sword`, or nothing.
fn using(table: &Table, attacker: CharacterId, means: Means) -> String {
    let sheet = table.game.character(attacker).sheet.as_ref();
    let what = match means {
        Means::Fists | Means::Grapple => None,
        Means::Throw => Some("a throw"),
        Means::Psyche => Some("their mind"),
        Means::Weapon(_) | Means::Power(_) => {
            let mut known = sheet.into_iter().flat_map(means_of);
            known.find_map(|(name, found)| (found == means).then_some(name))
        }
    };
    what.map(|what| format!(" with {what}")).unwrap_or_default()
}

/// `Fighting Good, for 20 blunt`.
pub fn describe(table: &Table, attack: &AttackStats) -> String {
    let column = rolls::column(&attack.column);
    if !attack.does_damage() {
        return column;
    }
    let damage = ranks::number(table, attack.damage_rank);
    format!(
        "{column}, for {damage} {}",
        notation::type_name(attack.damage_type)
    )
}

pub fn declared(
    table: &Table,
    attacker: CharacterId,
    target: CharacterId,
    means: Means,
) -> Telling {
    let does = if means == Means::Grapple {
        "grapples"
    } else {
        "attacks"
    };
    let using = using(table, attacker, means);
    let text = format!(
        "{} {does} {}{using}",
        table.name(attacker),
        table.name(target)
    );
    // The words are the same for everyone, but the fact holds the attacker's ranks.
    Telling::headline([attacker, target], &text)
        .seen_by(Secrecy::Sheet(attacker))
        .or_else(Secrecy::Open, text)
}

/// `12 m, 50% showing past the crates`.
pub fn view(table: &Table, bearing: &Bearing) -> String {
    let mut text = format!("{} m", bearing.distance);
    if let Some(shelter) = bearing.shelter {
        let wall = table.wall_name(shelter.wall);
        text += &format!(", {}% showing past {wall}", shelter.percent_showing);
    }
    text
}

/// What the map supplied.
pub fn measured(table: &Table, bearing: &Bearing, typed: &Manner) -> Telling {
    let mut text = view(table, bearing);
    if let Some(shelter) = bearing.shelter.filter(|it| it.typed(typed).is_some()) {
        text += &format!(", but the {} is as typed", shelter.flag());
    }
    Telling::detail([bearing.attacker, bearing.target], "map", text)
}

pub fn defence_option(defence: Defence, column: &Column) -> String {
    let column = rolls::column(column);
    match defence {
        Defence::RollWithBlow => format!("{column}: be hit, but perhaps for less"),
        _ => column,
    }
}

pub fn defence_refused(table: &Table, attack: &AttackDeclared, barred: Barred) -> Refusal {
    let name = table.name(CharacterId(attack.target));
    let (rule, message) = match barred {
        Barred::Other(refusal) => return refusal,
        Barred::Busy => (
            "FA-ACT-06",
            format!("{name} is busy, and can only dodge or block."),
        ),
        Barred::NotRollable => {
            let types = names::list(&ROLLABLE.map(notation::type_name), "and");
            (
                "FA-DMG-05",
                format!("Only {types} attacks can be rolled with."),
            )
        }
        Barred::NoDefensivePower => ("FA-FEAT-07", format!("{name} has no defensive power.")),
        Barred::NoArmour => (
            "FA-ARM-03",
            format!("{name} has no armour against this attack."),
        ),
        Barred::DoesNotResist => {
            let ability = abilities::label(attack.resisted_by());
            let message =
                format!("That is no defence against this attack, which {ability} resists.");
            ("FA-FEAT-07", message)
        }
    };
    forbidden(rule, message, "")
}

pub fn faced(table: &Table, attacker: CharacterId, target: CharacterId) -> Telling {
    let text = format!(
        "{} faces {}'s attack",
        table.name(target),
        table.name(attacker)
    );
    Telling::headline([attacker, target], text)
}

pub fn ended(attack: &AttackDeclared, roll: Roll, hit: bool) -> Telling {
    let about = [attack.attacker, attack.target].map(CharacterId);
    let telling = match (hit, attack.damage_rank()) {
        (false, _) => Telling::detail(about, "result", "a miss"),
        (true, Rank::Unspecified) if attack.grapple => Telling::detail(about, "result", "a hit"),
        (true, Rank::Unspecified) => Telling::detail(about, "result", rolls::effect(roll)),
        // The damage that follows says so.
        (true, _) => Telling::bookkeeping(about, "a hit"),
    };
    telling.outcome(outcome(hit))
}

/// What a hit does before anything stops it: `Incredible 40, full + 3d6 [1 2 3] = 46`.
pub fn damage(
    table: &Table,
    attacker: CharacterId,
    rank: Rank,
    colour: Colour,
    bonus: Option<&Throw>,
    total: i32,
) -> Telling {
    let share = match colour {
        Colour::Green => "half",
        Colour::Yellow | Colour::Red => "full",
        _ => "a quarter",
    };
    let seen = bonus.map_or(share.to_owned(), |throw| format!("{share} + {throw}"));
    let (name, full) = (ranks::name(rank), ranks::number(table, rank));
    Telling::detail(
        [attacker],
        "damage",
        format!("{name} {full}, {seen} = {total}"),
    )
    .seen_by(Secrecy::Sheet(attacker))
    .or_else(Secrecy::Open, seen)
}

pub fn soaked(target: CharacterId, by: &str, amount: i32) -> Telling {
    let how_much = if amount > 0 { "some" } else { "nothing" };
    Telling::detail([target], "damage", format!("{by} takes off {amount}"))
        .seen_by(Secrecy::Sheet(target))
        .or_else(Secrecy::Open, format!("{by} takes {how_much} off"))
}

/// `material` is as it was typed.
pub fn smash_declared(
    table: &Table,
    attacker: CharacterId,
    material: &str,
    means: Means,
) -> Telling {
    let (material, using) = (names::fold(material), using(table, attacker, means));
    headline(
        table,
        attacker,
        format_args!("strikes at {material}{using}"),
    )
}

pub fn object_struck(table: &Table, struck: &ObjectStruck) -> Telling {
    let (attacker, material) = (CharacterId(struck.attacker), struck.material());
    let (name, number) = (ranks::name(material), ranks::number(table, material));
    let does = if struck.broken { "breaks" } else { "holds" };
    let text = format!("{name} {number}: it {does}");
    // The words are the same for everyone, but the fact holds the damage.
    Telling::detail([attacker], "material", &text)
        .seen_by(Secrecy::Sheet(attacker))
        .or_else(Secrecy::Open, text)
        .outcome(outcome(struck.broken))
}
