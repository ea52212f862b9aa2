//! Bounty hunting (GH-CAMP-17).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, Telling};

use super::args::HERO_PHRASE;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{BountyHuntingChanged, HuntBounties, Rating};
use crate::rules::career::ratings::{self, Change};
use crate::stats::status::{self, Scores};
use crate::stats::{calendar, career, resources};
use crate::{commands, forbidden, model, rules};

const RULE: &str = "GH-CAMP-17";
/// What the public holds against a bounty hunter.
const RESENTED: [Rating; 3] = [Rating::Backing, Rating::Heroism, Rating::Identification];

const QUIT: Arg<bool> = Arg::switch(
    "quit",
    "Give it up; the ratings that it cost stay as they are",
);
const DROP: Arg<i32> = Arg::flag(
    "drop",
    "N",
    "What Backing, Heroism and Identification each lose; 1 unless the referee says",
)
.between("The drop", 0, 4)
.defaults_to("1");

pub const BOUNTY: Verb = Verb {
    name: "bounty",
    arguments: &[HERO_PHRASE.parameter],
    flags: &[QUIT.parameter, DROP.parameter],
    summary: "Take up catching crooks for the reward money",
    example: "bounty Stalker",
    reads: Reads::Command(|words| {
        let order = HuntBounties {
            character: words.text(&HERO_PHRASE),
            quit: words.has(&QUIT),
            drop: words.get(&DROP)?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for HuntBounties {
    type Plan<'a> = (CharacterId, i32);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<(CharacterId, i32)> {
        let who = rules::career::hero(cx, cx.character(&self.character)?)?;
        if self.drop.is_some() && !cx.author().referee {
            return Err(Refusal::referee_only("say what bounty hunting costs"));
        }
        let drop = DROP.checked(self.drop.unwrap_or(1))?;
        let (hunting, career, name) = (!self.quit, career::of(cx, who), cx.name(who));
        if career.bounty_hunter == hunting {
            let is = if hunting { "already" } else { "not" };
            return Err(forbidden(
                RULE,
                format!("{name} is {is} a bounty hunter."),
                "`sheet` shows it.",
            ));
        }
        Ok((who, drop))
    }

    fn apply(&self, (who, drop): (CharacterId, i32), cx: &mut Decision) -> Decided {
        let (hunting, before) = (!self.quit, Scores::of(career::of(cx, who)));
        let changed = BountyHuntingChanged {
            character: who.0,
            hunting,
        };
        cx.record(changed, |table| {
            let does = if hunting { "takes up" } else { "gives up" };
            Telling::headline([who], format!("{} {does} bounty hunting", table.name(who)))
        });
        if hunting && status::bounties_pay(career::of(cx, who)) {
            // Were it to follow Identification down, the rise that they are due could be lost (GH-R87).
            let held = Change::by(career::of(cx, who), Rating::Approachability, 0, "");
            ratings::record(cx, who, &held);
        }
        for rating in RESENTED.into_iter().filter(|_| hunting) {
            let change = Change::by(career::of(cx, who), rating, -drop, "");
            ratings::record(cx, who, &change);
        }
        ratings::settle(cx, who, before);
        Ok(())
    }
}

/// The areas of a hero's means that an allocation raises, if it can raise those `wanted`.
pub fn raised(
    table: &Table,
    who: CharacterId,
    to: &str,
    amount: i32,
    wanted: &[String],
) -> Decided<Vec<String>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    resources::are_tracked(table)?;
    let (career, name) = (career::of(table, who), table.name(who));
    if !career.bounty_hunter || to != model::career::PATROLLING {
        return Err(forbidden(
            RULE,
            "Only a bounty hunter's patrols raise their means.",
            "Leave out --raise.",
        ));
    }
    if status::bounties_pay(career) {
        let message = format!("Bounties already raise {name}'s whole Financial level.");
        return Err(forbidden(RULE, message, "Leave out --raise."));
    }
    Refusal::unless_within(
        "The number of areas",
        wanted.len(),
        1,
        amount.unsigned_abs() as usize,
    )
    .map_err(|no| no.rule(RULE))?;
    let mut areas: Vec<String> = Vec::new();
    for word in wanted {
        let area = commands::career::resources::area(word)?.to_owned();
        let (week, raised) = &career.raised;
        if areas.contains(&area) || (*week == calendar::week(table) && raised.contains(&area)) {
            return Err(forbidden(
                RULE,
                format!("`{area}` rises only once a week."),
                "Choose another area.",
            ));
        }
        areas.push(area);
    }
    Ok(areas)
}
