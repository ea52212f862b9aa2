//! One roll against a risk that a power brings.

use std::fmt;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::noted_roll::NotedRoll;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision};
use crate::proto::RiskRolled;

/// Something that may befall a character.
pub struct Risk {
    /// A keyword, which is stored in the log.
    pub name: &'static str,
    /// What is said if it comes about.
    pub befalls: &'static str,
    /// What is said if it does not.
    pub spares: &'static str,
}

impl Risk {
    /// Rolls against a chance of so many in a hundred. It comes about unless the roll succeeds.
    pub fn percent(&self, cx: &mut Decision, who: CharacterId, chance: i32) -> Decided<NotedRoll> {
        let face = cx.roll(who, self.name, 1, 100)?.total();
        let working = format_args!("{face} against {chance}%");
        self.record(
            cx,
            who,
            &Sum::default(),
            [face, chance],
            face <= chance,
            working,
        );
        Ok(NotedRoll::high(who, face, [chance.saturating_add(1)]))
    }

    /// Rolls a d20, which with `added` must come to at most `most` to succeed and so avoid it.
    pub fn unless_at_most(
        &self,
        cx: &mut Decision,
        who: CharacterId,
        added: &Sum,
        most: i32,
    ) -> Decided<NotedRoll> {
        let face = cx.roll(who, self.name, 1, 20)?.total();
        let working = format_args!("{face}{added}, needs at most {most}");
        self.record(
            cx,
            who,
            added,
            [face, most],
            face + added.total() > most,
            working,
        );
        Ok(NotedRoll::low(who, face + added.total(), most))
    }

    fn record(
        &self,
        cx: &mut Checking,
        who: CharacterId,
        added: &Sum,
        [face, threshold]: [i32; 2],
        befalls: bool,
        working: fmt::Arguments,
    ) {
        let verdict = if befalls { self.befalls } else { self.spares };
        let rolled = RiskRolled {
            character: who.0,
            risk: self.name.to_owned(),
            roll: Some(added.check(face.unsigned_abs())),
            threshold,
            befalls,
        };
        cx.record(rolled, |_| {
            Telling::detail([who], self.name, format!("{working}: {verdict}"))
                .seen_by(Secrecy::Sheet(who))
                .or_else(Secrecy::Open, format!("{face}: {verdict}"))
        });
    }
}
