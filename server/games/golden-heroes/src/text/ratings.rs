//! What each step of a rating stands for (GH-CAMP-05 to GH-CAMP-11).

use crate::model::ratings;
use crate::proto::Rating;
use crate::stats::resources;

/// From 1 up.
#[rustfmt::skip]
fn steps(rating: Rating) -> &'static [&'static str] {
    match rating {
        Rating::Financial | Rating::Lifestyle => &resources::FINANCIAL,
        Rating::Material | Rating::KnowHow => &resources::MATERIAL,
        Rating::Backing => &["on their own", "a local group behind them", "on good terms with the police", "a force, ministry or big firm behind them", "the government's full blessing"],
        Rating::Heroism => &["an anti-hero", "a vigilante", "not quite trusted", "a proper hero", "too good to be true"],
        Rating::Identification => &["plainly inhuman", "an oddity", "neither strange nor familiar", "one of us", "could be a neighbour"],
        Rating::PublicRelations => &["openly scorns the public", "takes no notice of the public", "aloof", "cares about the public", "does anything to please"],
        Rating::Practice => &["known for showing up", "known for stopping petty crime", "known for disasters and brutes", "known for minor villains and terrorists", "known for beating a villain", "known for beating a major villain", "known for beating a major villain's team", "known for saving the city", "known for saving the nation", "known for saving the world"],
        Rating::Methods => &["never investigates", "investigates now and then", "an ordinary investigator", "a careful investigator", "leaves no stone unturned"],
        Rating::Publicity => &["hounded by the press", "often in the news", "sometimes in the news", "seldom in the news", "unheard of"],
        Rating::Approachability => &["avoided, and hard to reach", "a last resort", "gets the odd tip", "gets regular tips", "easy to reach, and told everything"],
        Rating::PowerUse => &["powers play no part in detection", "powers help a little", "powers help somewhat", "powers help a lot", "powers are used to the full"],
        Rating::Contacts => &["knows nobody", "one doubtful source", "a few small sources, some doubtful", "a few small sound sources", "several small sound sources", "most gossip, and a big source at times", "all the gossip, and big sources of mixed worth", "several big sound sources", "many big sound sources", "an insider with the law or the underworld"],
        Rating::Conscience => &["a dark secret", "a small secret", "the usual regrets", "a clear conscience", "spotless"],
        Rating::Expression => &["utterly alone", "withdrawn", "has someone to talk to", "sociable, and close to many", "wholly at ease"],
        Rating::SuccessRate => &["one recent success", "two recent successes", "three recent successes", "four recent successes", "five successes running"],
        Rating::PublicResponse => &["reviled", "distrusted", "put up with", "liked", "adored"],
        Rating::Security => &["sees doom everywhere", "a bundle of nerves", "expects the worst", "feels picked on", "steady", "cheerful", "calmly sure", "expects the best", "very sure of themselves", "feels untouchable"],
        Rating::Unspecified => &[],
    }
}

/// What a value stands for, less any half; empty for 0.
pub fn meaning(rating: Rating, value: f64) -> &'static str {
    let step = (value as usize).checked_sub(1);
    step.and_then(|step| steps(rating).get(step)).unwrap_or(&"")
}

/// `Heroism 3 → 4`. `population` is empty for home.
pub fn change(rating: Rating, population: &str, before: f64, after: f64) -> String {
    let label = match population {
        "" => ratings::scale(rating).label.to_owned(),
        abroad => format!("{} ({abroad})", ratings::scale(rating).label),
    };
    if before == after {
        format!("{label} stays at {after}")
    } else {
        format!("{label} {before} → {after}")
    }
}

/// `+1 Public Status`, which does not give the rating away.
pub fn rise(rating: Rating, by: f64) -> String {
    let by = (by * 100.0).round() / 100.0;
    format!("+{by} {}", ratings::scale(rating).label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_of_every_scale_has_a_meaning() {
        for scale in ratings::ALL {
            assert_eq!(
                steps(scale.rating).len(),
                scale.most as usize,
                "{}",
                scale.key
            );
        }
    }
}
