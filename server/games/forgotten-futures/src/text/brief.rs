//! What `sheet` shows without `--full`.

use longbox_rules::{Brief, CharacterId};

use crate::Table;

pub fn write(_: &Table, _: CharacterId, brief: &mut Brief) {
    brief.fold("Characteristics", "Characteristics");
    brief.fold("Skills", "Skills");
    for attack in brief.take(|_, field| field.key.starts_with("attack-")) {
        let parts = [attack.value, attack.working];
        let said = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        brief.line(&format!("--with {}", attack.label), said.join("; "));
    }
    brief.omit(&["weapons", "boxes", "wounds", "dead"]);
    brief.fold("Armour", "Arms and armour");
    brief.list("wound-");
    brief.list("about-");
}
