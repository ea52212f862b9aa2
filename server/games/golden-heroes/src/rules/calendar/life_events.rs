//! Things that befall a hero's private life (GH-CAMP-04).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::hooks;
use crate::model::Decision;
use crate::proto::{HookKind, LifeEventRolled};

/// Rolls a hero's d20 in secret. A 1 draws an event, which is then used up.
pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let face = cx
        .roll_seen_by(Secrecy::Referee, who, "life event", 1, 20)?
        .total()
        .unsigned_abs();
    let mut listed = Vec::from_iter(cx.game.calendar.hooks(HookKind::LifeEvent).texts.clone());
    let mut text = String::new();
    if face == 1 && !listed.is_empty() {
        let place = cx.pick(
            Secrecy::Referee,
            Some(who),
            "which life event",
            listed.len(),
        )?;
        let (number, drawn) = listed.swap_remove(place);
        hooks::remove(cx, HookKind::LifeEvent, number);
        text = drawn;
    }
    let rolled = LifeEventRolled {
        character: who.0,
        face,
        text: text.clone(),
    };
    cx.record(rolled, |table| {
        let verdict = match (face, text.as_str()) {
            (1, "") => "a life event of the referee's making",
            (1, drawn) => drawn,
            _ => "no life event",
        };
        Telling::detail([who], table.name(who), format!("d20 [{face}]: {verdict}"))
            .seen_by(Secrecy::Referee)
    });
    Ok(())
}
