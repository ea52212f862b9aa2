//! Powers that are switched on and off (GH-TIME-05).

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::{Decision, Table};
use crate::proto::PowerState;
use crate::rules::sheet;
use crate::stats::hooks::power::Power;

/// Switches a power, whether or not its owner chose to.
pub fn set(
    cx: &mut Decision,
    who: CharacterId,
    power: &Power,
    on: bool,
    tell: impl FnOnce(&Table) -> Telling,
) -> Decided {
    sheet::change_power(cx, who, power.key, tell, |held| {
        held.set_state(if on { PowerState::On } else { PowerState::Off });
    });
    power
        .switch
        .map_or(Ok(()), |switch| (switch.switched)(cx, who, on))
}
