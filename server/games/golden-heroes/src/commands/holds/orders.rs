//! The commands that take a hold, keep it up and let it go.

use std::sync::Arc;

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Parameter, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Telling};

use crate::commands::combat::attack::{
    ABOVE, BEHIND, BONUS_HTK, COVER, HOLD_BACK, OBSCURED, PRECISION, SURPRISE, UNAWARE,
};
use crate::forbidden;
use crate::model::forms::FIST;
use crate::model::frames::Frames;
use crate::model::holds::{parties, victim};
use crate::model::limits::MAX_DEFENCE_CLASS;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Attack, Grip, Hold, HoldKind, KeepHold, LetGo, Pull, Situation};
use crate::rules::attack::declare;
use crate::rules::attack::situation::{MAX_MODIFIER, MAX_RANGE};
use crate::rules::holds;
use crate::rules::time::turn;
use crate::stats::candidates;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::grappling;

pub const ATTACKER: Arg = Arg::positional("attacker", "ATTACKER", "Who takes hold").character();
pub const TARGET: Arg = Arg::positional("target", "TARGET", "Who is taken hold of").character();
pub const HOLDER: Arg = Arg::positional("holder", "HOLDER", "Who has the hold").character();
pub const VICTIM: Arg = Arg::positional("victim", "VICTIM", "Who is held, if more than one is")
    .character()
    .optional();

pub const REAL: Arg<bool> = Arg::switch(
    "real",
    "Crush for real damage, rather than hinder with hypothetical",
);
pub const WITH: Arg = Arg::flag(
    "with",
    "ATTACK",
    "What takes hold, such as a whip, if not bare hands",
)
.suggesting_from(candidates::attacks);
const DC: Arg<i32> = Arg::flag(
    "dc",
    "N",
    "The Defence Class to grab against, if not 6 or 10",
)
.between("The Defence Class", 1, MAX_DEFENCE_CLASS as i64);
const UNRESISTING: Arg<bool> = Arg::switch(
    "unresisting",
    "The target does not resist, so there is no roll",
);
const RANGE: Arg<i32> = Arg::flag("range", "METRES", "The distance, if it may be out of reach")
    .between("The range", 0, MAX_RANGE as i64)
    .distance();
const MODIFIER: Arg<i32> = Arg::flag("modifier", "N", "Anything else to add to each roll").between(
    "The modifier",
    -MAX_MODIFIER as i64,
    MAX_MODIFIER as i64,
);
pub const TOPPLE: Arg<bool> = Arg::switch("topple", "With a weapon grapple, pull the victim over");
pub const DISARM: Arg<bool> = Arg::switch(
    "disarm",
    "With a weapon grapple, tear away what the victim holds",
);

/// A grab takes all but the first three.
const FLAGS: &[Parameter] = &[
    REAL.parameter,
    BONUS_HTK.parameter,
    HOLD_BACK.parameter,
    WITH.parameter,
    DC.parameter,
    UNRESISTING.parameter,
    BEHIND.parameter,
    ABOVE.parameter,
    UNAWARE.parameter,
    OBSCURED.parameter,
    COVER.parameter,
    RANGE.parameter,
    MODIFIER.parameter,
    SURPRISE.parameter,
    PRECISION.parameter,
];

pub const GRAB: Verb = Verb {
    name: "grab",
    arguments: &[ATTACKER.parameter, TARGET.parameter],
    flags: FLAGS.split_at(3).1,
    summary: "Take hold with one hand, for 1 Frame. Dice: grab, response, grip",
    example: "grab Stalker Thug1",
    reads: Reads::Command(|words| read(words, HoldKind::Grab)),
};

pub const GRAPPLE: Verb = Verb {
    name: "grapple",
    arguments: &[ATTACKER.parameter, TARGET.parameter],
    flags: FLAGS,
    summary: "Take hold with both hands or a weapon. Dice: two rolls to hit, response, damage",
    example: "grapple Ironclad Stalker --real",
    reads: Reads::Command(|words| match words.has(&REAL) {
        true => read(words, HoldKind::RealGrapple),
        false => read(words, HoldKind::HypotheticalGrapple),
    }),
};

