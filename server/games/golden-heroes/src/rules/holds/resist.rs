//! Responding to a grapple (GH-RESP-11, GH-RESP-12).

use longbox_rules::Decided;

use super::outcome;
use crate::forbidden;
use crate::model::Table;
use crate::model::attack::AttackInFlight;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};
use crate::stats::registry;

/// Refuses a response that a hold which is being kept up leaves no room for.
pub fn allows(table: &Table, attack: &AttackInFlight, response: &Response) -> Decided {
    let common = (registry::RESPONSES.iter()).any(|found| found.name == response.name);
    let possible = !common || response.works_while_held || response.name == TAKE.name;
    if outcome::is_kept_up(attack) && !possible {
        let (name, keyword) = (table.name(attack.target), response.name);
        let message = format!("{name} is already held, and cannot `{keyword}`.");
        return Err(forbidden("GH-RESP-12", message, SEE_OPTIONS));
    }
    Ok(())
}
