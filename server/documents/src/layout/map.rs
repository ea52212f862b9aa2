//! A map, drawn in characters.

use longbox_geometry::Length;
use longbox_proto::map::v1::{DoorState, Map, Piece, Point, Wall, WallKind};

use super::{Page, Text, style};

/// With the row labels, this fits 80 columns.
const MOST_COLUMNS: i64 = 72;
const MOST_ROWS: i64 = 40;
/// How many columns go by between labels; half as many rows do.
const LABEL_EVERY: usize = 10;
/// The mark of several pieces in one cell, and of any for which no letter is left.
const CROWD: char = '*';

/// Cells twice as tall as they are wide, like a terminal's.
struct Canvas {
    /// A cell's width, in hundredths.
    step: i64,
    cells: Vec<Vec<(char, anstyle::Style)>>,
}

pub fn draw(page: &mut Page, map: &Map) {
    let mut canvas = Canvas::of(map);
    let (floors, walls): (Vec<_>, Vec<_>) = map
        .walls
        .iter()
        .partition(|wall| wall.kind() == WallKind::Floor);
    let (plain, special): (Vec<_>, Vec<_>) = walls
        .into_iter()
        .partition(|wall| wall.kind() == WallKind::Plain);
    // A door is short, and must not be drawn over.
    floors
        .into_iter()
        .chain(plain)
        .chain(special)
        .for_each(|wall| canvas.wall(wall));
    let marks = marks(&map.pieces);
    for (piece, &mark) in map.pieces.iter().zip(&marks) {
        canvas.piece(piece, mark);
    }

    let [width, depth] = [map.width, map.depth].map(length);
    page.line(Text::new(
        style::STRONG,
        format!("{width} by {depth} {}", map.unit),
    ));
    canvas.print(page);
    let mut key = Vec::from_iter(map.walls.iter().filter_map(|wall| symbol(wall)));
    key.sort_unstable();
    key.dedup();
    if canvas.cells.iter().flatten().any(|cell| cell.0 == CROWD) {
        key.push((CROWD, "more than one"));
    }
    let key = key
        .iter()
        .map(|(mark, meaning)| format!("{mark} {meaning}"));
    page.flow(2, key.map(|entry| Text::new(style::FAINT, entry)));
    let rows = (map.pieces.iter().zip(marks)).map(|(piece, mark)| {
        let notes = [(piece.hidden, "hidden"), (piece.acting, "acting")];
        let notes = Vec::from_iter(notes.iter().filter(|it| it.0).map(|it| it.1));
        vec![
            Text::new(style_of(piece), mark.to_string()),
            Text::from(&piece.name),
            Text::from(written(&piece.at.unwrap_or_default())),
            Text::new(style::FAINT, &piece.side),
            Text::new(style::FAINT, notes.join(", ")),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
}

fn length(hundredths: impl Into<i64>) -> String {
    Length::from_hundredths(hundredths.into()).exact()
}

fn written(point: &Point) -> String {
    let height = point.height.filter(|&height| height != 0);
    Vec::from_iter([point.x, point.y].into_iter().chain(height).map(length)).join(",")
}

fn style_of(piece: &Piece) -> anstyle::Style {
    match (piece.acting, piece.hidden) {
        (true, _) => style::GOOD.bold(),
        (_, true) => style::WAITING,
        _ => style::LABEL.bold(),
    }
}

/// A different mark for each: the digit that ends its name, a letter of that, or any that is left.
fn marks(pieces: &[Piece]) -> Vec<char> {
    let mut marks = Vec::new();
    for piece in pieces {
        let digit = piece.name.chars().last().filter(char::is_ascii_digit);
        let own = piece.name.chars().filter(char::is_ascii_alphabetic);
        let mut wanted = (digit.into_iter().chain(own)).chain(('A'..='Z').chain('a'..='z'));
        marks.push(wanted.find(|mark| !marks.contains(mark)).unwrap_or(CROWD));
    }
    marks
}

/// The mark of anything but a full wall, and what it means.
fn symbol(wall: &Wall) -> Option<(char, &'static str)> {
    Some(match wall.kind() {
        WallKind::Door if wall.state() == DoorState::Open => ('\'', "open door"),
        WallKind::Door => ('+', "door"),
        WallKind::SecretDoor => ('$', "secret door"),
        WallKind::Window => ('=', "window"),
        WallKind::Curtain => ('~', "curtain"),
        WallKind::Floor if wall.height() < 0 => ('_', "pit"),
        WallKind::Floor => (':', "raised floor"),
        WallKind::Plain | WallKind::Unspecified => wall.height.map(|_| ('-', "low wall"))?,
    })
}

impl Canvas {
    fn of(map: &Map) -> Self {
        let (width, depth) = (i64::from(map.width), i64::from(map.depth));
        // Round figures, so that the labels are.
        let steps = (1..8).flat_map(|power| [1, 2, 5].map(|it| it * 10_i64.pow(power)));
        let mut steps = steps.filter(|step| width / step < MOST_COLUMNS);
        let step = steps
            .find(|step| depth / (2 * step) < MOST_ROWS)
            .unwrap_or(i64::from(u32::MAX));
        let row = Vec::from_iter((0..=width / step).map(|_| (' ', style::FAINT)));
        let mut cells = Vec::from_iter((0..=depth / (2 * step)).map(|_| row.clone()));
        for row in cells.iter_mut().step_by(LABEL_EVERY / 2) {
            row.iter_mut()
                .step_by(LABEL_EVERY)
                .for_each(|cell| cell.0 = '·');
        }
        Self { step, cells }
    }

    fn place(&self, point: Option<Point>) -> [i64; 2] {
        let Point { x, y, .. } = point.unwrap_or_default();
        let most = |count: usize| i64::try_from(count).unwrap_or_default() - 1;
        [
            (i64::from(x) / self.step).clamp(0, most(self.cells[0].len())),
            (i64::from(y) / (2 * self.step)).clamp(0, most(self.cells.len())),
        ]
    }

    fn cell(&mut self, place: [i64; 2]) -> &mut (char, anstyle::Style) {
        let [column, row] = place.map(|it| usize::try_from(it).unwrap_or_default());
        &mut self.cells[row][column]
    }

    fn wall(&mut self, wall: &Wall) {
        let ([left, top], [right, bottom]) = (self.place(wall.from), self.place(wall.to));
        let mark = symbol(wall).map_or('#', |(mark, _)| mark);
        if wall.kind() == WallKind::Floor {
            for row in top.min(bottom)..=top.max(bottom) {
                self.line([left, row], [right, row], (mark, style::FAINT));
            }
        } else {
            self.line([left, top], [right, bottom], (mark, style::PLAIN));
        }
    }

    fn line(&mut self, from: [i64; 2], to: [i64; 2], ink: (char, anstyle::Style)) {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
        for step in 0..=steps {
            let along = |axis: usize| from[axis] * (steps - step) + to[axis] * step;
            *self.cell([0, 1].map(|axis| (along(axis) + steps / 2) / steps)) = ink;
        }
    }

    fn piece(&mut self, piece: &Piece, mark: char) {
        let cell = self.cell(self.place(piece.at));
        let is_taken = cell.0.is_ascii_alphanumeric() || cell.0 == CROWD;
        *cell = (if is_taken { CROWD } else { mark }, style_of(piece));
    }

    fn print(&self, page: &mut Page) {
        let label = |cells: usize| length(self.step * i64::try_from(cells).unwrap_or_default());
        let across = (0..self.cells[0].len()).step_by(LABEL_EVERY);
        let across =
            String::from_iter(across.map(|column| format!("{:LABEL_EVERY$}", label(column))));
        page.unwrapped(&Text::new(
            style::FAINT,
            format!("      {}", across.trim_end()),
        ));
        for (number, row) in self.cells.iter().enumerate() {
            let is_labelled = number % (LABEL_EVERY / 2) == 0;
            let down = if is_labelled {
                label(2 * number)
            } else {
                String::new()
            };
            let mut line = Text::new(style::FAINT, format!("{down:>5} "));
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                line = line.and(run[0].1, String::from_iter(run.iter().map(|cell| cell.0)));
            }
            page.unwrapped(&line);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_explains_a_crowd_only_where_there_is_one() {
        for (x, is_a_crowd) in [(500, true), (900, false)] {
            let piece = |name: &str, x| Piece {
                name: name.to_owned(),
                at: Some(Point {
                    x,
                    y: 500,
                    height: None,
                }),
                ..Piece::default()
            };
            let map = Map {
                width: 2000,
                depth: 1000,
                pieces: vec![piece("Ann", 500), piece("Bob", x)],
                ..Map::default()
            };
            let mut page = Page::default();
            draw(&mut page, &map);
            assert_eq!(page.styled().contains("* more than one"), is_a_crowd);
        }
    }
}
