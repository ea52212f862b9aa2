//! Reading worksheets, and holding them to their promises.

use std::collections::BTreeSet;

use longbox_rules::{AnyTable, Game, Input, InputKind, Purpose, Step, Viewer, Worksheet};

use crate::{Played, TestTable};

/// Each step that can be taken, by its label, after its row's if it has one: `BODY: 4`.
fn steps(page: &Worksheet) -> Vec<(String, &Step)> {
    let of_rows = page.rows().flat_map(|row| {
        let own = row.edit.iter().chain(&row.steps);
        own.map(move |step| (format!("{}: {}", row.label, step.label), step))
    });
    let of_parts = page.parts.iter().flat_map(|part| &part.steps);
    let all = of_rows.chain(of_parts.map(|step| (step.label.clone(), step)));
    all.filter(|(_, step)| step.objection.is_empty()).collect()
}

/// All its words, a line for each part, row and step. A secret row starts with `!`.
fn words(page: &Worksheet) -> String {
    let said = |step: &Step| {
        let mut parts = vec![&step.label, &step.meaning, &step.cost, &step.warning];
        for input in &step.inputs {
            parts.push(&input.label);
            if let InputKind::OneOf(options) | InputKind::AnyOf(options) = &input.kind {
                parts.extend(options.iter().map(|option| &option.description));
            }
        }
        parts.retain(|part| !part.is_empty());
        format!(
            "[{}]",
            Vec::from_iter(parts.into_iter().cloned()).join(" | ")
        )
    };
    let mut lines = vec![page.lead.clone()];
    for part in &page.parts {
        lines.push(format!("# {} {}", part.title, part.note));
        for row in &part.rows {
            let (mark, value) = (if row.is_secret { "!" } else { "" }, row.value.as_deref());
            lines.push(format!(
                "{mark}{}: {} ({})",
                row.label,
                value.unwrap_or_default(),
                row.meaning
            ));
            lines.extend(row.edit.iter().chain(&row.steps).map(said));
        }
        lines.extend(part.steps.iter().map(said));
    }
    lines.join("\n")
}

/// The step as it stands, and then with each other option of each list in turn.
fn ways_to_fill(step: &Step) -> Vec<Vec<String>> {
    let usual = Vec::from_iter(step.inputs.iter().map(Input::least_effort));
    let mut ways = vec![usual.clone()];
    for (place, input) in step.inputs.iter().enumerate() {
        if let InputKind::OneOf(options) | InputKind::AnyOf(options) = &input.kind {
            for option in options {
                ways.push_mut(usual.clone())[place].clone_from(&option.value);
            }
        }
    }
    ways
}

impl<G: Game> TestTable<G> {
    #[track_caller]
    fn page(&self, viewer: &Viewer, purpose: Purpose) -> Worksheet {
        (self.state.worksheet(viewer, purpose, &|| Ok(())))
            .unwrap_or_else(|no| panic!("{purpose:?}: {no}"))
    }

    /// A worksheet as text.
    #[track_caller]
    pub fn worksheet(&self, viewer: &Viewer, purpose: Purpose) -> String {
        words(&self.page(viewer, purpose))
    }

    /// The labels of the steps that it offers.
    #[track_caller]
    pub fn steps(&self, viewer: &Viewer, purpose: Purpose) -> Vec<String> {
        let page = self.page(viewer, purpose);
        steps(&page).into_iter().map(|(label, _)| label).collect()
    }

    /// Takes the step with a label. Its first inputs are given `values`, and the rest are left alone.
    ///
    /// # Panics
    /// If there is no such step, or it is refused.
    #[track_caller]
    pub fn take(
        &mut self,
        viewer: &Viewer,
        purpose: Purpose,
        label: &str,
        values: &[&str],
    ) -> Played {
        let page = self.page(viewer, purpose);
        let Some((_, step)) = steps(&page).into_iter().find(|(it, _)| it == label) else {
            panic!("nothing says `{label}` in:\n{}", words(&page))
        };
        let rest = Vec::from_iter(
            step.inputs
                .iter()
                .skip(values.len())
                .map(Input::least_effort),
        );
        self.send(
            viewer,
            step,
            values
                .iter()
                .copied()
                .chain(rest.iter().map(String::as_str)),
        )
    }

    #[track_caller]
    fn send<'a>(
        &mut self,
        viewer: &Viewer,
        step: &Step,
        values: impl Iterator<Item = &'a str>,
    ) -> Played {
        let choice = step.filled_in(values);
        let Some(command) = choice.command() else {
            panic!("`{}` cannot be read", choice.line())
        };
        (self.submit(viewer, &command))
            .unwrap_or_else(|no| panic!("`{}` was refused: {no}", choice.line()))
    }

    /// Checks every worksheet that a viewer can open.
    ///
    /// # Panics
    /// If a step or an option is refused, a button's line is not its command, two steps have one
    /// label, or the words hold a flag, a backquote or a power as it is typed.
    #[track_caller]
    pub fn check_worksheets(&self, viewer: &Viewer) {
        let known = self.state.cast.everyone().filter(|it| viewer.knows_of(it));
        let own = known
            .flat_map(|it| [Purpose::Making, Purpose::Career, Purpose::Sheet].map(|of| of(it.id)));
        for purpose in own.chain([Purpose::Starting, Purpose::Downtime]) {
            let page = self.page(viewer, purpose);
            let text = words(&page);
            let has_a_code =
                (text.split(':').skip(1)).any(|after| after.starts_with(char::is_alphanumeric));
            assert!(
                !has_a_code && !text.contains(['`', '=']) && !text.contains("--"),
                "{text}"
            );
            let mut labels = BTreeSet::new();
            for (label, step) in steps(&page) {
                assert!(labels.insert(label.clone()), "two steps say `{label}`");
                for values in ways_to_fill(step) {
                    self.fork()
                        .send(viewer, step, values.iter().map(String::as_str));
                }
                if step.inputs.is_empty() {
                    let by_line = self.fork().try_as(viewer, &step.line()).map(|it| it.text());
                    assert_eq!(
                        by_line,
                        Ok(self.fork().send(viewer, step, [].into_iter()).text())
                    );
                }
            }
        }
    }
}
