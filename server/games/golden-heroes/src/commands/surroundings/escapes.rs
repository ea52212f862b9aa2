//! Getting out from under an object that has far to fall (GH-ENV-02, GH-R84).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::model::Checking;
use crate::proto::DropObject;
use crate::rules::attack::price::Price;
use crate::rules::effects::upkeep;
use crate::rules::movement::stuck;
use crate::rules::surroundings::hazards::{RESCUING, STEPPING_ASIDE};
use crate::rules::time::slots;
use crate::stats::derive::Stats;

/// Lets the rescuers dive, and those who make no Combat Responses walk away. Returns the rest of
/// `targets`, whom the `object` will reach.
pub fn those_left_under(
    cx: &mut Checking,
    order: &DropObject,
    object: &str,
    mut targets: Vec<CharacterId>,
) -> Decided<Vec<CharacterId>> {
    let mut clear = Vec::new();
    for (place, name) in order.saved_by.iter().enumerate() {
        let rescuer = cx.character(name)?;
        let Some(&saved) = targets.get(place).filter(|&&saved| saved != rescuer) else {
            let message = format!("{} has nobody else to save.", cx.known_as(rescuer));
            let hint = "Each --saved-by goes with one target, in the same order.";
            return Err(Refusal::new(Reason::BadUsage, message, hint));
        };
        rescue(cx, rescuer, saved, object)?;
        clear.extend([rescuer, saved]);
    }
    targets.retain(|who| !clear.contains(who));

    let walks_away = |&who: &CharacterId| {
        !order.surprise
            && !cx.game.character(who).sheet.responds
            && stuck(Stats::of(cx, who)).is_none()
    };
    let (walkers, rest): (Vec<_>, _) = targets.into_iter().partition(walks_away);
    for who in walkers {
        cx.remark(|table| {
            let text = format!("{} moves out from under the {object}", table.name(who));
            Telling::headline([who], text)
        });
        slots::lose(cx, who, STEPPING_ASIDE, "to step aside");
    }
    Ok(rest)
}

fn rescue(cx: &mut Checking, rescuer: CharacterId, saved: CharacterId, object: &str) -> Decided {
    let price = Price::Borrowed(RESCUING);
    let objection = stuck(Stats::of(cx, rescuer)).or_else(|| price.check(cx, rescuer).err());
    if let Some(objection) = objection {
        cx.unless_forced(objection)?;
    }
    cx.appear_to(rescuer, &[saved]);
    cx.remark(|table| {
        let [rescuer_name, saved_name] = [rescuer, saved].map(|who| table.name(who));
        let text = format!("{rescuer_name} knocks {saved_name} from under the {object}");
        Telling::headline([rescuer, saved], text)
    });
    price.pay(cx, rescuer);
    upkeep::distract(cx, rescuer);
    Ok(())
}
