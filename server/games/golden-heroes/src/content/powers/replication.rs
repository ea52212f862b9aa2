//! Replication (GH-POW-replication): five copies a day, each a fifth of their maker if it is lost.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::limits::MAX_HITS;
use crate::model::span::DAY;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Bond, CharacterSheet, Effect, Forfeit, Hits, Remedy, Term};
use crate::rules::cast::{followers, rolling};
use crate::rules::harm::{conditions, injury};
use crate::rules::{effects, recovery, sheet};
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::power::{Detail, Follower, Power, SheetHooks, TimeHooks};
use crate::stats::hooks::uses::{Call, Contact, Param, Price, Targets, Use};
use crate::stats::{held, powers};
use crate::text::harm;
use crate::{forbidden, stats};

const KEY: &str = "replication";
const RULE: &str = "GH-POW-replication";

const REPLICAS_A_DAY: i32 = 5;
const TOP_ATTRIBUTE: i32 = 20;
const MONTH: u64 = 30 * DAY;

/// The maker's powers that the replicas have too.
const SHARES: &str = "shares";
/// The replicas' hits, if their Vigour is less than their maker's.
const HTC: &str = "replica-htc";
const HTK: &str = "replica-htk";

/// The effect that lasts for the day and counts the replicas `made` in it.
const TODAY: EffectKey = EffectKey::new("replicating");
const MADE: &str = "made";
/// An effect for each lost replica, which lasts for the month.
const LOST: EffectKey = EffectKey::new("lost replica");

