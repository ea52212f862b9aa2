//! Health, knockouts, waking and healing (FA-DMG-07 to FA-DMG-09, FA-R15).

use longbox_rules::language::{Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::figures::{self, Figures};
use crate::proto::{
    Ability, AdjustHealth, DamageTaken, DeathRuled, HealthSet, InjuryFlagged, KnockedOut, Woke,
};
use crate::{Decision, ranks, roll};

/// That of four ranks of Class 5000.
pub const MAX_HEALTH: i32 = 20_000;

pub const DAMAGE: Verb = Verb {
    name: "damage",
    takes: "NAME... POINTS",
    flags: &[],
    summary: "Take off exactly that much Health",
    example: "damage Brick 15",
    reads: Reads::Command(|words| Ok(read(words, -1)?.into())),
};

pub const HEAL: Verb = Verb {
    name: "heal",
    summary: "Give back that much Health, up to full",
    example: "heal Brick 15",
    reads: Reads::Command(|words| Ok(read(words, 1)?.into())),
    ..DAMAGE
};

fn read(words: &Words, sign: i32) -> Decided<AdjustHealth> {
    let (character, points) = words.rest_and_last();
    let points = Refusal::unless_within(
        "The points",
        names::number("The points", &points)?,
        1,
        MAX_HEALTH,
    )?;
    Ok(AdjustHealth {
        character,
        change: sign * points,
    })
}

pub fn decide_adjust(cx: &mut Decision, order: &AdjustHealth) -> Decided {
    let who = cx.character(&order.character)?;
    let figures = Figures::of(cx, who)?;
    let points =
        Refusal::unless_within("The points", order.change.saturating_abs(), 1, MAX_HEALTH)?;
    let healed = (figures.character.health + points).min(figures.full_health());
    let is = if order.change < 0 { "hurt" } else { "healed" };
    cx.remark(Telling::headline(
        [who],
        format!("{} is {is}", cx.name(who)),
    ));
    if order.change > 0 {
        return set(cx, who, healed, "");
    }
    hurt(cx, who, points);
    settle(cx, who)
}

/// Takes Health off. [`settle`] must follow.
pub fn hurt(cx: &mut Decision, who: CharacterId, damage: i32) {
    let before = cx.game.character(who).health;
    let after = (before - damage).max(0);
    let telling = Telling::detail([who], cx.name(who), format!("Health {before} → {after}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, "hurt");
    cx.record(
        DamageTaken {
            character: who.0,
            damage,
            before,
            after,
        },
        telling,
    );
}

/// Starts a new sheet off unhurt.
pub fn give_first(cx: &mut Decision, who: CharacterId, full: i32) {
    let telling =
        Telling::bookkeeping([who], format!("Health {full}")).seen_by(Secrecy::Sheet(who));
    cx.record(
        HealthSet {
            character: who.0,
            before: 0,
            after: full,
        },
        telling,
    );
}

/// Heals or corrects. `why` follows the figures, and may be empty.
pub fn set(cx: &mut Decision, who: CharacterId, after: i32, why: &str) -> Decided {
    let before = cx.game.character(who).health;
    if before != after {
        let telling = Telling::detail(
            [who],
            cx.name(who),
            format!("Health {before} → {after}{why}"),
        );
        cx.record(
            HealthSet {
                character: who.0,
                before,
                after,
            },
            telling.seen_by(Secrecy::Sheet(who)),
        );
    }
    if after > before && Figures::of(cx, who).is_ok_and(|figures| after >= figures.full_health()) {
        flag_injury(cx, who, false);
    }
    settle(cx, who)
}

/// Knocks out someone who has no Health, and wakes someone who has.
pub fn settle(cx: &mut Decision, who: CharacterId) -> Decided {
    let character = cx.game.character(who);
    match (character.health, character.knocked_out_until) {
        (0, None) => knock_out(cx, who, "knocked out")?,
        (1.., Some(_)) => cx.record(
            Woke { character: who.0 },
            Telling::detail([who], cx.name(who), "wakes"),
        ),
        _ => {}
    }
    Ok(())
}

fn knock_out(cx: &mut Decision, who: CharacterId, lead: &str) -> Decided {
    let rounds = cx.roll(who, "knockout", 1, 10)?.total().unsigned_abs();
    let text = format!("{lead} for {}", names::counted(rounds, "Round"));
    let until = cx.game.clock.saturating_add(rounds.into());
    cx.record(
        KnockedOut {
            character: who.0,
            until,
        },
        Telling::detail([who], cx.name(who), text),
    );
    Ok(())
}

/// When a character next rolls to wake, if they could.
pub fn next_stirs(figures: Figures) -> Option<u64> {
    let able = !figures.character.dead && figures.ability_column(Ability::Endurance).is_ok();
    figures.character.knocked_out_until.filter(|_| able)
}

/// Makes the Endurance roll of someone whose time is up.
pub fn stir(cx: &mut Decision, who: CharacterId) -> Decided {
    let figures = Figures::of(cx, who)?;
    let health = ranks::number(cx, figures.ability(Ability::Endurance)).min(figures.full_health());
    let column = figures.ability_column(Ability::Endurance)?;
    cx.remark(Telling::headline([who], format!("{} stirs", cx.name(who))));
    if roll::roll(cx, who, "waking", column)?.succeeds() {
        set(cx, who, health, "")
    } else {
        knock_out(cx, who, "stays out")
    }
}

/// The Health that a day restores.
pub fn daily(figures: Figures) -> i32 {
    let usual = ranks::number(
        figures.table,
        figures::written(figures.sheet, Ability::Endurance),
    );
    figures.sheet.healing.unwrap_or(usual)
}

pub fn heal_for_days(cx: &mut Decision, who: CharacterId, days: i32) -> Decided {
    let Some(figures) = Figures::of(cx, who)
        .ok()
        .filter(|figures| !figures.character.dead)
    else {
        return Ok(());
    };
    let (health, rate) = (figures.character.health, daily(figures));
    let after = health
        .saturating_add(rate.saturating_mul(days))
        .min(figures.full_health());
    if after > health {
        set(cx, who, after, &format!(" ({rate} a day)"))
    } else {
        Ok(())
    }
}

/// FA-ARM-12, FA-R20
pub fn flag_injury(cx: &mut Decision, who: CharacterId, injured: bool) {
    if cx.game.character(who).injured != injured {
        let text = if injured {
            "seriously injured"
        } else {
            "no longer seriously injured"
        };
        cx.record(
            InjuryFlagged {
                character: who.0,
                injured,
            },
            Telling::detail([who], cx.name(who), text),
        );
    }
}

pub fn correct_injury(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    flag_injury(cx, who, names::switch("injured", value)?);
    Ok(())
}

pub fn correct_death(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let dead = names::switch("dead", value)?;
    let telling = Telling::detail([who], cx.name(who), if dead { "is dead" } else { "lives" });
    cx.record(
        DeathRuled {
            character: who.0,
            dead,
        },
        telling,
    );
    Ok(())
}
