//! The `hero` verbs.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, names};

use crate::model::character::SIDES;
use crate::model::stat_keys::key_of;
use crate::proto::make_hero::Step;
use crate::proto::{
    ApproveHero, BackgroundPick, DescribeHero, MakeHero, PowerChoice, PowerDecision, Side,
    StartHero, StrikeOff,
};
use crate::rules::career::backgrounds::PREVIOUS_TRAINING;
use crate::rules::making::backgrounds::ATTRIBUTES;

const SIDE: Flag = Flag::value(
    "side",
    "SIDE",
    "heroes or villains; the hidden default to villains",
);
const ROLLS: Flag = Flag::value("rolls", "N", "Power Rolls, if not the campaign's");

pub const NEW: Verb = Verb {
    name: "hero new",
    takes: "NAME...",
    flags: &[SIDE, ROLLS, Flag::HIDDEN],
    summary: "Roll a new hero's attributes and hits; their player takes it from there",
    example: "hero new Stalker",
    reads: Reads::Command(|words| read_start(words, false)),
};

pub const RANDOM: Verb = Verb {
    name: "hero random",
    takes: "NAME...",
    flags: &[
        SIDE,
        ROLLS,
        Flag::HIDDEN,
        Flag::value("count", "N", "Make this many, numbered; at most 10"),
    ],
    summary: "Make a complete hero or villain, with every choice left to the dice",
    example: "hero random Doctor Dread --side villains --rolls 10",
    reads: Reads::Command(|words| read_start(words, true)),
};

pub const RESERVE: Verb = Verb {
    name: "hero reserve",
    takes: "NAME... COUNT",
    flags: &[],
    summary: "Keep Power Rolls back for backgrounds, before any is rolled",
    example: "hero reserve Stalker 1",
    reads: Reads::Command(|words| {
        let (character, count) = words.rest_and_last();
        step(
            character,
            Step::Reserve(names::number("The backgrounds", &count)?),
        )
    }),
};

pub const ROLL: Verb = Verb {
    name: "hero roll",
    takes: "NAME...",
    flags: &[],
    summary: "Spend a Power Roll on the table of powers",
    example: "hero roll Stalker",
    reads: Reads::Command(|words| step(words.rest(0), Step::Roll(Default::default()))),
};

pub const PICK: Verb = Verb {
    name: "hero pick",
    takes: "NAME POWER...",
    flags: &[],
    summary: "Take a power, where the last roll left a choice",
    example: "hero pick Stalker flight",
    reads: Reads::Command(|words| step(words.argument(0), Step::Pick(words.rest(1)))),
};

pub const INVENT: Verb = Verb {
    name: "hero invent",
    takes: "NAME WORDS...",
    flags: &[],
    summary: "After a roll of 96 or more, take a power of your own devising",
    example: "hero invent Stalker talks to machines",
    reads: Reads::Command(|words| step(words.argument(0), Step::Invent(words.rest(1)))),
};

pub const UPGRADE: Verb = Verb {
    name: "hero upgrade",
    takes: "NAME POWER...",
    flags: &[],
    summary: "Buy a Grade of a rolled power: 1 roll for the first, 2 for the next, and so on",
    example: "hero upgrade Stalker flight",
    reads: Reads::Command(|words| step(words.argument(0), Step::Upgrade(words.rest(1)))),
};

pub const EXTRA: Verb = Verb {
    name: "hero extra",
    takes: "NAME EXTRA",
    flags: &[],
    summary: "Spend a roll on `judo`, or on `immunity` or `reflection` to match an Energy Attack",
    example: "hero extra Stalker judo",
    reads: Reads::Command(|words| step(words.argument(0), Step::Extra(words.argument(1)))),
};

pub const CHOOSE: Verb = Verb {
    name: "hero choose",
    takes: "NAME POWER CHOICE...",
    flags: &[],
    summary: "Make a power's next choice, or any of its choices as KEY=VALUE",
    example: "hero choose Stalker energy-attack fire",
    reads: Reads::Command(|words| {
        let typed = words.rest(2);
        let (name, value) = typed.split_once('=').unwrap_or(("", &typed));
        let choice = Some(PowerChoice {
            name: name.to_owned(),
            value: value.to_owned(),
        });
        step(
            words.argument(0),
            Step::Choose(PowerDecision {
                power: words.argument(1),
                choice,
            }),
        )
    }),
};

