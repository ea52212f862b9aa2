//! `damage` and `heal`: Health taken off or put back, with no roll and no armour.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand};

use super::args;
use crate::proto::AdjustHealth;
use crate::rules::health;
use crate::stats::{MAX_HEALTH, Stats};
use crate::{Checking, Decision, Faserip, text};

const CHARACTER: Arg = args::character("Whose Health").phrase();
const POINTS: Arg<i32> =
    Arg::positional("points", "POINTS", "How much").between("The points", 1, MAX_HEALTH as i64);

pub const DAMAGE: Verb = Verb {
    name: "damage",
    arguments: &[CHARACTER.parameter, POINTS.parameter],
    flags: &[],
    summary: "Take off exactly that much Health",
    example: "damage Brick 15",
    reads: Reads::Command(|words| read(words, -1)),
};

pub const HEAL: Verb = Verb {
    name: "heal",
    summary: "Give back that much Health, up to full",
    example: "heal Brick 15",
    reads: Reads::Command(|words| read(words, 1)),
    ..DAMAGE
};

fn read(words: &Words, sign: i32) -> Decided<Action> {
    // Checked here too, or a minus would turn one verb into the other.
    let change = sign * POINTS.checked(words.required(&POINTS)?)?;
    let character = words.text(&CHARACTER);
    Ok(AdjustHealth { character, change }.into())
}

pub enum Adjustment {
    Lose(i32),
    HealTo(i32),
}

impl GameCommand<Faserip> for AdjustHealth {
    type Plan<'a> = (CharacterId, Adjustment);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let stats = Stats::of(cx, who)?;
        let points = POINTS.checked(self.change.saturating_abs())?;
        let adjustment = match self.change {
            ..0 => Adjustment::Lose(points),
            _ => Adjustment::HealTo((stats.character.health + points).min(stats.full_health())),
        };
        Ok((who, adjustment))
    }

    fn apply(&self, (who, adjustment): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        match adjustment {
            Adjustment::Lose(points) => {
                cx.remark(|table| text::headline(table, who, "is hurt"));
                health::hurt(cx, who, points);
                health::settle(cx, who)
            }
            Adjustment::HealTo(after) => {
                cx.remark(|table| text::headline(table, who, "is healed"));
                health::set(cx, who, after)
            }
        }
    }
}
