//! Whatever parses can be rolled, spelled and given odds.
#![no_main]

use longbox_dice::{Expression, FairDice, Secret};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(expression) = text.parse::<Expression>() {
        let Ok(roll) = expression.roll(&mut FairDice::new(&Secret([7; 32]), "", 0));
        if let Ok(odds) = expression.odds() {
            let is_beyond = odds.horizon.is_some_and(|horizon| roll.total >= horizon);
            assert!(is_beyond || odds.ways.iter().any(|(total, _)| *total == roll.total));
        }
    }
});
