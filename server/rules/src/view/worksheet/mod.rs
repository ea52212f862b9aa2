//! Worksheets: the screens for making a character, for the time between fights and for a sheet, in a
//! shape that is the same for every game.
//!
//! A game writes down every step that anyone might take. Each is then tried as the viewer, and those
//! that are refused are taken out, so a game repeats none of its commands' checks here.

mod particulars;
mod step;

use longbox_proto::v1::{Field, Figure, Section};

pub use self::particulars::Describing;
pub use self::step::{Input, InputKind, Step};
use super::{GameViews, Sheet, Sight};
use crate::{CharacterId, Table, Viewer};

/// Which worksheet is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Beginning a character, with those who are being made.
    Starting,
    /// Making this one.
    Making(CharacterId),
    /// The campaign between fights, with the careers of the viewer's own characters.
    Downtime,
    /// What this character does between fights.
    Career(CharacterId),
    /// Their sheet.
    Sheet(CharacterId),
    /// Their sheet as their player sees it. To anyone but a referee it is the same as `Sheet`.
    PlayersSheet(CharacterId),
}

/// Writes about a character whose sheet the viewer may see. The table shows that character's scene.
type AboutOne<G> = fn(&Table<G>, &Viewer, CharacterId, &mut Worksheet);

/// How a game writes its worksheets. The words are for someone who has read nothing and types no lines.
pub struct Worksheets<G> {
    /// How to begin a character.
    pub starting: fn(&Table<G>, &mut Worksheet),
    /// How far a character has got, if they are being made.
    pub progress: fn(&Table<G>, CharacterId) -> Option<Progress>,
    /// The making of a character who has a `progress`.
    pub making: AboutOne<G>,
    /// What passes for the whole campaign between fights. Every seat is shown it, so whatever names
    /// a character must be [secret](Row::secret), or a step that only a referee can take.
    pub downtime: fn(&Table<G>, &mut Worksheet),
    /// What a character in play has to spend or to mend, in a few words, if they have a career.
    pub prospects: fn(&Table<G>, CharacterId) -> Option<String>,
    /// The career of a character who has `prospects`.
    pub career: AboutOne<G>,
    /// A sheet to read, correct and print.
    pub sheet: AboutOne<G>,
}

impl<G: GameViews> Worksheets<G> {
    /// For a game that has only the fields of its [sheet](GameViews::sheet).
    pub const NONE: Self = Self {
        starting: |_, _| {},
        progress: |_, _| None,
        making: |_, _, _, _| {},
        downtime: |_, _| {},
        prospects: |_, _| None,
        career: |_, _, _, _| {},
        sheet: |table, _, who, page| {
            for section in sections(|sheet| G::sheet(table, who, sheet)) {
                page.part(section.title)
                    .rows(section.fields.into_iter().map(Row::from));
            }
        },
    };
}

/// How far the making of a character has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Such as `3 Power Rolls left`.
    pub summary: String,
    /// Nothing stands in the way of the referee's approval.
    pub awaits_approval: bool,
}

/// One screen, as one seat is shown it.
#[derive(Clone, Debug, Default)]
pub struct Worksheet {
    /// Whom it is about, if it is about one character.
    pub figure: Option<Figure>,
    /// How things stand, or what to do next; may be empty.
    pub lead: String,
    /// None is empty.
    pub parts: Vec<Part>,
    /// Worksheets to go on to.
    pub links: Vec<(String, Purpose)>,
}

impl Worksheet {
    /// Starts a part. One that is left with no row and no step is dropped.
    pub fn part(&mut self, title: impl Into<String>) -> &mut Part {
        self.parts.push_mut(Part {
            title: title.into(),
            ..Part::default()
        })
    }

