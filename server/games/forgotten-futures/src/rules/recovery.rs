//! Wounds getting worse, and getting better (FF-WOUND-04 to FF-WOUND-06, FF-R18).

use longbox_rules::{CharacterId, Decided, Telling};

use super::wounds::{clear, kill, mark};
use crate::model::harm::{BOXES, name};
use crate::model::settings;
use crate::proto::{Wound, WoundChanged};
use crate::stats::check::Check;
use crate::stats::values;
use crate::stats::wounds::difficulty;
use crate::{Checking, Decision, text};

/// Records a change in a wound's care or its time.
pub fn update(cx: &mut Checking, who: CharacterId, wound: &Wound) {
    let changed = WoundChanged {
        character: who.0,
        wound: Some(wound.clone()),
    };
    cx.record(changed, |table| text::wounds::changed(table, who, wound));
}

/// Rolls for an untended wound to move up a box.
pub fn worsen(cx: &mut Decision, who: CharacterId, wound: &Wound) -> Decided {
    cx.remark(|table| {
        Telling::headline(
            [who],
            format!("{}'s {} goes untended", table.name(who), name(wound.harm())),
        )
    });
    let (body, difficulty) = (values::body(cx, who), difficulty(cx, wound));
    let worse = if cx.settings.is_on(&settings::WORSENING_AS_PRINTED) {
        Check {
            defends: true,
            ..Check::new("worsening", who, &difficulty, &body)
        }
        .settle(cx, ["worse", "no worse"])?
    } else {
        !Check::new("worsening", who, &body, &difficulty).settle(cx, ["no worse", "worse"])?
    };
    match BOXES.into_iter().find(|&kind| kind > wound.harm()) {
        _ if !worse => {}
        Some(next) => {
            clear(cx, who, wound, "turns bad");
            mark(cx, who, next, wound.clears_at);
        }
        None => kill(cx, who, "dies of it"),
    }
    Ok(())
}

/// Settles a wound whose time has come.
pub fn recover(cx: &mut Decision, who: CharacterId, id: u32, elapsed: u64) -> Decided {
    let Some(mut wound) = cx
        .game
        .character(who)
        .health
        .wounds
        .iter()
        .find(|wound| wound.id == id)
        .cloned()
    else {
        return Ok(());
    };
    cx.remark(|table| text::wounds::due_to_mend(table, who, wound.harm(), elapsed));
    let (body, difficulty) = (values::body(cx, who), difficulty(cx, &wound));
    if wound.clears_at.is_some()
        || Check::new("recovery", who, &body, &difficulty).settle(cx, ["success", "failure"])?
    {
        clear(cx, who, &wound, "heals");
    } else {
        (wound.since, wound.head_start) = (cx.game.clock, 0);
        update(cx, who, &wound);
    }
    Ok(())
}
