//! Charts, as inline SVG.

use std::fmt::Write;

use longbox_campaign::{Chart, ChartPoint, ChartSpan};
use maud::{Markup, html};

const WIDTH: f64 = 240.0;
const HEIGHT: f64 = 72.0;
/// Room for the scale at the left, and for the marks at the other edges.
const LEFT: f64 = 28.0;
const MARGIN: f64 = 7.0;

fn period(chart: &Chart) -> String {
    match &chart.span {
        ChartSpan::Fight => "since the last fight began".to_owned(),
        ChartSpan::Campaign => "over the campaign".to_owned(),
        ChartSpan::Latest(count) => format!("over its latest {count} changes"),
    }
}

fn cause(point: &ChartPoint) -> String {
    match &point.cause {
        Some((revision, headline)) => format!("#{revision} {headline}"),
        None => "At the start".to_owned(),
    }
}

/// A value that holds until each change. The changes are evenly spaced, however long lay between.
pub fn steps(chart: &Chart) -> Markup {
    let points = &chart.points;
    let Some(last) = points.last() else {
        return html! {};
    };
    let values = || points.iter().map(|point| point.value as f64);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(1.0, f64::max));
    let x = |place: usize| LEFT + (WIDTH - LEFT - MARGIN) * place as f64 / points.len() as f64;
    let y = |value: f64| MARGIN + (HEIGHT - 2.0 * MARGIN) * (high - value) / (high - low);
    let mut line = String::new();
    for (place, value) in values().enumerate() {
        let _ = write!(
            line,
            "{0:.1},{2:.1} {1:.1},{2:.1} ",
            x(place),
            x(place + 1),
            y(value)
        );
    }
    let area = format!("{LEFT},{0:.1} {line}{1:.1},{0:.1}", y(0.0), x(points.len()));
    let spoken = Vec::from_iter(values().map(|value| value.to_string())).join(", then ");
    html! {
        figure.chart {
            figcaption {
                b { (chart.label) " is " (last.value) } " "
                span.faint { "Its course " (period(chart)) }
            }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(spoken) {
                @for mark in [low, high] { text x=(LEFT - 6.0) y=(y(mark)) { (mark) } }
                polygon points=(area) {}
                polyline points=(line) {}
                @for (place, point) in points.iter().enumerate() {
                    circle cx=(format!("{:.1}", x(place))) cy=(format!("{:.1}", y(point.value as f64))) r="2.5" { title { (cause(point)) ": " (point.value) } }
                }
            }
        }
    }
}
