//! The table at a glance.

use std::time::SystemTime;

use longbox_proto::v1::{Figure, Table, Track};
use longbox_proto::waits;

use super::page::Columns;
use super::{Page, Text, lists, style};

const BAR: i64 = 6;
/// The cells of a row that come before its tracks.
const LEAD: usize = 2;
/// How many of a character's tracks, from the first, matter most.
const MAIN_TRACKS: usize = 2;

/// Lays out the table.
pub fn draw(page: &mut Page, table: &Table) {
    lay_out(page, table, Some(SystemTime::now()));
}

/// The same for a tracker, which is read long after: `falls in 6h` would soon be untrue there.
pub fn draw_to_keep(page: &mut Page, table: &Table) {
    lay_out(page, table, None);
}

fn lay_out(page: &mut Page, table: &Table, now: Option<SystemTime>) {
    let falling = |time| match now {
        Some(now) => waits::falling(time, now),
        None => format!("falls at {}", waits::minute(time)),
    };
    let round = match table.round {
        0 => String::new(),
        round => format!("Round {round}"),
    };
    let title = [
        Text::new(style::STRONG, &table.campaign),
        Text::new(style::STRONG, &table.scene).and(
            style::NOTABLE,
            if table.private { " (private)" } else { "" },
        ),
        Text::new(style::STRONG, round),
        Text::from(&table.phase),
        Text::new(style::FAINT, format!("#{}", table.revision)),
    ];
    page.line(Text::join(title, " · "));
    page.gap();
    figures(page, &table.figures);

    if !table.effects.is_empty() {
        page.heading("Effects");
        lists::conditions(page, &table.effects);
    }
    let turns = table.figures.iter().filter_map(|figure| figure.due_time);
    if let Some(time) = turns.min_by_key(|time| time.seconds) {
        page.gap();
        page.line(Text::new(style::FAINT, format!("Turn: {}", falling(time))));
    }
    for prompt in &table.prompts {
        page.gap();
        let id = match prompt.due_time.map(falling) {
            Some(falling) => format!(" (prompt {}, {falling})", prompt.id),
            None => format!(" (prompt {})", prompt.id),
        };
        page.line(Text::new(style::WAITING, &prompt.question).and(style::FAINT, id));
        lists::prompt_options(page, 2, &prompt.options);
    }
}

fn figures(page: &mut Page, figures: &[Figure]) {
    if figures.is_empty() {
        return page.line(Text::from(
            "Nobody is at the table. `help add` says how to add someone.",
        ));
    }
    let tracks = || figures.iter().flat_map(|figure| &figure.tracks);
    // Tracks line up by place, so that pools which few characters have share one column.
    let most = figures
        .iter()
        .map(|figure| figure.tracks.len())
        .max()
        .unwrap_or(0);
    let digits = tracks().map(|track| track.current.to_string().len()).max();
    let digits = digits.unwrap_or(0);
    let rows_with = |tracks| Vec::from_iter(figures.iter().map(|it| row(it, tracks, digits)));
    // Every track has a column if there is room for everything. Otherwise the main ones have, as far
    // as they fit, and the rest go under the rows of those who have them.
    let fit = |tracks: usize, cells: usize| {
        let rows = rows_with(tracks);
        let columns = Columns::fitting(&rows);
        rows.iter().all(|row| page.fits(&columns, &row[..cells]))
    };
    let mut fewer = (0..=most.min(MAIN_TRACKS)).rev();
    let shown = match fit(most, LEAD + most + 1) {
        true => most,
        false => fewer.find(|&it| fit(it, LEAD + it)).unwrap_or(0),
    };
    let rows = rows_with(shown);
    let columns = Columns::fitting(&rows);
    for (index, (figure, row)) in figures.iter().zip(&rows).enumerate() {
        // Those who are out of the turn order stand apart.
        if index > 0 && figures[index - 1].in_order != figure.in_order {
            page.gap();
        }
        let beside = row.len() - usize::from(!page.fits(&columns, row));
        page.row(0, &columns, &row[..beside]);
        let others = figure.tracks.iter().skip(shown);
        let others = others.map(|track| labelled(track, 0));
        page.flow(4, row[beside..].iter().cloned().chain(others));
    }
}

