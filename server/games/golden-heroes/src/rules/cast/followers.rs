//! Those who come with another character, and whom that character's player plays.

use longbox_rules::{CharacterId, Decided};

use super::robots;
use crate::model::{Decision, Table};
use crate::proto::{Bond, CharacterSheet};
use crate::rules::sheet::add;
use crate::stats::registry;

/// Brings in followers on their master's side, with the sheet that `make` gives each. With a count
/// of 0 a name that is taken is refused, before `make` is called.
pub fn bring(
    cx: &mut Decision,
    master: CharacterId,
    name: &str,
    count: u32,
    make: impl FnMut(&mut Decision, CharacterId) -> Decided<CharacterSheet>,
) -> Decided<Vec<CharacterId>> {
    let enrolled = cx.enrol_under(master, name, count)?;
    add::write_sheets(cx, &enrolled, make)?;
    Ok(enrolled)
}

/// A character's followers of one kind.
pub fn bound_to(
    table: &Table,
    master: CharacterId,
    bond: Bond,
) -> impl Iterator<Item = CharacterId> {
    let followers = table
        .cast
        .iter()
        .filter(move |found| found.master == Some(master));
    followers
        .map(|found| found.id)
        .filter(move |&who| table.game.character(who).sheet.bond() == bond)
}

/// Takes off the table those who cannot stay: the destroyed, those whose time is up, and those who
/// are nothing without their master. It waits until every blow has been answered.
pub fn carry_on(cx: &mut Decision) -> Decided {
    if cx.prompts.iter().next().is_some() {
        return Ok(());
    }
    let followers = cx
        .cast
        .iter()
        .filter_map(|found| Some((found.id, found.master?)));
    for (who, master) in followers.collect::<Vec<_>>() {
        let follower = cx.game.character(who);
        let (bond, destroyed) = (follower.sheet.bond(), follower.hits.htk <= 0);
        let expired = follower
            .sheet
            .leaves_at
            .filter(|&time| time <= cx.game.clock);
        let orphaned = cx.cast.get(master).is_none();
        let mut kinds = registry::POWERS
            .iter()
            .filter_map(|power| power.time.follower);
        let kind = kinds.find(|kind| kind.bond == bond);
        match bond {
            Bond::Unspecified | Bond::Sidekick | Bond::Controlled => continue,
            _ if orphaned => {}
            Bond::Limb | Bond::Leg if robots::is_wrecked(cx, master) => {}
            _ if kind.is_some_and(|kind| (kind.has_lapsed)(cx, who)) => {}
            _ if !destroyed && expired.is_none() => continue,
            Bond::Limb | Bond::Leg => robots::lose_limb(cx, master, who),
            Bond::Replica | Bond::Conjured => {
                if let Some(kind) = kind {
                    let time = expired.unwrap_or(cx.game.clock);
                    (kind.when_lost)(cx, master, time);
                }
            }
        }
        cx.remove(who)?;
    }
    for hook in registry::POWERS
        .iter()
        .filter_map(|power| power.time.after_followers_leave)
    {
        hook(cx);
    }
    Ok(())
}