pub const HOLD: Verb = Verb {
    name: "hold",
    arguments: &[HOLDER.parameter, VICTIM.parameter],
    flags: &[
        TOPPLE.parameter,
        DISARM.parameter,
        BONUS_HTK.parameter,
        HOLD_BACK.parameter,
    ],
    summary: "Keep up a grapple for an Action. Dice: d20, response, damage",
    example: "hold Ironclad",
    reads: Reads::Command(read_hold),
};

pub const LET_GO: Verb = Verb {
    name: "let-go",
    arguments: &[HOLDER.parameter, VICTIM.parameter],
    flags: &[],
    summary: "Release someone who is held, for 1 Frame",
    example: "let-go Ironclad",
    reads: Reads::Command(|words| {
        let (holder, victim) = (words.text(&HOLDER), words.text(&VICTIM));
        Ok(LetGo { holder, victim }.into())
    }),
};

fn read(words: &Words, kind: HoldKind) -> Decided<Action> {
    let grip = Grip {
        kind: kind.into(),
        defence_class: words.get(&DC)?,
        unresisted: words.has(&UNRESISTING),
        ..Grip::default()
    };
    let situation = Situation {
        behind: words.has(&BEHIND),
        above: words.has(&ABOVE),
        unaware: words.has(&UNAWARE),
        obscured: words.has(&OBSCURED),
        cover: words.value(&COVER)?,
        in_the_open: words.get(&COVER)? == Some(0),
        range: words.get(&RANGE)?,
        surprise: words.has(&SURPRISE),
        modifier: words.value(&MODIFIER)?,
        ..Situation::default()
    };
    let order = Attack {
        attacker: words.text(&ATTACKER),
        target: words.text(&TARGET),
        form: words.text(&WITH),
        situation: Some(situation),
        bonus_htk: words.value(&BONUS_HTK)?,
        held_back: words.value(&HOLD_BACK)?,
        precision: words.value(&PRECISION)?,
        grip: Some(grip),
        ..Attack::default()
    };
    Ok(order.into())
}

fn read_hold(words: &Words) -> Decided<Action> {
    let pull = match (words.has(&TOPPLE), words.has(&DISARM)) {
        (true, true) => return Err(words.misused("One pull either topples or disarms.")),
        (true, false) => Pull::Topple,
        (false, true) => Pull::Disarm,
        (false, false) => Pull::Unspecified,
    };
    let order = KeepHold {
        holder: words.text(&HOLDER),
        victim: words.text(&VICTIM),
        pull: pull.into(),
        bonus_htk: words.value(&BONUS_HTK)?,
        held_back: words.value(&HOLD_BACK)?,
    };
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for KeepHold {
    /// It is an attack, which is declared as it is checked and rolled as play carries on.
    type Plan<'a> = ();

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.holder)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let (_, hold) = held(cx, cx.character(&self.holder)?, &self.victim)?;
        let grip = Grip {
            kept_up: true,
            pull: self.pull,
            ..Grip::default()
        };
        let attack = Attack {
            attacker: self.holder.clone(),
            target: format!("@{}", hold.victim),
            form: FIST.to_owned(),
            bonus_htk: self.bonus_htk,
            held_back: self.held_back,
            grip: Some(grip),
            ..Attack::default()
        };
        declare::declare(cx, &attack, false)?.pay(cx);
        Ok(())
    }

    fn apply(&self, (): Self::Plan<'_>, _: &mut Decision) -> Decided {
        Ok(())
    }
}

/// GH-STRIKE-08
impl GameCommand<GoldenHeroes> for LetGo {
    type Plan<'a> = (u32, Arc<Hold>, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.holder)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let holder = cx.character(&self.holder)?;
        let (id, hold) = held(cx, holder, &self.victim)?;
        Ok((id, hold, turn::act(cx, holder, Deed::Handle, Frames::ONE)?))
    }

    fn apply(&self, (id, hold, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let holder = CharacterId(hold.holder);
        cx.remark(|table| {
            let text = format!(
                "{} lets go of {}",
                table.name(holder),
                table.name(victim(&hold))
            );
            grappling::deed(&hold, holder, text, when)
        });
        holds::end(cx, id, |_| Telling::bookkeeping(parties(&hold), "released"));
        Ok(())
    }
}

/// The hold that `holder` has on the one named, or their only one.
fn held(cx: &Checking, holder: CharacterId, named: &str) -> Decided<(u32, Arc<Hold>)> {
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
