//! The pages that list the weapons, the hazards and the wound table.

use longbox_rules::Report;

use super::time;
use super::weapons::describe;
use crate::model::harm::{BOXES, letter, name};
use crate::model::hazard::Rule;
use crate::model::{Catalogue, settings};
use crate::{ForgottenFutures, stats};

pub const WEAPONS: Report<ForgottenFutures> = Report {
    name: "weapons",
    write: |table, _, _, page| {
        for weapon in stats::weapons::all(table) {
            page.field(
                &weapon.name,
                &weapon.name,
                describe(&weapon, &weapon.effect),
            );
        }
        Ok("Weapons".to_owned())
    },
};

pub const HAZARDS: Report<ForgottenFutures> = Report {
    name: "hazards",
    write: |_, _, _, page| {
        for kind in ForgottenFutures::HAZARDS {
            let rises = kind
                .rises
                .map(|(step, every)| format!(", +{step} every {}", time::describe(every)));
            let note = match kind.rule {
                Rule::Plain => "",
                Rule::Fall => "+1 a storey, up to 20",
                Rule::Crash => "+1 for each 10 mph; halved by a belt",
                Rule::RunOver => "+2 for each 10 mph, up to 10",
                Rule::Venom => "after a bite",
                Rule::Breathless => "after BODY × 20 seconds",
                Rule::Execution => "with no roll",
            };
            page.derived(
                kind.key,
                kind.key,
                format!(
                    "{}: Effect {}{}",
                    kind.columns,
                    kind.effect,
                    rises.unwrap_or_default()
                ),
                note,
            );
        }
        Ok("Hazards".to_owned())
    },
};

pub const WOUND_TABLE: Report<ForgottenFutures> = Report {
    name: "wound-table",
    write: |table, _, _, page| {
        for harm in BOXES {
            let row = settings::wound_row(harm);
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
