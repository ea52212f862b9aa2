//! The three totals, their bands, and what Personal Status does to a hero (GH-CAMP-12, GH-R34).

use crate::model::career::Career;
use crate::model::sum::Sum;
use crate::model::tables::Bands;
use crate::proto::{Rating, Standing, Stat};

/// A total times this is a percentage.
pub const PERCENT_PER_POINT: i32 = 3;

/// One of the three totals.
pub struct Total {
    pub kind: Standing,
    pub key: &'static str,
    pub label: &'static str,
    pub parts: [Rating; 5],
    /// From the lowest band up.
    names: [&'static str; 6],
}

pub const PUBLIC: Total = Total {
    kind: Standing::PublicStatus,
    key: "public-status",
    label: "Public Status",
    parts: [
        Rating::Backing,
        Rating::Heroism,
        Rating::Identification,
        Rating::PublicRelations,
        Rating::Practice,
    ],
    names: [
        "Who?",
        "Disliked",
        "Accepted",
        "Popular",
        "National figure",
        "Legendary",
    ],
};

pub const DETECTIVE: Total = Total {
    kind: Standing::DetectivePoints,
    key: "detective-points",
    label: "Detective Points",
    parts: [
        Rating::Methods,
        Rating::Publicity,
        Rating::Approachability,
        Rating::PowerUse,
        Rating::Contacts,
    ],
    names: [
        "Streets?",
        "Above it all",
        "Average",
        "Worldly",
        "Streetwise",
        "One of the gang",
    ],
};

pub const PERSONAL: Total = Total {
    kind: Standing::PersonalStatus,
    key: "personal-status",
    label: "Personal Status",
    parts: [
        Rating::Conscience,
        Rating::Expression,
        Rating::SuccessRate,
        Rating::PublicResponse,
        Rating::Security,
    ],
    names: [
        "Jinxed",
        "Uncertain",
        "Secure",
        "Confident",
        "Total confidence",
        "Egomaniac",
    ],
};

pub const TOTALS: [Total; 3] = [PUBLIC, DETECTIVE, PERSONAL];

const BANDS: Bands<usize> = Bands(&[(0, 0), (11, 1), (16, 2), (21, 3), (26, 4), (30, 5)]);

/// The highest Personal Status of each of the three lowest bands.
const JINXED: i32 = 10;
const UNCERTAIN: i32 = 15;
const SECURE: i32 = 20;
/// The Detective Points at which bounty hunting pays (GH-CAMP-17).
const STREETWISE: i32 = 26;

impl Total {
    /// Any half is dropped (GH-R33).
    pub fn of(&self, career: &Career) -> i32 {
        self.parts.iter().map(|&part| career.level(part)).sum()
    }

    pub fn band(&self, total: i32) -> &'static str {
        self.names[BANDS.at(total)]
    }
}

/// Public Status among a population; the empty keyword is home.
pub fn public_status(career: &Career, population: &str) -> i32 {
    PUBLIC.of(career) - career.level(Rating::Practice) + career.practice(population) as i32
}

/// GH-CAMP-11
pub fn public_response(career: &Career) -> i32 {
    (BANDS.at(PUBLIC.of(career)) as i32 + 1).min(5)
}

pub fn is_jinxed(career: &Career) -> bool {
    PERSONAL.of(career) <= JINXED
}

/// Whether their private life is too unsettled for a resource level to rise.
pub fn is_unsettled(career: &Career) -> bool {
    PERSONAL.of(career) <= UNCERTAIN
}

/// Whether bounty hunting raises their whole Financial level.
pub fn bounties_pay(career: &Career) -> bool {
    career.bounty_hunter && DETECTIVE.of(career) >= STREETWISE
}

/// The Financial level that a hero can draw on.
pub fn means(career: &Career) -> Sum {
    let mut sum = Sum::of("Financial", career.level(Rating::Financial));
    sum.add("Jinxed", -i32::from(is_jinxed(career)));
    sum.add("Confident", (PERSONAL.of(career) > SECURE).into());
    sum.add("bounties", bounties_pay(career).into());
    sum.floor("limit", 1);
    sum.cap("limit", 10);
    sum
}

/// Adds what a hero's state of mind does to a stat.
pub fn modify(career: &Career, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::CriticalMissRange => sum.add("Jinxed", is_jinxed(career).into()),
        Stat::MentalDefence => sum.add("confidence", (PERSONAL.of(career) - SECURE).clamp(0, 5)),
        _ => {}
    }
}

/// What follows from a hero's ratings, at one moment.
#[derive(Clone, Copy)]
pub struct Scores {
    pub public: i32,
    pub detective: i32,
    pub personal: i32,
    /// What their means add to their Financial level.
    pub windfall: i32,
    pub means: i32,
}

impl Scores {
    pub fn of(career: &Career) -> Self {
        let means = means(career).total();
        Self {
            public: PUBLIC.of(career),
            detective: DETECTIVE.of(career),
            personal: PERSONAL.of(career),
            windfall: means - career.level(Rating::Financial),
            means,
        }
    }
}
