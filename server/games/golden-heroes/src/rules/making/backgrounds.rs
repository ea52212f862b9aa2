//! Picking the backgrounds that were reserved (GH-GEN-07, GH-GEN-08).

use longbox_rules::{Decided, names};

use super::Maker;
use crate::forbidden;
use crate::model::Checking;
use crate::model::stat_keys::key_of;
use crate::proto::{BackgroundPick, Stat};
use crate::rules::career::backgrounds::{self, PREVIOUS_TRAINING};
use crate::rules::sheet;

pub const ATTRIBUTES: [Stat; 4] = [Stat::Ego, Stat::Strength, Stat::Dexterity, Stat::Vigour];
/// What Previous Training shares out.
const POINTS: i32 = 2;

impl Maker {
    pub fn take_background(&mut self, cx: &mut Checking, pick: &BackgroundPick) -> Decided {
        if self.draft.backgrounds_left == 0 {
            let hint = "`hero reserve` keeps rolls back for them, before any is spent.";
            return Err(forbidden("GH-GEN-04", "No background is reserved.", hint));
        }
        self.after_the_rolls("Backgrounds are picked")?;
        let (name, summary) = match backgrounds::choose(&pick.name) {
            Ok(known) => (known.key.to_owned(), known.summary),
            Err(_) if pick.invented => (
                names::checked_name("background", &pick.name)?,
                "for the referee to approve",
            ),
            Err(unknown) => return Err(unknown),
        };
        if name == PREVIOUS_TRAINING {
            self.train(cx, &pick.attributes().collect::<Vec<_>>())?;
        } else if !pick.attributes.is_empty() {
            return Err(forbidden(
                "GH-GEN-08",
                "Only Previous Training raises attributes.",
                "Leave them out.",
            ));
        } else if backgrounds::has(&self.sheet, &name) {
            return Err(forbidden(
                "GH-GEN-08",
                "Only Previous Training can be taken twice.",
                "Pick another.",
            ));
        } else {
            self.say(cx, "background", || format!("{name}: {summary}"));
        }
        self.sheet.backgrounds.push(name);
        (self.draft.backgrounds_left, self.draft.begun) = (self.draft.backgrounds_left - 1, true);
        Ok(())
    }

    fn train(&mut self, cx: &mut Checking, attributes: &[Stat]) -> Decided {
        if !(1..=2).contains(&attributes.len())
            || attributes.iter().any(|stat| !ATTRIBUTES.contains(stat))
        {
            let message = "Previous Training adds 2 to one attribute, or 1 each to two.";
            return Err(forbidden(
                "GH-GEN-08",
                message,
                "Name them, as in `previous-training strength ego`.",
            ));
        }
        let each = POINTS / attributes.len() as i32;
        for &stat in attributes {
            if let Some(attribute) = sheet::attribute_mut(&mut self.sheet, stat) {
                let before = *attribute;
                *attribute += each;
                self.say(cx, "training", || {
                    format!("{} {before} → {}", key_of(stat), before + each)
                });
            }
        }
        Ok(())
    }
}
