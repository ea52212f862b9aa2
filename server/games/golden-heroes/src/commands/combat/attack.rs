//! The `attack` command.

use longbox_proto::map::v1::Point;
use longbox_rules::verbs::{Arg, Parameter, Reads, Verb, Words};
use longbox_rules::{Decided, GameCommand, Issuer};

use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Attack, Charge, Screened, Situation};
use crate::rules::attack::declare::{self, Declared};
use crate::rules::attack::plan::{MAX_DICE, MAX_PRECISION};
use crate::rules::attack::situation::{MAX_COVER, MAX_MODIFIER, MAX_RANGE};
use crate::rules::surroundings::obstacles::MAX_GAP;
use crate::stats::candidates;

pub const ATTACKER: Arg = Arg::positional("attacker", "ATTACKER", "Who attacks").character();
pub const TARGET: Arg = Arg::positional("target", "TARGET", "Who is attacked").character();

pub const WITH: Arg = Arg::flag(
    "with",
    "ATTACK",
    "An attack on the sheet, any weapon or weapon type, or an object to throw",
)
.suggesting_from(candidates::attacks_or_objects);
const ALSO: Arg = Arg::flag(
    "also",
    "NAME",
    "Someone else caught by a burst, or a dual blast's second target",
)
.character()
.repeated();
const BEYOND: Arg<Screened> = Arg::flag(
    "beyond",
    "NAME[:FRONT]",
    "Someone in an area blast behind FRONT, or next in line",
)
.compound()
.read_by(read_screened)
.repeated();
const AT: Arg<Point> = Arg::flag(
    "at",
    "X,Y",
    "On a map, aim an area blast at this point, and name no target",
)
.point()
.in_place_of_last_argument();
const PATTERN: Arg = Arg::flag(
    "pattern",
    "PATTERN",
    "On a map, an area blast's shape if not its first, or `single` for one target",
);
const SECOND_HTC_DICE: Arg<u32> = Arg::flag(
    "second-htc-dice",
    "N",
    "Dice of HTC that a dual blast's second target gets",
)
.number("The number of dice");
const SECOND_HTK_DICE: Arg<u32> = Arg::flag(
    "second-htk-dice",
    "N",
    "Dice of HTK that a dual blast's second target gets",
)
.number("The number of dice");
pub const HTC_DICE: Arg<u32> = Arg::flag(
    "htc-dice",
    "N",
    "Dice of HTC, for an attack such as energy",
)
.between("The number of dice", 0, MAX_DICE as i64);
pub const HTK_DICE: Arg<u32> = Arg::flag(
    "htk-dice",
    "N",
    "Dice of HTK, for an attack such as energy",
)
.between("The number of dice", 0, MAX_DICE as i64);
pub const BONUS_HTK: Arg<i32> = Arg::flag(
    "bonus-htk",
    "N",
    "Put this much of the Damage Modifier on HTK",
)
.number("The modifier put on HTK");
pub const HOLD_BACK: Arg<i32> = Arg::flag(
    "hold-back",
    "N",
    "Leave this much of the Damage Modifier unused",
)
.number("The bonus held back");
pub const BEHIND: Arg<bool> = Arg::switch("behind", "From behind: +2");
pub const ABOVE: Arg<bool> = Arg::switch("above", "From above: +1, unless also from behind");
pub const UNAWARE: Arg<bool> = Arg::switch("unaware", "The target is unaware of the attack: +2");
const RESTRAINED: Arg<bool> = Arg::switch("restrained", "The target is restrained: +4");
pub const OBSCURED: Arg<bool> = Arg::switch("obscured", "The attacker's vision is obscured: -3");
pub const COVER: Arg<i32> = Arg::flag("cover", "N", "The target's cover, from 1 to 10").between(
    "Cover",
    0,
    MAX_COVER as i64,
);
pub const RANGE: Arg<i32> = Arg::flag(
    "range",
    "METRES",
    "The distance, if it may be past normal range",
)
.between("The range", 0, MAX_RANGE as i64)
.distance();
pub const MODIFIER: Arg<i32> = Arg::flag(
    "modifier",
    "N",
    "Anything else to add to the strike roll",
)
.between("The modifier", -MAX_MODIFIER as i64, MAX_MODIFIER as i64);
const PAST_SHIELD: Arg<bool> = Arg::switch("past-shield", "The target's shield is not in the way");
pub const SURPRISE: Arg<bool> = Arg::switch("surprise", "The target cannot respond");
pub const CHARGE: Arg<bool> = Arg::switch(
    "charge",
    "It ends a charge of 4 m or more: the charge's Damage Modifier",
);
pub const CHARGE_BLOW: Arg<bool> = Arg::switch(
    "charge-blow",
    "A charge that ends in a heavy punch or kick, then a Frame to recover",
);
pub const PRECISION: Arg<i32> = Arg::flag(
    "precision",
    "N",
    "With Precision, take N off both the strike and the response",
)
.between("The Precision", 0, MAX_PRECISION as i64);
const MAJOR: Arg<bool> = Arg::switch(
    "major",
    "It drops a minor thug, though it comes from no power",
);
const INTO: Arg = Arg::flag(
    "into",
    "OBSTACLE",
    "What is behind the target, such as wall or door:6",
)
.object(candidates::objects);
pub const GAP: Arg<i32> = Arg::flag(
    "gap",
    "METRES",
    "How far behind the obstacle is; 0 if left out",
)
.between("The gap", 0, MAX_GAP as i64)
.distance()
.defaults_to("0");
const NO_PUSH_BACK: Arg<bool> = Arg::switch(
    "no-push-back",
    "Waive push-back against someone without superpowers",
);

