//! `raise` and `lower`: force fields (FA-ARM-09, FA-ARM-10).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, forbidden};

use super::args::{self, ACTIONS};
use crate::model::turn::Deed;
use crate::proto::RaiseField;
use crate::rules::{actions, fields};
use crate::stats::armour;
use crate::{Checking, Decision, Faserip, text};

pub const OWNER: Arg = args::character("Whose field");
pub const OTHERS: Arg = Arg::positional("others", "OTHER", "Who else it covers")
    .group()
    .repeated()
    .optional();

pub const RAISE: Verb = Verb {
    name: "raise",
    arguments: &[OWNER.parameter, OTHERS.parameter],
    flags: &[ACTIONS.parameter],
    summary: "Raise a force field over its owner and any others, as an automatic action",
    example: "raise Aegis Brick",
    reads: Reads::Command(|words| {
        let order = RaiseField {
            character: words.text(&OWNER),
            lower: false,
            others: words.texts(&OTHERS),
            pacing: Some(args::read_pacing(words)?),
        };
        Ok(order.into())
    }),
};

pub const LOWER: Verb = Verb {
    name: "lower",
    arguments: &[OWNER.phrase().parameter],
    flags: &[],
    summary: "Let a force field down",
    example: "lower Aegis",
    reads: Reads::Command(|words| {
        let order = RaiseField {
            character: words.text(&OWNER),
            lower: true,
            ..RaiseField::default()
        };
        Ok(order.into())
    }),
};

impl GameCommand<Faserip> for RaiseField {
    /// The owner, and all whom the field is to cover: the owner first, or else nobody.
    type Plan<'a> = (CharacterId, Vec<CharacterId>);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let owner = cx.character(&self.character)?;
        if self.lower {
            if !cx.game.character(owner).has_field_up() {
                let message = format!("{} has no field up.", cx.name(owner));
                return Err(forbidden("FA-ARM-10", message, "`raise` puts one up."));
            }
            return Ok((owner, Vec::new()));
        }
        match armour::field_objection(cx, owner) {
            Some(objection) if cx.game.character(owner).field_fell => {
                cx.unless_forced(objection)?
            }
            Some(objection) => return Err(objection),
            None => {}
        }
        let others = cx.characters(&self.others)?.into_iter();
        let covers = [owner].into_iter().chain(others.filter(|&it| it != owner));
        actions::spend(cx, owner, Deed::Automatic, self.pacing.as_ref())?;
        Ok((owner, covers.collect()))
    }

    fn apply(&self, (owner, covers): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        fields::cover(cx, owner, &covers, |table| match self.lower {
            true => text::headline(table, owner, "lowers their field"),
            false => text::armour::field_raised(table, owner, &covers),
        });
        Ok(())
    }
}
