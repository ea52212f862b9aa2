//! What a Combat Response is.

use longbox_rules::verbs::Parameter;
use longbox_rules::{Claims, Decided};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::{Decision, Table};
use crate::stats::hooks::bars::Deed;

/// The hint for a response that is refused.
pub const SEE_OPTIONS: &str = "`status` shows the responses on offer; `take` is always one.";

/// One Combat Response. Write those fields that differ from [`TAKE`].
pub struct Response {
    /// The keyword that chooses it, which is stored in the log.
    pub name: &'static str,
    /// For `help`.
    pub summary: &'static str,
    /// Follows the target's name in a headline.
    pub does: &'static str,
    /// What may follow the keyword. It is listed on the prompt if it can be made without them.
    pub parameters: &'static [Parameter],
    /// What it asks of the body.
    pub deed: Deed<'static>,
    /// It sends the attack back, so it is worth making even by someone whom that cannot hurt.
    pub returns_the_attack: bool,
    /// It gets out of the way, so it works against what can only be dodged.
    pub evades: bool,
    /// It can be made in a hold that is being kept up. A power's responses always can.
    pub works_while_held: bool,
    /// It is attempted even against what was seen coming, which other responses simply avoid.
    pub is_always_attempted: bool,
    /// False where `check` is sure to refuse it with no arguments. Most responses suit few attacks, and
    /// this spares each offer the wording of their refusals.
    pub applies: fn(&Table, &AttackInFlight) -> bool,
    /// The rule against making it with these arguments, for the target's player.
    pub check: fn(&Table, &AttackInFlight, &[String]) -> Decided,
    /// What these arguments take on trust, once `check` has allowed them.
    pub claims: fn(&Table, &AttackInFlight, &[String], &mut Claims),
    /// What it would do with no arguments, once `check` has allowed that.
    pub describe: fn(&Table, &AttackInFlight) -> String,
    /// The time that it takes, before free responses are allowed for.
    pub time: fn(&AttackInFlight) -> Frames,
    /// The further time that these arguments call for, as in picking something up.
    pub preparation: fn(&Table, &AttackInFlight, &[String]) -> Frames,
    /// Makes it, once it has been checked and paid for. Damage has yet to be rolled.
    pub attempt: fn(&mut Decision, &AttackInFlight, &[String]) -> Decided,
    /// Reduces the harm, if the attack still connects.
    pub soften: fn(&mut Decision, &AttackInFlight, &HarmInFlight) -> Decided,
}

/// Doing nothing, which is always allowed.
pub const TAKE: Response = Response {
    name: "take",
    summary: "Take a blow without responding",
    does: "takes the blow",
    parameters: &[],
    deed: Deed::Stir,
    returns_the_attack: false,
    evades: false,
    works_while_held: false,
    is_always_attempted: false,
    applies: |_, _| true,
    check: |_, _, _| Ok(()),
    claims: |_, _, _, _| {},
    describe: |_, _| "Take the blow".to_owned(),
    time: |_| Frames::NONE,
    preparation: |_, _, _| Frames::NONE,
    attempt: |_, _, _| Ok(()),
    soften: |_, _, _| Ok(()),
};
