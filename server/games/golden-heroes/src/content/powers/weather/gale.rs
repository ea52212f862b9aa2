//! A gale is the stronger for each extra Frame that has been spent on it in this Round (GH-R72).

use longbox_rules::{CharacterId, Decided, Telling};

use super::{EXTRA, GALE, KEY, RULE};
use crate::forbidden;
use crate::model::character::somebody;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Effect, HeldPower, Modifier, Stat};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Price, Use};

/// What a gale does to strike rolls before any extra Frame.
const STRIKE: i32 = -2;

pub const GUST: Use = Use {
    does: "whips up the gale",
    known: |_, power, _| power.grade >= 2,
    price,
    perform: |cx, call| {
        blow(cx, call.who, |extra| extra + 1);
        Ok(())
    },
    ..Use::named(
        "gust",
        RULE,
        "Take 1 m and 1 to strike more off those in your gale, for this Round",
    )
};

pub fn modifiers(extra: i32) -> Vec<Modifier> {
    let mut modifiers = vec![modifier(GALE, Stat::Strike, STRIKE - extra)];
    // Halving comes last, so this takes 1 m for each extra Frame off the halved Move.
    modifiers.extend((extra > 0).then(|| modifier(GALE, Stat::Move, -2 * extra)));
    modifiers
}

/// The Round's upkeep has just been paid, and with it the extra Frames that were asked for.
pub fn begin_round(cx: &mut Decision, who: CharacterId, _: &HeldPower, _: u32) -> Decided {
    if let Some(upkeep) = kept_by(cx, who).and_then(|(_, gale)| gale.upkeep.as_ref()) {
        let extra = (Frames::from_halves(upkeep.half_frames) - Frames::ONE).halves() / 2;
        blow(cx, who, |_| extra.cast_signed());
    }
    Ok(())
}

fn kept_by(table: &Table, who: CharacterId) -> Option<(u32, &Effect)> {
    effects::find(table, who, EffectKey::new(GALE)).filter(|(_, gale)| gale.power == KEY)
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    if kept_by(owner.table, call.who).is_none() {
        let hint = "`use NAME gale` summons one.";
        return Err(forbidden(RULE, "They are keeping up no gale.", hint));
    }
    if owner.table.game.fight.is_none() {
        let hint = format!("Summon the gale with `{EXTRA}=N`.");
        return Err(forbidden(RULE, "Frames count only in a fight.", hint));
    }
    Ok(Price::of(Frames::ONE))
}

/// Changes the number of extra Frames that the gale of `who` has in it.
fn blow(cx: &mut Checking, who: CharacterId, change: impl Fn(i32) -> i32) {
    let Some((gale, _)) = kept_by(cx, who) else {
        return;
    };
    for id in effects::ids(cx, |effect| effect.part_of == gale) {
        let Some(part) = cx.game.effects.get(&id).cloned() else {
            continue;
        };
        let strike = (part.modifiers.iter()).find(|found| found.stat() == Stat::Strike);
        let before = strike.map_or(0, |found| STRIKE - found.amount);
        let after = change(before);
        if after != before {
            let bearer = somebody(part.character);
            let tell = |table: &Table| {
                let name = bearer.map_or("The scene", |who| table.name(who));
                let text = format!("{}: {} to strike", part.name, STRIKE - after);
                Telling::detail(bearer, name, text)
            };
            effects::change(cx, id, tell, |part| part.modifiers = modifiers(after));
        }
    }
}
