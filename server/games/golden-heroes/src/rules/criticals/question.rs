//! The referee's say in a critical: choosing on a 10, naming a bystander, or voiding the result.

use longbox_rules::{Decided, Offer};

use crate::model::attack::AttackInFlight;
use crate::model::{Decision, Table};
use crate::rules::criticals::{self, Entry, hits, misses};
use crate::rules::questions::Question;

pub const VOID: &str = "void";
const REROLL: &str = "reroll";
/// Anyone else can still be named.
const MAX_VICTIMS_OFFERED: usize = 12;

pub const QUESTION: Question = Question {
    topic: "critical",
    answers: &ANSWERS,
    offer,
    why_not: |_, _, _| None,
    answered,
};

/// The results of both tables, then `reroll` and `void`.
const ANSWERS: [(&str, &str); 20] = {
    let mut answers = [(
        VOID,
        "Rule that a critical has no effect, or one of your own",
    ); 20];
    let mut row = 0;
    while row < 9 {
        answers[row] = (hits::TABLE[row].key, hits::TABLE[row].summary);
        answers[9 + row] = (misses::TABLE[row].key, misses::TABLE[row].summary);
        row += 1;
    }
    answers[18] = (REROLL, "After a 10 on a critical table, roll again");
    answers
};

fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(attack) = table.game.attacks.get(id) else {
        return;
    };
    offer.ask(|| {
        let [attacker, target] = attack.parties().map(|who| table.name(who));
        let kind = if attack.connects() {
            "hit on"
        } else {
            "miss against"
        };
        format!("{attacker}'s critical {kind} {target} needs a ruling.")
    });
    // The one who missed may have left since the referee was asked.
    if attack.connects() || table.cast.get(attack.attacker).is_some() {
        for entry in candidates(&attack)
            .iter()
            .filter(|entry| (entry.fits)(table, &attack))
        {
            if entry.parameters.is_empty() {
                offer.add(entry.key, || entry.summary);
            } else {
                offer_victims(table, &attack, entry, offer);
            }
        }
        if criticals::rolled(&attack).is_none() {
            offer.add(REROLL, || "Roll again");
        }
    }
    offer.add(VOID, || "No effect, or one that you apply yourself");
}

/// Offers a result that takes a victim: with none, and with each who is up and might be hit.
fn offer_victims(table: &Table, attack: &AttackInFlight, entry: &Entry, offer: &mut Offer) {
    offer.add_with(entry.key, entry.parameters, || {
        format!(
            "{}; with no name, a bystander who has no sheet",
            entry.summary
        )
    });
    let allies = table.cast.iter().filter(|found| {
        !attack.parties().contains(&found.id)
            && misses::may_stray_to(table, attack, found)
            && !table.game.character(found.id).is_down()
    });
    for ally in allies.take(MAX_VICTIMS_OFFERED) {
        offer.add_filled(entry.key, &ally.name, || format!("It hits {}", ally.name));
    }
}

fn candidates(attack: &AttackInFlight) -> &'static [Entry] {
    criticals::rolled(attack).map_or(criticals::results(attack), std::slice::from_ref)
}

fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let Some(attack) = cx.game.attacks.get(id) else {
        return Ok(());
    };
    match candidates(&attack).iter().find(|entry| entry.key == option) {
        Some(entry) => criticals::settle(cx, &attack, entry, arguments),
        None if option == REROLL => criticals::roll(cx, &attack),
        None => criticals::void(cx, &attack, "the referee rules it void"),
    }
}
