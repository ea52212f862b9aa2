//! Attacks. One is declared, its target picks a defence, and only then are the dice rolled.

mod damage;
pub mod defence;
pub mod objects;
pub mod plan;

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden, names};

use self::plan::Plan;
use crate::figures::{self, Figures};
use crate::proto::{Ability, Attack, AttackDeclared, AttackEnded, Manner};
use crate::sheet::notation;
use crate::turns::economy::{self, ACTIONS, TALENT};
use crate::{Decision, feats, ranks};

pub const GRAPPLE_KEY: &str = "grapple";
/// Attacks that may wait for a defence at once.
pub const MAX_WAITING: usize = 50;

const WITH: Flag = Flag::value(
    "with",
    "WHAT",
    "fighting (the default), agility for something thrown, psyche, or a weapon or a power of theirs",
);
const RANK: Flag = Flag::value(
    "rank",
    "RANK",
    "The referee's damage rank, for a weapon that is on no sheet",
);
const TYPE: Flag = Flag::value(
    "type",
    "TYPE",
    "The referee's damage type, such as edged, shooting, force or energy",
);
const DAMAGE_SHIFT: Flag = Flag::value("damage-shift", "SHIFT", "To the damage rank, as in -1cs");
const COVER: Flag = Flag::value(
    "cover",
    "PERCENT",
    "How much of the target shows from behind cover: 75, 50 or 25",
);
const CONCEALMENT: Flag = Flag::value(
    "concealment",
    "PERCENT",
    "The same, behind something that only hides",
);

pub const ATTACK: Verb = Verb {
    name: "attack",
    takes: "ATTACKER TARGET",
    flags: &[
        WITH,
        feats::SHIFT,
        COVER,
        CONCEALMENT,
        ACTIONS,
        TALENT,
        RANK,
        TYPE,
        DAMAGE_SHIFT,
        Flag::value(
            "against",
            "ABILITY",
            "The referee's choice of what resists it",
        ),
    ],
    summary: "Attack; the target picks a defence before any die is shown",
    example: "attack \"Iron Wren\" Brick --with fighting --respond fighting",
    reads: Reads::Command(|words| read(words, read_manner(words)?)),
};

pub const GRAPPLE: Verb = Verb {
    name: GRAPPLE_KEY,
    takes: "ATTACKER TARGET",
    flags: &[feats::SHIFT, ACTIONS, TALENT],
    summary: "Roll Strength against Agility to take a hold",
    example: "grapple \"Iron Wren\" Brick",
    reads: Reads::Command(|words| {
        read(
            words,
            Manner {
                with: GRAPPLE_KEY.to_owned(),
                ..read_manner(words)?
            },
        )
    }),
};

fn read(words: &Words, manner: Manner) -> Decided<Action> {
    let resisted_by = words
        .has("against")
        .then(|| figures::choose(&words.text("against")))
        .transpose()?;
    let order = Attack {
        attacker: words.argument(0),
        target: words.argument(1),
        manner: Some(manner),
        resisted_by: resisted_by.unwrap_or_default().into(),
    };
    Ok(order.into())
}

fn read_manner(words: &Words) -> Decided<Manner> {
    let percent = |flag| {
        let typed = words.has(flag).then(|| words.text(flag));
        typed
            .map(|typed| names::number("The percentage", typed.trim_end_matches('%')))
            .transpose()
    };
    let rank = words
        .has("rank")
        .then(|| ranks::read(&words.text("rank")))
        .transpose()?;
    let damage_type = words
        .has("type")
        .then(|| notation::read_type(&words.text("type")))
        .transpose()?;
    Ok(Manner {
        with: words.text("with"),
        shift: ranks::read_shifts(words, "shift")?,
        percent_past_cover: percent("cover")?,
        percent_past_concealment: percent("concealment")?,
        damage_rank: rank.unwrap_or_default().into(),
        damage_type: damage_type.unwrap_or_default().into(),
        damage_shift: ranks::read_shifts(words, "damage-shift")?,
        pacing: Some(economy::read(words)?),
    })
}

pub fn decide(cx: &mut Decision, order: &Attack) -> Decided {
    let (attacker, target) = (cx.character(&order.attacker)?, cx.character(&order.target)?);
    if attacker == target {
        return Err(forbidden(
            "FA-FEAT-04",
            "Nobody can attack themselves.",
            "The referee's `damage` takes Health off.",
        ));
    }
    Figures::of(cx, target)?;
    Refusal::unless_within(
        "The number of attacks that wait for a defence",
        cx.game.attacks.len() + 1,
        1,
        MAX_WAITING,
    )?;
    cx.appear_to(attacker, &[target]);
    let mut plan = Plan::commit(cx, attacker, &order.manner.clone().unwrap_or_default())?;
    if order.resisted_by() != Ability::Unspecified {
        cx.only_a_referee_can("say what resists an attack")?;
        plan.resisted_by = order.resisted_by();
    }
    let declared = AttackDeclared {
        id: cx.game.next_id(),
        attacker: attacker.0,
        target: target.0,
        damage_rank: plan.damage_rank.into(),
        damage_type: plan.damage_type.into(),
        resisted_by: plan.resisted_by.into(),
        grapple: plan.grapple,
        column: Some(plan.column),
    };
    let text = format!(
        "{} {} {}{}",
        cx.name(attacker),
        if plan.grapple { "grapples" } else { "attacks" },
        cx.name(target),
        plan.using
    );
    let telling = Telling::headline([attacker, target], &text)
        .seen_by(Secrecy::Sheet(attacker))
        .or_else(Secrecy::Open, text);
    cx.record(declared.clone(), telling);
    defence::ask(cx, &declared)
}

/// Calls off the attacks by or on someone who is leaving.
pub fn call_off(cx: &mut Decision, who: CharacterId) {
    for (id, attack) in cx.game.attacks.clone() {
        if [attack.attacker, attack.target].contains(&who.0) {
            cx.withdraw(|prompt| prompt.topic == defence::TOPIC && prompt.subject == id);
            cx.record(
                AttackEnded {
                    attack: id,
                    ..AttackEnded::default()
                },
                Telling::bookkeeping([who], "the attack is called off"),
            );
        }
    }
}
