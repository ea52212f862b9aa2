//! Holds each parameter of a use or a response to being classed as a claim or not.

use crate::stats::hooks::power::Power;
use crate::stats::registry;

/// Each use's parameters that its `claims` declares.
const CLAIMS: &str = "
    alter-odds: size degree control refinement harder
    disguise: hindrances helps
    invented-psi: points
    invented-spell: points
    mass-other: range
    restraint: useful
    telekinesis: kg
    teleport: loads going into
    transmutation: size degree permanent refinement harder";

/// The rest: free choices, words with no effect, and what the use's price checks.
const NO_CLAIMS: &str = "
    analyse: frames
    conceal: about
    conjuring: htc htk with name
    dispel: spell
    enhancement: gift
    field-attack: htk-dice
    field-feat: what
    gale: extra-frames
    hallucinations: senses metres moving
    information: reveal about
    leap: metres height to
    mind-war: points
    mystic-wall: dice
    psi-blast: points hits
    psi-hallucinations: senses metres
    replicate: count
    restraint: strength
    send-thought: message willing
    shapechange: into
    shield: strength mobile
    size-up: frames
    spoil-aim: points
    stretch: metres
    telekinesis: to
    telempathy: to willing
    telepathy: willing
    teleport: metres to";

/// The responses that take arguments, each of which has its `claims`.
const RESPONSES: [&str; 4] = ["autoparry", "parry", "punch-hole", "shatter"];

fn powers() -> impl Iterator<Item = &'static Power> {
    registry::POWERS.iter().chain(registry::IMPOSED)
}

#[test]
fn each_parameter_of_a_use_is_classed() {
    let is_classed = |name: &str, key: &str| {
        let rows = CLAIMS.lines().chain(NO_CLAIMS.lines());
        let mut rows = rows.filter_map(|row| row.trim().split_once(": "));
        rows.any(|(usage, keys)| usage == name && keys.split(' ').any(|it| it == key))
    };
    let uses = powers().flat_map(|power| power.uses);
    let all = uses.flat_map(|usage| usage.params.iter().map(|it| (usage.name, it.key())));
    let unclassed = Vec::from_iter(all.filter(|(name, key)| !is_classed(name, key)));
    assert_eq!(unclassed, [], "can the server check these?");
}

#[test]
fn each_response_that_takes_arguments_is_classed() {
    let all = (registry::RESPONSES.iter()).chain(powers().flat_map(|power| power.responses));
    let unclassed = all.filter(|it| !it.parameters.is_empty() && !RESPONSES.contains(&it.name));
    let unclassed = Vec::from_iter(unclassed.map(|response| response.name));
    assert_eq!(unclassed, [""; 0], "can the server check their arguments?");
}
