//! The `attack` command.

use longbox_rules::Decided;
use longbox_rules::language::{Flag, Reads, Verb, Words};

use crate::model::Decision;
use crate::proto::{Attack, Charge, Situation};
use crate::rules::attack::{declare, screen};
use crate::rules::surroundings::obstacles;

#[rustfmt::skip]
pub const ATTACK: Verb = Verb {
    name: "attack",
    takes: "ATTACKER TARGET",
    flags: &[
        Flag::value("with", "ATTACK", "An attack on the sheet, any weapon or weapon type, or an object to throw"),
        Flag::value("also", "NAME...", "Someone else caught by a burst, or a dual blast's second target"),
        Flag::value("beyond", "NAME[:FRONT]...", "Someone in an area blast behind FRONT, or next in line"),
        Flag::value("second-htc-dice", "N", "Dice of HTC that a dual blast's second target gets"),
        Flag::value("second-htk-dice", "N", "Dice of HTK that a dual blast's second target gets"),
        Flag::value("htc-dice", "N", "Dice of HTC, for an attack such as energy"),
        Flag::value("htk-dice", "N", "Dice of HTK, for an attack such as energy"),
        Flag::value("bonus-htk", "N", "Put this much of the Damage Modifier on HTK"),
        Flag::value("hold-back", "N", "Leave this much of the Damage Modifier unused"),
        Flag::switch("behind", "From behind: +2"),
        Flag::switch("above", "From above: +1, unless also from behind"),
        Flag::switch("unaware", "The target is unaware of the attack: +2"),
        Flag::switch("restrained", "The target is restrained: +4"),
        Flag::switch("obscured", "The attacker's vision is obscured: -3"),
        Flag::value("cover", "N", "The target's cover, from 1 to 10"),
        Flag::value("range", "METRES", "The distance, if it may be past normal range"),
        Flag::value("modifier", "N", "Anything else to add to the strike roll"),
        Flag::switch("past-shield", "The target's shield is not in the way"),
        Flag::switch("surprise", "The target cannot respond"),
        Flag::switch("charge", "It ends a charge of 4 m or more: the charge's Damage Modifier"),
        Flag::switch("charge-blow", "A charge that ends in a heavy punch or kick, then a Frame to recover"),
        Flag::value("precision", "N", "With Precision, take N off both the strike and the response"),
        Flag::switch("major", "It drops a minor thug, though it comes from no power"),
        Flag::value("into", "OBSTACLE", "What is behind the target, such as wall or door:6"),
        obstacles::GAP,
        Flag::switch("no-push-back", "Waive push-back against someone without superpowers"),
    ],
    summary: "Attack someone. Dice: strike, critical, response, HTC, HTK, a parry's damage, footing",
    example: "attack Stalker Thug1 --with fist --behind",
    reads: Reads::Command(|words| Ok(read_attack(words)?.into())),
};

pub fn read_attack(words: &Words) -> Decided<Attack> {
    let situation = Situation {
        behind: words.has("behind"),
        above: words.has("above"),
        unaware: words.has("unaware"),
        restrained: words.has("restrained"),
        cover: words.number("cover")?.unwrap_or(0),
        obscured: words.has("obscured"),
        range: words.number("range")?,
        surprise: words.has("surprise"),
        past_shield: words.has("past-shield"),
        modifier: words.number("modifier")?.unwrap_or(0),
    };
    let charge = match (words.has("charge-blow"), words.has("charge")) {
        (true, _) => Charge::HeavyBlow,
        (false, true) => Charge::Plain,
        (false, false) => Charge::Unspecified,
    };
    let order = Attack {
        attacker: words.argument(0),
        target: words.argument(1),
        form: words.text("with"),
        also_caught: words.all("also"),
        screened: (words.all("beyond").iter())
            .map(|text| screen::read(text))
            .collect(),
        second_htc_dice: words.number("second-htc-dice")?,
        second_htk_dice: words.number("second-htk-dice")?,
        situation: Some(situation),
        htc_dice: words.number("htc-dice")?,
        htk_dice: words.number("htk-dice")?,
        bonus_htk: words.number("bonus-htk")?.unwrap_or(0),
        obstacle: words.text("into"),
        obstacle_metres: words.number("gap")?.unwrap_or(0),
        held_back: words.number("hold-back")?.unwrap_or(0),
        no_push_back: words.has("no-push-back"),
        grip: None,
        charge: charge.into(),
        precision: words.number("precision")?.unwrap_or(0),
        major: words.has("major"),
    };
    Ok(order)
}

pub fn decide(cx: &mut Decision, order: &Attack) -> Decided {
    declare::declare(cx, order, false)
}
