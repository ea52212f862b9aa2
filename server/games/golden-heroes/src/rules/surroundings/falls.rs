//! Falling (GH-ENV-01, GH-ENV-02, GH-R39).

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::sum::modifier;
use crate::model::{Checking, Decision};
use crate::proto::{FallBegan, FallEnded, Harm, Hits, Stat};
use crate::rules::harm;
use crate::rules::movement::drops;
use crate::stats::derive::Stats;

const METRES_PER_DIE: i32 = 5;
/// Terminal velocity.
const MOST_DICE: i32 = 20;

pub fn land_those_due(cx: &mut Decision) -> Decided {
    for (who, fall) in cx.game.surroundings.falls.clone() {
        if fall.lands_at <= cx.game.clock {
            land(cx, who, &fall)?;
            harm::carry_on(cx)?;
        }
    }
    Ok(())
}

/// Ends any fall that a character is in, with no harm done (GH-R78).
pub fn pull_out(cx: &mut Checking, who: CharacterId) {
    if cx.game.surroundings.falls.contains_key(&who) {
        cx.record(FallEnded { character: who.0 }, |table| {
            Telling::detail([who], table.name(who), "pulls out of the fall")
        });
    }
}

/// How many dice of each kind a fall does.
pub fn dice(metres: i32, safe_metres: i32) -> i32 {
    ((metres - safe_metres) / METRES_PER_DIE).clamp(0, MOST_DICE)
}

/// A fall cannot be dodged or parried, and causes no push-back.
fn land(cx: &mut Decision, who: CharacterId, fall: &FallBegan) -> Decided {
    let dice = dice(fall.metres, fall.safe_metres);
    let ended = FallEnded { character: who.0 };
    cx.record(ended, |table| {
        let text = match (dice, fall.safe_metres) {
            (0, 0) => format!("lands; a fall of under {METRES_PER_DIE} m does no damage"),
            (0, _) => "lands safely".to_owned(),
            _ => "lands".to_owned(),
        };
        Telling::detail([who], table.name(who), text)
    });
    drops::land(cx, who);
    if dice == 0 {
        return Ok(());
    }
    let htc = cx.roll(who, "HTC", dice.unsigned_abs(), 6)?;
    let htk = cx.roll(who, "HTK", dice.unsigned_abs(), 6)?;
    cx.remark(|_| {
        let text = format!("{htc} = {} HTC; {htk} = {} HTK", htc.total(), htk.total());
        Telling::detail([who], "damage", text)
    });

    let victim = Stats::of(cx, who);
    let times = match victim.get(Stat::DefenceClass) {
        ..=2 => 3,
        3 => 2,
        4.. => 1,
    };
    let modifiers = [Stat::HtcDivider, Stat::HtkDivider]
        .into_iter()
        .flat_map(|stat| {
            [
                modifier("fall", stat, victim.get(stat) * (times - 1)),
                modifier("soft landing", stat, fall.softness),
            ]
        });
    let harm = Harm {
        victim: who.0,
        damage: Some(Hits {
            htc: htc.total(),
            htk: htk.total(),
        }),
        modifiers: modifiers.filter(|found| found.amount != 0).collect(),
        ..Harm::default()
    };
    harm::begin(cx, harm);
    Ok(())
}
