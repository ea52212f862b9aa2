//! The armour damage table (FA-ARM-07), and the answers to its prompt.

/// What the armour's own rank is called among the things that its damage can strike.
pub const OWN_RANK: &str = "armour";

pub const TOPIC: &str = "armour-damage";
pub const PICK: &str = "pick";
pub const RANDOM: &str = "random";
pub const BREAK: &str = "break";
pub const DENT: &str = "dent";
pub const SPARE: &str = "spare";

/// One row of the table.
pub struct Row {
    pub text: &'static str,
    pub every_power: i32,
    pub every_ability: i32,
    pub pick: Option<Pick>,
}

/// What becomes of the one part that a row singles out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    WeakenPower,
    WeakenAbility,
    StopPower,
    /// The player's choice, and not the referee's.
    KeepPower,
}

pub fn row(face: u32) -> Row {
    let (text, every_power, every_ability, pick) = match face {
        ..=20 => ("one power -2CS", 0, 0, Some(Pick::WeakenPower)),
        21..=40 => ("one ability -2CS", 0, 0, Some(Pick::WeakenAbility)),
        41..=65 => ("one power stops", 0, 0, Some(Pick::StopPower)),
        66..=90 => ("every power -1CS", -1, 0, None),
        91..=94 => ("every ability -1CS", 0, -1, None),
        95..=98 => ("every ability and power -2CS", -2, -2, None),
        99.. => (
            "every ability -2CS, and all powers but one stop",
            0,
            -2,
            Some(Pick::KeepPower),
        ),
    };
    Row {
        text,
        every_power,
        every_ability,
        pick,
    }
}
