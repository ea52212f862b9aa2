//! Those whom a simulation brings into its scene.

use std::collections::BTreeSet;

use longbox_proto::v1::{Command, SendCharacters};
use longbox_rules::{Cast, CharacterId, Refusal, Viewer, names};

/// The characters that some names mean, less those who are in the scene already.
pub(super) fn named(cast: &Cast, names: &[String]) -> Result<BTreeSet<CharacterId>, Refusal> {
    let mut guests = Vec::new();
    for name in names {
        guests.extend(meant(cast, name)?);
    }
    let with_followers = cast.with_followers(guests).into_iter();
    let is_away = |&who: &CharacterId| cast.get(who).is_none() && cast.anywhere(who).is_some();
    Ok(with_followers.filter(is_away).collect())
}

/// A character's whole name comes before a side's, and a side's before a group's or a prefix.
fn meant(cast: &Cast, name: &str) -> Result<Vec<CharacterId>, Refusal> {
    let side = names::fold(name);
    let on_it = cast
        .everyone()
        .filter(|it| !side.is_empty() && it.side == side);
    match Vec::from_iter(on_it.map(|found| found.id)) {
        all if all.is_empty() || cast.named(name).is_some() => {
            cast.resolve_group(name, &Viewer::admin())
        }
        all => Ok(all),
    }
}

/// The change that brings them in, even out from under an open prompt.
pub(super) fn bringing(guests: &BTreeSet<CharacterId>) -> Option<Command> {
    let order = SendCharacters {
        characters: guests.iter().map(ToString::to_string).collect(),
        ..SendCharacters::default()
    };
    (!guests.is_empty()).then(|| Command {
        action: Some(order.into()),
        force: true,
        ..Command::default()
    })
}
