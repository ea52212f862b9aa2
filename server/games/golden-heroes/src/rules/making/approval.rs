//! The referee's say on a new hero (GH-GEN-09).

use longbox_rules::{Decided, Secrecy, Telling};

use super::{Maker, kit};
use crate::model::Decision;
use crate::proto::HeroApproved;
use crate::rules::sheet;
use crate::text;

impl Maker {
    /// Whether nothing is left to spend or to choose.
    pub fn is_finished(&self) -> bool {
        self.rolls_are_spent()
            && self.draft.backgrounds_left == 0
            && self.due().next().is_none()
            && self.sheet.equipment.len() <= self.room()
    }

    /// Makes the powers' one-time rolls, which wait until no Grade can change, and ends the making.
    pub fn enter_play(&mut self, cx: &mut Decision) -> Decided {
        sheet::complete_powers(cx, self.who, &mut self.sheet)?;
        let weapons = kit::issued_weapons(&self.sheet);
        self.sheet.weapons = weapons.into_iter().map(str::to_owned).collect();
        self.save(cx);
        let who = self.who;
        cx.record(HeroApproved { character: who.0 }, |table| {
            let summary = text::sheet::summary(&self.sheet);
            Telling::detail([who], table.name(who), summary).seen_by(Secrecy::Sheet(who))
        });
        Ok(())
    }
}
