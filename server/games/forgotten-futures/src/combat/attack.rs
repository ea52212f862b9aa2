//! Declaring an attack.

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, forbidden, names};

use super::plan::{CIRCUMSTANCES, Plan};
use super::{ammunition, resolve};
use crate::proto::{Attack, AttackDeclared, Blast, Location, Manner, Mode};
use crate::{Decision, Table, bonus, tasks, weapons, wounds};

const WITH: Flag = Flag::value(
    "with",
    "WEAPON",
    "Any that `weapons` lists; otherwise the first on their sheet, or a fist",
);
const FROM_CENTRE: Flag = Flag::value(
    "from-centre",
    "FEET...",
    "For a blast: each target's distance from it, in order",
);
const STICKS: Flag = Flag::value("sticks", "N", "Of dynamite");
const THROUGH: Flag = Flag::value(
    "through",
    "ARMOUR",
    "What the targets are behind, such as bulletproof-glass",
);
const RESULT: Flag = Flag::value(
    "result",
    "HARM",
    "The referee's result for a hit, such as K, in place of the damage roll",
);

const MODES: [(&str, Mode); 4] = [
    ("twice", Mode::Twice),
    ("both-barrels", Mode::BothBarrels),
    ("single", Mode::Single),
    ("and-kick", Mode::FistAndKick),
];
const LOCATIONS: [(&str, Location); 4] = [
    ("head", Location::Head),
    ("arm", Location::Arm),
    ("torso", Location::Torso),
    ("legs", Location::Legs),
];

#[rustfmt::skip]
pub const ATTACK: Verb = Verb {
    name: "attack",
    takes: "ATTACKER TARGET...",
    flags: &[
        WITH,
        Flag::switch("twice", "Two shots at one target, from a handgun or a shotgun"),
        Flag::switch("both-barrels", "+1, and at short range a far greater Effect"),
        Flag::switch("single", "One shot from an automatic weapon"),
        Flag::switch("and-kick", "A martial artist's fist and kick"),
        Flag::value("feet", "N", "The range, from which short, long and too close follow"),
        Flag::switch("still", "+1: the attacker has not moved"),
        Flag::switch("immobile", "+1: the target is not moving at all"),
        Flag::switch("large", "+1: the target is twice a human's size"),
        Flag::switch("short", "+1: short range"),
        Flag::switch("too-close", "-1, except in a brawl"),
        Flag::switch("running", "-1: the target is running"),
        Flag::switch("small", "-1: the target is half a human's size"),
        Flag::switch("long", "-1: long range"),
        Flag::switch("obscured", "-1: the target is partly hidden"),
        Flag::switch("dodging", "-1: the attacker is dodging"),
        Flag::switch("target-dodging", "-2"),
        Flag::switch("limited", "-1, and column C reads as B"),
        Flag::switch("minimal", "-2, and every column reads as A"),
        Flag::value("modifier", "N", "Any other modifier to hit"),
        Flag::value("aim", "LOCATION", "head, arm, torso or legs, with `setting hit-locations on`"),
        tasks::BONUS,
        Flag::value("defence", "SKILL", "What the target defends with, if it beats 6"),
        Flag::value("defence-bonus", "POINTS", "Bonus points that the first target pays"),
        FROM_CENTRE, STICKS, THROUGH, RESULT,
        Flag::switch("surprise", "The referee's free attack, whose wounds land before anyone can answer"),
        Flag::switch("now", "Roll it at once, as --dice also does; its wounds still wait for the round's end"),
    ],
    summary: "Attack one target or several; in a fight this declares it, and `next` rolls it",
    example: "attack \"Lady Janet\" Lion --with big-rifle --long --large",
    reads: Reads::Command(|words| {
        let order = Attack {
            attacker: words.argument(0),
            targets: words.each_from(1),
            manner: Some(read_manner(words)?),
            surprise: words.has("surprise"),
            now: words.has("now"),
        };
        Ok(order.into())
    }),
};

pub const BLAST: Verb = Verb {
    name: "blast",
    takes: "TARGET...",
    flags: &[
        Flag {
            summary: "An area weapon",
            ..WITH
        },
        FROM_CENTRE,
        STICKS,
        THROUGH,
        RESULT,
    ],
    summary: "Set off an area weapon with no hit roll: a mine, a bomb, or a throw that missed",
    example: "blast Fred Nigel --with dynamite --sticks 2 --from-centre 5,25",
    reads: Reads::Command(|words| {
        words.required("with")?;
        Ok(Blast {
            targets: words.each_from(0),
            manner: Some(read_manner(words)?),
        }
        .into())
    }),
};

