//! Adding characters. The rules have no way to make one, so the referee enters their ranks (FA-R25).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Enrolment, Telling};

use super::notation;
use crate::figures::{self, ABILITIES};
use crate::proto::{AbilityRank, AddCharacter, CharacterSheet};
use crate::{Decision, Table, ranks};

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "add",
    takes: "NAME...",
    flags: &[
        Flag::value("ranks", "RANKS", "All seven in order, as in ex,gd,in,rm,gd,ty,gd"),
        Flag::value("fighting", "RANK", "Fighting; each of the seven is Typical unless given"),
        Flag::value("agility", "RANK", "Agility"),
        Flag::value("strength", "RANK", "Strength"),
        Flag::value("endurance", "RANK", "Endurance"),
        Flag::value("reason", "RANK", "Reason"),
        Flag::value("reasoning", "RANK", "The same"),
        Flag::value("intuition", "RANK", "Intuition"),
        Flag::value("psyche", "RANK", "Psyche"),
        Flag::value("power", "POWER...", "As in blast:amazing:energy, glamour:good:psyche or phasing:rm:defensive"),
        Flag::value("weapon", "WEAPON...", "As in sword:good:edged or pistol:ty:shooting"),
        Flag::value("armour", "ARMOUR...", "worn, natural or field, as in worn:remarkable or worn:rm:blunt,edged"),
        Flag::value("armour-grants", "NAME...", "The abilities and powers that damage to their worn armour can strike"),
        Flag::value("talent", "NAME...", "A talent"),
        Flag::SIDE,
        Flag::COUNT,
        Flag::HIDDEN,
    ],
    summary: "Add a character. A rank is a word, an abbreviation or its number: Remarkable, rm or 30",
    example: "add Brick --ranks ty,pr,gd,am,pr,pr,pr --armour worn:remarkable",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let all = words.list("ranks");
    if words.has("ranks") && all.len() != ABILITIES.len() {
        return Err(words.misused(format!("--ranks needs all seven, and has {}.", all.len())));
    }
    let in_order = ABILITIES.into_iter().map(|row| row.0).zip(all);
    let named = figures::by_name()
        .filter(|(flag, _)| words.has(flag))
        .map(|(flag, ability)| (ability, words.text(flag)));
    let abilities = in_order.chain(named).map(|(ability, rank)| {
        Ok(AbilityRank {
            ability: ability.into(),
            rank: ranks::read(&rank)?.into(),
        })
    });
    let sheet = CharacterSheet {
        abilities: abilities.collect::<Decided<_>>()?,
        powers: notation::read_all(&words.all("power"), notation::read_power)?,
        weapons: notation::read_all(&words.all("weapon"), notation::read_weapon)?,
        armour: notation::read_all(&words.all("armour"), notation::read_armour)?,
        talents: words.list("talent"),
        armour_grants: words.list("armour-grants"),
        healing: None,
    };
    let order = AddCharacter {
        name: words.rest(0),
        side: words.text("side"),
        hidden: words.has("hidden"),
        count: words.count()?,
        sheet: Some(sheet),
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &AddCharacter) -> Decided {
    let sheet = super::checked(order.sheet.clone().unwrap_or_default())?;
    let namesake = cx.roster.named(&order.name).map(|found| found.id);
    let enrolled = match namesake
        .filter(|&who| order.count == 0 && !order.hidden && cx.game.character(who).sheet.is_none())
    {
        Some(who) => {
            cx.remark(Telling::headline(
                [who],
                format!("{} gets a sheet", cx.name(who)),
            ));
            if !order.side.is_empty() {
                cx.change_side(who, &order.side)?;
            }
            vec![who]
        }
        None => cx.enrol(Enrolment {
            name: &order.name,
            side: &order.side,
            hidden: order.hidden,
            count: order.count,
        })?,
    };
    for who in enrolled {
        let telling = Telling::detail([who], cx.name(who), summary(cx, &sheet));
        super::write(cx, who, sheet.clone(), telling)?;
    }
    Ok(())
}

/// `F 20, A 10, S 40, E 30, R 10, I 6, P 10; Health 100`.
fn summary(table: &Table, sheet: &CharacterSheet) -> String {
    let abilities = ABILITIES.map(|(ability, _, label)| {
        format!(
            "{} {}",
            &label[..1],
            ranks::number(table, figures::written(sheet, ability))
        )
    });
    let parts = [
        abilities.join(", "),
        format!("Health {}", figures::full_health(table, sheet)),
        notation::all(&sheet.powers, notation::power),
        notation::all(&sheet.weapons, notation::weapon),
        notation::all(&sheet.armour, notation::armour),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("; ")
}
