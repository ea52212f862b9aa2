//! `use`: a power that heals or lasts, on someone who does not resist. House options (FA-R35, FA-R36).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Telling, forbidden, names};

use super::args::{self, ACTIONS, SHIFT};
use super::{candidates, claims};
use crate::model::{columns, ranks};
use crate::proto::{Column, Power, UsePower};
use crate::rules::{self, actions, rolls};
use crate::stats::{Stats, aid};
use crate::{Checking, Decision, Faserip, text};

pub const USER: Arg = args::character("Whose power it is");
pub const POWER: Arg = Arg::positional("power", "POWER", "A healing or lasting power of theirs")
    .one_from(candidates::usable_powers)
    .phrase();
pub const ON: Arg = Arg::flag("on", "NAME", "Who it is for, if not themselves").character();

pub const USE: Verb = Verb {
    name: "use",
    arguments: &[USER.parameter, POWER.parameter],
    flags: &[ON.parameter, SHIFT.parameter, ACTIONS.parameter],
    summary: "Roll a healing or lasting power, on its owner or a friend; a house option",
    example: "use Halo mend --on Brick",
    reads: Reads::Command(|words| {
        let order = UsePower {
            character: words.text(&USER),
            power: words.text(&POWER),
            target: words.text(&ON),
            shift: args::read_shifts(words, &SHIFT)?,
            pacing: Some(args::read_pacing(words)?),
        };
        Ok(order.into())
    }),
};

pub struct UsePlan {
    user: CharacterId,
    target: CharacterId,
    power: Power,
    column: Column,
}

impl GameCommand<Faserip> for UsePower {
    type Plan<'a> = UsePlan;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<UsePlan> {
        let user = cx.character(&self.character)?;
        let target = match self.target.as_str() {
            "" => user,
            name => cx.character(name)?,
        };
        let owner = Stats::of(cx, user)?;
        let powers = owner.sheet.powers.iter().map(|it| (&it.name, it));
        let power = names::choose("power of theirs called", &self.power, powers)?.clone();
        if !aid::is_usable(&power) {
            return Err(forbidden(
                "FA-R36",
                format!(
                    "`{}` neither heals nor lasts on someone willing.",
                    power.name
                ),
                "`attack` with it, or roll it with `feat`.",
            ));
        }
        let mut column = owner.column(&power.name, owner.power(&power))?;
        columns::shift(&mut column, "shift", SHIFT.checked(self.shift)?);
        Stats::of(cx, target)?;
        if let Some(objection) = aid::objection(cx, user, target) {
            cx.unless_forced(objection)?;
        }
        cx.claim(user, |_, made| claims::shift(self.shift, made));
        if target != user {
            cx.appear_to(user, &[target]);
        }
        actions::spend_on_roll(cx, user, self.pacing.as_ref(), true, &mut column)?;
        Ok(UsePlan {
            user,
            target,
            power,
            column,
        })
    }

    fn apply(&self, plan: UsePlan, cx: &mut Decision) -> Decided {
        let UsePlan {
            user,
            target,
            power,
            column,
        } = plan;
        cx.remark(|table| match target == user {
            true => text::headline(table, user, format_args!("uses {}", power.name)),
            false => {
                let (owner, other) = (table.name(user), table.name(target));
                Telling::headline(
                    [user, target],
                    format!("{owner} uses {} on {other}", power.name),
                )
            }
        });
        let rolled = rolls::roll(cx, user, "feat", &column)?;
        if !rolled.succeeds() {
            cx.remark(|_| Telling::detail([user], "feat", text::rolls::effect(rolled)));
        }
        if power.healing {
            let number = ranks::number(cx, column.rank());
            rules::aid::heal(cx, user, target, number, rolled.colour)?;
        }
        if aid::lingers(&power) {
            rules::aid::linger(cx, target, &power, rolled.colour);
        }
        Ok(())
    }
}
