//! Lines are read, completed and played, one after another, in every game.
#![no_main]

mod games;

use longbox_rules::verbs::Request;
use longbox_rules::{ScratchDice, Viewer};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let referee = Viewer::admin();
    for game in &*games::GAMES {
        let (mut table, mut dice) = (game.empty_table(), ScratchDice::default());
        for line in script.lines() {
            table.complete(&referee, &game.language, line);
            match game.language.read(line) {
                Ok(Request::Command(command)) => {
                    let told = table.decide(&referee, &command, &mut dice);
                    told.iter()
                        .flatten()
                        .for_each(|told| table.evolve(&told.event));
                }
                Ok(Request::Question(question, _)) => drop(table.answer(&referee, 1, &question)),
                _ => {}
            }
        }
    }
});
