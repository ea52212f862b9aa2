//! Each person's dice against what fair dice give.

use std::collections::BTreeMap;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AuditReport, Die, Header, Luck, Seat};

/// Who is taken to roll for a character that no seat plays.
const REFEREE: &str = "the referee's characters";

#[derive(Debug, Default)]
pub(super) struct Tally {
    seats: BTreeMap<u32, Seat>,
    /// By roller: the server's dice, and those that were entered.
    sums: BTreeMap<String, [Sums; 2]>,
}

#[derive(Debug, Default)]
struct Sums {
    dice: u64,
    total: u64,
    expected: f64,
    /// The sum of each face's distance from its die's mean, in that die's standard deviations.
    distance: f64,
    /// The dice that could have fallen otherwise.
    telling: u64,
}

impl Tally {
    pub fn read(&mut self, header: &Header, fact: &Fact) {
        match fact {
            Fact::SeatGranted(granted) => self
                .seats
                .extend(granted.seat.clone().map(|seat| (seat.id, seat))),
            Fact::CharacterAdded(added) => {
                if let Some(seat) = self.seats.get_mut(&added.seat) {
                    seat.characters.push(added.character);
                }
            }
            Fact::SeatRevoked(revoked) => drop(self.seats.remove(&revoked.seat)),
            Fact::HistoryAdopted(_) => self.seats.clear(),
            Fact::Rolled(rolled) => {
                let player = self
                    .seats
                    .values()
                    .find(|seat| seat.characters.contains(&rolled.character));
                let roller = match player {
                    Some(seat) => &seat.name,
                    None if rolled.character == 0 => &header.author,
                    None => REFEREE,
                };
                let sums = self.sums.entry(roller.to_owned()).or_default();
                // A kept face was counted where it fell.
                for die in rolled.dice.iter().filter(|die| die.kept.is_none()) {
                    sums[usize::from(die.entered)].add(die);
                }
            }
            _ => {}
        }
    }

    pub fn count_into(self, report: &mut AuditReport) {
        let each = self
            .sums
            .into_iter()
            .flat_map(|(roller, [drawn, entered])| {
                [(roller.clone(), false, drawn), (roller, true, entered)]
            });
        for (roller, entered, sums) in each.filter(|(.., sums)| sums.dice > 0) {
            report.dice_entered += if entered { sums.dice } else { 0 };
            let deviation = sums.distance / (sums.telling.max(1) as f64).sqrt();
            let Sums {
                dice,
                total,
                expected,
                ..
            } = sums;
            report.luck.push(Luck {
                roller,
                entered,
                dice,
                total,
                expected,
                deviation,
            });
        }
    }
}

impl Sums {
    fn add(&mut self, die: &Die) {
        let sides = f64::from(die.sides);
        let mean = (sides + 1.0) / 2.0;
        self.dice += 1;
        self.total += u64::from(die.face);
        self.expected += mean;
        if die.sides > 1 {
            self.distance += (f64::from(die.face) - mean) / ((sides * sides - 1.0) / 12.0).sqrt();
            self.telling += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::{Rolled, SeatGranted};

    use super::*;

    #[test]
    fn a_characters_dice_count_for_their_player_whoever_typed() {
        let header = Header {
            author: "admin".into(),
            ..Header::default()
        };
        let ann = Seat {
            id: 1,
            name: "Ann".into(),
            characters: vec![7],
            ..Seat::default()
        };
        let sixes = vec![
            Die {
                sides: 6,
                face: 6,
                ..Die::default()
            };
            4
        ];
        let mut tally = Tally::default();
        tally.read(&header, &SeatGranted { seat: Some(ann) }.into());
        tally.read(
            &header,
            &Rolled {
                character: 7,
                dice: sixes,
                ..Rolled::default()
            }
            .into(),
        );

        let mut report = AuditReport::default();
        tally.count_into(&mut report);
        let luck = &report.luck[0];
        assert_eq!(
            (luck.roller.as_str(), luck.dice, luck.total, luck.expected),
            ("Ann", 4, 24, 14.0)
        );
        // 10 above the mean, where four dice have a variance of 4 × 35/12.
        assert!(
            (luck.deviation - 2.9277).abs() < 0.0001,
            "{}",
            luck.deviation
        );
    }
}
