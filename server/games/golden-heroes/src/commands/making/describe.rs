//! `hero describe`: a new hero's particulars (GH-GEN-11).

use longbox_rules::{Decided, Telling, identity, names};

use crate::model::Decision;
use crate::proto::{CharacterSheet, DescribeHero, PowerChoice};
use crate::rules::sheet;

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
