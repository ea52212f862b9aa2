//! `character submit`: a player says that a sheet is ready, and may give all of it at once (FA-R32).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Secrecy, Telling, forbidden};

use super::making::{self, ABILITIES};
use super::{add, candidates};
use crate::proto::{CharacterSheet, DraftSubmitted, SubmitCharacter};
use crate::rules::sheet;
use crate::{Checking, Decision, Faserip, text};

pub const NAME: Arg = Arg::positional(
    "name",
    "NAME",
    "Who is ready; with a sheet, the name may be new",
)
.suggesting_from(candidates::characters)
.phrase()
.actor();

pub const SUBMIT: Verb = Verb {
    name: "character submit",
    arguments: &[NAME.parameter],
    flags: &[
        add::RANKS.parameter,
        ABILITIES[0].parameter,
        ABILITIES[1].parameter,
        ABILITIES[2].parameter,
        ABILITIES[3].parameter,
        ABILITIES[4].parameter,
        ABILITIES[5].parameter,
        ABILITIES[6].parameter,
        add::POWER.parameter,
        add::WEAPON.parameter,
        add::ARMOUR.parameter,
        add::ARMOUR_GRANTS.parameter,
        add::TALENT.parameter,
        add::COUNTER.parameter,
    ],
    summary: "Hand a sheet to the referee for approval, with any of it written on this line",
    example: "character submit Halo --ranks ty,ex,ty,gd,gd,rm,am --power glamour:good:psyche",
    reads: Reads::Command(|words| {
        let order = SubmitCharacter {
            character: words.text(&NAME),
            sheet: Some(add::read_sheet(words)?),
        };
        Ok(order.into())
    }),
};

fn written(order: &SubmitCharacter) -> Option<&CharacterSheet> {
    (order.sheet.as_ref()).filter(|&sheet| *sheet != CharacterSheet::default())
}

/// Part of a name is not enough, or Thor could never be made where Thorn is. A player's own is.
fn is_for_someone_new(order: &SubmitCharacter, cx: &Checking) -> bool {
    let is_known = (cx.cast.named(&order.character)).is_some_and(|it| cx.author().knows_of(it))
        || order.character.is_empty()
        || order.character.starts_with('@')
        || !cx.author().referee && cx.own_character(&order.character).is_ok();
    !is_known && written(order).is_some()
}

impl GameCommand<Faserip> for SubmitCharacter {
    /// With the whole draft as it will be.
    type Plan<'a> = (CharacterId, CharacterSheet);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::AnyPlayer
    }

    fn first_named(&self) -> Option<&str> {
        Some(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let (who, mut draft) = if is_for_someone_new(self, cx) {
            (
                making::enrol(cx, &self.character, "")?[0],
                CharacterSheet::default(),
            )
        } else {
            let who = cx.own_character(&self.character)?;
            let draft = cx.game.character(who).draft.clone().ok_or_else(|| {
                let message = format!("{} is not being made.", cx.name(who));
                forbidden(
                    "FA-R32",
                    message,
                    "Ask the referee for any change to their sheet.",
                )
            })?;
            (who, draft)
        };
        if let Some(more) = written(self) {
            sheet::merge(&mut draft, more);
        }
        Ok((who, sheet::checked(draft)?))
    }

    fn apply(&self, (who, draft): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| text::headline(table, who, "is submitted for approval"));
        making::record_draft(cx, who, &draft);
        cx.record(DraftSubmitted { character: who.0 }, |table| {
            let name = table.name(who);
            Telling::footer([who], format!("{name} is waiting for you to approve them."))
                .seen_by(Secrecy::Referee)
                .or_else(Secrecy::Open, "Waiting for the referee.")
        });
        Ok(())
    }
}
