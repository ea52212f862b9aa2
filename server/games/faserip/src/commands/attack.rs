//! `attack` and `grapple`. One is declared, its target picks a defence, and only then are the dice
//! rolled, in `rules::defence`.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, forbidden, names};

use super::args::{self, ACTIONS, SHIFT, TALENT};
use super::{candidates, claims};
use crate::model::turn::Deed;
use crate::model::{self, abilities, columns, notation, settings};
use crate::proto::{Ability, Attack, AttackDeclared, DamageType, Manner, Rank};
use crate::rules::{actions, defence};
use crate::stats::attack::{AttackStats, FISTS_KEY, GRAPPLE_KEY, MAX_WAITING, Means};
use crate::stats::bearing::Bearing;
use crate::stats::{self, Stats};
use crate::{Checking, Decision, Faserip, text};

/// Of one attack (FA-R34).
const MAX_TARGETS: usize = 10;

pub const ATTACKER: Arg = Arg::positional("attacker", "ATTACKER", "Who attacks").character();
pub const TARGET: Arg = Arg::positional("target", "TARGET", "Who is attacked").character();
pub const ALSO: Arg = Arg::flag(
    "also",
    "NAME",
    "Further targets, at -1CS for each; a house option",
)
.group()
.repeated()
.commas();
pub const WITH: Arg = Arg::flag(
    "with",
    "WHAT",
    "fighting (the default), agility for something thrown, psyche, or a weapon or a power of theirs",
)
.one_from(candidates::means_of_attack)
.defaults_to(FISTS_KEY);
pub const COVER: Arg<i32> = percent_showing(
    "cover",
    "How much of the target shows from behind cover: 75, 50 or 25",
);
const CONCEALMENT: Arg<i32> =
    percent_showing("concealment", "The same, behind something that only hides");
pub const RANK: Arg<Rank> = args::rank_flag(
    "rank",
    "The referee's damage rank, for a weapon that is on no sheet",
);
const TYPE: Arg<DamageType> = Arg::flag(
    "type",
    "TYPE",
    "The referee's damage type, such as edged, shooting, force or energy",
)
.one_of(notation::type_keywords)
.read_by(|_, word| notation::read_type(word));
pub const DAMAGE_SHIFT: Arg<i32> =
    args::shift_flag("damage-shift", "To the damage rank, as in -1cs");
const AGAINST: Arg<Ability> = Arg::flag(
    "against",
    "ABILITY",
    "The referee's choice of what resists it",
)
.one_of(abilities::keywords)
.read_by(|_, word| abilities::choose(word));

const fn percent_showing(name: &'static str, summary: &'static str) -> Arg<i32> {
    Arg::flag(name, "PERCENT", summary)
        .one_of(|| vec!["100", "75", "50", "25"])
        .read_by(|_, word| names::number("The percentage", word.trim_end_matches('%')))
        .defaults_to("100")
}

pub const ATTACK: Verb = Verb {
    name: "attack",
    arguments: &[ATTACKER.parameter, TARGET.parameter],
    flags: &[
        WITH.parameter,
        SHIFT.parameter,
        COVER.parameter,
        CONCEALMENT.parameter,
        ACTIONS.parameter,
        TALENT.parameter,
        RANK.parameter,
        TYPE.parameter,
        DAMAGE_SHIFT.parameter,
        AGAINST.parameter,
        ALSO.parameter,
    ],
    summary: "Attack; the target picks a defence before any die is shown",
    example: "attack \"Iron Wren\" Brick --with fighting --respond fighting",
    reads: Reads::Command(|words| read(words, read_manner(words)?)),
};

pub const GRAPPLE: Verb = Verb {
    name: GRAPPLE_KEY,
    flags: &[SHIFT.parameter, ACTIONS.parameter, TALENT.parameter],
    summary: "Roll Strength against Agility to take a hold",
    example: "grapple \"Iron Wren\" Brick",
    reads: Reads::Command(|words| {
        let (with, manner) = (GRAPPLE_KEY.to_owned(), read_manner(words)?);
        read(words, Manner { with, ..manner })
    }),
    ..ATTACK
};

fn read(words: &Words, manner: Manner) -> Decided<Action> {
    let order = Attack {
        attacker: words.text(&ATTACKER),
        target: words.text(&TARGET),
        manner: Some(manner),
        resisted_by: words.value(&AGAINST)?.into(),
        also_targets: words.texts(&ALSO),
    };
    Ok(order.into())
}

pub fn read_manner(words: &Words) -> Decided<Manner> {
    Ok(Manner {
        with: words.text(&WITH),
        damage_rank: words.value(&RANK)?.into(),
        damage_type: words.value(&TYPE)?.into(),
        shift: args::read_shifts(words, &SHIFT)?,
        percent_past_cover: words.get(&COVER)?,
        percent_past_concealment: words.get(&CONCEALMENT)?,
        damage_shift: args::read_shifts(words, &DAMAGE_SHIFT)?,
        pacing: Some(args::read_pacing(words)?),
    })
}

