//! Ropes and chains: a hypothetical grapple that nobody has to keep up (GH-ENV-04).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Secrecy, Telling};

use crate::model::limits::MAX_DEFENCE_CLASS;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes, tables};
use crate::proto::{AttackForm, Bind, Hold, HoldKind, Unbind};
use crate::rules::holds;
use crate::{forbidden, text};

/// The Strength of even the flimsiest binding.
const KNOTS: i32 = 15;

const BOUND: Arg = Arg::positional("character", "NAME", "Who is tied up")
    .character()
    .phrase();
const FREED: Arg = Arg::positional("character", "NAME", "Who is freed")
    .character()
    .phrase();
const HTK: Arg<i32> = Arg::flag(
    "htk",
    "N",
    "The HTK that destroys one link or strand; 1 if left out",
)
.between("The HTK", 1, 999)
.defaults_to("1");
const DC: Arg<i32> = Arg::flag(
    "dc",
    "N",
    "The Defence Class of the material; 6 if left out",
)
.between("The Defence Class", 1, MAX_DEFENCE_CLASS as i64)
.defaults_to("6");
const TIMES: Arg<i32> = Arg::flag(
    "times",
    "N",
    "Multiply the material's strength, for many turns of it",
)
.between("The multiple", 1, 99)
.defaults_to("1");
const SUPERPOWERED: Arg<bool> = Arg::switch(
    "superpowered",
    "Tied by someone with superpowers: WC 2, not 0",
);

pub const BIND: Verb = Verb {
    name: "bind",
    arguments: &[BOUND.parameter],
    flags: &[
        HTK.parameter,
        DC.parameter,
        TIMES.parameter,
        SUPERPOWERED.parameter,
    ],
    summary: "Tie someone up, in place of any binding they are in",
    example: "bind Stalker --htk 2 --dc 5 --times 3 --superpowered",
    reads: Reads::Command(|words| {
        let order = Bind {
            character: words.text(&BOUND),
            htk: words.get(&HTK)?,
            defence_class: words.get(&DC)?,
            times: words.get(&TIMES)?,
            superpowered: words.has(&SUPERPOWERED),
        };
        Ok(order.into())
    }),
};

pub const UNBIND: Verb = Verb {
    name: "unbind",
    arguments: &[FREED.parameter],
    flags: &[],
    summary: "Free someone from every binding and hold, as when a rope or a whip is cut",
    example: "unbind Stalker",
    reads: Reads::Command(|words| {
        let character = words.text(&FREED);
        Ok(Unbind { character }.into())
    }),
};

impl GameCommand<GoldenHeroes> for Bind {
    /// Who is bound, and what is added to the die.
    type Plan<'a> = (CharacterId, Sum);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        holds::check_tangible(cx, who, "GH-ENV-04")?;
        let htk = HTK.checked(self.htk.unwrap_or(1))?;
        let class = DC.checked(self.defence_class.unwrap_or(6))?;
        let times = TIMES.checked(self.times.unwrap_or(1))?;
        let divider = tables::DEFENCE_HTK_DIVIDER.at(class).max(1);
        let mut strength = Sum::of("knots", KNOTS);
        let material = format!("material ({htk} HTK × divider {divider} × {times})");
        strength.add(material, htk * divider * times);
        Ok((who, strength))
    }

    fn apply(&self, (who, strength): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| Telling::headline([who], format!("{} is tied up", table.name(who))));
        let throw = cx.roll(None, "binding", 1, 6)?;
        let points = throw.total() + strength.total();
        let form = AttackForm {
            name: "binding".to_owned(),
            weapon_class: if self.superpowered { 2 } else { 0 },
            ..AttackForm::default()
        };
        let hold = Hold {
            victim: who.0,
            kind: HoldKind::Binding.into(),
            points,
            form: Some(form),
            ..Hold::default()
        };
        holds::take(cx, hold, |_| {
            let text = format!("{throw}{strength} = {}", text::holds::penalties(points));
            Telling::detail([who], "binding", text).seen_by(Secrecy::Sheet(who))
        });
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for Unbind {
    type Plan<'a> = CharacterId;

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        if cx.game.holds.on(who).next().is_none() {
            let message = format!("{} is neither bound nor held.", cx.name(who));
            return Err(forbidden("GH-ENV-04", message, "`status` shows who is."));
        }
        Ok(who)
    }

    fn apply(&self, who: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| Telling::headline([who], format!("{} is freed", table.name(who))));
        holds::end_those(cx, |_, hold| hold.victim == who.0);
        Ok(())
    }
}
