//! The `hero` verbs.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::{BENCHED, HIDDEN, read_count};
use longbox_rules::verbs::{Choice, Reads, Verb, Words};
use longbox_rules::{Decided, names};

use super::args::{
    BOUGHT, CHOSEN, COUNT, GRADES, HERO, HERO_PHRASE, INVENTED, INVENTION, ITEM, KEY, PICKED,
    POWER, REMOVE, RESERVED, ROLLS, SIDE, SPARED, STRUCK, TAKEN, TEXT, UPGRADED,
};
use crate::commands::sheet::args::{NEW_NAME, OWNER};
use crate::model::stat_keys::key_of;
use crate::proto::make_hero::Step;
use crate::proto::{
    ApproveHero, BackgroundPick, DescribeHero, MakeHero, PowerChoice, PowerDecision, StartHero,
    StrikeOff,
};
use crate::rules::career::backgrounds::PREVIOUS_TRAINING;
use crate::rules::making::backgrounds::ATTRIBUTES;

pub const NEW: Verb = Verb {
    name: "hero new",
    arguments: &[NEW_NAME.parameter],
    flags: &[
        SIDE.parameter,
        ROLLS.parameter,
        HIDDEN.parameter,
        BENCHED.parameter,
    ],
    summary: "Roll a new hero's attributes and hits; a player who has no character may begin their own",
    example: "hero new Stalker",
    reads: Reads::Command(|words| read_start(words, false)),
};

pub const RANDOM: Verb = Verb {
    name: "hero random",
    arguments: &[NEW_NAME.parameter],
    flags: &[
        SIDE.parameter,
        ROLLS.parameter,
        HIDDEN.parameter,
        BENCHED.parameter,
        COUNT.parameter,
    ],
    summary: "Make a complete hero or villain, with every choice left to the dice",
    example: "hero random Doctor Dread --side villains --rolls 10",
    reads: Reads::Command(|words| read_start(words, true)),
};

pub const RESERVE: Verb = Verb {
    name: "hero reserve",
    arguments: &[HERO_PHRASE.parameter, RESERVED.parameter],
    flags: &[],
    summary: "Keep Power Rolls back for backgrounds, before any is rolled",
    example: "hero reserve Stalker 1",
    reads: Reads::Command(|words| step(words, Step::Reserve(words.value(&RESERVED)?))),
};

pub const ROLL: Verb = Verb {
    name: "hero roll",
    arguments: &[HERO_PHRASE.parameter],
    flags: &[],
    summary: "Spend a Power Roll on the table of powers",
    example: "hero roll Stalker",
    reads: Reads::Command(|words| step(words, Step::Roll(Default::default()))),
};

pub const PICK: Verb = Verb {
    name: "hero pick",
    arguments: &[HERO.parameter, PICKED.parameter],
    flags: &[],
    summary: "Take a power, where the last roll left a choice",
    example: "hero pick Stalker flight",
    reads: Reads::Command(|words| step(words, Step::Pick(words.text(&PICKED)))),
};

pub const INVENT: Verb = Verb {
    name: "hero invent",
    arguments: &[HERO.parameter, INVENTION.parameter],
    flags: &[],
    summary: "After a roll of 96 or more, take a power of your own devising",
    example: "hero invent Stalker talks to machines",
    reads: Reads::Command(|words| step(words, Step::Invent(words.text(&INVENTION)))),
};

pub const UPGRADE: Verb = Verb {
    name: "hero upgrade",
    arguments: &[HERO.parameter, UPGRADED.parameter],
    flags: &[],
    summary: "Buy a Grade of a rolled power: 1 roll for the first, 2 for the next, and so on",
    example: "hero upgrade Stalker flight",
    reads: Reads::Command(|words| step(words, Step::Upgrade(words.text(&UPGRADED)))),
};

pub const EXTRA: Verb = Verb {
    name: "hero extra",
    arguments: &[HERO.parameter, BOUGHT.parameter],
    flags: &[],
    summary: "Spend a roll on `judo`, or on `immunity` or `reflection` to match an Energy Attack",
    example: "hero extra Stalker judo",
    reads: Reads::Command(|words| step(words, Step::Extra(words.text(&BOUGHT)))),
};

pub const CHOOSE: Verb = Verb {
    name: "hero choose",
    arguments: &[HERO.parameter, POWER.parameter, CHOSEN.parameter],
    flags: &[],
    summary: "Make a power's next choice, or any of its choices as KEY=VALUE",
    example: "hero choose Stalker energy-attack fire",
    reads: Reads::Command(|words| {
        let typed = words.text(&CHOSEN);
        let (name, value) = typed.split_once('=').unwrap_or(("", &typed));
        let choice = Some(PowerChoice {
            name: name.to_owned(),
            value: value.to_owned(),
        });
        step(
            words,
            Step::Choose(PowerDecision {
                power: words.text(&POWER),
                choice,
            }),
        )
    }),
};

