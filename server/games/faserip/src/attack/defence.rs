//! The target's choice of defence, and the rolls that follow it (FA-FEAT-04, FA-ARM-03, FA-DMG-05).

use longbox_rules::{CharacterId, Decided, Offer, Refusal, Telling, forbidden, names};

use super::damage::{self, Hit};
use crate::figures::{self, ABILITIES, Figures};
use crate::proto::{
    Ability, ArmourKind, AttackDeclared, AttackEnded, Colour, Column, DamageType, Rank,
};
use crate::sheet::notation;
use crate::{Decision, Table, armour, effects, holds, opposed, roll, settings};

pub const TOPIC: &str = "defence";
pub const ARMOUR: &str = "armour";
pub const POWER: &str = "power";
pub const ROLL_WITH_BLOW: &str = "roll-with-blow";
pub const TAKE: &str = "take";

/// What can be rolled with.
const ROLLABLE: [DamageType; 3] = [
    DamageType::Force,
    DamageType::Blunt,
    DamageType::ThrownBlunt,
];

/// The column of one defence, or the rule that bars it. `power` names a defensive one, or is empty for
/// the best.
fn column(table: &Table, attack: &AttackDeclared, option: &str, power: &str) -> Decided<Column> {
    let target = Figures::of(table, CharacterId(attack.target))?;
    figures::helpless(table, target.who).map_or(Ok(()), Err)?;
    let (name, damage_type) = (table.name(target.who), attack.damage_type());
    let barred = |rule, message: String| Err(forbidden(rule, message, String::new()));
    let own_field = !target.character.field_covers.is_empty();
    let kinds = [ArmourKind::Worn, ArmourKind::Natural]
        .into_iter()
        .chain(own_field.then_some(ArmourKind::Field));
    let armour = kinds
        .filter_map(|kind| armour::rank(target, kind, damage_type))
        .max()
        .filter(|_| attack.damage_rank() != Rank::Unspecified);
    let fitting = figures::key(attack.resisted_by());
    match option {
        _ if option != fitting && effects::task(table, target.who).is_some() => barred(
            "FA-ACT-06",
            format!("{name} is busy, and can only dodge or block."),
        ),
        _ if option == fitting => target.ability_column(attack.resisted_by()),
        ROLL_WITH_BLOW if ROLLABLE.contains(&damage_type) => {
            target.ability_column(Ability::Agility)
        }
        ROLL_WITH_BLOW => barred(
            "FA-DMG-05",
            format!(
                "Only {} attacks can be rolled with.",
                names::list(&ROLLABLE.map(notation::type_name), "and")
            ),
        ),
        POWER => {
            let defensive = target.sheet.powers.iter().filter(|found| found.defensive);
            let chosen = match power {
                "" => defensive.max_by_key(|found| target.power(found)),
                word => Some(names::choose(
                    "defensive power of theirs called",
                    word,
                    defensive.map(|found| (&found.name, found)),
                )?),
            };
            chosen.map_or_else(
                || barred("FA-FEAT-07", format!("{name} has no defensive power.")),
                |found| target.column(&found.name, target.power(found)),
            )
        }
        ARMOUR | "endurance" => match armour {
            None => barred(
                "FA-ARM-03",
                format!("{name} has no armour against this attack."),
            ),
            Some(rank) if option == ARMOUR => target.column("Armour", rank),
            Some(_) => target.ability_column(Ability::Endurance),
        },
        _ => barred(
            "FA-FEAT-07",
            format!(
                "That is no defence against this attack, which {} resists.",
                figures::label(attack.resisted_by())
            ),
        ),
    }
}

