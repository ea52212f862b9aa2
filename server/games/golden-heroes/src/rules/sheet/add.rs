//! Writing the sheets of those who have just joined.

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::{Checking, Decision};
use crate::proto::{CharacterSheet, Hits};
use crate::rules::career::backgrounds;
use crate::rules::movement::carrying;
use crate::rules::sheet;
use crate::text;

/// Gives each of those just enrolled the checked sheet that `make` makes for them, unhurt.
pub fn write_sheets(
    cx: &mut Decision,
    enrolled: &[CharacterId],
    mut make: impl FnMut(&mut Decision, CharacterId) -> Decided<CharacterSheet>,
) -> Decided {
    for &who in enrolled {
        let mut sheet = make(cx, who)?;
        sheet::complete_powers(cx, who, &mut sheet)?;
        write_unhurt(cx, who, &sheet);
    }
    Ok(())
}

/// Gives someone just enrolled a checked sheet that has nothing left to roll.
pub fn write_unhurt(cx: &mut Checking, who: CharacterId, sheet: &CharacterSheet) {
    let hits = Hits {
        htc: sheet.max_htc,
        htk: sheet.max_htk,
    };
    sheet::write(cx, who, sheet.clone(), Some(hits), |table| {
        Telling::detail([who], table.name(who), text::sheet::summary(sheet))
    });
    backgrounds::apply(cx, who);
    carrying::join_master(cx, who);
}
