//! The commands that take a hold, keep it up and let it go.

use std::sync::Arc;

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::commands::combat::attack;
use crate::model::Decision;
use crate::model::forms::FIST;
use crate::model::frames::Frames;
use crate::model::holds::victim;
use crate::proto::{Attack, Grip, Hold, HoldKind, KeepHold, LetGo, Pull, Situation};
use crate::rules::holds;
use crate::rules::time::turn;
use crate::{forbidden, model};

const BONUS_HTK: Flag = Flag::value(
    "bonus-htk",
    "N",
    "Put this much of the Damage Modifier on HTK",
);
const HOLD_BACK: Flag = Flag::value(
    "hold-back",
    "N",
    "Leave this much of the Damage Modifier unused",
);

/// A grab takes all but the first three.
#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    Flag::switch("real", "Crush for real damage, rather than hinder with hypothetical"),
    BONUS_HTK,
    HOLD_BACK,
    Flag::value("with", "ATTACK", "What takes hold, such as a whip, if not bare hands"),
    Flag::value("dc", "N", "The Defence Class to grab against, if not 6 or 10"),
    Flag::switch("unresisting", "The target does not resist, so there is no roll"),
    Flag::switch("behind", "From behind: +2"),
    Flag::switch("above", "From above: +1, unless also from behind"),
    Flag::switch("unaware", "The target is unaware of the attack: +2"),
    Flag::switch("obscured", "The attacker's vision is obscured: -3"),
    Flag::value("range", "METRES", "The distance, if it may be out of reach"),
    Flag::value("modifier", "N", "Anything else to add to each roll"),
    Flag::switch("surprise", "The target cannot respond"),
];

pub const GRAB: Verb = Verb {
    name: "grab",
    takes: "ATTACKER TARGET",
    flags: FLAGS.split_at(3).1,
    summary: "Take hold with one hand, for 1 Frame. Dice: grab, response, grip",
    example: "grab Stalker Thug1",
    reads: Reads::Command(|words| read(words, HoldKind::Grab)),
};

pub const GRAPPLE: Verb = Verb {
    name: "grapple",
    takes: "ATTACKER TARGET",
    flags: FLAGS,
    summary: "Take hold with both hands or a weapon. Dice: two rolls to hit, response, damage",
    example: "grapple Ironclad Stalker --real",
    reads: Reads::Command(|words| match words.has("real") {
        true => read(words, HoldKind::RealGrapple),
        false => read(words, HoldKind::HypotheticalGrapple),
    }),
};

pub const HOLD: Verb = Verb {
    name: "hold",
    takes: "HOLDER [VICTIM]",
    flags: &[
        Flag::switch("topple", "With a weapon grapple, pull the victim over"),
        Flag::switch(
            "disarm",
            "With a weapon grapple, tear away what the victim holds",
        ),
        BONUS_HTK,
        HOLD_BACK,
    ],
    summary: "Keep up a grapple for an Action. Dice: d20, response, damage",
    example: "hold Ironclad",
    reads: Reads::Command(read_hold),
};

pub const LET_GO: Verb = Verb {
    name: "let-go",
    takes: "HOLDER [VICTIM]",
    flags: &[],
    summary: "Release someone who is held, for 1 Frame",
    example: "let-go Ironclad",
    reads: Reads::Command(|words| {
        let (holder, victim) = (words.argument(0), words.argument(1));
        Ok(LetGo { holder, victim }.into())
    }),
};

/// Whichever of the circumstances of an attack a verb has flags for.
pub fn read_situation(words: &Words) -> Decided<Situation> {
    Ok(Situation {
        behind: words.has("behind"),
        above: words.has("above"),
        unaware: words.has("unaware"),
        obscured: words.has("obscured"),
        range: words.number("range")?,
        surprise: words.has("surprise"),
        modifier: words.number("modifier")?.unwrap_or(0),
        ..Situation::default()
    })
}

fn read(words: &Words, kind: HoldKind) -> Decided<Action> {
    let grip = Grip {
        kind: kind.into(),
        defence_class: words.number("dc")?,
        unresisted: words.has("unresisting"),
        ..Grip::default()
    };
    let order = Attack {
        attacker: words.argument(0),
        target: words.argument(1),
        form: words.text("with"),
        situation: Some(read_situation(words)?),
        bonus_htk: words.number("bonus-htk")?.unwrap_or(0),
        held_back: words.number("hold-back")?.unwrap_or(0),
        grip: Some(grip),
        ..Attack::default()
    };
    Ok(order.into())
}

fn read_hold(words: &Words) -> Decided<Action> {
    let pull = match (words.has("topple"), words.has("disarm")) {
        (true, true) => return Err(words.misused("One pull either topples or disarms.")),
        (true, false) => Pull::Topple,
        (false, true) => Pull::Disarm,
        (false, false) => Pull::Unspecified,
    };
    let order = KeepHold {
        holder: words.argument(0),
        victim: words.argument(1),
        pull: pull.into(),
        bonus_htk: words.number("bonus-htk")?.unwrap_or(0),
        held_back: words.number("hold-back")?.unwrap_or(0),
    };
    Ok(order.into())
}

pub fn decide_hold(cx: &mut Decision, order: &KeepHold) -> Decided {
    let (_, hold) = held(cx, cx.character(&order.holder)?, &order.victim)?;
    let grip = Grip {
        kept_up: true,
        pull: order.pull,
        ..Grip::default()
    };
    let attack = Attack {
        attacker: order.holder.clone(),
        target: format!("@{}", hold.victim),
        form: FIST.to_owned(),
        bonus_htk: order.bonus_htk,
        held_back: order.held_back,
        grip: Some(grip),
        ..Attack::default()
    };
    attack::decide(cx, &attack)
}

/// GH-STRIKE-08
pub fn decide_let_go(cx: &mut Decision, order: &LetGo) -> Decided {
    let holder = cx.character(&order.holder)?;
    let (id, hold) = held(cx, holder, &order.victim)?;
    let when = turn::act(cx, holder, Frames::ONE)?;
    let text = format!("{} lets go of {}", cx.name(holder), cx.name(victim(&hold)));
    cx.remark(holds::deed(&hold, holder, text, &when));
    holds::end(
        cx,
        id,
        Telling::bookkeeping(model::holds::parties(&hold), "released"),
    );
    Ok(())
}

/// The hold that `holder` has on the one named, or their only one.
fn held(cx: &Decision, holder: CharacterId, named: &str) -> Decided<(u32, Arc<Hold>)> {
    let wanted = match named {
        "" => None,
        name => Some(cx.character(name)?),
    };
    let mut holds =
        (cx.game.holds.by(holder)).filter(|(_, hold)| wanted.is_none_or(|who| victim(hold) == who));
    let name = cx.name(holder);
    match (holds.next(), holds.next()) {
        (Some((id, hold)), None) => Ok((id, Arc::clone(hold))),
        (Some(_), Some(_)) => {
            let message = format!("{name} has hold of more than one.");
            Err(Refusal::new(
                Reason::AmbiguousName,
                message,
                "Name the victim too.",
            ))
        }
        (None, _) => {
            let whom = wanted.map_or("anyone", |who| cx.known_as(who));
            let message = format!("{name} does not have hold of {whom}.");
            Err(forbidden(
                "GH-STRIKE-08",
                message,
                "`status` shows who is held.",
            ))
        }
    }
}
