//! Declaring an attack, and setting off a blast.

use longbox_proto::map::v1::Point;
use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Asking, Candidate, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, forbidden, names};

use super::args::{self, BONUS};
use super::claims;
use crate::model::attack::CIRCUMSTANCES;
use crate::model::limits::{MAX_FEET, MAX_STICKS, MAX_VALUE};
use crate::model::weapon::Weapon;
use crate::proto::{Attack, AttackDeclared, Blast, Location, Manner, Mode};
use crate::rules::attack::{Measured, objections, resolve};
use crate::rules::{bonus, wounds};
use crate::{Checking, Decision, ForgottenFutures, stats, text};

pub const ATTACKER: Arg = Arg::positional("attacker", "ATTACKER", "Who attacks").character();
pub const TARGET: Arg = Arg::positional("target", "TARGET", "Who is attacked")
    .group()
    .repeated();
const AT: Arg<Point> = Arg::flag(
    "at",
    "X,Y",
    "For a blast: its centre on the map, in place of a target",
)
.point()
.in_place_of_last_argument();
pub const WITH: Arg = Arg::flag(
    "with",
    "WEAPON",
    "Any that `weapons` lists; otherwise the first on their sheet, or a fist",
)
.one_from(args::weapons);
const AREA_WEAPON: Arg = Arg::flag("with", "WEAPON", "An area weapon")
    .one_from(area_weapons)
    .required();
// `AttackPlan` holds these four to their bounds, since it also works out an attack that has been waiting.
pub const FEET: Arg<i32> = Arg::flag(
    "feet",
    "N",
    "The range, from which short, long, too close and out of reach follow",
)
.between("The feet", 0, MAX_FEET as i64)
.distance();
const FROM_CENTRE: Arg<i32> = Arg::flag(
    "from-centre",
    "FEET",
    "For a blast: each target's distance from it, in order",
)
.between("The feet", 0, MAX_FEET as i64)
.distance()
.repeated()
.commas();
const MODIFIER: Arg<i32> = Arg::flag("modifier", "N", "Any other modifier to hit").between(
    "The modifier",
    -MAX_VALUE as i64,
    MAX_VALUE as i64,
);
const STICKS: Arg<i32> =
    Arg::flag("sticks", "N", "Of dynamite").between("The sticks", 0, MAX_STICKS as i64);

const AIM: Arg<Location> = Arg::flag(
    "aim",
    "LOCATION",
    "head, arm, torso or legs, with `setting hit-locations on`",
)
.one_of(|| LOCATIONS.map(|(key, _)| key).into())
.read_by(|_, word| names::choose("location", word, LOCATIONS));
const DEFENCE: Arg = Arg::flag(
    "defence",
    "SKILL",
    "What the target defends with, if it beats 6",
)
.compound()
.suggesting(args::faculty_keys);
const DEFENCE_BONUS: Arg<i32> =
    args::bonus_points("defence-bonus", "Bonus points that the first target pays");
const THROUGH: Arg = Arg::flag(
    "through",
    "ARMOUR",
    "What the targets are behind, such as bulletproof-glass",
)
.one_of(args::armour_keys);
const RESULT: Arg = Arg::flag(
    "result",
    "HARM",
    "The referee's result for a hit, such as K, in place of the damage roll",
)
.compound();
const TWICE: Arg<bool> = Arg::switch(
    "twice",
    "Two shots at one target, from a handgun or a shotgun",
);
const BOTH_BARRELS: Arg<bool> = Arg::switch(
    "both-barrels",
    "+1, and at short range a far greater Effect",
);
const SINGLE: Arg<bool> = Arg::switch("single", "One shot from an automatic weapon");
const AND_KICK: Arg<bool> = Arg::switch("and-kick", "A martial artist's fist and kick");
const STILL: Arg<bool> = Arg::switch("still", "+1: the attacker has not moved");
const IMMOBILE: Arg<bool> = Arg::switch("immobile", "+1: the target is not moving at all");
const LARGE: Arg<bool> = Arg::switch("large", "+1: the target is twice a human's size");
const SHORT: Arg<bool> = Arg::switch("short", "+1: short range");
const TOO_CLOSE: Arg<bool> = Arg::switch("too-close", "-1, except in a brawl");
const RUNNING: Arg<bool> = Arg::switch("running", "-1: the target is running");
const SMALL: Arg<bool> = Arg::switch("small", "-1: the target is half a human's size");
const LONG: Arg<bool> = Arg::switch("long", "-1: long range");
const OBSCURED: Arg<bool> = Arg::switch("obscured", "-1: the target is partly hidden");
const DODGING: Arg<bool> = Arg::switch("dodging", "-1: the attacker is dodging");
const TARGET_DODGING: Arg<bool> = Arg::switch("target-dodging", "-2");
const LIMITED: Arg<bool> = Arg::switch("limited", "-1, and column C reads as B");
const MINIMAL: Arg<bool> = Arg::switch("minimal", "-2, and every column reads as A");
const SURPRISE: Arg<bool> = Arg::switch(
    "surprise",
    "The referee's free attack, whose wounds land before anyone can answer",
);
const NOW: Arg<bool> = Arg::switch(
    "now",
    "Roll it at once, as --dice also does; its wounds still wait for the round's end",
);

