//! Winding up what ties a character to a scene that they are leaving.

use longbox_rules::{CharacterId, Decided, Telling};

use super::{actions, wounds};
use crate::Decision;
use crate::proto::{Harm, Rescued};

pub fn wind_up(cx: &mut Decision, who: CharacterId) -> Decided {
    while cx.game.waiting_attack(who).is_some() {
        actions::take_back(cx, who, |table| {
            Telling::detail(
                [who],
                table.name(who),
                "leaves before their attack is rolled",
            )
        });
    }
    // They cannot outrun a wound that was only waiting for the round to end.
    let held = cx.game.fight.iter().flat_map(|fight| &fight.held);
    let theirs = held.filter(|held| held.character == who.0);
    let harms: Vec<Harm> = theirs.flat_map(|held| held.harms()).collect();
    if !harms.is_empty() {
        cx.remark(|table| {
            Telling::detail(
                [who],
                table.name(who),
                "this round's harm lands as they leave",
            )
        });
        wounds::land(cx, who, &harms, None)?;
    }
    if !cx.game.character(who).exposures.is_empty() {
        cx.record(Rescued { character: who.0 }, |table| {
            Telling::detail(
                [who],
                table.name(who),
                "is out of danger, since the hazard stays behind",
            )
        });
    }
    Ok(())
}
