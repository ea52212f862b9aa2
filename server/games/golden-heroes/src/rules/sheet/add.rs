//! Writing the sheets of those who have just joined.

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::Decision;
use crate::proto::{CharacterSheet, Hits};
use crate::rules::career::backgrounds;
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
        let hits = Hits {
            htc: sheet.max_htc,
            htk: sheet.max_htk,
        };
        let telling = Telling::detail([who], cx.name(who), text::sheet::summary(&sheet));
        sheet::write(cx, who, sheet, Some(hits), telling);
        backgrounds::apply(cx, who);
    }
    Ok(())
}
