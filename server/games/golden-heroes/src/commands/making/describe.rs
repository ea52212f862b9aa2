//! `hero describe`: a new hero's particulars (GH-GEN-11).

use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, identity, names};

use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{CharacterSheet, DescribeHero, PowerChoice};
use crate::rules::sheet;

/// A sheet as it will be, and the particular that has changed on it.
pub struct Described {
    who: CharacterId,
    sheet: CharacterSheet,
    particular: PowerChoice,
}

impl GameCommand<GoldenHeroes> for DescribeHero {
    type Plan<'a> = Option<Described>;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Option<Described>> {
        let who = cx.character(&self.character)?;
        let (key, text) = identity::rejoined(&self.key, &self.text);
        let particular = PowerChoice {
            name: names::checked_keyword("particular", &key)?,
            value: names::optional_text("description", text)?,
        };
        let PowerChoice { name, value } = &particular;
        let mut sheet = CharacterSheet::clone(&cx.game.character(who).sheet);
        let is_on_sheet = sheet
            .particulars
            .iter()
            .any(|earlier| earlier.name == *name);
        sheet.particulars.retain(|earlier| earlier.name != *name);
        if identity::is_label(name) {
            if is_on_sheet {
                sheet::write(cx, who, sheet, None, |_| {
                    Telling::bookkeeping([who], "a particular is moved")
                });
            }
            // Writing an identity can be refused, so it is done here, and nothing is left to apply.
            let telling = tell(cx, who, &particular);
            cx.write_identity(who, name, value, telling)?;
            return Ok(None);
        }
        if !value.is_empty() {
            sheet.particulars.push(particular.clone());
        }
        let sheet = sheet::checked(sheet)?;
        Ok(Some(Described {
            who,
            sheet,
            particular,
        }))
    }

    fn apply(&self, plan: Option<Described>, cx: &mut Decision) -> Decided {
        if let Some(Described {
            who,
            sheet,
            particular,
        }) = plan
        {
            sheet::write(cx, who, sheet, None, |table| tell(table, who, &particular));
        }
        Ok(())
    }
}

fn tell(table: &Table, who: CharacterId, particular: &PowerChoice) -> Telling {
    let (hero, name) = (table.name(who), &particular.name);
    let text = match particular.value.as_str() {
        "" => format!("{hero}'s {name} is rubbed out"),
        value => format!("{hero}'s {name}: {value}"),
    };
    Telling::headline([who], text)
}
