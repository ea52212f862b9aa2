//! `give` and `take`: handing out one thing at a time.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Telling, names};

use super::args;
use crate::model::skills;
use crate::proto::{CharacterSheet, Equip, Particular, Rating};
use crate::rules::sheet;
use crate::stats::{armour, weapons};
use crate::{Checking, Decision, ForgottenFutures, Table};

/// The particular that lists whatever has no figures.
const EQUIPMENT: &str = "equipment";

pub const OWNER: Arg = Arg::positional("character", "NAME", "A character or a group").group();
pub const ITEM: Arg = Arg::positional(
    "item",
    "ITEM",
    "A weapon, a piece of armour, or anything else",
)
.phrase()
.suggesting_from(args::weapons);

pub const GIVE: Verb = Verb {
    name: "give",
    arguments: &[OWNER.parameter, ITEM.parameter],
    flags: &[],
    summary: "Hand out a weapon, a piece of armour or any other equipment",
    example: "give Fred sword",
    reads: Reads::Command(|words| Ok(read(words, false))),
};

pub const TAKE_BACK: Verb = Verb {
    name: "take-back",
    summary: "Take one thing back",
    example: "take-back Fred sword",
    reads: Reads::Command(|words| Ok(read(words, true))),
    ..GIVE
};

fn read(words: &Words, take_back: bool) -> Action {
    let order = Equip {
        character: words.text(&OWNER),
        item: words.text(&ITEM),
        take_back,
    };
    order.into()
}

pub enum Item {
    Weapon(String),
    Armour(Rating),
    Other(String),
}

impl Item {
    fn read(table: &Table, text: &str) -> Decided<Self> {
        let text = names::checked_name("thing", text)?;
        let kind = names::key(text.split(':').next().unwrap_or_default());
        if let Ok(weapon) = weapons::choose(table, &text) {
            Ok(Self::Weapon(weapon.name.into_owned()))
        } else if args::armour_keys().contains(&kind.as_str()) {
            armour::checked(&skills::read_rating(&text, Some(0))?).map(Self::Armour)
        } else if text.contains(',') {
            Err(Refusal::bad_value(
                "That is more than one thing.",
                "Give each a line of its own.",
            ))
        } else {
            Ok(Self::Other(text))
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::Weapon(name) | Self::Other(name) => name,
            Self::Armour(piece) => &piece.name,
        }
    }

    fn is(&self, name: &str) -> bool {
        names::key(name) == names::key(self.name())
    }

    /// Saying which list it goes on shows up a misspelt weapon.
    fn described(&self) -> String {
        let kind = match self {
            Self::Weapon(_) => "a weapon",
            Self::Armour(_) => "armour",
            Self::Other(_) => "equipment with no figures",
        };
        format!("{} ({kind})", self.name())
    }

    /// A sheet with this once on it, or else without it.
    fn moved(&self, mut sheet: CharacterSheet, is_kept: bool) -> Decided<CharacterSheet> {
        let mut others = equipment(&sheet);
        let count = others.len();
        sheet.weapons.retain(|name| !self.is(name));
        sheet.armour.retain(|piece| !self.is(&piece.name));
        others.retain(|name| !self.is(name));
        let mut is_relisted = others.len() != count;
        match self {
            _ if !is_kept => {}
            Self::Weapon(name) => sheet.weapons.push(name.clone()),
            Self::Armour(piece) => sheet.armour.push(piece.clone()),
            Self::Other(name) => {
                others.push(name.clone());
                is_relisted = true;
            }
        }
        if is_relisted {
            let text = names::optional_text("list of equipment", &others.join(", "))?;
            let key = EQUIPMENT.to_owned();
            sheet.particulars.retain(|found| found.key != key);
            (sheet.particulars).extend((!text.is_empty()).then_some(Particular { key, text }));
        }
        Ok(sheet)
    }
}

fn equipment(sheet: &CharacterSheet) -> Vec<String> {
    let listed = sheet.particulars.iter().filter(|it| it.key == EQUIPMENT);
    (listed
        .flat_map(|it| names::items(&it.text))
        .map(str::to_owned))
    .collect()
}

fn belongings(sheet: &CharacterSheet) -> Vec<String> {
    let worn = sheet.armour.iter().map(|piece| piece.name.clone());
    (sheet
        .weapons
        .iter()
        .cloned()
        .chain(worn)
        .chain(equipment(sheet)))
    .collect()
}

impl GameCommand<ForgottenFutures> for Equip {
    type Plan<'a> = (Item, Vec<(CharacterId, CharacterSheet)>);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let mut owners = cx.victims(&self.character)?;
        let item = Item::read(cx, &self.item)?;
        if self.take_back {
            let held = |who: &CharacterId| belongings(cx.game.sheet_of(*who));
            let first = owners.first().map(held).unwrap_or_default();
            owners.retain(|who| held(who).iter().any(|name| item.is(name)));
            if owners.is_empty() {
                let message = format!("Nobody named has {}.", names::shown(item.name()));
                return Err(names::unknown(message, &self.item, &first));
            }
        }
        let sheets = owners.into_iter().map(|who| {
            let moved = item.moved(cx.game.sheet_of(who).clone(), !self.take_back)?;
            Ok((who, sheet::checked(cx, moved)?))
        });
        let sheets = sheets.collect::<Decided<_>>()?;
        Ok((item, sheets))
    }

    fn apply(&self, (item, sheets): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let does = if self.take_back {
            "gives up"
        } else {
            "is given"
        };
        for (who, written) in sheets {
            sheet::record(cx, who, written, |table| {
                let text = format!("{} {does}: {}", table.name(who), item.described());
                Telling::headline([who], text)
            });
        }
        Ok(())
    }
}
