//! The table on which powers are rolled (GH-GEN-05).

use crate::model::tables::Bands;

/// By the lowest d100 that gives each. The empty key is the roller's own choice.
#[rustfmt::skip]
pub const TABLE: Bands<&str> = Bands(&[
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
