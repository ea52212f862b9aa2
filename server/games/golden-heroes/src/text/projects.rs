//! Projects, their rewards and DUPs, in words.

use longbox_rules::names;

use crate::model::career::Project;
use crate::model::ratings;
use crate::model::stat_keys::key_of;
use crate::proto::reward::Kind;
use crate::proto::{DupsAllocated, ProjectTerms, Reward, Term};
use crate::stats::held;

/// `20 DUPs for strength:+1; needs Material 5`.
pub fn describe(terms: &ProjectTerms) -> String {
    bargain(terms, reward)
}

/// The same, with its rewards as they are said.
pub fn in_words(terms: &ProjectTerms) -> String {
    bargain(terms, reward_in_words)
}

fn bargain(terms: &ProjectTerms, reward: fn(&Reward) -> String) -> String {
    let rewards: Vec<String> = terms.rewards.iter().map(reward).collect();
    let bargain = match (terms.cost, names::list(&rewards, "and").as_str()) {
        (0, "") => "its cost and reward are not yet set".to_owned(),
        (0, gives) => format!("for {gives}, at a cost not yet set"),
        (cost, "") => format!("{}, for a reward not yet set", dups(cost)),
        (cost, gives) => format!("{} for {gives}", dups(cost)),
    };
    bargain + &needs(terms)
}

/// `; needs Material 5`, or nothing.
pub fn needs(terms: &ProjectTerms) -> String {
    let needs = [
        ("Material", terms.least_material),
        ("Financial", terms.least_financial),
    ];
    let needs = (needs.iter().filter(|(_, level)| *level > 0))
        .map(|(what, level)| format!("; needs {what} {level}"));
    needs.collect()
}

/// `12 of 20 DUPs`.
pub fn progress(project: &Project) -> String {
    match project.terms.cost {
        0 => format!("{}, with no cost set", dups(project.progress)),
        cost if project.progress < cost => {
            format!("{} of {}", project.progress, dups(cost))
        }
        cost => format!("{} of {}, ready to finish", project.progress, dups(cost)),
    }
}

/// A reward as it is typed.
pub fn reward(reward: &Reward) -> String {
    match &reward.kind {
        None => String::new(),
        Some(Kind::Stat(it)) => format!("{}:{:+}", key_of(it.stat()), it.amount),
        Some(Kind::Rating(it)) => format!("{}:{:+}", ratings::scale(it.rating()).key, it.step),
        Some(Kind::Power(it)) => format!("power:{}", held::written(it)),
        Some(Kind::Attack(it)) => {
            format!("attack:{}:{}:{:+}", it.form, key_of(it.stat()), it.amount)
        }
        Some(Kind::Pool(it)) => format!("pool:{}:{:+}", it.name, it.amount),
        Some(Kind::Refinement(it)) => {
            let Term { name, amount } = it.r#use.clone().unwrap_or_default();
            format!("refinement:{}:{name}:{amount}", it.power)
        }
        Some(Kind::Gadget(it)) => format!("gadget:{it}"),
        Some(Kind::Text(it)) => format!("text:{it}"),
    }
}

/// A reward as it is said: `Strength +1`.
pub fn reward_in_words(reward: &Reward) -> String {
    let figure = |stat| names::title(key_of(stat));
    match &reward.kind {
        None => String::new(),
        Some(Kind::Stat(it)) => format!("{} {:+}", figure(it.stat()), it.amount),
        Some(Kind::Rating(it)) => format!("{} {:+}", ratings::scale(it.rating()).label, it.step),
        Some(Kind::Power(it)) => {
            format!(
                "{} of {}",
                names::counted(it.grade, "Grade"),
                names::title(&it.name)
            )
        }
        Some(Kind::Attack(it)) => {
            format!(
                "{} {:+} with {}",
                figure(it.stat()),
                it.amount,
                names::title(&it.form)
            )
        }
        Some(Kind::Pool(it)) => format!("{} pool {:+}", names::title(&it.name), it.amount),
        Some(Kind::Refinement(it)) => {
            let Term { name, amount } = it.r#use.clone().unwrap_or_default();
            format!(
                "a refined use of {}: {name} {amount}",
                names::title(&it.power)
            )
        }
        Some(Kind::Gadget(it) | Kind::Text(it)) => it.clone(),
    }
}

/// `spends 2 DUPs on patrolling`, with any note.
pub fn spending(allocated: &DupsAllocated) -> String {
    let spends = format!("spends {} on {}", dups(allocated.amount), allocated.to);
    match allocated.note.as_str() {
        "" => spends,
        note => format!("{spends}: {note}"),
    }
}

/// `DUPs 7 → 5`, with any areas of the hero's means that it raises.
pub fn balance(allocated: &DupsAllocated) -> String {
    let purse = if allocated.forfeited {
        "forfeited DUPs"
    } else {
        "DUPs"
    };
    let balance = format!("{purse} {} → {}", allocated.before, allocated.after);
    if allocated.raised.is_empty() {
        return balance;
    }
    let raised = names::list(&allocated.raised, "and");
    format!("{balance}; {raised} up a level this week")
}

/// `1 DUP`, `2 DUPs`.
pub fn dups(amount: i32) -> String {
    names::counted(amount, "DUP")
}
