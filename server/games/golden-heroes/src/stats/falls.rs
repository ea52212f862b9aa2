//! How far a fall has gone, and how long it takes (GH-ENV-02).

/// The metres dropped in each of the first Rounds, and in every Round after them.
const FIRST_DROPS: [i32; 3] = [40, 140, 220];
const FULL_DROP: i32 = 320;

/// How far anything has dropped after so many Rounds.
pub fn dropped(rounds: u32) -> i32 {
    let drops = FIRST_DROPS.into_iter().chain(std::iter::repeat(FULL_DROP));
    drops.take(rounds as usize).sum()
}

/// The Rounds, or parts of one, that a drop takes.
pub fn rounds(metres: i32) -> u32 {
    let beyond = metres - FIRST_DROPS.iter().sum::<i32>();
    let early = (0..3).find(|&rounds| dropped(rounds) >= metres);
    early.unwrap_or(
        3 + beyond
            .max(0)
            .unsigned_abs()
            .div_ceil(FULL_DROP.unsigned_abs()),
    )
}
