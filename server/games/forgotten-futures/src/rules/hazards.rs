//! Harm that needs no hit roll, and that armour does nothing against (FF-HAZ-01 to FF-HAZ-05, FF-R24).

use longbox_rules::{CharacterId, Decided, Sum, Telling};

use super::damage::Blow;
use super::wounds;
use crate::model::harm::Columns;
use crate::model::hazard::{self, BREATH, HazardKind, Rule};
use crate::model::limits::MAX_VALUE;
use crate::model::settings;
use crate::model::time::HOUR;
use crate::proto::{Exposed, Harm};
use crate::{Checking, Decision, text};

/// The most that a rising hazard reaches.
const TOP_EFFECT: i32 = 10 * MAX_VALUE;

/// Has a character meet a hazard at its first Effect.
pub fn face(cx: &mut Decision, who: CharacterId, kind: HazardKind, effect: &Sum) -> Decided {
    cx.remark(|table| {
        Telling::headline(
            [who],
            format!("{} faces a hazard: {}", table.name(who), kind.key),
        )
    });
    match kind.rule {
        Rule::Execution => wounds::land(cx, who, &[Harm::Kill], None),
        Rule::Breathless => {
            let breath = BREATH * u64::from(cx.game.sheet_of(who).body.unsigned_abs());
            expose(cx, who, kind, effect.total(), breath);
            Ok(())
        }
        _ => suffer(cx, who, kind, effect),
    }
}

/// Rolls for a hazard, and if it rises sets its next roll.
fn suffer(cx: &mut Decision, who: CharacterId, kind: HazardKind, effect: &Sum) -> Decided {
    let columns = Columns::read(kind.columns)?;
    let harms = Blow {
        victim: who,
        source: None,
        effect,
        columns: &columns,
        furthest: 2,
    }
    .roll(cx)?;
    let hours = u64::from(cx.settings.number(&settings::DROWNING_HOURS).unsigned_abs());
    let clears_at =
        (kind.rule == Rule::Breathless).then(|| cx.game.clock.saturating_add(hours * HOUR));
    wounds::land(cx, who, &harms, clears_at)?;
    if let Some((step, every)) = kind.rises.filter(|_| !cx.game.character(who).health.dead) {
        expose(
            cx,
            who,
            kind,
            (effect.total() + step).min(TOP_EFFECT),
            every,
        );
    }
    Ok(())
}

/// Sets a hazard's next roll for so many seconds from now.
fn expose(cx: &mut Checking, who: CharacterId, kind: HazardKind, effect: i32, seconds: u64) {
    let due = cx.game.clock.saturating_add(seconds);
    cx.record(
        Exposed {
            character: who.0,
            kind: kind.key.to_owned(),
            effect,
            due,
        },
        |table| text::effects::exposed(table, who, effect, due),
    );
}

/// Makes the roll of a rising hazard that has fallen due.
pub fn endure(cx: &mut Decision, who: CharacterId, key: &str, elapsed: u64) -> Decided {
    let effect = cx
        .game
        .character(who)
        .exposures
        .get(key)
        .map_or(0, |exposure| exposure.effect);
    cx.remark(|table| {
        Telling::headline(
            [who],
            format!(
                "{}, {} still faces {key}",
                text::time::after(elapsed),
                table.name(who)
            ),
        )
    });
    suffer(cx, who, hazard::choose(key)?, &Sum::of("Effect", effect))
}
