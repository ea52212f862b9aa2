//! Winding up what ties characters to a scene that they are leaving. Bindings, and effects that need
//! nobody who stays, go with them.

use std::collections::BTreeSet;

use longbox_rules::{CharacterId, Telling};

use crate::model::holds::{parties, victim};
use crate::model::{Checking, Decision, Table};
use crate::proto::{Effect, FallEnded, Handling, ObjectHandled};
use crate::rules::{attack, contest, effects, harm, holds};
use crate::stats::loads;
use crate::text;

pub fn wind_up(cx: &mut Decision, party: &[CharacterId]) {
    for &who in party {
        attack::call_off_against(cx, who);
        contest::call_off_with(cx, who);
        harm::call_off_against(cx, who);
        let_go_of_object(cx, who);
        end_fall(cx, who);
    }
    let going = BTreeSet::from_iter(party.iter().map(|who| who.0));
    end_holds(cx, &going);
    // Oldest first, so that a whole is gone before its parts are looked at.
    for id in effects::ids(cx, |_| true) {
        let effect = cx.game.effects.get(&id);
        if let Some(how) = effect.and_then(|effect| ending(cx, id, effect, &going)) {
            effects::end_telling(cx, id, how);
        }
    }
}

fn let_go_of_object(cx: &mut Checking, who: CharacterId) {
    let Some((object, handling)) = cx.game.surroundings.handled_by(who) else {
        return;
    };
    let (doing, name) = (loads::doing(handling), &object.name);
    let text = format!("stops {doing} the {name}, on leaving");
    let handled = ObjectHandled {
        character: who.0,
        object: object.id,
        handling: Handling::Unspecified.into(),
    };
    cx.record(handled, |table| {
        Telling::detail([who], table.name(who), text)
    });
}

fn end_fall(cx: &mut Checking, who: CharacterId) {
    if cx.game.surroundings.falls.contains_key(&who) {
        cx.record(FallEnded { character: who.0 }, |table| {
            Telling::detail(
                [who],
                table.name(who),
                "leaves in mid-fall, and does not land",
            )
        });
    }
}

fn end_holds(cx: &mut Checking, going: &BTreeSet<u32>) {
    for (id, hold) in cx.game.holds.clone().iter() {
        if hold.holder != 0 && parties(hold).any(|who| going.contains(&who.0)) {
            holds::end(cx, id, |table| {
                let held = text::holds::condition(hold.kind());
                let text = format!("no longer {held}, since no hold outlasts a change of scene");
                Telling::detail(parties(hold), table.name(victim(hold)), text)
            });
        }
    }
}

/// How an effect ends, if it cannot last once some characters have gone.
fn ending(table: &Table, id: u32, effect: &Effect, going: &BTreeSet<u32>) -> Option<&'static str> {
    let all = &table.game.effects;
    let goes = going.contains(&effect.character);
    let is_apart_from = |other: u32| going.contains(&other) != goes;
    let is_fixed = effect.stationary || effect.force_field.is_some_and(|field| field.general);
    let is_kept_up = effect.upkeep.is_some() || effect.force_field.is_some();
    let leaves_a_part = || (all.values()).any(|it| it.part_of == id && is_apart_from(it.character));
    let whole = (effect.part_of != 0).then(|| all.get(&effect.part_of));
    if goes && (is_fixed || leaves_a_part()) {
        Some("ends, since it cannot be taken to another scene")
    } else if is_kept_up && effect.source != 0 && is_apart_from(effect.source) {
        Some("ends, since it cannot be kept up from another scene")
    } else {
        let is_cut_off = whole?.is_none_or(|whole| is_apart_from(whole.character));
        is_cut_off.then_some("ends, since it is parted from its cause")
    }
}