pub const ATTACK: Verb = Verb {
    name: "attack",
    arguments: &[ATTACKER.parameter, TARGET.parameter],
    flags: &[
        WITH.parameter,
        COVER.parameter,
        MODIFIER.parameter,
        BEHIND.parameter,
        HTC_DICE.parameter,
        HTK_DICE.parameter,
        ABOVE.parameter,
        UNAWARE.parameter,
        RESTRAINED.parameter,
        OBSCURED.parameter,
        RANGE.parameter,
        SURPRISE.parameter,
        ALSO.parameter,
        BEYOND.parameter,
        AT.parameter,
        PATTERN.parameter,
        SECOND_HTC_DICE.parameter,
        SECOND_HTK_DICE.parameter,
        BONUS_HTK.parameter,
        HOLD_BACK.parameter,
        PAST_SHIELD.parameter,
        CHARGE.parameter,
        CHARGE_BLOW.parameter,
        PRECISION.parameter,
        MAJOR.parameter,
        INTO.parameter,
        GAP.parameter,
        NO_PUSH_BACK.parameter,
    ],
    summary: "Attack someone. Dice: strike, critical, response, HTC, HTK, a parry's damage, footing",
    example: "attack Stalker Thug1 --with fist --behind",
    reads: Reads::Command(|words| Ok(read_attack(words)?.into())),
};

pub fn read_attack(words: &Words) -> Decided<Attack> {
    let situation = Situation {
        behind: words.has(&BEHIND),
        above: words.has(&ABOVE),
        unaware: words.has(&UNAWARE),
        restrained: words.has(&RESTRAINED),
        cover: words.value(&COVER)?,
        in_the_open: words.get(&COVER)? == Some(0),
        obscured: words.has(&OBSCURED),
        range: words.get(&RANGE)?,
        surprise: words.has(&SURPRISE),
        past_shield: words.has(&PAST_SHIELD),
        modifier: words.value(&MODIFIER)?,
    };
    let charge = match (words.has(&CHARGE_BLOW), words.has(&CHARGE)) {
        (true, _) => Charge::HeavyBlow,
        (false, true) => Charge::Plain,
        (false, false) => Charge::Unspecified,
    };
    let order = Attack {
        attacker: words.text(&ATTACKER),
        target: words.text(&TARGET),
        form: words.text(&WITH),
        also_caught: words.texts(&ALSO),
        screened: words.all(&BEYOND)?,
        at: words.get(&AT)?,
        pattern: words.text(&PATTERN),
        second_htc_dice: words.get(&SECOND_HTC_DICE)?,
        second_htk_dice: words.get(&SECOND_HTK_DICE)?,
        situation: Some(situation),
        htc_dice: words.get(&HTC_DICE)?,
        htk_dice: words.get(&HTK_DICE)?,
        bonus_htk: words.value(&BONUS_HTK)?,
        obstacle: words.text(&INTO),
        obstacle_metres: words.value(&GAP)?,
        held_back: words.value(&HOLD_BACK)?,
        no_push_back: words.has(&NO_PUSH_BACK),
        grip: None,
        charge: charge.into(),
        precision: words.value(&PRECISION)?,
        major: words.has(&MAJOR),
    };
    Ok(order)
}

/// Reads `NAME` or `NAME:FRONT`.
fn read_screened(_: &Parameter, text: &str) -> Decided<Screened> {
    let (character, behind) = text.split_once(':').unwrap_or((text, ""));
    Ok(Screened {
        character: character.to_owned(),
        behind: behind.to_owned(),
    })
}

impl GameCommand<GoldenHeroes> for Attack {
    type Plan<'a> = Declared<'a>;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.attacker)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        declare::declare(cx, self, false)
    }

    fn apply(&self, declared: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        declared.pay(cx);
        Ok(())
    }
}
