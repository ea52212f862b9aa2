//! Being held, and getting free (FA-FEAT-08, FA-R14).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Telling, forbidden};

use crate::figures::{self, Figures};
use crate::proto::{Ability, Escape, HoldChanged, Release};
use crate::turns::economy::{self, ACTIONS, TALENT};
use crate::{Decision, Table, opposed, roll};

const RULE: &str = "FA-FEAT-08";

pub const ESCAPE: Verb = Verb {
    name: "escape",
    takes: "NAME...",
    flags: &[ACTIONS, TALENT],
    summary: "Roll Strength against the holder's to get free",
    example: "escape Brick",
    reads: Reads::Command(|words| {
        Ok(Escape {
            character: words.rest(0),
            pacing: Some(economy::read(words)?),
        }
        .into())
    }),
};

pub const RELEASE: Verb = Verb {
    name: "release",
    takes: "HOLDER...",
    flags: &[],
    summary: "Let go of whoever is being held",
    example: "release Iron Wren",
    reads: Reads::Command(|words| {
        Ok(Release {
            character: words.rest(0),
        }
        .into())
    }),
};

/// Why a character cannot move or strike.
pub fn objection(table: &Table, who: CharacterId) -> Option<Refusal> {
    let held = table.game.character(who).held_by.is_some();
    held.then(|| {
        forbidden(
            RULE,
            format!("{} is held.", table.name(who)),
            "`escape` first, or use a power.",
        )
    })
}

pub fn captives(table: &Table, holder: CharacterId) -> Vec<CharacterId> {
    let mut captives = table.roster.ids();
    captives.retain(|&who| table.game.character(who).held_by == Some(holder));
    captives
}

pub fn catch(cx: &mut Decision, holder: CharacterId, captive: CharacterId) {
    let telling = Telling::detail([holder, captive], cx.name(captive), "is held");
    cx.record(
        HoldChanged {
            captive: captive.0,
            holder: holder.0,
        },
        telling,
    );
}

pub fn let_go(cx: &mut Decision, holder: CharacterId) {
    for captive in captives(cx, holder) {
        free(cx, captive);
    }
}

fn free(cx: &mut Decision, captive: CharacterId) {
    cx.record(
        HoldChanged {
            captive: captive.0,
            holder: 0,
        },
        Telling::detail([captive], cx.name(captive), "is free"),
    );
}

pub fn decide_release(cx: &mut Decision, order: &Release) -> Decided {
    let holder = cx.character(&order.character)?;
    if captives(cx, holder).is_empty() {
        return Err(forbidden(
            RULE,
            format!("{} is holding nobody.", cx.name(holder)),
            "`grapple` takes a hold.",
        ));
    }
    cx.remark(Telling::headline(
        [holder],
        format!("{} lets go", cx.name(holder)),
    ));
    let_go(cx, holder);
    Ok(())
}

pub fn decide_escape(cx: &mut Decision, order: &Escape) -> Decided {
    let who = cx.character(&order.character)?;
    let Some(holder) = cx.game.character(who).held_by else {
        return Err(forbidden(
            RULE,
            format!("{} is not held.", cx.name(who)),
            "`status` shows who is.",
        ));
    };
    let mut own = Figures::of(cx, who)?.ability_column(Ability::Strength)?;
    let grip = Figures::of(cx, holder)
        .and_then(|holder| holder.ability_column(Ability::Strength))
        .ok();
    economy::dice_action(
        cx,
        who,
        &order.pacing.clone().unwrap_or_default(),
        false,
        &mut own,
    )?;
    cx.remark(Telling::headline(
        [who],
        format!("{} struggles", cx.name(who)),
    ));
    let rolled = roll::roll(cx, who, "escape", own)?;
    let against = grip
        .map(|grip| roll::roll(cx, holder, "grip", grip))
        .transpose()?;
    let won = opposed::wins(cx, rolled, against, false);
    let telling = Telling::detail(
        [who],
        "result",
        if won { "breaks the hold" } else { "still held" },
    );
    cx.remark(telling.outcome(if won { "success" } else { "failure" }));
    if won {
        free(cx, who);
    }
    Ok(())
}

/// Nobody who is down keeps a hold.
pub fn carry_on(cx: &mut Decision) {
    for who in cx.roster.ids() {
        if cx
            .game
            .character(who)
            .held_by
            .is_some_and(|holder| figures::state(cx, holder).is_some())
        {
            free(cx, who);
        }
    }
}
