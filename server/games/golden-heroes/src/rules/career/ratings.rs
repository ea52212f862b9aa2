//! The ratings, their scales, and the one way in which they change (GH-CAMP-05 to GH-CAMP-11).

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Checking;
use crate::model::career::Career;
use crate::model::ratings::{self, ALL, Scale};
use crate::proto::{Outcome, Rating, RatingChanged, RatingExplained};
use crate::rules;
use crate::rules::hero_points;
use crate::stats::career;
use crate::stats::status::{self, Scores};
use crate::text;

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
        Rating::PublicResponse => Some(status::public_response(career).into()),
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
        let scale = ratings::scale(rating);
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
    cx: &mut Checking,
    who: CharacterId,
    changes: impl IntoIterator<Item = Change<'a>>,
) {
    let before = Scores::of(career::of(cx, who));
    for change in changes {
        record(cx, who, &change);
    }
    settle(cx, who, before);
}

/// Moves the ratings that move by themselves, and tells of each total that is not as it was `before`.
pub fn settle(cx: &mut Checking, who: CharacterId, before: Scores) {
    for Scale { rating, .. } in ALL {
        let career = career::of(cx, who);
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
    let after = Scores::of(career::of(cx, who));
    rules::career::status::tell(cx, who, before, after);
    hero_points::follow_status(cx, who, before.personal, after.personal);
}

/// Makes one change. [`settle`] must follow.
pub fn record(cx: &mut Checking, who: CharacterId, change: &Change) {
    let &Change {
        rating,
        after,
        population,
        pinned,
        reason,
    } = change;
    let career = career::of(cx, who);
    let before = match rating {
        Rating::Practice => career.practice(population),
        _ => career.rating(rating),
    };
    let repinned = automatic(career, rating).is_some() && pinned != career.pinned.contains(&rating);
    if before == after && !repinned {
        return;
    }
    // These two only shadow another rating until the referee parts them from it.
    let shadows = !pinned && matches!(rating, Rating::Lifestyle | Rating::KnowHow);
    let changed = RatingChanged {
        character: who.0,
        rating: rating.into(),
        before,
        after,
        population: population.to_owned(),
        pinned,
    };
    cx.record(changed, |table| {
        let text = text::ratings::change(rating, population, before, after);
        let telling = if shadows {
            Telling::bookkeeping([who], text)
        } else {
            Telling::detail([who], table.name(who), text)
        };
        telling.seen_by(Secrecy::Sheet(who))
    });
    if !reason.is_empty() {
        let explained = RatingExplained {
            character: who.0,
            rating: rating.into(),
            reason: reason.to_owned(),
        };
        cx.record(explained, |table| {
            Telling::detail([who], table.name(who), format!("because: {reason}"))
                .seen_by(Secrecy::Referee)
        });
    }
}
