//! The making of a hero, in words.

use longbox_rules::names;

use crate::proto::Pick;
use crate::proto::make_hero::Step;

/// What a hero does in a step, to follow their name.
pub fn deed(step: &Step) -> &'static str {
    match step {
        Step::Reserve(_) => "keeps rolls back for backgrounds",
        Step::Roll(_) => "rolls for a power",
        Step::Pick(_) | Step::Invent(_) => "picks a power",
        Step::Upgrade(_) | Step::Extra(_) => "improves a power",
        Step::Choose(_) => "shapes a power",
        Step::Spare(_) => "turns rolls into DUPs",
        Step::Background(_) => "takes a background",
        Step::Equip(_) | Step::Unequip(_) => "sees to their equipment",
    }
}

/// What a Power Roll comes to.
#[derive(Clone, Copy)]
pub enum Gained {
    Grade {
        power: &'static str,
        grade: u32,
        takes_second_roll: bool,
    },
    Pick(Pick),
}

pub fn gained(gained: Gained) -> String {
    match gained {
        Gained::Grade {
            power,
            grade,
            takes_second_roll,
        } => {
            let dearer = if takes_second_roll {
                ", which takes a second roll"
            } else {
                ""
            };
            format!("{}, Grade {grade}{dearer}", names::title(power))
        }
        Gained::Pick(Pick::Probability) => {
            "conscious or unconscious Probability Manipulation".to_owned()
        }
        Gained::Pick(_) => "a free choice".to_owned(),
    }
}
