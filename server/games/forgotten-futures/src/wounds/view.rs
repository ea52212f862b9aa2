//! What is shown of wounds, and of the wound table.

use longbox_rules::language::{Question, Reads, Verb};
use longbox_rules::{CharacterId, Report, Sheet, Vitals, names};

use super::{BOXES, care, letter, letters, name};
use crate::proto::Harm;
use crate::{ForgottenFutures, Table, clock, settings};

pub const TABLE: Verb = Verb {
    name: REPORT.name,
    takes: "",
    flags: &[],
    summary: "Show the wound table. The book's is missing, so most figures are house defaults; `setting` changes them",
    example: "wound-table",
    reads: Reads::Question(|words| Ok(Question::report(words))),
};

pub const REPORT: Report<ForgottenFutures> = Report {
    name: "wound-table",
    write: |table, _, _, page| {
        for harm in BOXES {
            let row = super::row(harm);
            page.section(&format!("{}, {}", letter(harm), name(harm)));
            for setting in [row.penalty, row.days, row.difficulty]
                .iter()
                .filter(|found| !found.description.is_empty())
            {
                page.derived(
                    setting.key,
                    setting.key,
                    table.settings.value(setting),
                    setting.description,
                );
            }
        }
        let dice = &settings::KNOCKOUT_DICE;
        page.section("KO, knockout");
        page.derived(
            dice.key,
            dice.key,
            table.settings.value(dice),
            dice.description,
        );
        Ok("The wound table".to_owned())
    },
};

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    let (health, boxes) = (&character.health, character.sheet.boxes.len() as i32);
    vitals.track(
        "free-boxes",
        "Boxes",
        if health.dead {
            0
        } else {
            boxes - health.wounds.len() as i32
        },
        boxes,
    );
    if health.dead {
        return vitals.condition("dead", "");
    }
    if let Some(worst) = health.marked().next_back() {
        let looks = match worst {
            Harm::Bruise => "bruised",
            Harm::FleshWound => "wounded",
            Harm::Injury => "injured",
            _ => "critical",
        };
        vitals.condition(looks, letters(health.marked()));
    }
    if health.is_unconscious() {
        let waking = health
            .knocked_out_until
            .map(|time| format!("the knockout ends {}", clock::when(table, time)));
        vitals.condition("unconscious", waking.unwrap_or_default());
    }
}

pub fn sheet(table: &Table, who: CharacterId, page: &mut Sheet) {
    let character = table.game.character(who);
    let health = &character.health;
    page.section("Wounds");
    page.field("boxes", "Track", letters(character.sheet.boxes()));
    page.field("wounds", "Marked", letters(health.marked()));
    page.field("penalty", "Penalty", super::penalty(table, who));
    for (number, wound) in (1..).zip(&health.wounds) {
        page.field(
            &format!("wound-{number}"),
            name(wound.harm()),
            care::outlook(table, wound),
        );
    }
    page.field("dead", "Dead", names::yes_or_no(health.dead));
}
