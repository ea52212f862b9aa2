//! The ratings, their scales, and the one way in which they change (GH-CAMP-05 to GH-CAMP-11).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use super::Career;
use super::standing::{self, Standings};
use crate::proto::{Outcome, Rating, RatingChanged, RatingExplained};
use crate::{Decision, hero_points};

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

/// What the rules make a rating that moves by itself.
pub fn automatic(career: &Career, rating: Rating) -> Option<f64> {
    let new = !career.has_played();
    match rating {
        Rating::Lifestyle => Some(career.rating(Rating::Financial)),
        Rating::Material if new => Some(if career.level(Rating::Financial) >= 4 {
            4.0
        } else {
            3.0
        }),
        Rating::KnowHow => Some(career.rating(Rating::Material)),
        Rating::Approachability if new => Some(career.rating(Rating::Identification)),
        Rating::SuccessRate => {
            let count = |wanted| {
                career
                    .recent
                    .iter()
                    .filter(|&&found| found == wanted)
                    .count()
            };
            Some((count(Outcome::Succeeded) + count(Outcome::Partial) / 2) as f64)
        }
        Rating::PublicResponse => Some(standing::public_response(career).into()),
        _ => None,
    }
}

/// One rating's new value.
pub struct Change<'a> {
    pub rating: Rating,
    pub after: f64,
    /// For Practice; empty is at home.
    pub population: &'a str,
    pub pinned: bool,
    /// For the referee's eyes; may be empty.
    pub reason: &'a str,
}

impl<'a> Change<'a> {
    /// A change that the rules will not take back. It stops at either end of the scale.
    pub fn to(rating: Rating, after: f64, reason: &'a str) -> Self {
        let scale = scale(rating);
        Self {
            rating,
            after: after.clamp(scale.least, scale.most),
            population: "",
            pinned: true,
            reason,
        }
    }

    pub fn by(career: &Career, rating: Rating, step: i32, reason: &'a str) -> Self {
        Self::to(rating, career.rating(rating) + f64::from(step), reason)
    }
}

/// Makes some changes, and then all that follow from them.
pub fn revise<'a>(
    cx: &mut Decision,
    who: CharacterId,
    changes: impl IntoIterator<Item = Change<'a>>,
) {
    let before = Standings::of(super::of(cx, who));
    for change in changes {
        record(cx, who, &change);
    }
    settle(cx, who, before);
}

/// Moves the ratings that move by themselves, and tells of each total that is not as it was `before`.
pub fn settle(cx: &mut Decision, who: CharacterId, before: Standings) {
    for Scale { rating, .. } in ALL {
        let career = super::of(cx, who);
        if let Some(after) = automatic(career, rating).filter(|_| !career.pinned.contains(&rating))
        {
            record(
                cx,
                who,
                &Change {
                    pinned: false,
                    ..Change::to(rating, after, "")
                },
            );
        }
    }
    let after = Standings::of(super::of(cx, who));
    standing::tell(cx, who, before, after);
    hero_points::follow_status(cx, who, before.personal, after.personal);
}

/// Makes one change. [`settle`] must follow.
pub fn record(cx: &mut Decision, who: CharacterId, change: &Change) {
    let &Change {
        rating,
        after,
        population,
        pinned,
        reason,
    } = change;
    let career = super::of(cx, who);
    let before = match rating {
        Rating::Practice => career.practice(population),
        _ => career.rating(rating),
    };
    let repinned = automatic(career, rating).is_some() && pinned != career.pinned.contains(&rating);
    if before == after && !repinned {
        return;
    }
    let label = match population {
        "" => scale(rating).label.to_owned(),
        abroad => format!("{} ({abroad})", scale(rating).label),
    };
    let text = if before == after {
        format!("{label} stays at {after}")
    } else {
        format!("{label} {before} → {after}")
    };
    // These two only shadow another rating until the referee parts them from it.
    let shadows = !pinned && matches!(rating, Rating::Lifestyle | Rating::KnowHow);
    let telling = if shadows {
        Telling::bookkeeping([who], text)
    } else {
        Telling::detail([who], cx.name(who), text)
    };
    let changed = RatingChanged {
        character: who.0,
        rating: rating.into(),
        before,
        after,
        population: population.to_owned(),
        pinned,
    };
    cx.record(changed, telling.seen_by(Secrecy::Sheet(who)));
    if !reason.is_empty() {
        let telling = Telling::detail([who], cx.name(who), format!("because: {reason}"));
        let explained = RatingExplained {
            character: who.0,
            rating: rating.into(),
            reason: reason.to_owned(),
        };
        cx.record(explained, telling.seen_by(Secrecy::Referee));
    }
}
