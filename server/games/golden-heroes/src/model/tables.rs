//! The book's tables.

use crate::proto::AttackClass;

/// Rows of the least score that earns a value, lowest first. A score off either end takes the
/// nearest row (GH-R17).
pub struct Bands<T: 'static>(pub &'static [(i32, T)]);

impl<T: Copy> Bands<T> {
    pub fn at(&self, score: i32) -> T {
        let reached = self.0.partition_point(|(least, _)| *least <= score);
        self.0[reached.saturating_sub(1)].1
    }
}

/// The Strike Modifier for Dexterity (GH-GEN-01).
pub const DEXTERITY_STRIKE: Bands<i32> =
    Bands(&[(3, -3), (4, -2), (5, -1), (6, 0), (16, 1), (17, 2), (18, 3)]);

/// The Damage Modifier for Strength (GH-GEN-01).
pub fn strength_damage(strength: i32) -> i32 {
    match strength {
        ..=5 => strength.max(3) - 6,
        6..=15 => 0,
        16.. => strength - 15,
    }
}

/// What Vigour adds to each roll for rest (GH-INJ-05).
pub const VIGOUR_RECOVERY: Bands<i32> = Bands(&[(3, -1), (6, 0), (16, 1), (21, 2), (26, 3)]);

/// What Strength adds to the Damage Dividers (GH-DMG-03).
pub const STRENGTH_HTC_DIVIDER: Bands<i32> = Bands(&[(3, 0), (19, 1), (40, 2), (60, 3)]);
pub const STRENGTH_HTK_DIVIDER: Bands<i32> = Bands(&[(3, 0), (19, 1)]);

/// The Damage Dividers of each Defence Class (GH-DMG-03).
pub const DEFENCE_HTC_DIVIDER: Bands<i32> = Bands(&[(1, 5), (2, 4), (3, 3), (4, 2), (5, 0)]);
pub const DEFENCE_HTK_DIVIDER: Bands<i32> = Bands(&[(1, 6), (2, 4), (4, 3), (5, 2), (6, 0)]);

/// The Dodge Modifier of each Defence Class that can dodge (GH-RESP-03).
pub const DEFENCE_DODGE: Bands<Option<i32>> =
    Bands(&[(1, None), (4, Some(0)), (6, Some(1)), (11, None)]);

/// The Frames of lead for each margin of initiative (GH-TIME-02).
pub const LEAD: Bands<u32> = Bands(&[(1, 1), (3, 2), (5, 3), (7, 4)]);

/// The Judo Throw table: the Frames that the thrown lose, and whether they are hurt (GH-RESP-15).
pub const JUDO_THROW: Bands<Option<(u32, bool)>> = Bands(&[
    (3, None),
    (5, Some((1, false))),
    (8, Some((1, true))),
    (10, Some((2, true))),
]);

/// What a parry must roll, if it is allowed at all (GH-RESP-05).
pub fn parry_needs(parry: AttackClass, attack: AttackClass) -> Option<i32> {
    use AttackClass::*;
    const X: i32 = 0;
    #[rustfmt::skip]
    let row = match parry {
        SkilledShield       => [ 6,  6,  5, 4,  6,  4,  5, 8],
        SkilledMelee        => [ 7,  7,  6, 5,  7,  5,  6, X],
        MartialMastery      => [ 9,  8,  7, 6,  9,  7,  8, X],
        MartialArts         => [10,  9,  8, 7, 10,  8,  9, X],
        Melee               => [14, 14, 13, 9, 15, 13, 14, X],
        SkilledThrownShield => [ X,  X,  X, X,  7,  5,  6, 7],
        SkilledMissile      => [ X,  X,  X, X,  7,  5,  6, X],
        Hurled              => [ X,  X,  X, X, 11,  9, 10, X],
        LightProjectile     => [ X,  X,  X, X, 11,  9, 10, X],
        Energy              => [ X,  X,  X, X,  8,  6,  7, 6],
        Unspecified         => return None,
    };
    let column = match attack {
        SkilledShield | SkilledMelee => 0,
        MartialMastery => 1,
        MartialArts => 2,
        Melee => 3,
        SkilledThrownShield | SkilledMissile => 4,
        Hurled => 5,
        LightProjectile => 6,
        Energy => 7,
        Unspecified => return None,
    };
    Some(row[column]).filter(|&needs| needs != X)
}

/// Whether an attack of this class is made hand to hand.
pub fn is_melee(class: AttackClass) -> bool {
    use AttackClass::*;
    matches!(
        class,
        SkilledShield | SkilledMelee | MartialMastery | MartialArts | Melee
    )
}
