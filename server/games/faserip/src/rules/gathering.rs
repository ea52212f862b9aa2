//! Collecting everyone's initiative before anyone acts. A house procedure (FA-R31).
//!
//! Each character is asked by a prompt, so standing orders and `auto` can answer for them.

use std::collections::BTreeSet;

use longbox_rules::{CharacterId, Decided, Offer, Telling};

use super::initiative;
use crate::model::gathering::{GO_LAST, ROLL, TOPIC};
use crate::proto::{GatheringBegan, GatheringEnded};
use crate::stats::Stats;
use crate::stats::conditions::{owes_initiative, would_be_awaited};
use crate::{Checking, Decision, Table, text};

pub fn begin(cx: &mut Checking) {
    let open_ended = !cx.cast.iter().any(|it| would_be_awaited(cx, it.id));
    cx.record(GatheringBegan { open_ended }, |_| {
        let until = match open_ended {
            true => "the referee moves on",
            false => "everyone has one",
        };
        Telling::headline(
            [],
            format!("Initiative is gathered. Nobody acts until {until}"),
        )
    });
}

/// Someone with no sheet has no die to roll, and can only enter a number.
fn is_to_be_asked(table: &Table, who: CharacterId) -> bool {
    owes_initiative(table, who) && Stats::of(table, who).is_ok()
}

/// With nothing on offer, as after `init`, the prompt is withdrawn.
pub fn offer(table: &Table, who: Option<CharacterId>, offer: &mut Offer) {
    if let Some(who) = who.filter(|&who| is_to_be_asked(table, who)) {
        offer.ask(|| format!("{} needs an initiative.", table.name(who)));
        offer.add(ROLL, || "Roll for a place in the order");
        offer.add(GO_LAST, || "Take an initiative of 0");
    }
}

pub fn answered(cx: &mut Decision, who: Option<CharacterId>, option: &str) -> Decided {
    let Some(who) = who else { return Ok(()) };
    if !cx.has_headline() {
        cx.remark(|table| text::headline(table, who, "takes a place in the order"));
    }
    if option == ROLL {
        return initiative::roll(cx, who);
    }
    initiative::enter(cx, who, 0, None);
    Ok(())
}

/// Asks those who have not been asked, and ends the gathering once nobody is waited for.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let Some(began) = cx.game.fight.as_ref().and_then(|fight| fight.gathering) else {
        return Ok(());
    };
    let mut awaited = cx.cast.ids();
    awaited.retain(|&who| owes_initiative(cx, who));
    if awaited.is_empty() && !began.open_ended {
        return end(cx);
    }
    let open = cx.prompts.iter().filter(|it| it.topic == TOPIC);
    let asked = BTreeSet::from_iter(open.filter_map(|it| it.character));
    for who in awaited {
        if !asked.contains(&who) && is_to_be_asked(cx, who) {
            cx.ask(who, TOPIC, 0);
        }
    }
    Ok(())
}

/// Rolls for whoever is left, the hidden among them, and lets the first Round start.
pub fn end(cx: &mut Decision) -> Decided {
    stop_asking(cx);
    cx.record(GatheringEnded {}, |_| Telling::headline([], "Round 1"));
    // Someone hidden may roll now.
    cx.dice_depend_on_a_secret();
    initiative::roll_for_the_rest(cx)
}

pub fn stop_asking(cx: &mut Checking) {
    cx.withdraw(|prompt| prompt.topic == TOPIC);
}
