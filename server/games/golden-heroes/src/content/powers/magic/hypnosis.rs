//! Hypnosis (GH-POW-spell-hypnosis).

use longbox_rules::{Decided, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School, entranced, trance};
use crate::forbidden;
use crate::model::Decision;
use crate::model::contest::ContestInFlight;
use crate::model::frames::Frames;
use crate::proto::{Casting, Contest, ContestKind, Effect};
use crate::rules::contest;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::power::{DefenceHooks, Power};
use crate::stats::hooks::uses::{Call, Price, Targets, Use};

const KEY: &str = "hypnosis";
const POINTS: i32 = 10;
const PAID: &str = "points";

pub const CAST: Use = Use {
    does: "casts Hypnosis",
    targets: Targets::foes(1, 1),
    price,
    perform,
    ..School::art(
        KEY,
        "GH-POW-spell-hypnosis",
        "Hypnotise by eye contact, or renew the trance for an hour",
    )
};

/// A device may play for these too, by a Mental Attack; its trance is no spell to dispel (GH-R40).
pub const STAKES: Stakes = Stakes {
    key: KEY,
    won: entrance,
    lost: |cx, contest| {
        trance::slip(cx, contest.victim, trance::HYPNOTISED, contest.attacker);
        Ok(())
    },
};

pub const HYPNOTISED: Power = Power {
    defence: DefenceHooks {
        protection: Some(trance::BROKEN_BY_A_BLOW),
        ..DefenceHooks::NONE
    },
    ..Power::named(trance::HYPNOTISED.name())
};

fn price(mage: Stats, call: &Call) -> Decided<Price> {
    let mut price = SCHOOL.price(POINTS);
    if mage.table.game.character(call.target()).is_down() {
        let message = format!(
            "{} cannot meet anyone's eyes.",
            mage.table.name(call.target())
        );
        let hint = "Wait until they come round.";
        (price.objections).push(forbidden(call.usage.rule, message, hint));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let numbers = vec![arts::term(PAID, arts::payable(&call.held, KEY, POINTS))];
    let attack = contest::magic(cx, call.who, call.target(), KEY);
    contest::begin(cx, Contest { numbers, ..attack });
    Ok(())
}

fn entrance(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let victim = contest.victim;
    if trance::master(cx, victim, trance::HYPNOTISED) != contest.attacker {
        let throw = cx.roll(contest.attacker, "trance", 1, 6)?;
        cx.remark(|_| {
            Telling::detail(
                [victim],
                "trance",
                format!("{throw} Actions, in which neither acts"),
            )
        });
        let idle = Frames::from_halves(Frames::ACTION.halves() * throw.total().unsigned_abs());
        for who in contest.parties() {
            entranced::begin(cx, who, idle);
        }
    }
    let mut effect = Effect {
        name: trance::HYPNOTISED.to_string(),
        character: victim.0,
        source: contest.declared.attacker,
        ..Effect::default()
    };
    if contest.declared.kind() == ContestKind::Magic {
        SCHOOL.key.clone_into(&mut effect.power);
        effect.casting = Some(Casting {
            art: KEY.to_owned(),
            points: contest.number(PAID),
            first_effect: cx.game.next_id(),
            subject: String::new(),
        });
    }
    trance::impose(cx, effect);
    Ok(())
}
