//! A new hero's equipment (GH-GEN-10).

use longbox_rules::{Decided, names};

use super::Maker;
use crate::forbidden;
use crate::model::Checking;
use crate::proto::CharacterSheet;
use crate::rules::cast;
use crate::stats::{held, powers, registry, weapons};

const RULE: &str = "GH-GEN-10";
const ITEMS: usize = 3;
/// What makes a costume one Defence Class better, or a skin that does as much (GH-R86).
const PROTECTIVE: [&str; 8] = [
    "padding",
    "padded",
    "chainmail",
    "fur",
    "furry",
    "scales",
    "scaled",
    "scaly",
];

impl Maker {
    /// The items that come with the hero's powers. Powers that need the same item share it, and a
    /// power that a device gives needs nothing but the device (GH-R85).
    pub fn gear(&self) -> Vec<&str> {
        let mut gear = issued_weapons(&self.sheet);
        for power in registry::POWERS {
            let own = held::find(&self.sheet, power.key)
                .filter(|held| held.grade > self.grades_brought(power.key));
            let mut items = own.map_or_else(Vec::new, power.making.gear);
            items.retain(|item| !gear.contains(item));
            gear.extend(items);
        }
        gear
    }

    /// The Grades of a power that other powers give.
    pub fn grades_brought(&self, key: &str) -> u32 {
        let hosts = (self.sheet.powers.iter())
            .filter_map(|host| Some((host, powers::named(&host.name)?.sheet.brings)));
        let named = hosts.flat_map(|(host, brings)| held::choices(host, brings));
        named.filter(|&named| named == key).count() as u32
    }

    /// How many items the hero may choose, with their powers' gear counted.
    pub fn room(&self) -> usize {
        ITEMS.saturating_sub(self.gear().len())
    }

    pub fn equip(&mut self, cx: &mut Checking, item: &str) -> Decided {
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
        self.say(cx, "equipment", || item.clone());
        self.sheet.equipment.push(item);
        self.dress(cx);
        Ok(())
    }

    pub fn unequip(&mut self, cx: &mut Checking, item: &str) -> Decided {
        let place = names::pick("item", item, self.sheet.equipment.iter().zip(0..))?;
        let item = self.sheet.equipment.remove(place);
        self.say(cx, "equipment", || format!("leaves behind {item}"));
        self.dress(cx);
        Ok(())
    }

    fn dress(&mut self, cx: &mut Checking) {
        let protects = |item: &String| {
            names::key(item)
                .replace("chain-mail", "chainmail")
                .split('-')
                .any(|word| PROTECTIVE.contains(&word))
        };
        let class = cast::superpowered().defence_class
            - i32::from(self.sheet.equipment.iter().any(protects));
        if class != self.sheet.defence_class {
            self.say(cx, "costume", || {
                format!("DC {} → {class}", self.sheet.defence_class)
            });
            self.sheet.defence_class = class;
        }
    }
}

/// The weapons that come with a new hero's powers.
pub fn issued_weapons(sheet: &CharacterSheet) -> Vec<&str> {
    (registry::POWERS.iter())
        .flat_map(|power| (power.making.weapons)(sheet))
        .collect()
}
