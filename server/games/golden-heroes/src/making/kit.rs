//! A new hero's equipment, and their particulars (GH-GEN-10, GH-GEN-11).

use longbox_rules::{Decided, Telling, identity, names};

use super::Maker;
use crate::powers::{held, weapon_skill};
use crate::proto::{CharacterSheet, DescribeHero, PowerChoice};
use crate::{Decision, cast, forbidden, sheet, weapons};

const RULE: &str = "GH-GEN-10";
const ITEMS: usize = 3;
/// The powers that are items in themselves.
const GEAR: [&str; 2] = ["armour", "vehicle"];
/// What makes a costume one Defence Class better.
const PROTECTIVE: [&str; 4] = ["padding", "padded", "chainmail", "fur"];

impl Maker {
    /// The items that come with the hero's powers.
    pub(super) fn gear(&self) -> Vec<&str> {
        let gear = GEAR
            .into_iter()
            .filter(|key| held::find(&self.sheet, key).is_some());
        gear.chain(weapon_skill::weapons(&self.sheet)).collect()
    }

    /// How many items the hero may choose, with their powers' gear counted.
    pub(super) fn room(&self) -> usize {
        ITEMS.saturating_sub(self.gear().len())
    }

    pub(super) fn equip(&mut self, cx: &mut Decision, item: &str) -> Decided {
        let item = names::checked_name("item", item)?;
        self.after_the_rolls("Equipment is chosen")?;
        // An ordinary thing can share a word with a weapon, as a club tie does, so the last word decides.
        let key = names::key(&item);
        let is_weapon =
            |word: &str| weapons::keywords().any(|weapon| weapon == word) || word == "gun";
        if is_weapon(&key) || key.rsplit('-').next().is_some_and(is_weapon) {
            let message = "Weapons and shields come only with a power, such as Weapon Skill.";
            cx.unless_forced(forbidden(RULE, message, "Choose something else."))?;
        }
        if self.sheet.equipment.len() >= self.room() {
            let carried: Vec<&str> = (self.gear().into_iter())
                .chain(self.sheet.equipment.iter().map(String::as_str))
                .collect();
            let message = format!(
                "A hero starts with {ITEMS} items, and this one has {}.",
                names::list(&carried, "and")
            );
            return Err(forbidden(
                RULE,
                message,
                "`hero equip --remove` leaves one behind.",
            ));
        }
        self.say(cx, "equipment", &item);
        self.sheet.equipment.push(item);
        self.dress(cx);
        Ok(())
    }

    pub(super) fn unequip(&mut self, cx: &mut Decision, item: &str) -> Decided {
        let place = names::choose("item", item, self.sheet.equipment.iter().zip(0..))?;
        let item = self.sheet.equipment.remove(place);
        self.say(cx, "equipment", format!("leaves behind {item}"));
        self.dress(cx);
        Ok(())
    }

    fn dress(&mut self, cx: &mut Decision) {
        let protects = |item: &String| {
            names::key(item)
                .split('-')
                .any(|word| PROTECTIVE.contains(&word))
        };
        let class = cast::superpowered().defence_class
            - i32::from(self.sheet.equipment.iter().any(protects));
        if class != self.sheet.defence_class {
            self.say(
                cx,
                "costume",
                format!("DC {} → {class}", self.sheet.defence_class),
            );
            self.sheet.defence_class = class;
        }
    }
}

pub fn decide_describe(cx: &mut Decision, order: &DescribeHero) -> Decided {
    let who = cx.character(&order.character)?;
    let (name, value) = (
        names::checked_keyword("particular", &order.key)?,
        names::optional_text("description", &order.text)?,
    );
    let text = match value.as_str() {
        "" => format!("{}'s {name} is rubbed out", cx.name(who)),
        value => format!("{}'s {name}: {value}", cx.name(who)),
    };
    let mut sheet = CharacterSheet::clone(&cx.game.character(who).sheet);
    let is_on_sheet = sheet.particulars.iter().any(|earlier| earlier.name == name);
    sheet.particulars.retain(|earlier| earlier.name != name);
    if identity::is_label(&name) {
        if is_on_sheet {
            sheet::write(
                cx,
                who,
                sheet,
                None,
                Telling::bookkeeping([who], "a particular is moved"),
            );
        }
        return cx.write_identity(who, &name, &value, Telling::headline([who], text));
    }
    if !value.is_empty() {
        sheet.particulars.push(PowerChoice { name, value });
    }
    sheet::write(
        cx,
        who,
        sheet::checked(sheet)?,
        None,
        Telling::headline([who], text),
    );
    Ok(())
}
