//! The ratings and their scales.

use longbox_rules::{Decided, names};

use crate::proto::Rating;

pub struct Scale {
    pub rating: Rating,
    pub key: &'static str,
    pub label: &'static str,
    pub least: f64,
    pub most: f64,
    pub start: f64,
}

const fn row(
    rating: Rating,
    key: &'static str,
    label: &'static str,
    [least, most, start]: [u8; 3],
) -> Scale {
    Scale {
        rating,
        key,
        label,
        least: least as f64,
        most: most as f64,
        start: start as f64,
    }
}

/// The book gives no figure for a first Financial level or Power Use, so those are house defaults.
#[rustfmt::skip]
pub const ALL: [Scale; 19] = [
    row(Rating::Financial,       "financial",        "Financial",        [1, 10, 4]),
    row(Rating::Lifestyle,       "lifestyle",        "Lifestyle",        [1, 10, 4]),
    row(Rating::Material,        "material",         "Material",         [1, 10, 4]),
    row(Rating::KnowHow,         "know-how",         "Know-how",         [1, 10, 4]),

    row(Rating::Backing,         "backing",          "Backing",          [1, 5, 3]),
    row(Rating::Heroism,         "heroism",          "Heroism",          [1, 5, 3]),
    row(Rating::Identification,  "identification",   "Identification",   [1, 5, 3]),
    row(Rating::PublicRelations, "public-relations", "Public Relations", [1, 5, 3]),
    row(Rating::Practice,        "practice",         "Practice",         [1, 10, 1]),

    row(Rating::Methods,         "methods",          "Methods",          [1, 5, 3]),
    row(Rating::Publicity,       "publicity",        "Publicity",        [1, 5, 3]),
    row(Rating::Approachability, "approachability",  "Approachability",  [1, 5, 3]),
    row(Rating::PowerUse,        "power-use",        "Power Use",        [1, 5, 1]),
    row(Rating::Contacts,        "contacts",         "Contacts",         [1, 10, 5]),

    row(Rating::Conscience,      "conscience",       "Conscience",       [1, 5, 3]),
    row(Rating::Expression,      "expression",       "Expression",       [1, 5, 3]),
    row(Rating::SuccessRate,     "success-rate",     "Success Rate",     [0, 5, 0]),
    row(Rating::PublicResponse,  "public-response",  "Public Response",  [1, 5, 2]),
    row(Rating::Security,        "security",         "Security",         [1, 10, 5]),
];

/// The resource levels, which lead [`ALL`].
pub const RESOURCES: [Rating; 4] = [
    Rating::Financial,
    Rating::Lifestyle,
    Rating::Material,
    Rating::KnowHow,
];

pub fn scale(rating: Rating) -> &'static Scale {
    ALL.iter()
        .find(|scale| scale.rating == rating)
        .unwrap_or(&ALL[0])
}

/// The rating that someone typed.
pub fn choose(word: &str) -> Decided<Rating> {
    names::choose(
        "rating",
        word,
        ALL.iter().map(|scale| (scale.key, scale.rating)),
    )
}
