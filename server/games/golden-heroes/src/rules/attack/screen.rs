//! Those in front shielding those behind from an area blast (GH-POW-energy-area).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use super::blast::Caught;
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

/// Each of `targets`, which end with the `screened`, and whoever the order puts in front of them.
pub fn as_named(
    cx: &Checking,
    targets: &[CharacterId],
    screened: &[Screened],
) -> Decided<Vec<Caught>> {
    let (open, rear) = targets.split_at(targets.len().saturating_sub(screened.len()));
    let mut caught = Vec::from_iter(open.iter().map(|&who| Caught { who, behind: None }));
    let mut last = targets.first().copied();
    for (&who, named) in rear.iter().zip(screened) {
        let behind = match named.behind.as_str() {
            "" => last,
            name => Some(cx.character(name)?),
        };
        if !caught.iter().any(|front| Some(front.who) == behind) {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Whoever is in front must be a target too.",
                "Name the targets from front to back.",
            ));
        }
        caught.push(Caught { who, behind });
        last = Some(who);
    }
    Ok(caught)
}
