//! What a character can do now. Each line is put to the same checks as the command it spells.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::{CharacterId, Reason, Viewer, choice};

use crate::commands::career::dups;
use crate::commands::combat::{coup, movement, ready};
use crate::commands::holds::choices;
use crate::commands::powers::{release, switch, use_power};
use crate::commands::time::costume;
use crate::commands::{making, surroundings};
use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::{Table, forms};
use crate::proto::{Attack, Charge, Condition};
use crate::rules::attack::charge;
use crate::rules::time::turn;
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::Slots;
use crate::text::attacks;

pub fn of(table: &Table, asker: &Viewer, who: CharacterId, targets: &[CharacterId]) -> Vec<Choice> {
    if table.game.character(who).draft.is_some() {
        return making::choices(table, who);
    }
    if table.prompts.iter().next().is_some() {
        return Vec::new();
    }
    match turn::objection(table, who, Frames::NONE) {
        // Too little time even to get up.
        Some(objection) if objection.reason == Reason::CannotAfford => {
            return Vec::from_iter(passing(table, who));
        }
        Some(_) => return Vec::new(),
        None => {}
    }
    let mut choices = attacks(table, who, targets);
    if Deed::Other.barred(Stats::of(table, who)).is_none() {
        choices.extend(coup::choices(table, who, targets));
        choices.extend(ready::choices(table, who));
        choices.extend(costume::choice(table, who));
        choices.extend(surroundings::choices(table, who));
        choices.extend(choices::of(table, who, targets));
    }
    choices.extend(use_power::choices(table, asker, who, targets));
    choices.extend(switch::choices(table, who));
    choices.extend(release::choices(table, who));
    if table.game.fight.is_some() {
        choices.extend(movement::choices(table, who));
    } else {
        choices.extend(dups::choices(table, who));
    }
    let name = table.name(who);
    let mut offer = |verb, description: &str, cost: String| {
        choices.push(Choice {
            command: None,
            line: line::join([verb, name]),
            description: description.to_owned(),
            cost,
        });
    };
    let prone = table.game.character(who).is(Condition::Prone);
    if prone {
        offer("stand", "Get up", Frames::ONE.to_string());
    }
    if table.game.fight.is_some() && turn::objection(table, who, Frames::ONE).is_none() {
        offer(
            "act",
            "Do something simple",
            turn::with_rising(table, who, Frames::ONE).to_string(),
        );
    }
    choices.extend(passing(table, who));
    choices
}

fn passing(table: &Table, who: CharacterId) -> Option<Choice> {
    let description = if Slots::of(table, who)?.can_hold() {
        "Hold the odd Frame until the other side has acted"
    } else {
        "Do no more this turn"
    };
    Some(choice(["pass", table.name(who)], description, ""))
}

/// Each attack on the sheet, against each foe who is still up.
fn attacks(table: &Table, who: CharacterId, targets: &[CharacterId]) -> Vec<Choice> {
    let foes = targets.iter().copied().filter(|&target| {
        side_of(table, target) != side_of(table, who) && !table.game.character(target).is_down()
    });
    let orders: Vec<Attack> = (arsenal::of(Stats::of(table, who)).into_iter())
        .map(|form| Attack {
            form: form.name,
            ..Attack::default()
        })
        .collect();
    let orders = charge::with_charges(Stats::of(table, who), orders);
    let plans = foes.flat_map(|foe| {
        (orders.iter()).filter_map(move |order| Plan::new(table, who, foe, order).ok())
    });
    let legal = plans.filter(|plan| {
        plan.objections.is_empty() && turn::objection(table, who, forms::time(&plan.form)).is_none()
    });
    legal.map(|plan| attack_choice(table, &plan)).collect()
}

fn attack_choice(table: &Table, plan: &Plan) -> Choice {
    let (attacker, target) = (table.name(plan.attacker), table.name(plan.target));
    let time = turn::with_rising(table, plan.attacker, forms::time(&plan.form));
    let charge = match plan.order.charge() {
        Charge::Unspecified => None,
        Charge::Plain => Some("--charge"),
        Charge::HeavyBlow => Some("--charge-blow"),
    };
    Choice {
        command: None,
        line: line::join(
            ["attack", attacker, target, "--with", &plan.form.name]
                .into_iter()
                .chain(charge),
        ),
        description: attacks::describe(&plan.form),
        cost: match &plan.form.cost {
            Some(cost) => format!("{time}, {} {}", cost.points, cost.pool),
            None => time.to_string(),
        },
    }
}
