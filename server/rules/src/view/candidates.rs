//! The values that a parameter could take. Each comes from the language or from the viewer's own views,
//! so none can give a secret away.

use std::collections::BTreeSet;

use longbox_proto::v1::{Argument, Candidate};

use crate::table::{filled_in, keyword, settings};
use crate::verbs::{Asking, Language, Parameter, Source, Verb, candidate, shared};
use crate::{CharacterId, Decided, GameViews, Table, Viewer, names};

/// The most that a completion or an open parameter lists.
pub(super) const MAX_CANDIDATES: usize = 200;

fn bare(word: &str) -> Candidate {
    candidate(word, "")
}

impl<G: GameViews> Table<G> {
    /// The candidates for a parameter that is asked for by name, given what is filled in so far.
    pub(crate) fn candidates_view(
        &self,
        viewer: &Viewer,
        language: &Language,
        verb: &str,
        parameter: &str,
        given: &[Argument],
    ) -> Decided<Vec<Candidate>> {
        let verb = names::choose("verb", verb, language.verbs().map(|verb| (verb.name, verb)))?;
        let parameter = names::choose(
            "parameter",
            parameter,
            verb.parameters().map(|it| (it.name, it)),
        )?;
        let first = verb
            .arguments
            .first()
            .and_then(|first| given.iter().find(|it| it.name == first.name));
        let first = first
            .map(|argument| argument.values.join(" "))
            .unwrap_or_default();
        Ok(self.candidates_for(viewer, language, verb, parameter, &first))
    }

    /// The likeliest first, and each once. `first` is what is given for the verb's first argument.
    pub(super) fn candidates_for(
        &self,
        viewer: &Viewer,
        language: &Language,
        verb: &Verb,
        parameter: &Parameter,
        first: &str,
    ) -> Vec<Candidate> {
        let named = self.cast.resolve(first, viewer).ok();
        // A line runs where the first character that it names is, and until then may name anyone.
        let there = self.around_named(first, viewer);
        let is_first = verb.arguments.first().is_some_and(|it| it.is(parameter));
        let mut all = there.in_choices(viewer, verb, parameter, first);
        all.extend(match parameter.source {
            _ if parameter.is(&shared::ANSWER_VALUES.parameter) => {
                there.in_prompts(viewer, verb, first)
            }
            Source::Nowhere if parameter.names_characters() && (is_first || named.is_none()) => {
                let known = self.cast.everyone().filter(|found| viewer.knows_of(found));
                known.map(|it| candidate(&it.name, &it.side)).collect()
            }
            Source::Verbs => Vec::from_iter(
                language
                    .verbs()
                    .filter_map(|verb| verb.name.split(' ').next())
                    .map(bare)
                    .chain(language.help_words().map(|word| candidate(&word, ""))),
            ),
            Source::SettingValues => {
                let mut all = settings::SHARED.iter().chain(G::SETTINGS);
                let setting = all.find(|setting| setting.key == names::key(first));
                setting
                    .iter()
                    .flat_map(|setting| setting.keywords())
                    .map(|word| bare(word))
                    .collect()
            }
            _ => there.listed_for(viewer, parameter, named),
        });
        let mut seen = BTreeSet::new();
        all.retain(|found| seen.insert(found.value.clone()));
        all
    }

    /// What a flag is given in the choices of the character named.
    fn in_choices(
        &self,
        viewer: &Viewer,
        verb: &Verb,
        flag: &Parameter,
        name: &str,
    ) -> Vec<Candidate> {
        let choices = flag
            .is_flag
            .then(|| self.choices_for(viewer, name).ok())
            .flatten();
        let choices = choices.into_iter().flat_map(|(_, choices)| choices);
        let values = choices
            .filter(|choice| choice.words.verb() == verb.name)
            .filter_map(|choice| {
                let value = choice
                    .words
                    .given_for(flag)
                    .find(|value| !value.is_empty())?;
                Some(candidate(value, &choice.description))
            });
        values.collect()
    }

    /// What an answer could be given in the open prompts of the character named, or with no name in
    /// the referee's own.
    pub(super) fn in_prompts(&self, viewer: &Viewer, answer: &Verb, name: &str) -> Vec<Candidate> {
        let named = (!name.is_empty()).then(|| self.cast.resolve(name, viewer));
        let Ok(addressee) = named.transpose() else {
            return Vec::new();
        };
        let prompts = self.prompts.iter().filter(|it| it.character == addressee);
        let shown = prompts.filter_map(|prompt| self.prompt_view(viewer, prompt));
        let options = shown.flat_map(|prompt| prompt.options);
        let values = options
            .filter(|option| keyword(option) == answer.name)
            .flat_map(|option| {
                let filled = filled_in(&option).map(|word| candidate(word, option.description));
                let open = option.form.unwrap_or_default().open.into_iter();
                filled.into_iter().chain(open.flat_map(|it| it.candidates))
            });
        values.collect()
    }

    /// What a parameter's own declaration lists. `subject` is whom the line is about.
    pub(super) fn listed_for(
        &self,
        viewer: &Viewer,
        parameter: &Parameter,
        subject: Option<CharacterId>,
    ) -> Vec<Candidate> {
        let known = || self.cast.iter().filter(|found| viewer.knows_of(found));
        match parameter.source {
            Source::Nowhere if parameter.names_characters() => known()
                .map(|found| candidate(&found.name, &found.side))
                .collect(),
            Source::Nowhere | Source::Verbs | Source::SettingValues => Vec::new(),
            Source::Keywords(keywords) => keywords().into_iter().map(bare).collect(),
            Source::Table(list) => {
                let subject = subject.filter(|&who| self.shows_sheet(viewer, who));
                list(&Asking {
                    table: self,
                    viewer,
                    subject,
                })
                .unwrap_or_default()
            }
            Source::Sides => {
                let anywhere = self.cast.everyone().filter(|found| viewer.knows_of(found));
                let sides = BTreeSet::from_iter(anywhere.map(|found| found.side.as_str()));
                sides
                    .into_iter()
                    .filter(|side| !side.is_empty())
                    .map(bare)
                    .collect()
            }
            Source::Scenes => (self.scenes.known_to(viewer))
                .map(|scene| bare(&scene.name))
                .collect(),
            Source::Settings => (self.settings_view().into_iter())
                .map(|setting| candidate(setting.key, setting.description))
                .collect(),
            Source::Answers => (G::ANSWERS.iter())
                .map(|&(name, meaning)| candidate(name, meaning))
                .collect(),
            Source::Fields => {
                let sheet = subject
                    .and_then(|who| self.sheet_view(viewer, who))
                    .unwrap_or_default();
                let tracks = sheet.figure.unwrap_or_default().tracks.into_iter();
                let fields = sheet
                    .sections
                    .into_iter()
                    .flat_map(|section| section.fields);
                (tracks.map(|track| candidate(track.key, track.current.to_string())))
                    .chain(fields.map(|field| candidate(field.key, field.value)))
                    .collect()
            }
        }
    }
}
