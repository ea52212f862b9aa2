//! `init`, `initiative` and `fight gather`: taking places in the order (FA-INIT-02, FA-R13, FA-R31).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Enrolment, GameCommand, Issuer, Reason, Refusal, names};

use super::{args, candidates};
use crate::proto::{Ability, EnterInitiative, GatherInitiative, Rank, RollInitiative};
use crate::rules::{gathering, initiative, turns};
use crate::stats::{self, Stats};
use crate::{Checking, Decision, Faserip, text};

const NAME: Arg = Arg::positional("name", "NAME", "Who rolled it; the name may be new")
    .suggesting_from(candidates::characters)
    .phrase()
    .actor();
const NUMBER: Arg<u32> = Arg::positional("number", "NUMBER", "What they rolled")
    .number::<String>("An initiative")
    .read_by(|_, word| {
        let hint = "End the line with a whole number, 0 or more; `initiative NAME` rolls one.";
        names::number("An initiative", word).map_err(|no| Refusal {
            hint: hint.to_owned(),
            ..no
        })
    });
pub const CHARACTER: Arg = args::character("Who rolls").phrase();

pub const ENTER: Verb = Verb {
    name: "init",
    arguments: &[NAME.parameter, NUMBER.parameter],
    flags: &[],
    summary: "Enter an initiative that has been rolled, as the dice bot does; a new name joins with no sheet",
    example: "!init Iron Wren 20",
    reads: Reads::Command(|words| {
        let (name, number) = (words.text(&NAME), words.required(&NUMBER)?);
        Ok(EnterInitiative { name, number }.into())
    }),
};

pub const ROLL: Verb = Verb {
    name: "initiative",
    arguments: &[CHARACTER.parameter],
    flags: &[],
    summary: "Roll one character's initiative, on a die with as many sides as their Agility number",
    example: "initiative Iron Wren",
    reads: Reads::Command(|words| {
        let character = words.text(&CHARACTER);
        Ok(RollInitiative { character }.into())
    }),
};

pub const GATHER: Verb = Verb {
    name: "fight gather",
    arguments: &[],
    flags: &[],
    summary: "Open a fight in which nobody acts until everyone has an initiative, or you give `next`",
    example: "fight gather",
    reads: Reads::Command(|_| Ok(GatherInitiative {}.into())),
};

impl GameCommand<Faserip> for GatherInitiative {
    type Plan<'a> = ();

    fn check(&self, cx: &mut Checking) -> Decided {
        cx.fight_may_start()
    }

    fn apply(&self, (): (), cx: &mut Decision) -> Decided {
        gathering::begin(cx);
        Ok(())
    }
}

impl GameCommand<Faserip> for EnterInitiative {
    type Plan<'a> = CharacterId;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.name)
    }

    fn check(&self, cx: &mut Checking) -> Decided<CharacterId> {
        // A prefix is not enough here, or Thor could never join a fight that Thorn is in.
        let is_known = cx.cast.named(&self.name).is_some()
            || self.name.starts_with('@')
            || !cx.author().referee;
        let who = if is_known {
            cx.character(&self.name)?
        } else {
            cx.enrol(Enrolment {
                name: &self.name,
                side: "",
                hidden: false,
                count: 0,
            })?[0]
        };
        check_may_take_a_place(cx, who)?;
        if !cx.author().referee {
            check_could_be_rolled(cx, who, self.number)?;
        }
        cx.claim(who, |_, made| {
            made.add(
                true,
                self.number > 1,
                format_args!("an initiative of {}", self.number),
            )
        });
        Ok(who)
    }

    fn apply(&self, who: CharacterId, cx: &mut Decision) -> Decided {
        join(cx, who)?;
        initiative::enter(cx, who, self.number, None);
        Ok(())
    }
}

impl GameCommand<Faserip> for RollInitiative {
    type Plan<'a> = CharacterId;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<CharacterId> {
        let who = cx.character(&self.character)?;
        Stats::of(cx, who)?;
        check_may_take_a_place(cx, who)?;
        Ok(who)
    }

    fn apply(&self, who: CharacterId, cx: &mut Decision) -> Decided {
        join(cx, who)?;
        initiative::roll(cx, who)
    }
}

/// A player gets one place in a fight, and cannot try for a better.
fn check_may_take_a_place(cx: &Checking, who: CharacterId) -> Decided {
    stats::check_is_in_play(cx, who)?;
    if cx.cast.is_bystander(who) {
        return Err(cx.takes_no_turn(who));
    }
    match cx.game.fight.as_ref().and_then(|it| it.number_of(who)) {
        Some(_) => cx.only_a_referee_can("change an initiative"),
        None => Ok(()),
    }
}

/// Someone with no sheet has an unknown die, which is held to the largest that there is.
fn check_could_be_rolled(cx: &Checking, who: CharacterId, number: u32) -> Decided {
    let agility = Stats::of(cx, who).map(|it| it.ability(Ability::Agility));
    let sides = initiative::die(cx, *agility.as_ref().unwrap_or(&Rank::Class5000));
    let least = if agility.is_ok() { sides.min(1) } else { 0 };
    if (least..=sides).contains(&number) {
        return Ok(());
    }
    let refusal = Refusal::new(
        Reason::ImpossibleFace,
        format!("{}'s initiative die cannot roll {number}.", cx.name(who)),
        format!("Enter {least} to {sides}, or have `initiative` roll it."),
    );
    Err(NUMBER.blame(refusal.rule("FA-INIT-02")))
}

/// Opens a fight if none is running. That comes before the number, which only a fight can hold.
fn join(cx: &mut Decision, who: CharacterId) -> Decided {
    if cx.game.fight.is_none() {
        return turns::begin_round(cx);
    }
    if !cx.has_headline() {
        cx.remark(|table| text::headline(table, who, "takes a place in the order"));
    }
    Ok(())
}