pub const POWER: Power = Power {
    uses: &[REPLICATE, REABSORB],
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: SHARES,
                most: 20,
            },
            Detail::Number {
                key: HTC,
                least: 1,
                most: MAX_HITS,
            },
            Detail::Number {
                key: HTK,
                least: 1,
                most: MAX_HITS,
            },
        ],
        check: |held| held::choices(held, SHARES).try_for_each(|key| powers::choose(key).map(drop)),
        asks: &[Ask::optional(SHARES, &[]).among(ask::other_powers)],
        ..SheetHooks::NONE
    },
    time: TimeHooks {
        follower: Some(Follower {
            bond: Bond::Replica,
            has_lapsed: |_, _| false,
            when_lost: lose,
        }),
        after_followers_leave: Some(settle_forfeits),
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

const REPLICATE: Use = Use {
    does: "replicates",
    params: &[Param::Number {
        key: "count",
        least: 1,
        most: REPLICAS_A_DAY,
        default: Some(1),
    }],
    price: price_replicas,
    perform: replicate,
    ..Use::named("replicate", RULE, "Make replicas, up to five in a day")
};

const REABSORB: Use = Use {
    targets: Targets::friends(0, REPLICAS_A_DAY as usize),
    contact: Contact::Unneeded,
    price: price_reabsorbing,
    perform: |cx, call| {
        to_reabsorb(cx, call)
            .into_iter()
            .try_for_each(|replica| cx.remove(replica))
    },
    ..Use::named(
        "reabsorb",
        RULE,
        "Take back the replicas named, or all of them",
    )
};

fn lost(table: &Table, who: CharacterId) -> i32 {
    stats::effects::on(table, Some(who))
        .filter(|effect| stats::effects::is(effect, LOST))
        .map(|_| 1)
        .sum()
}

fn price_replicas(owner: Stats, call: &Call) -> Decided<Price> {
    let (table, who) = (owner.table, owner.who);
    let made =
        effects::find(table, who, TODAY).map_or(0, |(_, today)| effects::number(today, MADE));
    let present: i32 = followers::bound_to(table, who, Bond::Replica)
        .map(|_| 1)
        .sum();
    let left = (REPLICAS_A_DAY - made.max(present + lost(table, who))).max(0);
    let mut price = Price::of(Frames::ACTION);
    if call.number("count") > left {
        let message = format!(
            "{} can make {} today.",
            table.name(who),
            names::counted(left, "more replica")
        );
        price.objections.push(forbidden(
            RULE,
            message,
            "A lost one cannot be replaced for a month.",
        ));
    }
    Ok(price)
}

fn replicate(cx: &mut Decision, call: &Call) -> Decided {
    let (who, count) = (call.who, call.number("count"));
    let mut replica = copy_of(cx, call);
    replica.leaves_at = count_today(cx, who, count);
    let name = cx.name(who).to_owned();
    followers::bring(cx, who, &name, count.unsigned_abs(), |cx, _| {
        let hits = replica_hits(cx, who)?;
        Ok(CharacterSheet {
            max_htc: hits.htc,
            max_htk: hits.htk,
            ..replica.clone()
        })
    })
    .map(drop)
}

fn copy_of(table: &Table, call: &Call) -> CharacterSheet {
    let mut copy = CharacterSheet::clone(&table.game.character(call.who).sheet);
    for attribute in [
        &mut copy.ego,
        &mut copy.strength,
        &mut copy.dexterity,
        &mut copy.vigour,
    ] {
        *attribute = TOP_ATTRIBUTE.min(*attribute);
    }
    let shared =
        |key: &str| key != KEY && held::choices(&call.held, SHARES).any(|shared| shared == key);
    copy.powers.retain(|held| shared(&held.name));
    CharacterSheet {
        frames: 2,
        // Worked out afresh, it would count what powers that are not shared have given (GH-GEN-03).
        movement: Some(Stats::of(table, call.who).own_move()),
        bond: Bond::Replica.into(),
        forfeit: None,
        ..copy
    }
}

/// Adds to the day's count, and says when the day ends. It begins with its first replica.
fn count_today(cx: &mut Checking, who: CharacterId, count: i32) -> Option<u64> {
    let made = |amount| {
        vec![Term {
            name: MADE.to_owned(),
            amount,
        }]
    };
    if let Some((id, today)) = effects::find(cx, who, TODAY) {
        let (total, ends_at) = (effects::number(today, MADE) + count, today.ends_at);
        effects::change(
            cx,
            id,
            |_| {
                Telling::bookkeeping([who], format!("{total} made today"))
                    .seen_by(Secrecy::Sheet(who))
            },
            |today| today.numbers = made(total),
        );
        return ends_at;
    }
    let ends_at = Some(cx.game.clock.saturating_add(DAY));
    effects::start(
        cx,
        Effect {
            numbers: made(count),
            ..reminder(who, TODAY, ends_at)
        },
    );
    ends_at
}

fn reminder(who: CharacterId, key: EffectKey, ends_at: Option<u64>) -> Effect {
    Effect {
        ends_at,
        unseen: true,
        ..key.on(who)
    }
}

/// The maker's own, unless Vigour is cut; then they are rolled once, and kept with the power.
fn replica_hits(cx: &mut Decision, who: CharacterId) -> Decided<Hits> {
    let maker = Stats::of(cx, who);
    let kept = |key| maker.power(KEY).and_then(|power| held::number(power, key));
    if let (Some(htc), Some(htk)) = (kept(HTC), kept(HTK)) {
        return Ok(Hits { htc, htk });
    }
    if maker.character.sheet.vigour <= TOP_ATTRIBUTE {
        return Ok(whole(&maker.character.sheet));
    }
    let hits = rolling::hits_for(cx, who, TOP_ATTRIBUTE)?;
    sheet::change_power(
        cx,
        who,
        KEY,
        |_| {
            Telling::bookkeeping(
                [who],
                format!("replicas have {} HTC, {} HTK", hits.htc, hits.htk),
            )
        },
        |power| {
            let term = |(name, amount): (&str, i32)| Term {
                name: name.to_owned(),
                amount,
            };
            power.numbers = [(HTC, hits.htc), (HTK, hits.htk)].map(term).into();
        },
    );
    Ok(hits)
}

fn to_reabsorb(table: &Table, call: &Call) -> Vec<CharacterId> {
    let own = followers::bound_to(table, call.who, Bond::Replica);
    own.filter(|replica| call.targets.is_empty() || call.targets.contains(replica))
        .collect()
}

fn price_reabsorbing(owner: Stats, call: &Call) -> Decided<Price> {
    if to_reabsorb(owner.table, call).len() < call.targets.len().max(1) {
        let message = format!("{} has no such replica.", owner.table.name(owner.who));
        return Err(forbidden(
            RULE,
            message,
            "`status` shows who is at the table.",
        ));
    }
    Ok(Price::of(Frames::ACTION))
}

/// Notes that a replica was destroyed, or dissipated, at the time `when`.
fn lose(cx: &mut Checking, who: CharacterId, when: u64) {
    let ends_at = when.saturating_add(MONTH);
    if ends_at > cx.game.clock {
        effects::start(cx, reminder(who, LOST, Some(ends_at)));
    }
}

/// A sheet's maximum hits with nothing forfeit.
fn whole(sheet: &CharacterSheet) -> Hits {
    let forfeit = sheet
        .forfeit
        .and_then(|forfeit| forfeit.hits)
        .unwrap_or_default();
    Hits {
        htc: (sheet.max_htc + forfeit.htc).min(MAX_HITS),
        htk: (sheet.max_htk + forfeit.htk).min(MAX_HITS),
    }
}

/// Brings everyone's maximum hits into line with the replicas that they have lost, however those
/// effects began or ended.
fn settle_forfeits(cx: &mut Checking) {
    let any_lost = cx
        .game
        .effects
        .values()
        .any(|effect| stats::effects::is(effect, LOST));
    if !any_lost && !cx.game.is_anyone(|it| it.sheet.forfeit.is_some()) {
        return;
    }
    let count = |who| if any_lost { lost(cx, who) } else { 0 };
    let counts = cx.cast.iter().map(|found| (found.id, count(found.id)));
    let unsettled = counts.filter(|&(who, replicas)| {
        replicas
            != cx
                .game
                .character(who)
                .sheet
                .forfeit
                .map_or(0, |forfeit| forfeit.replicas)
    });
    for (who, replicas) in unsettled.collect::<Vec<_>>() {
        forfeit(cx, who, replicas);
    }
}

/// A fifth for each replica, leaving at least 1 (GH-R31).
fn forfeit(cx: &mut Checking, who: CharacterId, replicas: i32) {
    let maker = cx.game.character(who);
    let (whole, hits) = (whole(&maker.sheet), maker.hits);
    let before = Hits {
        htc: maker.sheet.max_htc,
        htk: maker.sheet.max_htk,
    };
    let share = |whole: i32| (whole * replicas / REPLICAS_A_DAY).min(whole - 1).max(0);
    let taken = Hits {
        htc: share(whole.htc),
        htk: share(whole.htk),
    };
    let after = Hits {
        htc: whole.htc - taken.htc,
        htk: whole.htk - taken.htk,
    };

    sheet::change(
        cx,
        who,
        |table| {
            let changes = harm::changes(before, after);
            let text = format!("maximum {}", changes.as_deref().unwrap_or("hits unchanged"));
            Telling::detail([who], table.name(who), text)
        },
        |sheet| {
            (sheet.max_htc, sheet.max_htk) = (after.htc, after.htk);
            sheet.forfeit = (replicas > 0).then_some(Forfeit {
                replicas,
                hits: Some(taken),
            });
        },
    );
    let over = |more: Hits, less: Hits| Hits {
        htc: (more.htc - less.htc).max(0),
        htk: (more.htk - less.htk).max(0),
    };
    if over(hits, after) != Hits::default() {
        injury::wound(cx, who, over(hits, after), 0);
    } else if over(after, before) != Hits::default() && hits.htk > 0 {
        recovery::restore(
            cx,
            who,
            Remedy::Regeneration,
            over(after, before),
            "a replica's share returns",
        );
    } else {
        conditions::reassess(cx, who);
    }
}