/// A name, a side, so many tracks, and then the character's state.
fn row(figure: &Figure, tracks: usize, digits: usize) -> Vec<Text> {
    let name = if figure.acting {
        Text::new(style::GOOD.bold(), format!("▶ {}", figure.name))
    } else {
        Text::spaces(2).plain(&figure.name)
    };
    let mut row = vec![name, Text::new(style::FAINT, &figure.side)];
    row.extend((0..tracks).map(|place| {
        let track = figure.tracks.get(place);
        track.map(|it| labelled(it, digits)).unwrap_or_default()
    }));
    let conditions = (figure.conditions.iter()).map(|found| Text::new(style::NOTABLE, &found.name));
    let hidden = figure.hidden.then(|| Text::new(style::FAINT, "hidden"));
    let state = [Text::from(&figure.turn)]
        .into_iter()
        .chain(
            figure
                .bystander
                .then(|| Text::new(style::FAINT, "bystander")),
        )
        .chain(conditions)
        .chain(hidden);
    row.push(Text::join(state, ", "));
    row
}

/// A track's gauge, after its label.
pub fn labelled(track: &Track, digits: usize) -> Text {
    Text::from(format!("{} ", track.label)).then(&gauge(track, digits))
}

/// A track as a bar and its figures, with `digits` columns for the current value.
pub fn gauge(track: &Track, digits: usize) -> Text {
    let (current, maximum) = (i64::from(track.current), i64::from(track.maximum));
    // Only a spent track looks empty, and only a whole one looks full.
    let filled = match current {
        ..=0 => 0,
        _ if current >= maximum => BAR,
        _ => ((current * BAR + maximum / 2) / maximum).clamp(1, BAR - 1),
    };
    let colour = match current {
        _ if current * 2 > maximum => style::GOOD,
        _ if current * 5 > maximum => style::NOTABLE,
        _ => style::BAD,
    };
    Text::new(colour, "━".repeat(filled as usize))
        .and(style::FAINT, "·".repeat((BAR - filled) as usize))
        .and(colour, format!(" {current:>digits$}"))
        .and(style::FAINT, format!("/{maximum}"))
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::Condition;

    use super::*;

    fn track(current: i32, maximum: i32) -> Track {
        let (key, label) = ("hits".to_owned(), "Hits".to_owned());
        Track {
            key,
            label,
            current,
            maximum,
        }
    }

    #[test]
    fn a_bar_is_empty_or_full_only_when_its_track_is() {
        for (current, maximum, expected) in [
            (-3, 50, "······ -3/50\n"),
            (1, 50, "━····· 1/50\n"),
            (49, 50, "━━━━━· 49/50\n"),
            (60, 50, "━━━━━━ 60/50\n"),
            (0, 0, "······ 0/0\n"),
        ] {
            let bar = gauge(&track(current, maximum), 0);
            assert_eq!(Page::plain(None, |page| page.line(bar)), expected);
        }
    }

    #[test]
    fn figures_line_up_whatever_is_known_of_them() {
        let figure = |name: &str, tracks| Figure {
            name: name.to_owned(),
            in_order: true,
            tracks,
            ..Figure::default()
        };
        let stunned = Condition {
            name: "stunned".to_owned(),
            detail: String::new(),
        };
        let table = Table {
            campaign: "Docks".to_owned(),
            revision: 9,
            round: 2,
            figures: vec![
                Figure {
                    acting: true,
                    turn: "1 frame".to_owned(),
                    ..figure("Mira", vec![track(20, 20)])
                },
                Figure {
                    conditions: vec![stunned],
                    ..figure("Ogre", Vec::new())
                },
                Figure {
                    in_order: false,
                    ..figure("Al", vec![track(4, 8)])
                },
            ],
            ..Table::default()
        };
        let expected = "\
Docks · Round 2 · #9

▶ Mira  Hits ━━━━━━ 20/20  1 frame
  Ogre                     stunned

  Al    Hits ━━━···  4/8
";
        assert_eq!(Page::plain(Some(80), |page| draw(page, &table)), expected);
        let narrow = Page::plain(Some(30), |page| draw(page, &table));
        assert!(
            narrow.contains("20/20\n    1 frame\n  Ogre\n    stunned\n"),
            "{narrow}"
        );
    }

    #[test]
    fn pools_go_under_their_owner_and_leave_the_others_one_line() {
        let figure = |name: &str, tracks| Figure {
            name: name.to_owned(),
            side: "heroes".to_owned(),
            turn: "4 frames".to_owned(),
            tracks: vec![track(50, 50); tracks],
            ..Figure::default()
        };
        let cast = [figure("Madame Midnight", 6), figure("Al", 2)];
        for width in [100, 80, 50] {
            let drawn = Page::plain(Some(width), |page| figures(page, &cast));
            assert!(
                drawn.lines().all(|line| line.chars().count() <= width),
                "{drawn}"
            );
            assert_eq!(drawn.matches("Hits ━━━━━━ 50/50").count(), 8, "{drawn}");
            assert!(width < 80 || drawn.lines().count() == 3, "{drawn}");
        }
    }
}
