//! Exact odds, against rolling every sequence of faces.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use longbox_dice::{Distribution, Expression, Faces, NoOdds};
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn odds(text: &str) -> Result<Distribution, NoOdds> {
    text.parse::<Expression>().unwrap().odds()
}

fn fraction(text: &str) -> BigRational {
    text.parse().unwrap()
}

/// Fails with the sides of the first die that it has no face for.
struct Script<'a>(std::slice::Iter<'a, u32>);

impl Faces for Script<'_> {
    type Error = u32;

    fn face(&mut self, sides: u32) -> Result<u32, u32> {
        self.0.next().copied().ok_or(sides)
    }
}

/// The chance of each total among the rolls that end within a few thousand sequences, shortest first.
fn brute_force(expression: &Expression) -> BTreeMap<i64, BigRational> {
    let mut totals = BTreeMap::<i64, BigRational>::new();
    let mut open = std::collections::VecDeque::from([(Vec::new(), 1_u128)]);
    for _ in 0..4000 {
        let Some((faces, one_in)) = open.pop_front().filter(|(faces, _)| faces.len() < 30) else {
            break;
        };
        match expression.roll(&mut Script(faces.iter())) {
            Ok(roll) => {
                *totals.entry(roll.total).or_default() += BigRational::new(1.into(), one_in.into())
            }
            Err(sides) => open.extend(
                (1..=sides)
                    .map(|face| ([&faces[..], &[face]].concat(), one_in * u128::from(sides))),
            ),
        }
    }
    totals
}

fn notation() -> impl Strategy<Value = String> {
    let modifier = prop::sample::select(
        &[
            "kh1", "kh2", "kl1", "kl2", "dh1", "dl1", "dl3", "ro1", "ro>1", "rr1", "min2", "max2",
            "e2", "e>1",
        ][..],
    );
    let pool = (
        1..4,
        2..4,
        any::<bool>(),
        prop::collection::vec(modifier, 0..3),
    )
        .prop_map(|(count, sides, bang, modifiers)| {
            format!(
                "{count}d{sides}{}{}",
                if bang { "!" } else { "" },
                modifiers.concat()
            )
        });
    let shape = prop::sample::select(
        &[
            "X",
            "X",
            "X",
            "X+d2",
            "d3-X",
            "X-d2",
            "X*d2",
            "X/2",
            "ceil(X/d2)*3",
            "-X+1",
            "X/2+d2/2",
            "X+d2!",
        ][..],
    );
    (pool, shape).prop_map(|(pool, shape)| shape.replace('X', &pool))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7420), failure_persistence: None, ..Config::default() })]

    #[test]
    fn exact_odds_agree_with_brute_force(text in notation()) {
        let Ok(expression) = text.parse::<Expression>() else { return Ok(()) };
        let exact = match expression.odds() {
            Err(NoOdds::NoFormula) => return Ok(()),
            exact => exact.unwrap(),
        };
        let rolled = brute_force(&expression);
        // Zero unless dice explode or are rerolled without end.
        let unfinished = BigRational::one() - rolled.values().sum::<BigRational>();
        let listed: BTreeMap<_, _> = exact.ways.iter().map(|(total, ways)| (*total, exact.chance(ways.clone()))).collect();
        for total in listed.keys().chain(rolled.keys()).filter(|&&total| exact.horizon.is_none_or(|horizon| total < horizon)) {
            let [said, seen] = [&listed, &rolled].map(|chances| chances.get(total).cloned().unwrap_or_default());
            prop_assert!(seen <= said && said <= &seen + &unfinished, "{total}: {said} against {seen}");
        }
        let beyond = exact.at_least(i64::MAX);
        prop_assert_eq!(beyond.is_zero(), exact.horizon.is_none());
        prop_assert!(beyond < fraction("1/1000000000"));
        if let Some(mean) = exact.mean {
            let gap = mean - listed.iter().map(|(total, chance)| chance * BigRational::from_integer((*total).into())).sum::<BigRational>();
            prop_assert!(gap >= BigRational::zero() && gap < fraction("1/100000"));
        }
    }
}

#[test]
fn known_figures_come_out() {
    for (text, least, chance, mean) in [
        ("2d6", 10, "1/6", "7"),
        ("4d6kh3", 18, "7/432", "15869/1296"),
        ("2d20kh1", 20, "39/400", "553/40"),
        ("d6!", 13, "1/36", "21/5"),
        ("d6ro1", 2, "35/36", "47/12"),
        ("d6rr1", 6, "1/5", "4"),
        // A 6 stays the highest, however often it explodes.
        ("2d6!kh1", 6, "11/36", "161/36"),
    ] {
        let odds = odds(text).unwrap();
        assert_eq!(
            (odds.at_least(least), odds.mean),
            (fraction(chance), Some(fraction(mean))),
            "{text}"
        );
    }
    assert_eq!(odds("60d6").unwrap().at_least(360), fraction("1/6").pow(60));
    assert_eq!(
        odds("20d6kh10").unwrap().at_least(11),
        BigRational::one() - fraction("1/6").pow(20)
    );
    assert_eq!(odds("60d6!").unwrap().mean, Some(fraction("252")));
}

#[test]
fn what_is_too_large_is_refused_by_its_limit() {
    assert_eq!(odds("1000d1000"), Err(NoOdds::TooManyTotals));
    assert_eq!(odds("d6min999999999"), Err(NoOdds::TooManyTotals));
    assert_eq!(odds("100d100"), Err(NoOdds::TooManySteps));
    assert_eq!(odds("1000d6kh500"), Err(NoOdds::TooManySteps));
    assert_eq!(odds("d9000*d9000"), Err(NoOdds::TooManySteps));
    assert_eq!(odds("4d6kh3ro1"), Err(NoOdds::NoFormula));
}
