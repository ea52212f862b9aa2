//! Whatever is typed is either refused with a hint or rolls.

use std::convert::Infallible;

use longbox_dice::{Expression, Faces, MAX_DICE, MAX_EXTRA_FACES, MAX_VALUE};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Cycles through a pattern of extreme faces, which is where a bound would break.
struct Extremes {
    highest: [bool; 4],
    drawn: u32,
}

impl Faces for Extremes {
    type Error = Infallible;

    fn face(&mut self, sides: u32) -> Result<u32, Infallible> {
        self.drawn += 1;
        let highest = self.highest[self.drawn as usize % self.highest.len()];
        Ok(if highest { sides } else { 1 })
    }
}

/// Well-formed notation, though not always within the limits.
fn notation() -> impl Strategy<Value = String> {
    let term = prop_oneof![
        "[0-3]|[1-9][0-9]{0,8}",
        "[0-4]?d([1-6]|%|999999)((k|kl|dh|dl|min|max)[0-3]|(e|ro|rr)[<>]?=?[1-6]|!){0,3}",
    ];
    term.prop_recursive(4, 12, 2, |inner| {
        prop_oneof![
            3 => (inner.clone(), "[-+*/]", inner.clone()).prop_map(|(a, op, b)| a + &op + &b),
            2 => ("floor|ceil|-|", inner).prop_map(|(prefix, a)| format!("{prefix}({a})")),
        ]
    })
}

fn noise() -> impl Strategy<Value = String> {
    prop_oneof![
        "(?s).{0,20}",
        r"([0-9]{1,2}|d|d6|k|kh|dl|e|ro|rr|mi|max|floor|[-+*/()!<>=%#\[\] ×−éİ]){0,10}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_parses_rolls_within_the_limits(
        text in prop_oneof![notation(), noise()],
        highest: [bool; 4],
    ) {
        match text.parse::<Expression>() {
            Ok(expression) => {
                let mut dice = Extremes { highest, drawn: 0 };
                let Ok(roll) = expression.roll(&mut dice);
                prop_assert!(roll.total.abs() <= MAX_VALUE);
                prop_assert!(dice.drawn <= MAX_DICE + MAX_EXTRA_FACES);
            }
            Err(error) => prop_assert!(error.hint().ends_with('.')),
        }
    }

    #[test]
    fn canonical_notation_means_the_same(text in notation()) {
        if let Ok(expression) = text.parse::<Expression>() {
            prop_assert_eq!(expression.to_string().parse(), Ok(expression));
        }
    }
}
