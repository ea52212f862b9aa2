//! Finding Combat Responses in the registry.

use crate::stats::derive::Stats;
use crate::stats::hooks::response::Response;
use crate::stats::registry;

/// The responses that a character knows.
pub fn of(target: Stats) -> impl Iterator<Item = &'static Response> {
    (registry::RESPONSES.iter()).chain(target.powers().flat_map(|(power, _)| power.responses))
}

pub fn named(name: &str) -> Option<&'static Response> {
    let from_powers = registry::POWERS.iter().flat_map(|power| power.responses);
    (registry::RESPONSES.iter().chain(from_powers)).find(|response| response.name == name)
}