    /// Every row of every part.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.parts.iter().flat_map(|part| &part.rows)
    }

    /// Keeps the steps that `keeps`, which may change them, and whatever still has something to say.
    pub fn retain_steps(&mut self, mut keeps: impl FnMut(&mut Step) -> bool) {
        for part in &mut self.parts {
            part.steps.retain_mut(&mut keeps);
            for row in &mut part.rows {
                row.steps.retain_mut(&mut keeps);
                row.edit.take_if(|edit| !keeps(edit));
            }
            part.rows
                .retain(|row| !row.is_blank() || row.edit.is_some() || !row.steps.is_empty());
        }
        self.parts
            .retain(|part| !part.rows.is_empty() || !part.steps.is_empty());
    }
}

/// Some rows under a title, and then some steps.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Its heading.
    pub title: String,
    /// What it is for; may be empty.
    pub note: String,
    /// Its rows are short figures, to be taken in at a glance.
    pub is_figures: bool,
    /// It is seldom wanted, so it starts closed.
    pub is_folded: bool,
    /// In order.
    pub rows: Vec<Row>,
    /// In order.
    pub steps: Vec<Step>,
}

impl Part {
    /// Says what it is for.
    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.note = note.into();
        self
    }

    /// See [`is_figures`](Self::is_figures).
    pub fn figures(&mut self) -> &mut Self {
        self.is_figures = true;
        self
    }

    /// See [`is_folded`](Self::is_folded).
    pub fn folded(&mut self) -> &mut Self {
        self.is_folded = true;
        self
    }

    /// Adds a row.
    pub fn row(&mut self, row: Row) -> &mut Self {
        self.rows([row])
    }

    /// Adds some.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = Row>) -> &mut Self {
        self.rows.extend(rows);
        self
    }

    /// Adds a step.
    pub fn step(&mut self, step: Step) -> &mut Self {
        self.steps([step])
    }

    /// Adds some.
    pub fn steps(&mut self, steps: impl IntoIterator<Item = Step>) -> &mut Self {
        self.steps.extend(steps);
        self
    }
}

/// One figure, power or possession, and what can be done about it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Row {
    /// What it is called.
    pub label: String,
    /// Absent for an item that is only named.
    pub value: Option<String>,
    /// What it does, or where its value comes from; may be empty.
    pub meaning: String,
    /// Only a referee is shown it.
    pub is_secret: bool,
    /// The worksheet that says more.
    pub link: Option<Purpose>,
    /// Changes the value itself.
    pub edit: Option<Step>,
    /// Their labels are read with the row's.
    pub steps: Vec<Step>,
}

impl Row {
    /// A value. While that is empty, the row is kept only for someone who can fill it in.
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self {
            value: Some(value.to_string()),
            ..Self::item(label)
        }
    }

    /// A row for each field that `write` puts on a sheet, less its secrets.
    pub fn all_of(write: impl FnOnce(&mut Sheet)) -> impl Iterator<Item = Self> {
        let fields = sections(write).into_iter().flat_map(|it| it.fields);
        fields.map(Self::from)
    }

    /// Something that is only named.
    pub fn item(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..Self::default()
        }
    }

    /// See [`meaning`](Self::meaning).
    pub fn meaning(mut self, meaning: impl Into<String>) -> Self {
        self.meaning = meaning.into();
        self
    }

    /// See [`is_secret`](Self::is_secret).
    pub fn secret(mut self) -> Self {
        self.is_secret = true;
        self
    }

    /// See [`edit`](Self::edit).
    pub fn edited_by(mut self, edit: impl Into<Option<Step>>) -> Self {
        self.edit = edit.into();
        self
    }

    /// Adds a step.
    pub fn step(self, step: Step) -> Self {
        self.steps([step])
    }

    /// Adds some.
    pub fn steps(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.steps.extend(steps);
        self
    }

    /// Whether it is a value that is yet to be filled in.
    pub fn is_blank(&self) -> bool {
        self.value.as_ref().is_some_and(String::is_empty)
    }
}

impl From<Field> for Row {
    fn from(field: Field) -> Self {
        Self::new(field.label, field.value).meaning(field.working)
    }
}

fn sections(write: impl FnOnce(&mut Sheet)) -> Vec<Section> {
    let mut sheet = Sheet::new(Sight::Sheet);
    write(&mut sheet);
    sheet.into_sections()
}
