//! The book's hazards (FF-HAZ-01 to FF-HAZ-05).

use crate::model::hazard::{BREATH, HazardKind, Rule};
use crate::model::time::{MINUTE, ROUND};

const fn row(
    key: &'static str,
    effect: i32,
    rises: Option<(i32, u64)>,
    columns: &'static str,
    rule: Rule,
) -> HazardKind {
    HazardKind {
        key,
        effect,
        rises,
        columns,
        rule,
    }
}

#[rustfmt::skip]
pub const ALL: &[HazardKind] = &[
    row("fall",             1,  None,               "B I C/K",   Rule::Fall),
    row("car-crash",        1,  None,               "F I C/K",   Rule::Crash),
    row("run-over",         2,  None,               "F I C/K",   Rule::RunOver),
    row("knock-out-drops",  8,  None,               "KO KO C/K", Rule::Plain),
    row("chloroform",       6,  Some((1, ROUND)),   "KO KO C/K", Rule::Plain),
    row("strychnine",       6,  None,               "I C K",     Rule::Plain),
    row("arsenic",          6,  None,               "I C K",     Rule::Plain),
    row("trace-of-arsenic", 3,  None,               "- I C/K",   Rule::Plain),
    row("cyanide",          10, None,               "C K K",     Rule::Plain),
    row("martian-gas",      5,  Some((1, ROUND)),   "F C K",     Rule::Plain),
    row("coal-gas",         3,  Some((1, ROUND)),   "F C K",     Rule::Plain),
    row("chlorine",         7,  Some((1, MINUTE)),  "I C K",     Rule::Plain),
    row("cattle-fence",     4,  None,               "- B F",     Rule::Plain),
    row("110-volts",        6,  None,               "F I C/K",   Rule::Plain),
    row("240-volts",        8,  None,               "F I C/K",   Rule::Plain),
    row("5000-volts",       15, None,               "C K K",     Rule::Plain),
    row("vacuum",           6,  Some((1, 5)),       "F I C/K",   Rule::Plain),
    row("match",            1,  Some((1, ROUND)),   "F F F",     Rule::Plain),
    row("candle",           2,  Some((1, ROUND)),   "F F F",     Rule::Plain),
    row("bonfire",          4,  Some((2, ROUND)),   "F I I",     Rule::Plain),
    row("petrol-bomb",      7,  Some((3, ROUND)),   "I C C/K",   Rule::Plain),
    row("furnace",          10, Some((10, ROUND)),  "C K K",     Rule::Plain),
    row("volcano",          20, Some((10, ROUND)),  "C K K",     Rule::Plain),
    row("cobra-venom",      8,  None,               "I C K",     Rule::Venom),
    row("drowning",         1,  Some((1, BREATH)),  "I I C/K",   Rule::Breathless),
    row("suffocation",      1,  Some((1, BREATH)),  "I I C/K",   Rule::Breathless),
    row("execution",        1,  None,               "K K K",     Rule::Execution),
];
