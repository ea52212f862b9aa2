//! A new hero's attributes and hits (GH-GEN-01, GH-GEN-02).

use longbox_rules::{CharacterId, Decided, Enrolment, Reason, Refusal, Secrecy, Telling};

use super::Maker;
use crate::character::side_name;
use crate::figures::STATS;
use crate::proto::{Draft, Side, StartHero};
use crate::{Decision, cast, forbidden, settings, sheet};

const MAX_ROLLS: i32 = 20;
const MAX_AT_ONCE: u32 = 10;

pub fn decide(cx: &mut Decision, order: &StartHero) -> Decided {
    let usual = cx.settings.number(&settings::POWER_ROLLS);
    let rolls = Refusal::unless_within(
        "The Power Rolls",
        order.rolls.unwrap_or(usual),
        1,
        MAX_ROLLS,
    )?;
    Refusal::unless_within("The count", order.count, 0, MAX_AT_ONCE)?;
    if order.count > 0 && !order.random {
        return Err(Refusal::new(
            Reason::BadUsage,
            "Only random heroes come in numbers.",
            "Leave out the count.",
        ));
    }
    let side = match order.side() {
        Side::Unspecified if order.hidden => Side::Villains,
        Side::Unspecified => Side::Heroes,
        side => side,
    };
    if side == Side::Heroes && rolls != usual {
        let message = format!("Every hero of this campaign has {usual} Power Rolls.");
        cx.unless_forced(forbidden(
            "GH-GEN-04",
            message,
            "`setting power-rolls` changes that for all.",
        ))?;
    }
    let enrolment = Enrolment {
        name: &order.name,
        side: side_name(side),
        hidden: order.hidden,
        count: order.count,
    };
    for who in cx.enrol(enrolment)? {
        if order.count > 1 {
            cx.remark(Telling::headline(
                [who],
                format!("{} is rolled up", cx.name(who)),
            ));
        }
        let mut maker = Maker::begin(cx, who, rolls)?;
        if order.random {
            maker.leave_to_chance(cx)?;
            maker.enter_play(cx)?;
        } else {
            maker.put_aside(cx);
        }
    }
    Ok(())
}

impl Maker {
    fn begin(cx: &mut Decision, who: CharacterId, rolls: i32) -> Decided<Self> {
        let draft = Draft {
            rolls_left: rolls,
            ..Draft::default()
        };
        let mut maker = Self {
            who,
            sheet: cast::superpowered(),
            draft,
        };
        let count = if cx.settings.value(&settings::ATTRIBUTE_DICE) == "4d6" {
            4
        } else {
            3
        };
        for &(stat, _, label) in STATS {
            let Some(attribute) = sheet::attribute_mut(&mut maker.sheet, stat) else {
                continue;
            };
            let throw = cx.roll_seen_by(Secrecy::Sheet(who), who, label, count, 6)?;
            let dropped = throw.faces.iter().min().filter(|_| count > 3);
            *attribute = throw.total() - dropped.map_or(0, |face| face.cast_signed());
            let text = format!("{label} {} = {attribute}", throw.shown());
            maker.say(cx, "attributes", text);
        }
        let vigour = maker.sheet.vigour;
        let hits = cast::hits_for(cx, who, vigour)?;
        (maker.sheet.max_htc, maker.sheet.max_htk) = (hits.htc, hits.htk);
        maker.say(
            cx,
            "hits",
            format!(
                "{vigour}d6 = {} HTC; {vigour}d6 = {} HTK",
                hits.htc, hits.htk
            ),
        );
        // DUPs and ratings need a sheet to belong to.
        maker.save(cx);
        Ok(maker)
    }
}