const MODES: [(Arg<bool>, Mode); 4] = [
    (TWICE, Mode::Twice),
    (BOTH_BARRELS, Mode::BothBarrels),
    (SINGLE, Mode::Single),
    (AND_KICK, Mode::FistAndKick),
];
/// The switch for each of [`CIRCUMSTANCES`], in its order.
const CIRCUMSTANCE_SWITCHES: [Arg<bool>; CIRCUMSTANCES.len()] = [
    STILL,
    IMMOBILE,
    LARGE,
    SHORT,
    TOO_CLOSE,
    RUNNING,
    SMALL,
    LONG,
    OBSCURED,
    DODGING,
    TARGET_DODGING,
    LIMITED,
    MINIMAL,
];
const LOCATIONS: [(&str, Location); 4] = [
    ("head", Location::Head),
    ("arm", Location::Arm),
    ("torso", Location::Torso),
    ("legs", Location::Legs),
];

pub const ATTACK: Verb = Verb {
    name: "attack",
    arguments: &[ATTACKER.parameter, TARGET.parameter],
    flags: &[
        WITH.parameter,
        TWICE.parameter,
        BOTH_BARRELS.parameter,
        SINGLE.parameter,
        AND_KICK.parameter,
        FEET.parameter,
        STILL.parameter,
        IMMOBILE.parameter,
        LARGE.parameter,
        SHORT.parameter,
        TOO_CLOSE.parameter,
        RUNNING.parameter,
        SMALL.parameter,
        LONG.parameter,
        OBSCURED.parameter,
        DODGING.parameter,
        TARGET_DODGING.parameter,
        LIMITED.parameter,
        MINIMAL.parameter,
        MODIFIER.parameter,
        AIM.parameter,
        BONUS.parameter,
        DEFENCE.parameter,
        DEFENCE_BONUS.parameter,
        AT.parameter,
        FROM_CENTRE.parameter,
        STICKS.parameter,
        THROUGH.parameter,
        RESULT.parameter,
        SURPRISE.parameter,
        NOW.parameter,
    ],
    summary: "Attack one target or several; in a fight this declares it, and `next` rolls it",
    example: "attack \"Lady Janet\" Lion --with big-rifle --long --large",
    reads: Reads::Command(|words| {
        let order = Attack {
            attacker: words.text(&ATTACKER),
            targets: words.texts(&TARGET),
            manner: Some(read_manner(words, words.text(&WITH))?),
            surprise: words.has(&SURPRISE),
            now: words.has(&NOW),
        };
        Ok(order.into())
    }),
};

pub const BLAST: Verb = Verb {
    name: "blast",
    arguments: &[TARGET.parameter],
    flags: &[
        AREA_WEAPON.parameter,
        AT.parameter,
        FROM_CENTRE.parameter,
        STICKS.parameter,
        THROUGH.parameter,
        RESULT.parameter,
    ],
    summary: "Set off an area weapon with no hit roll: a mine, a bomb, or a throw that missed",
    example: "blast Fred Nigel --with dynamite --sticks 2 --from-centre 5,25",
    reads: Reads::Command(|words| {
        let targets = words.texts(&TARGET);
        let manner = Some(read_manner(words, words.required(&AREA_WEAPON)?)?);
        Ok(Blast { targets, manner }.into())
    }),
};

fn area_weapons(asking: &Asking) -> Option<Vec<Candidate>> {
    let weapons = stats::weapons::all(asking.table()?).filter(Weapon::is_area);
    Some(weapons.map(args::weapon_candidate).collect())
}

fn read_manner(words: &Words, weapon: String) -> Decided<Manner> {
    let mut modes = MODES.into_iter().filter(|(flag, _)| words.has(flag));
    let mode = modes.next().map_or(Mode::Unspecified, |(_, mode)| mode);
    if modes.next().is_some() {
        return Err(words.misused(
            "Only one of --twice, --both-barrels, --single and --and-kick can be given.",
        ));
    }

    let aim = words.value(&AIM)?;
    let circumstances = CIRCUMSTANCES
        .iter()
        .zip(&CIRCUMSTANCE_SWITCHES)
        .filter(|(_, switch)| words.has(switch));
    let distance = |feet: &String| {
        names::number("A distance", feet).map_err(|refusal| FROM_CENTRE.blame(refusal))
    };
    Ok(Manner {
        weapon,
        mode: mode.into(),
        circumstances: circumstances.map(|(row, _)| row.0.into()).collect(),
        feet: words.get(&FEET)?,
        modifier: words.value(&MODIFIER)?,
        bonus: words.value(&BONUS)?,
        aim: aim.into(),
        defence: words.text(&DEFENCE),
        defence_bonus: words.value(&DEFENCE_BONUS)?,
        through: words.text(&THROUGH),
        from_centre: words
            .texts(&FROM_CENTRE)
            .iter()
            .map(distance)
            .collect::<Decided<_>>()?,
        sticks: words.value(&STICKS)?,
        result: words.text(&RESULT),
        at: words.get(&AT)?,
    })
}

