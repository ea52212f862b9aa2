//! Those in front shielding those behind from an area blast (GH-POW-energy-area).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::model::attack::{AttackInFlight, Screen};
use crate::model::{Checking, Table};
use crate::proto::Screened;
use crate::rules::pipeline::Stage;
use crate::rules::{attack, touch};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| {
        attack.strike.is_none()
            && match attack.screen {
                Screen::Clear | Screen::Undecided(_) => false,
                Screen::Held => true,
                Screen::Struck(front) => {
                    !table.game.character(front).is_down() && touch::is_tangible(table, front)
                }
            }
    },
    run: |cx, attack| {
        let who = attack.target;
        cx.remark(|table| {
            let text = "is shielded by whoever is in front";
            Telling::detail([who], table.name(who), text)
        });
        attack::end(cx, attack);
        Ok(())
    },
    asks: None,
};

/// Whether an attack must wait to see what becomes of whoever is in front.
pub fn waits(table: &Table, id: u32) -> bool {
    match table.game.attacks.get(id).map(|attack| attack.screen) {
        Some(Screen::Undecided(_)) => true,
        Some(Screen::Struck(front)) => {
            (table.game.harms.against(front).iter()).any(|harm| !harm.taken)
        }
        _ => false,
    }
}

/// For each of `targets`, which end with the `screened`, the place of the one in front of them.
pub fn fronts(
    cx: &Checking,
    targets: &[CharacterId],
    screened: &[Screened],
) -> Decided<Vec<Option<usize>>> {
    let mut fronts = vec![None; targets.len().saturating_sub(screened.len())];
    let mut last = 0;
    for rear in screened {
        let place = fronts.len();
        let front = match rear.behind.as_str() {
            "" => Some(last),
            name => {
                let front = cx.character(name)?;
                targets.iter().take(place).position(|&who| who == front)
            }
        };
        fronts.push(Some(front.ok_or_else(|| {
            Refusal::new(
                Reason::BadUsage,
                "Whoever is in front must be a target too.",
                "Name the targets from front to back.",
            )
        })?));
        last = place;
    }
    Ok(fronts)
}
