//! The table on which powers are rolled (GH-GEN-05).

use longbox_rules::{CharacterId, Decided, Secrecy};

use super::Power;
use crate::Decision;
use crate::tables::Bands;

/// By the lowest d100 that gives each. The empty key is the roller's own choice.
#[rustfmt::skip]
const TABLE: Bands<&str> = Bands(&[
    (1, "agility"), (4, "armour"), (8, "chameleon"), (9, "claws"), (10, "cybernetics"),
    (13, "energy-attack"), (21, "energy-immunity"), (22, "energy-reflection"),
    (23, "field-manipulation"), (24, "flight"), (29, "force-field"), (31, "growth"), (32, "health"),
    (34, "heightened-senses"), (36, "intangibility"), (37, "intuition"), (38, "larger"),
    (39, "invisibility"), (40, "leaping"), (42, "magic"), (44, "martial-arts"), (50, "mass-other"),
    (51, "mass-self"), (52, "precision"), (54, "probability"), (55, "psi"), (57, "reactions"),
    (59, "replication"), (60, "shapechange"), (62, "shrink"), (63, "sidekick"), (64, "skills"),
    (68, "solidify"), (69, "speed"), (71, "strength"), (77, "stretch"), (78, "stunner"),
    (79, "teleport"), (81, "tough-skin"), (85, "vehicle"), (86, "vigour"), (88, "wallcrawling"),
    (89, "weapon-skill"), (95, "weather"), (96, ""),
]);

/// The power that a d100 gives; `None` from 96 up, where the roller chooses.
pub fn at(face: i32) -> Option<&'static Power> {
    super::named(TABLE.at(face))
}

/// Rolls for a character, again and again until a power comes up that is `wanted`.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    wanted: impl Fn(&Power) -> bool,
) -> Decided<Option<&'static Power>> {
    if !(1..=100).filter_map(at).any(&wanted) {
        return Ok(None);
    }
    loop {
        let face = cx
            .roll_seen_by(Secrecy::Sheet(who), who, "power", 1, 100)?
            .total();
        if let Some(power) = at(face).filter(|power| wanted(power)) {
            return Ok(Some(power));
        }
    }
}