fn read_manner(words: &Words) -> Decided<Manner> {
    let mut modes = MODES.into_iter().filter(|(flag, _)| words.has(flag));
    let mode = modes.next().map_or(Mode::Unspecified, |(_, mode)| mode);
    if modes.next().is_some() {
        return Err(words.misused(
            "Only one of --twice, --both-barrels, --single and --and-kick can be given.",
        ));
    }
    let aim = words
        .has("aim")
        .then(|| names::choose("location", &words.text("aim"), LOCATIONS))
        .transpose()?;
    let number = |flag| Ok::<_, Refusal>(words.number(flag)?.unwrap_or(0));
    Ok(Manner {
        weapon: words.text("with"),
        mode: mode.into(),
        circumstances: CIRCUMSTANCES
            .iter()
            .filter(|row| words.has(row.1))
            .map(|row| row.0.into())
            .collect(),
        feet: words.number("feet")?,
        modifier: number("modifier")?,
        bonus: number("bonus")?,
        aim: aim.unwrap_or_default().into(),
        defence: words.text("defence"),
        defence_bonus: number("defence-bonus")?,
        through: words.text("through"),
        from_centre: words
            .list("from-centre")
            .iter()
            .map(|feet| names::number("A distance", feet))
            .collect::<Decided<_>>()?,
        sticks: number("sticks")?,
        result: words.text("result"),
    })
}

/// The living among those named.
fn targets(cx: &Decision, named: &[String]) -> Decided<Vec<CharacterId>> {
    let all = cx.characters(named)?;
    let living: Vec<_> = all
        .iter()
        .copied()
        .filter(|&who| wounds::alive(cx, who).is_ok())
        .collect();
    match all.first() {
        Some(&first) if living.is_empty() => wounds::alive(cx, first).map(|()| living),
        _ => Ok(living),
    }
}

/// Every rule that an attack would break as things stand.
pub fn objections(
    table: &Table,
    attacker: CharacterId,
    targets: &[CharacterId],
    manner: &Manner,
    free: bool,
) -> Decided<Vec<Refusal>> {
    let plan = Plan::new(table, Some(attacker), targets, manner)?;
    let turn = table
        .game
        .fight
        .as_ref()
        .filter(|_| !free)
        .map(|fight| fight.turn(attacker))
        .unwrap_or_default();
    let busy = (turn.attacked || turn.whole_round).then(|| {
        let what = if turn.attacked { "has made their attack for" } else { "is busy for all of" };
        let hint = "The referee's `next` starts another; `pass` takes back an attack that has not been rolled.";
        Refusal::new(Reason::NotYourTurn, format!("{} {what} this round.", table.name(attacker)), hint).rule("FF-FIGHT-01")
    });
    let unloaded = ammunition::objection(table, attacker, &plan.weapon, plan.ammunition);
    Ok(wounds::unable(table, attacker)
        .into_iter()
        .chain(busy)
        .chain(plan.objections)
        .chain(unloaded)
        .collect())
}

pub fn decide(cx: &mut Decision, order: &Attack) -> Decided {
    let (attacker, targets) = (cx.character(&order.attacker)?, targets(cx, &order.targets)?);
    let mut manner = order.manner.clone().unwrap_or_default();
    if order.surprise || order.now || !manner.result.is_empty() || !manner.defence.is_empty() {
        cx.only_a_referee_can("give --surprise, --now, --result or --defence")?;
    }
    manner.weapon = Plan::new(cx, Some(attacker), &targets, &manner)?
        .weapon
        .name
        .into_owned();
    if targets.contains(&attacker) && !weapons::choose(cx, &manner.weapon)?.is_area() {
        return Err(forbidden(
            "FF-FIGHT-04",
            "Nobody can attack themselves.",
            "The referee's `wound` does harm with no roll.",
        ));
    }
    for objection in objections(cx, attacker, &targets, &manner, order.surprise)? {
        cx.unless_forced(objection)?;
    }
    cx.appear_to(attacker, &targets);
    let waits = cx.game.fight.is_some() && !order.surprise && !order.now && !cx.has_entered_dice();
    let declared = AttackDeclared {
        attacker: attacker.0,
        targets: targets.iter().map(|who| who.0).collect(),
        manner: Some(manner.clone()),
        waits,
        free: order.surprise,
    };
    let does = match (waits, order.surprise) {
        (true, _) => "will attack",
        (_, true) => "surprises",
        _ => "attacks",
    };
    cx.record(declared.clone(), resolve::headline(cx, &declared, does));
    bonus::stake(cx, attacker, manner.bonus)?;
    bonus::stake(cx, targets[0], manner.defence_bonus)?;
    if waits {
        Ok(())
    } else {
        resolve::attack(cx, &declared)
    }
}

pub fn decide_blast(cx: &mut Decision, order: &Blast) -> Decided {
    let (targets, manner) = (
        targets(cx, &order.targets)?,
        order.manner.clone().unwrap_or_default(),
    );
    let plan = Plan::new(cx, None, &targets, &manner)?;
    if !plan.weapon.is_area() {
        return Err(forbidden(
            "FF-FIGHT-17",
            format!("`{}` is no area weapon.", plan.weapon.name),
            "`attack` with it.",
        ));
    }
    cx.remark(Telling::headline(
        [],
        format!("A blast: {}", plan.weapon.name),
    ));
    resolve::blast(cx, &plan, None, cx.game.fight.is_none())
}
