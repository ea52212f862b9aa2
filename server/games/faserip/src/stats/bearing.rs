//! What a map says of an attack: the distance, and the `--cover` or `--concealment` (FA-R28, FA-R29).

use longbox_proto::map::v1::WallKind;
use longbox_rules::geometry::Length;
use longbox_rules::{CharacterId, Reach, Reason, Refusal};

use crate::Table;
use crate::proto::Manner;

/// From an attacker to their target.
pub struct Bearing {
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub distance: Length,
    pub shelter: Option<Shelter>,
}

/// What hides some or all of a target.
#[derive(Clone, Copy)]
pub struct Shelter {
    pub wall: u32,
    /// 75, 50, 25 or 0.
    pub percent_showing: i32,
    /// It is concealment, and no cover.
    pub only_hides: bool,
}

impl Shelter {
    /// The flag that it stands for.
    pub fn flag(self) -> &'static str {
        if self.only_hides {
            "concealment"
        } else {
            "cover"
        }
    }

    /// What was typed for that flag.
    pub fn typed(self, manner: &Manner) -> Option<i32> {
        match self.only_hides {
            true => manner.percent_past_concealment,
            false => manner.percent_past_cover,
        }
    }
}

impl Bearing {
    /// `None` unless both are placed.
    pub fn of(table: &Table, attacker: CharacterId, target: CharacterId) -> Option<Self> {
        let (map, cover) = (table.board.map()?, table.cover(attacker, target)?);
        // The nearest row of the table, except that anything that shows can be attacked.
        let percent_showing = match cover.tenths {
            0..=1 => 100,
            2..=3 => 75,
            4..=6 => 50,
            7..=9 => 25,
            _ => 0,
        };
        let shelter = |wall| Shelter {
            wall,
            percent_showing,
            only_hides: map
                .wall(wall)
                .is_some_and(|it| it.kind() == WallKind::Curtain),
        };
        Some(Self {
            attacker,
            target,
            distance: table.board.distance(attacker, target)?,
            shelter: cover.behind.filter(|_| percent_showing < 100).map(shelter),
        })
    }

    /// The attack as a referee would type it. A target who is wholly hidden is for [`Self::obstacle`].
    pub fn filled_in(&self, typed: &Manner) -> Manner {
        let mut manner = typed.clone();
        if let Some(shelter) = self.shelter.filter(|it| it.percent_showing > 0) {
            let field = match shelter.only_hides {
                true => &mut manner.percent_past_concealment,
                false => &mut manner.percent_past_cover,
            };
            field.get_or_insert(shelter.percent_showing);
        }
        manner
    }

    /// Whether a flag shows more of the target than the map does.
    pub fn is_eased_by(&self, typed: &Manner) -> bool {
        (self.shelter).is_some_and(|it| it.typed(typed) > Some(it.percent_showing))
    }

    /// Why the attack cannot be made.
    pub fn obstacle(&self, table: &Table, reach: Reach, typed: &Manner) -> Option<Refusal> {
        let (attacker, target) = (table.name(self.attacker), table.name(self.target));
        let (Reach::Touch(most) | Reach::Sight(most)) = reach;
        if self.distance > most {
            let distance = self.distance.exact();
            let message = format!("{target} is {distance} m away, and that reaches {most} m.");
            let hint = "`move` closer with --toward, or use something that carries further.";
            return Some(Refusal::new(Reason::TooFar, message, hint).rule("FA-R28"));
        }
        if let Some(shelter) = self.shelter.filter(|it| it.percent_showing == 0) {
            return shelter.typed(typed).is_none().then(|| {
                let (wall, flag) = (table.wall_name(shelter.wall), shelter.flag());
                let message = format!("{attacker} cannot see {target} past {wall}.");
                let hint = format!("`move` for a view, or give --{flag} if some of them shows.");
                Refusal::new(Reason::OutOfSight, message, hint).rule("FA-R21")
            });
        }
        let Reach::Touch(_) = reach else {
            return None;
        };
        let (from, to) = (
            table.board.place(self.attacker)?,
            table.board.place(self.target)?,
        );
        let wall = table.wall_name(table.wall_between(from, to)?);
        let message = format!("{attacker} cannot reach {target} through {wall}.");
        let hint = "`move` round with --toward, or use something that has a range.";
        Some(Refusal::new(Reason::NoWayThrough, message, hint).rule("FA-R28"))
    }
}
