//! Chances, as charts.

use longbox_proto::odds::{Bar, method, percent};
use longbox_proto::v1::{Distribution, Estimate, FairFight, Prospects, Simulation};

use super::{Page, Text, style};

const BAR_WIDTH: usize = 24;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A bar of chance `full` fills the width.
fn chart(page: &mut Page, bars: &[Bar], full: f64) {
    let rows = bars.iter().map(|bar| {
        let eighths = (bar.chance / full * (8 * BAR_WIDTH) as f64).round() as usize;
        let drawn = Text::new(style::LABEL, "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]);
        vec![
            Text::from(&bar.label),
            drawn.padded(BAR_WIDTH),
            Text::from(&bar.text),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
}

fn histogram(page: &mut Page, bars: &[Bar]) {
    chart(
        page,
        bars,
        bars.iter()
            .map(|bar| bar.chance)
            .fold(f64::MIN_POSITIVE, f64::max),
    );
}

fn title(page: &mut Page, title: &str, aside: &str) {
    page.gap();
    page.line(Text::join(
        [
            Text::new(style::STRONG, title),
            Text::new(style::FAINT, aside),
        ],
        " · ",
    ));
}

/// The totals of some dice.
pub fn distribution(page: &mut Page, dice: &Distribution) {
    title(page, &dice.expression, &method(dice.samples));
    histogram(page, &dice.bars());
    page.line(Text::from(dice.summary()));
}

/// What each choice may lead to.
pub fn prospects(page: &mut Page, all: &Prospects) {
    page.heading(&all.title);
    for prospect in &all.prospects {
        title(page, &prospect.choice, &method(prospect.samples));
        let bars = prospect.bars();
        if bars.is_empty() {
            page.line(Text::from("  Nothing comes of it."));
        }
        chart(page, &bars, 1.0);
        page.grid(
            2,
            &Vec::from_iter(
                [prospect.losses(), prospect.caveats()]
                    .concat()
                    .iter()
                    .map(|loss| vec![Text::from(loss)]),
            ),
        );
    }
}

fn fair_fight(page: &mut Page, found: &FairFight) {
    page.line(Text::new(style::STRONG, found.headline()));
    for caveat in found.caveats() {
        page.line(Text::from(caveat));
    }
    title(page, "Values tried", &found.legend());
    chart(page, &found.bars(), 1.0);
    if !found.lines.is_empty() {
        page.heading(&found.lines_title());
        let lines = found.lines.iter().map(|line| vec![Text::from(line)]);
        page.grid(2, &Vec::from_iter(lines));
    }
}

/// A fight, played many times.
pub fn simulation(page: &mut Page, result: &Simulation) {
    if let Some(found) = &result.fair_fight {
        fair_fight(page, found);
    }
    title(
        page,
        &result.wins_title(),
        &format!(
            "{} fights, with 95% intervals; --seed {} repeats them",
            result.fights, result.seed
        ),
    );
    chart(page, &result.win_bars(), 1.0);
    title(
        page,
        "Rounds",
        &format!(
            "mean {}",
            result.mean_rounds.clone().unwrap_or_default().as_mean()
        ),
    );
    histogram(page, &result.round_bars());

    page.heading("Casualties");
    let share = |chance: &Option<Estimate>| {
        Text::from(percent(chance.as_ref().map_or(0.0, |chance| chance.value)))
    };
    let header = ["", "", "knocked out", "hospitalised", "killed"]
        .map(|label| Text::new(style::FAINT, label))
        .into();
    let rows = result.casualties.iter().map(|one| {
        vec![
            Text::from(&one.character_name),
            Text::new(style::FAINT, &one.side),
            share(&one.knocked_out),
            share(&one.hospitalised),
            share(&one.killed),
        ]
    });
    page.grid(2, &Vec::from_iter([header].into_iter().chain(rows)));
    page.gap();
    page.line(Text::new(style::FAINT, &result.tactics));
}
