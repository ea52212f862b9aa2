//! Writing down a character's particulars.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, identity, names};

use super::args::CHARACTER;
use crate::proto::{CharacterSheet, Describe, Particular};
use crate::rules::sheet;
use crate::text::sheet::described;
use crate::{Checking, Decision, ForgottenFutures};

pub const KEY: Arg = Arg::positional("key", "KEY", "Which particular, such as profession");
pub const TEXT: Arg = Arg::positional("text", "TEXT", "What to write")
    .phrase()
    .optional();

pub const DESCRIBE: Verb = Verb {
    name: "describe",
    arguments: &[CHARACTER.parameter, KEY.parameter, TEXT.parameter],
    flags: &[],
    summary: "Write down a profession, an age, equipment or any other particular; no text rubs it out",
    example: "describe \"Lady Janet\" profession eccentric explorer",
    reads: Reads::Command(|words| {
        let particular = Some(Particular {
            key: words.text(&KEY),
            text: words.text(&TEXT),
        });
        Ok(Describe {
            character: words.text(&CHARACTER),
            particular,
        }
        .into())
    }),
};

impl GameCommand<ForgottenFutures> for Describe {
    type Plan<'a> = Option<(CharacterId, CharacterSheet, Particular)>;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, given) = (
            cx.character(&self.character)?,
            self.particular.clone().unwrap_or_default(),
        );
        let (key, text) = identity::rejoined(&given.key, &given.text);
        let key = names::checked_keyword("particular", &key)?;
        let text = names::optional_text("description", text)?;
        let mut sheet = cx.game.sheet_of(who).clone();
        let is_on_sheet = sheet.particulars.iter().any(|earlier| earlier.key == key);
        sheet.particulars.retain(|earlier| earlier.key != key);
        // A secret identity is kept off the sheet. Writing one can be refused, so it leaves nothing to apply.
        if identity::is_label(&key) {
            if is_on_sheet {
                let sheet = sheet::checked(cx, sheet)?;
                sheet::record(cx, who, sheet, |_| {
                    Telling::bookkeeping([who], "a particular is moved")
                });
            }
            let telling = described(cx, who, &key, &text);
            cx.write_identity(who, &key, &text, telling)?;
            return Ok(None);
        }
        let particular = Particular { key, text };
        sheet
            .particulars
            .extend((!particular.text.is_empty()).then(|| particular.clone()));
        Ok(Some((who, sheet::checked(cx, sheet)?, particular)))
    }

    fn apply(&self, plan: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if let Some((who, sheet, Particular { key, text })) = plan {
            sheet::record(cx, who, sheet, |table| described(table, who, &key, &text));
        }
        Ok(())
    }
}
