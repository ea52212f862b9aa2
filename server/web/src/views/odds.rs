//! Chances, as bars.

use longbox_proto::odds::{Bar, method, percent};
use longbox_proto::v1::{Distribution, FairFight, Prospects, Simulation};
use maud::{Markup, html};

use super::prose;

/// A bar of chance `full` fills the width.
fn chart(bars: &[Bar], full: f64) -> Markup {
    html! {
        .bars {
            @for bar in bars {
                label { span { (bar.label) } progress max=(full) value=(bar.chance) {} span { (bar.text) } }
            }
        }
    }
}

fn histogram(bars: &[Bar]) -> Markup {
    chart(
        bars,
        bars.iter().map(|bar| bar.chance).fold(0.001, f64::max),
    )
}

pub fn distribution(dice: &Distribution) -> Markup {
    html! {
        p { b { (dice.expression) ": " (dice.summary()) } " " small { (method(dice.samples)) } }
        (histogram(&dice.bars()))
    }
}

pub fn prospects(all: &Prospects) -> Markup {
    html! {
        p { b { (all.title) } }
        .panels {
            @for prospect in &all.prospects {
                section {
                    h2 { (prospect.choice) " " small { (method(prospect.samples)) } }
                    (chart(&prospect.bars(), 1.0))
                    @for loss in prospect.losses() { p { (loss) } }
                    @for caveat in prospect.caveats() { p.faint { (caveat) } }
                }
            }
        }
    }
}

fn fair_fight(found: &FairFight) -> Markup {
    html! {
        p { b { (prose(&found.headline())) } }
        @for caveat in found.caveats() { p { (prose(caveat)) } }
        .panels {
            section {
                h2 { "Values tried " small { (found.legend()) } }
                (chart(&found.bars(), 1.0))
            }
            @if !found.lines.is_empty() {
                section {
                    h2 { (found.lines_title()) }
                    @for line in &found.lines { div { code { (line) } } }
                    p.faint { "Type each line in the box at the foot of the Table." }
                }
            }
        }
    }
}

pub fn simulation(result: &Simulation) -> Markup {
    html! {
        @if let Some(found) = &result.fair_fight { (fair_fight(found)) }
        .panels {
            section {
                h2 { (result.wins_title()) " " small { (result.fights) " fights, seed " (result.seed) } }
                (chart(&result.win_bars(), 1.0))
                h2 { "Rounds " small { "mean " (result.mean_rounds.clone().unwrap_or_default().as_mean()) } }
                (histogram(&result.round_bars()))
            }
            section {
                table.casualties {
                    tr { @for label in ["Casualties", "Knocked out", "Hospitalised", "Killed"] { th scope="col" { (label) } } }
                    @for one in &result.casualties {
                        tr {
                            th scope="row" { (one.character_name) }
                            @for fate in [&one.knocked_out, &one.hospitalised, &one.killed] {
                                td { (percent(fate.as_ref().map_or(0.0, |chance| chance.value))) }
                            }
                        }
                    }
                }
            }
        }
        p { small { (result.tactics) } }
    }
}
