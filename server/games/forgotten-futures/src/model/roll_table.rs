//! The table that an attacking value and a defending one are looked up on (FF-TASK-01, FF-R03).

/// The highest value that the table has a row for.
const TOP_ROW: i32 = 10;
/// 12 always fails.
const BEST_NEED: i32 = 11;
const TOO_BIG: i32 = 12;

/// What a roll of 2D6 must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    /// The two values, after any scaling down.
    pub values: [i32; 2],
    /// The highest total that succeeds; 0 for no chance.
    pub need: i32,
    /// The highest total that is column C of a damage roll.
    worst: i32,
}

impl Chance {
    pub fn of(attack: i32, defence: i32, two_succeeds: bool) -> Self {
        // FF-R04: the least divisor that brings both under 12, rounding up.
        let divisor = if attack.min(defence) >= TOO_BIG {
            divided(attack.max(defence), TOO_BIG - 1)
        } else {
            1
        };
        let values @ [attack, defence] = [attack, defence].map(|value| divided(value, divisor));
        let sum = 7 + attack - defence;
        let need = if sum < 0 && !two_succeeds {
            0
        } else {
            sum.clamp(2, BEST_NEED)
        };
        // FF-R09, FF-R10
        let worst = if attack > TOP_ROW {
            (sum / 2).min(BEST_NEED)
        } else {
            need / 2
        };
        Self {
            values,
            need,
            worst,
        }
    }

    /// Which column a damage roll picks: 0 for A, 1 for B and 2 for C (FF-FIGHT-05).
    pub fn column(self, total: i32) -> usize {
        usize::from(total <= self.need) + usize::from(total <= self.worst)
    }
}

/// Division as the game does it, rounding up (FF-R07).
pub fn divided(value: i32, by: i32) -> i32 {
    (value + by - 1).div_euclid(by)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// FF-TASK-01, FF-TASK-02, FF-X06
    #[test]
    fn every_cell_of_the_table() {
        // For each difference from -8 to +5. Beyond either end it stays as it is there.
        let needs = [0, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11];
        for attack in 1..=10 {
            for defence in 1..=18_i32 {
                let need = needs[((attack - defence).clamp(-8, 5) + 8) as usize];
                assert_eq!(
                    Chance::of(attack, defence, false).need,
                    need,
                    "{attack} v {defence}"
                );
                assert_eq!(Chance::of(attack, defence, true).need, need.max(2));
            }
        }
        assert_eq!(Chance::of(3, 10, false).need, 2);
    }

    /// FF-FIGHT-05, FF-R09
    #[test]
    fn every_cell_of_the_damage_table() {
        // The columns for totals from 2 to 12, at each need from 2 to 11.
        let rows = [
            "BAAAAAAAAAA",
            "BBAAAAAAAAA",
            "CBBAAAAAAAA",
            "CBBBAAAAAAA",
            "CCBBBAAAAAA",
            "CCBBBBAAAAA",
            "CCCBBBBAAAA",
            "CCCBBBBBAAA",
            "CCCCBBBBBAA",
            "CCCCBBBBBBA",
        ];
        for (attack, row) in (1..).zip(rows) {
            assert_eq!(columns(attack, 6), row, "need {}", attack + 1);
        }
        assert_eq!(columns(10, 1), "CCCCBBBBBBA");
    }

    /// FF-R10
    #[test]
    fn a_huge_effect_does_its_worst() {
        assert_eq!(columns(14, 3), "CCCCCCCCBBA");
        assert_eq!(columns(40, 3), "CCCCCCCCCCA");
    }

    /// FF-TASK-07, FF-X09
    #[test]
    fn big_numbers_are_scaled_only_if_both_are_big() {
        for (given, scaled) in [
            ([30, 20], [10, 7]),
            ([12, 12], [6, 6]),
            ([22, 23], [8, 8]),
            ([30, 11], [30, 11]),
        ] {
            assert_eq!(Chance::of(given[0], given[1], false).values, scaled);
        }
    }

    fn columns(effect: i32, body: i32) -> String {
        let chance = Chance::of(effect, body, false);
        (2..=12)
            .map(|total| ['A', 'B', 'C'][chance.column(total)])
            .collect()
    }
}
