//! A glider (GH-POW-cyber-glider). At Grade 1 a glide lasts 20+4d10 Frames, until the next move on
//! foot; above that it keeps its height.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::forbidden;
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Moved, Stat, Term};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{MovementHooks, OPEN_ENDED, Power};
use crate::stats::movement::{Medium, Way};

const KEY: &str = "cyber-glider";
const GLIDING: &str = "gliding";
/// The memory of the glide under way.
const GLIDE: EffectKey = EffectKey::new(GLIDING);
const FRAMES_LEFT: &str = "frames left";

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    movement: MovementHooks {
        add_ways: |owner, glider, ways| ways.push(gliding(owner, glider)),
        after_own_move: moved,
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

fn frames_left(owner: Stats) -> Option<i32> {
    effects::find(owner.table, owner.who, GLIDE)
        .map(|(_, glide)| effects::number(glide, FRAMES_LEFT))
}

fn gliding(owner: Stats, glider: &HeldPower) -> Way {
    let mut way = Way::new(
        GLIDING,
        "glides",
        KEY,
        owner.hindered(Stat::Move, Sum::of("glider", 10)),
    )
    .through(Medium::Air, 2);
    let left = frames_left(owner).filter(|_| glider.grade == 1);
    way.longest = left.map(|left| Frames::whole(left.unsigned_abs()));
    if left == Some(0) {
        let message = format!("{} has run out of height.", owner.table.name(owner.who));
        way.objection = Some(forbidden(
            "GH-POW-cyber-glider",
            message,
            "Move on foot to land or climb, then glide again.",
        ));
    }
    way
}

fn moved(cx: &mut Decision, moved: &Moved) -> Decided {
    let (who, secrecy) = (
        CharacterId(moved.character),
        Secrecy::Sheet(CharacterId(moved.character)),
    );
    let owner = Stats::of(cx, who);
    if moved.way != GLIDING || owner.power(KEY).is_some_and(|glider| glider.grade > 1) {
        effects::forget(cx, who, GLIDE);
        return Ok(());
    }
    let before = match frames_left(owner) {
        Some(left) => left,
        None => 20 + cx.roll_seen_by(secrecy, who, "glide", 4, 10)?.total(),
    };
    let amount = (before - moved.half_frames.div_ceil(2).cast_signed()).max(0);
    effects::remember(
        cx,
        who,
        GLIDE,
        vec![Term {
            name: FRAMES_LEFT.to_owned(),
            amount,
        }],
        None,
    );
    cx.remark(|_| {
        Telling::detail(
            [who],
            "height",
            format!("Frames of gliding: {before} → {amount}"),
        )
        .seen_by(secrecy)
    });
    Ok(())
}