pub const SPARE: Verb = Verb {
    name: "hero spare",
    takes: "NAME [COUNT]",
    flags: &[],
    summary: "Turn Power Rolls into 10 DUPs each",
    example: "hero spare Stalker 2",
    reads: Reads::Command(|words| {
        let count = words
            .arguments()
            .get(1)
            .map_or(Ok(1), |count| names::number("The rolls", count))?;
        step(words.argument(0), Step::Spare(count))
    }),
};

pub const BACKGROUND: Verb = Verb {
    name: "hero background",
    takes: "NAME BACKGROUND...",
    flags: &[Flag::switch(
        "invented",
        "It is one of your own, for the referee to approve",
    )],
    summary: "Pick a reserved background; previous-training is followed by one or two attributes",
    example: "hero background Stalker previous-training strength dexterity",
    reads: Reads::Command(|words| {
        let mut pick = BackgroundPick {
            name: words.rest(1),
            invented: words.has("invented"),
            attributes: Vec::new(),
        };
        if let Some(rest) = names::key(&pick.name).strip_prefix(PREVIOUS_TRAINING) {
            let named = rest.split(['-', ',']).filter(|word| !word.is_empty());
            let stats = named.map(|word| {
                names::choose(
                    "attribute",
                    word,
                    ATTRIBUTES.map(|stat| (key_of(stat), i32::from(stat))),
                )
            });
            pick.attributes = stats.collect::<Decided<_>>()?;
            PREVIOUS_TRAINING.clone_into(&mut pick.name);
        }
        step(words.argument(0), Step::Background(pick))
    }),
};

pub const EQUIP: Verb = Verb {
    name: "hero equip",
    takes: "NAME ITEM...",
    flags: &[Flag::switch("remove", "Leave it behind after all")],
    summary: "Take one of three items; padding, chainmail or fur gives DC 5",
    example: "hero equip Stalker a two-way radio",
    reads: Reads::Command(|words| {
        let kind = if words.has("remove") {
            Step::Unequip
        } else {
            Step::Equip
        };
        step(words.argument(0), kind(words.rest(1)))
    }),
};

pub const DESCRIBE: Verb = Verb {
    name: "hero describe",
    takes: "NAME KEY [TEXT...]",
    flags: &[],
    summary: "Write down a particular such as an origin, a job or a secret identity; no text rubs it out",
    example: "hero describe Stalker job night porter",
    reads: Reads::Command(|words| {
        Ok(DescribeHero {
            character: words.argument(0),
            key: words.argument(1),
            text: words.rest(2),
        }
        .into())
    }),
};

pub const STRIKE: Verb = Verb {
    name: "hero strike",
    takes: "NAME POWER...",
    flags: &[Flag::value("grades", "N", "How many; 1 unless given")],
    summary: "Strike Grades off a hero who is being made, for 5 DUPs each",
    example: "hero strike Stalker flight",
    reads: Reads::Command(|words| {
        let grades = words.number("grades")?.unwrap_or(1);
        if grades == 0 {
            return Err(words.misused("--grades 0 would strike off nothing."));
        }
        Ok(StrikeOff {
            character: words.argument(0),
            power: words.rest(1),
            grades,
        }
        .into())
    }),
};

pub const APPROVE: Verb = Verb {
    name: "hero approve",
    takes: "NAME...",
    flags: &[],
    summary: "Let a finished hero into play, and make their powers' one-time rolls",
    example: "hero approve Stalker",
    reads: Reads::Command(|words| {
        Ok(ApproveHero {
            character: words.rest(0),
        }
        .into())
    }),
};

fn step(character: String, step: Step) -> Decided<Action> {
    Ok(MakeHero {
        character,
        step: Some(step),
    }
    .into())
}

fn read_start(words: &Words, random: bool) -> Decided<Action> {
    let side = match words.text("side").as_str() {
        "" => Side::Unspecified,
        side => names::choose("side", side, SIDES)?,
    };
    let order = StartHero {
        name: words.rest(0),
        side: side.into(),
        hidden: words.has("hidden"),
        rolls: words.number("rolls")?,
        random,
        count: words.count()?,
    };
    Ok(order.into())
}
