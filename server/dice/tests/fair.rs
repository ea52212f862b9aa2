//! The fair dice match a second implementation, are unbiased and keep their secret.

use longbox_dice::{FairDice, Secret};

#[test]
fn faces_match_vectors_computed_in_python() {
    for row in include_str!("data/fair.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let [secret, commitment, cut, first, sides, faces, next] = fields[..] else {
            panic!("malformed row: {row}");
        };
        let secret = Secret(hex::decode(secret).unwrap().try_into().unwrap());
        assert_eq!(hex::encode(secret.commitment()), commitment);

        let mut dice = FairDice::new(&secret, cut, first.parse().unwrap());
        for face in faces.split(',') {
            assert_eq!(dice.face(sides.parse().unwrap()).to_string(), face, "{row}");
        }
        assert_eq!(dice.counter().to_string(), next);
    }
}

#[test]
fn faces_pass_a_chi_square_test() {
    const EXPECTED: u32 = 500;
    // The 99.9th percentile of chi-square with `sides - 1` degrees of freedom.
    for (sides, critical) in [(6, 20.52), (20, 43.82), (100, 148.23)] {
        let mut dice = FairDice::new(&Secret([42; 32]), "chi-square", 0);
        let mut counts = vec![0; sides as usize];
        for _ in 0..sides * EXPECTED {
            counts[dice.face(sides) as usize - 1] += 1;
        }
        let expected = f64::from(EXPECTED);
        let statistic: f64 = counts
            .into_iter()
            .map(|count| (f64::from(count) - expected).powi(2) / expected)
            .sum();
        assert!(statistic < critical, "d{sides}: {statistic}");
    }
}

#[test]
fn debug_output_keeps_the_secret() {
    let secret = Secret([171; 32]);
    assert_eq!(format!("{secret:?}"), "Secret(..)");
    assert_eq!(
        format!("{:?}", FairDice::new(&secret, "cut", 9)),
        r#"FairDice { cut: "cut", counter: 9, .. }"#
    );
}
