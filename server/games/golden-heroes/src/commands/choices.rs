//! What a character can do now. Each choice is put to the same checks as its command.

use longbox_rules::verbs::Choice;
use longbox_rules::{CharacterId, Reason, Viewer};

use crate::commands::career::dups;
use crate::commands::combat::{attack, coup, movement, ready};
use crate::commands::holds::choices;
use crate::commands::powers::{release, switch, use_power};
use crate::commands::time::{acts, costume, pass};
use crate::commands::{making, surroundings};
use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::{Table, forms};
use crate::proto::{Attack, Charge};
use crate::rules::attack::blast::Blast;
use crate::rules::attack::{charge, measuring};
use crate::rules::time::turn;
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;

use crate::text::attacks;

pub fn of(table: &Table, asker: &Viewer, who: CharacterId, targets: &[CharacterId]) -> Vec<Choice> {
    if table.game.character(who).draft.is_some() {
        return making::choices(table, who);
    }
    if table.prompts.iter().next().is_some() {
        return Vec::new();
    }
    match turn::objection(table, who, Deed::Wait, Frames::NONE) {
        // Too little time even to get up.
        Some(objection) if objection.reason == Reason::CannotAfford => {
            return Vec::from_iter(pass::choice(table, who));
        }
        Some(_) => return Vec::new(),
        None => {}
    }
    let mut choices = attacks(table, who, targets);
    choices.extend(coup::choices(table, who, targets));
    choices.extend(ready::choices(table, who));
    choices.extend(costume::choice(table, who));
    choices.extend(surroundings::choices::of(table, who));
    choices.extend(choices::of(table, who, targets));
    choices.extend(use_power::choices(table, asker, who, targets));
    choices.extend(switch::choices(table, who));
    choices.extend(release::choices(table, who));
    if table.game.fight.is_some() {
        choices.extend(movement::approaches(table, who, targets));
        choices.extend(movement::choices(table, who));
    } else {
        choices.extend(dups::choices(table, who));
    }
    choices.extend(acts::choices(table, who));
    choices.extend(pass::choice(table, who));
    choices
}

/// Each attack on the sheet, against each foe who is still up.
fn attacks(table: &Table, who: CharacterId, targets: &[CharacterId]) -> Vec<Choice> {
    let foes = targets.iter().copied().filter(|&target| {
        side_of(table, target) != side_of(table, who) && !table.game.character(target).is_down()
    });
    let owner = Stats::of(table, who);
    let arsenal = arsenal::of(owner);
    let orders: Vec<Attack> = (arsenal.iter())
        .map(|form| Attack {
            form: form.name.clone(),
            ..Attack::default()
        })
        .collect();
    let orders = charge::with_charges(owner, orders);
    let is_in_range = |foe, order: &Attack| {
        (arsenal.iter()).any(|it| it.name == order.form && measuring::is_in_range(owner, foe, it))
    };
    let plans = foes.flat_map(|foe| {
        let near = orders.iter().filter(move |order| is_in_range(foe, order));
        near.filter_map(move |order| Plan::measured(table, who, foe.into(), order).ok())
    });
    let legal = plans.filter(|plan| {
        let (deed, time) = (Deed::Attack(&plan.form), forms::time(&plan.form));
        plan.objections.is_empty() && turn::can_spend(table, who, deed, time)
    });
    legal
        .filter_map(|plan| attack_choice(table, &plan))
        .collect()
}

/// `None` for a blast that the map refuses.
fn attack_choice(table: &Table, plan: &Plan) -> Option<Choice> {
    let mut description = vec![attacks::describe(&plan.form)];
    description.extend(measuring::supplied(table, plan).map(|it| format!("at {it}")));
    description.extend(Blast::of(table, plan).ok()?.map(|it| it.describe(table)));
    let time = turn::with_rising(table, plan.attacker, forms::time(&plan.form));
    let choice = Choice::of(&attack::ATTACK, description.join("; "))
        .with(&attack::ATTACKER, table.name(plan.attacker))
        .with(&attack::TARGET, table.name(plan.target))
        .with(&attack::WITH, &plan.form.name)
        .costing(match &plan.form.cost {
            Some(cost) => format!("{time}, {} {}", cost.points, cost.pool),
            None => time.to_string(),
        });
    Some(match plan.order.charge() {
        Charge::Unspecified => choice,
        Charge::Plain => choice.with_switch(&attack::CHARGE),
        Charge::HeavyBlow => choice.with_switch(&attack::CHARGE_BLOW),
    })
}
