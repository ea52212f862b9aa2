//! Attacks and defences.

use longbox_rules::{CharacterId, Secrecy, Sum, Telling, Throw, names, points};

use crate::Table;
use crate::proto::AttackDeclared;

/// `Fred attacks Nigel with club`.
pub fn headline(table: &Table, declared: &AttackDeclared, does: &str) -> Telling {
    let attacker = CharacterId(declared.attacker);
    let targets = declared.targets.iter().copied().map(CharacterId);
    let mut named: Vec<&str> = targets.clone().map(|who| table.name(who)).collect();
    let at = declared.manner.as_ref().and_then(|manner| manner.at);
    let spot = at.map(|at| format!("the spot at {}", points::point(&at)));
    named.extend(spot.as_deref());
    let weapon = declared.manner.as_ref().map_or("", |manner| &manner.weapon);
    let text = format!(
        "{} {does} {} with {weapon}",
        table.name(attacker),
        names::list(&named, "and")
    );
    Telling::headline([attacker].into_iter().chain(targets), text)
}

pub fn declared(table: &Table, declared: &AttackDeclared) -> Telling {
    let does = match (declared.waits, declared.free) {
        (true, _) => "will attack",
        (_, true) => "surprises",
        _ => "attacks",
    };
    headline(table, declared, does)
}

/// The verdict of a hit roll. `one_of_several` is its target, if the attack has more shots than one.
pub fn hit_or_miss(table: &Table, hit: bool, one_of_several: Option<CharacterId>) -> String {
    let verdict = if hit { "hit" } else { "miss" };
    match one_of_several {
        Some(target) => format!("{verdict} on {}", table.name(target)),
        None => verdict.to_owned(),
    }
}

pub fn caught_in_blast(
    table: &Table,
    victim: CharacterId,
    feet: i32,
    falloff: Option<&Throw>,
) -> Telling {
    let less = falloff.map_or(String::new(), |throw| format!(", less {throw}"));
    Telling::detail([victim], table.name(victim), format!("at {feet} ft{less}"))
}

/// Only those who see their sheet are told what they defend `with`.
pub fn defence(table: &Table, who: CharacterId, dodging: bool, with: Option<&Sum>) -> Telling {
    let does = if dodging {
        "ducks and dodges"
    } else {
        "is on guard"
    };
    let lead = format!("{} {does}", table.name(who));
    let (full, glimpse) = match with {
        Some(value) => (
            format!("{lead}, defending with {}", value.working()),
            format!("{lead}, and defends"),
        ),
        None => (lead.clone(), lead),
    };
    Telling::headline([who], full)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, glimpse)
}
