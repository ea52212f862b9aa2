//! Lines that are nearly right, which reach the refusals that scripts do not.

use longbox_rules::{Ruleset, ScratchDice};

const ODD_VALUES: [&str; 12] = [
    "0", "1", "2", "3", "7", "11", "-1", "101", "99999", "x", "none", "all",
];

pub(super) fn pick<'a, T>(dice: &mut ScratchDice, items: &'a [T]) -> Option<&'a T> {
    items.get(dice.below(items.len()))
}

/// Makes up to two slips in a line. `cast` is who might be named instead.
pub(super) fn mangle(
    words: &mut Vec<String>,
    rules: &Ruleset,
    cast: &[String],
    dice: &mut ScratchDice,
) {
    // Otherwise most slips would only leave faces over.
    if let Some(place) = words.iter().position(|word| word == "--dice") {
        words.drain(place..words.len().min(place + 2));
    }
    for _ in 0..dice.below(3) {
        let place = 1 + dice.below(words.len().saturating_sub(1));
        let odd = ODD_VALUES[dice.below(ODD_VALUES.len())].to_owned();
        match dice.below(8) {
            0 if place < words.len() => drop(words.remove(place)),
            1 if place < words.len() => words[place] = odd,
            2 => words.push("--force".to_owned()),
            3 | 4 => add_a_flag(words, rules, odd, cast, dice),
            _ => {
                for word in words.iter_mut().filter(|word| cast.contains(word)) {
                    word.clone_from(&cast[dice.below(cast.len())]);
                }
            }
        }
    }
}

fn add_a_flag(
    words: &mut Vec<String>,
    rules: &Ruleset,
    odd: String,
    cast: &[String],
    dice: &mut ScratchDice,
) {
    let help = |length: usize| rules.language.help(&words.get(..length)?.join(" ")).ok();
    let verbs = help(2).or_else(|| help(1)).unwrap_or_default().verbs;
    let Some(flag) = verbs.first().and_then(|verb| pick(dice, &verb.flags)) else {
        return;
    };
    let (name, takes) = flag.usage.split_once(' ').unwrap_or((&flag.usage, ""));
    words.push(name.to_owned());
    match takes {
        "" => {}
        _ if takes.starts_with("NAME") => words.push(pick(dice, cast).cloned().unwrap_or(odd)),
        _ => words.push(odd),
    }
}
