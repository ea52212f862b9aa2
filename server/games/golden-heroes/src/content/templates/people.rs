//! Heroes, thugs, police, civilians and aliens (GH-NPC-01, GH-NPC-04, GH-NPC-05).

use longbox_rules::{CharacterId, Decided, Refusal, Telling};

use super::Template;
use crate::forbidden;
use crate::model::Table;
use crate::model::forms::d6;
use crate::proto::{CharacterSheet, DamageDice, Side};
use crate::rules::cast;
use crate::rules::cast::rolling::Rolls;

pub const SUPERPOWERED: Template = Template {
    side: Side::Heroes,
    ..Template::named("superpowered", cast::superpowered)
};

#[rustfmt::skip]
pub const ALL: &[Template] = &[
    SUPERPOWERED,
    Template { side: Side::Heroes, ..Template::named("normal", cast::normal) },
    Template::named("thug", stock_thug),

    Template { name: "random-thug",    roll: Some(|rolls| thug(rolls, 0)), ..CRIMINAL },
    Template { name: "goon",           roll: Some(|rolls| thug(rolls, 1)), ..CRIMINAL },
    Template { name: "crony",          roll: Some(|rolls| thug(rolls, 2)), ..CRIMINAL },
    Template { name: "police",         roll: Some(|rolls| thug(rolls, 0)), ..OFFICER },
    Template { name: "special-unit",   roll: Some(|rolls| thug(rolls, 1)), ..OFFICER },
    Template { name: "anti-terrorist", roll: Some(|rolls| thug(rolls, 2)), ..OFFICER },

    Template { name: "child",       roll: Some(child),       ..CIVILIAN },
    Template { name: "adult",       roll: Some(adult),       ..CIVILIAN },
    Template { name: "labourer",    roll: Some(labourer),    ..CIVILIAN },
    Template { name: "exceptional", roll: Some(exceptional), ..CIVILIAN },
    Template { name: "crowd", sheet: bystander, roll: Some(passer_by), count: 20, ..CIVILIAN },

    Template { roll: Some(alien), ..Template::named("alien", cast::normal) },
];

const CRIMINAL: Template = Template {
    vet: within_a_thugs_limits,
    ..Template::named("", armed_thug)
};
const OFFICER: Template = Template {
    side: Side::Heroes,
    ..Template::named("", trained)
};
const CIVILIAN: Template = Template {
    side: Side::Heroes,
    ..Template::named("", cast::normal)
};

pub fn stock_thug() -> CharacterSheet {
    CharacterSheet {
        ego: 6,
        strength: 6,
        dexterity: 6,
        vigour: 6,
        max_htc: 20,
        max_htk: 20,
        thug: true,
        ..cast::normal()
    }
}

/// One who is rolled up knows the weapon that they come with (GH-R81).
fn armed_thug() -> CharacterSheet {
    CharacterSheet {
        weapon_class: 1,
        ..stock_thug()
    }
}

/// Police are rolled as thugs are, but are no cowards (GH-STRIKE-02, GH-NPC-02).
fn trained() -> CharacterSheet {
    CharacterSheet {
        weapon_class: 1,
        ..cast::normal()
    }
}

/// With no Frames, a crowd does not hold up the Round.
fn bystander() -> CharacterSheet {
    CharacterSheet {
        frames: 0,
        ..cast::normal()
    }
}

fn within_a_thugs_limits(
    _: &Table,
    _: Option<CharacterId>,
    sheet: &mut CharacterSheet,
) -> Vec<Refusal> {
    let too_good = sheet.defence_class < 7 || sheet.weapon_class > 1;
    let message = "A thug has at best Defence Class 7 and Weapon Class 1.";
    let hint = "Use `--template normal` for someone better.";
    too_good
        .then(|| forbidden("GH-NPC-01", message, hint))
        .into_iter()
        .collect()
}

const fn die(sides: u32, adds: i32) -> DamageDice {
    DamageDice {
        count: 1,
        sides,
        adds,
    }
}

/// A Goon adds 1 to every roll but those for hits, and a Crony 2 (GH-R22).
fn thug(rolls: &mut Rolls, bonus: i32) -> Decided {
    rolls.attributes([d6(1, 2 + bonus); 4])?;
    rolls.thug_kit(bonus)?;
    rolls.hits()
}

fn child(rolls: &mut Rolls) -> Decided {
    rolls.attributes([die(3, 0); 4])?;
    let (sheet, who) = (&rolls.sheet, rolls.who);
    let age = sheet.ego + sheet.strength + sheet.dexterity + sheet.vigour;
    rolls
        .cx
        .remark(|table| Telling::detail([who], table.name(who), format!("about {age} years old")));
    rolls.hits()
}

fn adult(rolls: &mut Rolls) -> Decided {
    rolls.attributes([die(3, 2); 4])?;
    rolls.hits()
}

fn labourer(rolls: &mut Rolls) -> Decided {
    hardy(rolls, d6(1, 2))
}

fn exceptional(rolls: &mut Rolls) -> Decided {
    hardy(rolls, d6(2, 0))
}

fn hardy(rolls: &mut Rolls, attribute: DamageDice) -> Decided {
    rolls.attributes([attribute; 4])?;
    rolls.defence_class(die(3, 9))?;
    rolls.hits()
}

/// The book leaves the mix of a crowd to the referee.
fn passer_by(rolls: &mut Rolls) -> Decided {
    match rolls.total("kind of civilian", d6(1, 0))? {
        1 => child(rolls),
        5 => labourer(rolls),
        6 => exceptional(rolls),
        _ => adult(rolls),
    }
}

/// The book's one example: a race of strong minds and weak bodies (GH-R28).
fn alien(rolls: &mut Rolls) -> Decided {
    rolls.attributes([die(10, 10), d6(1, 0), d6(3, 0), d6(1, 2)])?;
    rolls.hits()
}