/// The living among those named.
fn targets(cx: &Checking, named: &[String]) -> Decided<Vec<CharacterId>> {
    let all = cx.characters(named)?;
    let living: Vec<_> = all
        .iter()
        .copied()
        .filter(|&who| wounds::require_alive(cx, who).is_ok())
        .collect();
    match all.first() {
        Some(&first) if living.is_empty() => wounds::require_alive(cx, first).map(|()| living),
        _ => Ok(living),
    }
}

/// Entered dice have an attack rolled at once. This says so without them, also for a group's attacks.
pub fn keep_rolling_now(action: &mut Action) {
    match action {
        Action::ForgottenFutures(command) => {
            if let Some(crate::proto::command::Action::Attack(attack)) = &mut command.action {
                attack.now = true;
            }
        }
        Action::Several(several) => {
            let each = several.commands.iter_mut();
            each.filter_map(|it| it.action.as_mut())
                .for_each(keep_rolling_now);
        }
        _ => {}
    }
}

impl GameCommand<ForgottenFutures> for Attack {
    /// `None` for an attack that waits for `next`.
    type Plan<'a> = Option<(CharacterId, Measured)>;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.attacker)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (attacker, targets) = (cx.character(&self.attacker)?, targets(cx, &self.targets)?);
        let mut manner = self.manner.clone().unwrap_or_default();
        if self.surprise || self.now || !manner.result.is_empty() || !manner.defence.is_empty() {
            cx.only_a_referee_can("give --surprise, --now, --result or --defence")?;
        }
        let mut measured = Measured::new(cx, Some(attacker), &targets, &manner)?;
        let plan = &measured.typed;
        manner.weapon = plan.weapon.name.to_string();
        cx.claim(attacker, |table, made| {
            claims::attack(table, attacker, &measured, made)
        });
        if targets.contains(&attacker) && !plan.weapon.is_area() {
            return Err(forbidden(
                "FF-FIGHT-04",
                "Nobody can attack themselves.",
                "The referee's `wound` does harm with no roll.",
            ));
        }
        plan.check_against_the_round(cx, attacker)?;
        for objection in objections(cx, attacker, &measured, self.surprise) {
            cx.unless_forced(objection)?;
        }
        // Anyone may notice what is thrown at a point.
        let onlookers = manner.at.map(|_| cx.cast.ids());
        cx.appear_to(attacker, onlookers.as_ref().unwrap_or(&targets));
        let waits =
            cx.game.fight.is_some() && !self.surprise && !self.now && !cx.has_entered_dice();
        let declared = AttackDeclared {
            attacker: attacker.0,
            targets: targets.iter().map(|who| who.0).collect(),
            manner: Some(manner),
            waits,
            free: self.surprise,
            overrules_map: measured.obstacles().next().is_some(),
        };

        cx.record(declared.clone(), |table| {
            text::attack::declared(table, &declared)
        });
        // One after the other, since whoever throws a bomb may be its first target, and pay twice.
        bonus::stake(cx, attacker, BONUS.checked(plan.manner.bonus)?)?;
        if let Some(&first) = targets.first() {
            bonus::stake(cx, first, DEFENCE_BONUS.checked(plan.manner.defence_bonus)?)?;
        }
        measured.overrule();
        if waits {
            measured.tell(cx, attacker);
        }
        Ok((!waits).then_some((attacker, measured)))
    }

    fn apply(&self, at_once: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        at_once.map_or(Ok(()), |(attacker, measured)| {
            resolve::attack(cx, attacker, &measured, self.surprise)
        })
    }
}

impl GameCommand<ForgottenFutures> for Blast {
    type Plan<'a> = Measured;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (targets, manner) = (
            targets(cx, &self.targets)?,
            self.manner.clone().unwrap_or_default(),
        );
        let measured = Measured::new(cx, None, &targets, &manner)?;
        let weapon = &measured.typed.weapon;
        if !weapon.is_area() {
            return Err(forbidden(
                "FF-FIGHT-17",
                format!("`{}` is no area weapon.", weapon.name),
                "`attack` with it.",
            ));
        }
        Ok(measured)
    }

    fn apply(&self, measured: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let name = &measured.typed.weapon.name;
        cx.remark(|_| Telling::headline([], format!("A blast: {name}")));
        resolve::blast(cx, &measured, None, cx.game.fight.is_none())
    }
}
