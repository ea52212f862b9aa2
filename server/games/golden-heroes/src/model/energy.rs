//! Types of energy, which go by more than one name (GH-POW-energy-immunity, GH-R53).

/// Each row names one type. A type that players invent has only the name that they give it.
const NAMES: [&[&str]; 6] = [
    &["cold", "ice"],
    &["heat", "flame", "fire"],
    &["electricity", "lightning", "electric", "electrical"],
    &["sonic", "ultrasonic", "sound"],
    &["light", "laser"],
    &["nuclear", "radiation"],
];

/// Whether two keywords name the same type. An empty one names none.
pub fn is_same(one: &str, other: &str) -> bool {
    (one == other && !one.is_empty())
        || (NAMES.iter()).any(|names| names.contains(&one) && names.contains(&other))
}

/// Whether a keyword is one of those names.
pub fn is_known(word: &str) -> bool {
    NAMES.iter().any(|names| names.contains(&word))
}