/// Works an attack out, with what any `bearing` adds to it. It spends nothing.
pub fn aim(
    cx: &mut Checking,
    attacker: CharacterId,
    manner: &Manner,
    bearing: Option<&Bearing>,
) -> Decided<AttackStats> {
    if manner.damage_rank() != Rank::Unspecified
        || manner.damage_type() != DamageType::Unspecified
        || manner.damage_shift > 0
    {
        cx.only_a_referee_can("set an attack's damage")?;
    }
    let (owner, filled_in) = (
        Stats::of(cx, attacker)?,
        bearing.map(|it| it.filled_in(manner)),
    );
    let attack = AttackStats::of(owner, filled_in.as_ref().unwrap_or(manner))?;
    let obstacle = bearing.and_then(|it| it.obstacle(cx, attack.reach(owner), manner));
    for objection in attack.objection(cx, attacker).into_iter().chain(obstacle) {
        cx.unless_forced(objection)?;
    }
    Ok(attack)
}

/// Makes the claims of one action, and spends its part of the Turn. It has an attack for each target.
pub fn commit_to(
    cx: &mut Checking,
    attacker: CharacterId,
    manner: &Manner,
    is_eased: bool,
    attacks: &mut [AttackStats],
) -> Decided {
    cx.claim(attacker, |_, made| {
        if let Some(attack) = attacks.first() {
            claims::attack(manner, attack.means, made);
        }
        made.helping(is_eased, "not as the map has it");
    });
    let turn = actions::spend(cx, attacker, Deed::Dice, manner.pacing.as_ref())?;
    let count = i32::try_from(attacks.len()).unwrap_or(1);
    for attack in attacks {
        if let Some(turn) = turn {
            stats::actions::shift_for_haste(cx, turn, attack.is_power(), &mut attack.column);
        }
        columns::shift(&mut attack.column, &format!("{count} targets"), 1 - count);
    }
    Ok(())
}

/// Everyone whom it is aimed at, once each.
fn targets_of(
    order: &Attack,
    cx: &mut Checking,
    attacker: CharacterId,
) -> Decided<Vec<CharacterId>> {
    let first = cx.character(&order.target)?;
    let mut targets = cx.characters(&order.also_targets)?;
    targets.retain(|&other| other != first);
    targets.insert(0, first);
    if targets.contains(&attacker) {
        return Err(forbidden(
            "FA-FEAT-04",
            "Nobody can attack themselves.",
            "The referee's `damage` takes Health off.",
        ));
    }
    if targets.len() > 1 && !cx.settings.is_on(&settings::SEVERAL_TARGETS) {
        cx.unless_forced(forbidden(
            "FA-R34",
            "An attack on several targets is a house option, which is off.",
            "The referee's `setting several-targets on` allows it.",
        ))?;
    }
    Refusal::unless_within("The number of targets", targets.len(), 1, MAX_TARGETS)?;
    for &target in &targets {
        Stats::of(cx, target)?;
    }
    Refusal::unless_within(
        "The number of attacks that wait for a defence",
        cx.game.attacks.len() + targets.len(),
        1,
        MAX_WAITING,
    )?;
    Ok(targets)
}

impl GameCommand<Faserip> for Attack {
    /// For each target.
    type Plan<'a> = Vec<(AttackDeclared, Means, Option<Bearing>)>;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.attacker)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let attacker = cx.character(&self.attacker)?;
        let (targets, manner) = (
            targets_of(self, cx, attacker)?,
            self.manner.clone().unwrap_or_default(),
        );
        // Before the Turn is spent, or that event would still be kept from the players.
        cx.appear_to(attacker, &targets);
        let bearings = Vec::from_iter(targets.iter().map(|&it| Bearing::of(cx, attacker, it)));
        let aimed = bearings
            .iter()
            .map(|it| aim(cx, attacker, &manner, it.as_ref()));
        let mut attacks: Vec<AttackStats> = aimed.collect::<Decided<_>>()?;
        let one_of_several = targets.len() > 1;
        if one_of_several && attacks[0].means == Means::Grapple {
            return Err(forbidden(
                "FA-R34",
                "A grapple has one target.",
                "Leave out --also.",
            ));
        }
        let is_eased = bearings.iter().flatten().any(|it| it.is_eased_by(&manner));
        commit_to(cx, attacker, &manner, is_eased, &mut attacks)?;
        let resisted_by = Some(self.resisted_by()).filter(|&it| it != Ability::Unspecified);
        if resisted_by.is_some() {
            cx.only_a_referee_can("say what resists an attack")?;
        }
        let mut plan = Vec::new();
        for (((target, attack), bearing), place) in
            targets.into_iter().zip(attacks).zip(bearings).zip(0..)
        {
            let declared = AttackDeclared {
                id: cx.game.next_id().saturating_add(place),
                attacker: attacker.0,
                target: target.0,
                lasting: attack.lasting(Stats::of(cx, attacker)?.sheet),
                column: Some(attack.column),
                damage_rank: attack.damage_rank.into(),
                damage_type: attack.damage_type.into(),
                resisted_by: resisted_by.unwrap_or(attack.resisted_by).into(),
                grapple: attack.means == Means::Grapple,
                one_of_several,
            };
            defence::check_answers_in_advance(cx, &declared)?;
            plan.push((declared, attack.means, bearing));
        }
        Ok(plan)
    }

    fn apply(&self, plan: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for (declared, means, bearing) in plan {
            let (attacker, target) = (CharacterId(declared.attacker), CharacterId(declared.target));
            let id = declared.id;
            cx.record(declared, |table| {
                text::attacks::declared(table, attacker, target, means)
            });
            if let Some(bearing) = bearing {
                cx.remark(|table| {
                    text::attacks::measured(
                        table,
                        &bearing,
                        &self.manner.clone().unwrap_or_default(),
                    )
                });
            }
            cx.ask(target, model::defence::TOPIC, id);
        }
        Ok(())
    }
}