pub fn offer(table: &Table, id: u32) -> Offer {
    let Some(attack) = table.game.attacks.get(&id) else {
        return Offer::default();
    };
    let mut offer = Offer::new(format!(
        "How does {} defend?",
        table.name(CharacterId(attack.target))
    ));
    let fitting = figures::key(attack.resisted_by());
    let others = ABILITIES
        .into_iter()
        .map(|row| row.1)
        .filter(|&key| key != fitting);
    for option in [fitting]
        .into_iter()
        .chain(others)
        .chain([ARMOUR, POWER, ROLL_WITH_BLOW])
    {
        match (
            option,
            column(table, attack, option, "").map(|column| roll::describe(&column)),
        ) {
            (_, Err(_)) => {}
            (POWER, Ok(column)) => offer.add_with(POWER, column, &["WHICH"]),
            (ROLL_WITH_BLOW, Ok(column)) => {
                offer.add(option, format!("{column}: be hit, but perhaps for less"))
            }
            (_, Ok(column)) => offer.add(option, column),
        }
    }
    offer.add(TAKE, "No defence");
    offer
}

pub fn why_not(table: &Table, id: u32, option: &str) -> Option<Refusal> {
    let refusal = column(table, table.game.attacks.get(&id)?, option, "").err()?;
    let offered: Vec<String> = offer(table, id)
        .options
        .into_iter()
        .map(|found| found.name)
        .collect();
    Some(Refusal {
        hint: format!("Choose {}.", names::list(&offered, "or")),
        ..refusal
    })
}

/// Asks for a defence. One that was named in advance and is not open is refused, and not passed over.
pub fn ask(cx: &mut Decision, attack: &AttackDeclared) -> Decided {
    let (target, offer) = (CharacterId(attack.target), offer(cx, attack.id));
    let named = cx.answers_in_advance(target)?;
    if offer.options.len() > 1 && !named.iter().any(|option| offer.has(option)) {
        named
            .first()
            .and_then(|option| why_not(cx, attack.id, option))
            .map_or(Ok(()), Err)?;
    }
    cx.ask(target, TOPIC, attack.id);
    Ok(())
}

pub fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let Some(attack) = cx.game.attacks.get(&id).cloned() else {
        return Ok(());
    };
    let (attacker, target) = (CharacterId(attack.attacker), CharacterId(attack.target));
    let guard = (option != TAKE)
        .then(|| {
            column(
                cx,
                &attack,
                option,
                arguments.first().map_or("", String::as_str),
            )
        })
        .transpose()?;
    if !cx.has_headline() {
        cx.remark(Telling::headline(
            [attacker, target],
            format!("{} faces {}'s attack", cx.name(target), cx.name(attacker)),
        ));
    }
    let rolled = roll::roll(
        cx,
        attacker,
        "attack",
        attack.column.clone().unwrap_or_default(),
    )?;
    let defence = guard
        .map(|column| roll::roll_against(cx, target, "defence", column, rolled))
        .transpose()?;
    let damages = attack.damage_rank() != Rank::Unspecified;
    let won = opposed::wins(cx, rolled, defence, damages);
    // FA-R22
    let weakest = if cx.settings.is_on(&settings::WHITE_MISSES) {
        Colour::Green
    } else {
        Colour::White
    };
    let hit = if option == ROLL_WITH_BLOW {
        rolled.colour >= weakest
    } else {
        won
    };

    let told_as = |text| match hit && damages {
        true => Telling::bookkeeping([attacker, target], text),
        false => Telling::detail([attacker, target], "result", text),
    };
    let telling = told_as(match (hit, attack.grapple || damages) {
        (false, _) => "a miss",
        (true, true) => "a hit",
        (true, false) => rolled.effect(),
    });
    cx.record(
        AttackEnded {
            attack: id,
            defence: option.to_owned(),
            hit,
        },
        telling.outcome(if hit { "success" } else { "failure" }),
    );
    if hit && attack.grapple {
        holds::catch(cx, attacker, target);
    } else if hit && damages {
        let rolled_with = option == ROLL_WITH_BLOW && !won;
        damage::deal(
            cx,
            &Hit {
                attack: &attack,
                rolled,
                defence,
                rolled_with,
            },
        )?;
    }
    if defence.is_some() && effects::task(cx, target).is_some_and(|task| task.fragile) {
        effects::forfeit_task(cx, target);
    }
    Ok(())
}
