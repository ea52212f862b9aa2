//! What the characteristics and the skills are for, for someone who does not have the book open.

use crate::model::skills::{Characteristic, Skill};

#[rustfmt::skip]
const PURPOSES: [(&str, &str); 25] = [
    ("actor",          "Performing, and passing as someone else"),
    ("artist",         "Making art of any kind"),
    ("athlete",        "Running, climbing and swimming"),
    ("babbage-engine", "Working calculating machines and automata"),
    ("brawling",       "Fighting unarmed"),
    ("business",       "Money, trade and organisation"),
    ("detective",      "Noticing clues, and reading them"),
    ("doctor",         "Medicine and surgery"),
    ("driving",        "Handling ground vehicles"),
    ("first-aid",      "Keeping a wound from getting worse"),
    ("linguist",       "Foreign languages"),
    ("marksman",       "Shooting guns and bows"),
    ("martial-arts",   "Trained unarmed fighting"),
    ("mechanic",       "Building and mending machines"),
    ("medium",         "Reaching the spirits"),
    ("melee-weapon",   "Fighting with blades and clubs"),
    ("military-arms",  "Artillery and explosives"),
    ("morse-code",     "Telegraphs and signals"),
    ("pilot",          "Handling aircraft and other such craft"),
    ("psychology",     "Reading people, and swaying them"),
    ("riding",         "Riding and training animals"),
    ("scholar",        "Book learning, in chosen fields"),
    ("scientist",      "Every science"),
    ("stealth",        "Hiding, and moving unheard"),
    ("thief",          "Locks, pockets and forgery"),
];

pub fn purpose(skill: Skill) -> &'static str {
    let row = PURPOSES.iter().find(|(key, _)| *key == skill.key);
    row.map_or("", |row| row.1)
}

/// `half of BODY and MIND`.
pub fn basis(skill: Skill) -> String {
    let labels = Vec::from_iter(skill.basis.iter().map(|found| found.label()));
    let half = if skill.halved { "half of " } else { "" };
    format!("{half}{}", labels.join(" and "))
}

pub fn characteristic(characteristic: Characteristic) -> &'static str {
    match characteristic {
        Characteristic::Body => "Strength, toughness and speed",
        Characteristic::Mind => "Wits, learning and aim",
        Characteristic::Soul => "Feeling, charm and luck",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::skills::KEYS;

    #[test]
    fn every_skill_has_a_purpose() {
        assert_eq!(PURPOSES.map(|(key, _)| key), KEYS);
    }
}