pub const SPARE: Verb = Verb {
    name: "hero spare",
    arguments: &[HERO.parameter, SPARED.parameter],
    flags: &[],
    summary: "Turn Power Rolls into 10 DUPs each",
    example: "hero spare Stalker 2",
    reads: Reads::Command(|words| step(words, Step::Spare(words.value(&SPARED)?))),
};

pub const BACKGROUND: Verb = Verb {
    name: "hero background",
    arguments: &[HERO.parameter, TAKEN.parameter],
    flags: &[INVENTED.parameter],
    summary: "Pick a reserved background; previous-training is followed by one or two attributes",
    example: "hero background Stalker previous-training strength dexterity",
    reads: Reads::Command(|words| {
        let mut pick = BackgroundPick {
            name: words.text(&TAKEN),
            invented: words.has(&INVENTED),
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
        step(words, Step::Background(pick))
    }),
};

pub const EQUIP: Verb = Verb {
    name: "hero equip",
    arguments: &[HERO.parameter, ITEM.parameter],
    flags: &[REMOVE.parameter],
    summary: "Take one of three items; padding, chainmail or fur gives DC 5",
    example: "hero equip Stalker a two-way radio",
    reads: Reads::Command(|words| {
        let kind = if words.has(&REMOVE) {
            Step::Unequip
        } else {
            Step::Equip
        };
        step(words, kind(words.text(&ITEM)))
    }),
};

pub const DESCRIBE: Verb = Verb {
    name: "hero describe",
    arguments: &[OWNER.parameter, KEY.parameter, TEXT.parameter],
    flags: &[],
    summary: "Write down a particular such as an origin, a job or a secret identity; no text rubs it out",
    example: "hero describe Stalker job night porter",
    reads: Reads::Command(|words| {
        let order = DescribeHero {
            character: words.text(&OWNER),
            key: words.text(&KEY),
            text: words.text(&TEXT),
        };
        Ok(order.into())
    }),
};

pub const STRIKE: Verb = Verb {
    name: "hero strike",
    arguments: &[HERO.parameter, STRUCK.parameter],
    flags: &[GRADES.parameter],
    summary: "Strike Grades off a hero who is being made, for 5 DUPs each",
    example: "hero strike Stalker flight",
    reads: Reads::Command(|words| {
        let grades = words.value(&GRADES)?;
        if grades == 0 {
            return Err(GRADES.blame(words.misused("--grades 0 would strike off nothing.")));
        }
        let order = StrikeOff {
            character: words.text(&HERO),
            power: words.text(&STRUCK),
            grades,
        };
        Ok(order.into())
    }),
};

pub const APPROVE: Verb = Verb {
    name: "hero approve",
    arguments: &[HERO_PHRASE.parameter],
    flags: &[],
    summary: "Let a finished hero into play, and make their powers' one-time rolls",
    example: "hero approve Stalker",
    reads: Reads::Command(|words| {
        let character = words.text(&HERO);
        Ok(ApproveHero { character }.into())
    }),
};

fn step(words: &Words, step: Step) -> Decided<Action> {
    let order = MakeHero {
        character: words.text(&HERO),
        step: Some(step),
    };
    Ok(order.into())
}

fn read_start(words: &Words, random: bool) -> Decided<Action> {
    let order = StartHero {
        name: words.text(&NEW_NAME),
        side: words.value(&SIDE)?.into(),
        hidden: words.has(&HIDDEN),
        rolls: words.get(&ROLLS)?,
        random,
        count: read_count(words, &COUNT)?,
    };
    Ok(order.into())
}

/// The choice that has `hero` take a step.
pub fn choice(hero: &str, step: &Step, description: String) -> Choice {
    let of = |verb| Choice::of(verb, description).with(&HERO, hero);
    match step {
        Step::Reserve(count) => of(&RESERVE).with(&RESERVED, count),
        Step::Roll(_) => of(&ROLL),
        Step::Pick(power) => of(&PICK).with(&PICKED, power),
        Step::Invent(text) => of(&INVENT).with(&INVENTION, text),
        Step::Upgrade(power) => of(&UPGRADE).with(&UPGRADED, power),
        Step::Extra(extra) => of(&EXTRA).with(&BOUGHT, extra),
        Step::Choose(PowerDecision { power, choice }) => {
            let value = choice.as_ref().map_or("", |choice| &choice.value);
            of(&CHOOSE).with(&POWER, power).with(&CHOSEN, value)
        }
        Step::Spare(1) => of(&SPARE).leaving_open(&SPARED),
        Step::Spare(count) => of(&SPARE).with(&SPARED, count),
        Step::Background(pick) => {
            let named = of(&BACKGROUND).with(&TAKEN, &pick.name);
            (pick.attributes()).fold(named, |choice, stat| choice.with(&TAKEN, key_of(stat)))
        }
        Step::Equip(item) => of(&EQUIP).with(&ITEM, item),
        Step::Unequip(item) => of(&EQUIP).with(&ITEM, item).with_switch(&REMOVE),
    }
}
