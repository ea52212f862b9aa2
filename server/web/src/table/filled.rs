//! What a verb's form holds, and the line that it makes.

use longbox_proto::line;
use longbox_proto::v1::{Form, Parameter, ParameterKind, VerbHelp};

/// Before a parameter's name in a field's, to tell it from the form's own fields.
const PARAMETER: &str = "p.";

/// The fields of a form, as they are posted or put in a link.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Filled(Vec<(String, String)>);

/// The name of a parameter's field.
pub fn field_of(parameter: &str) -> String {
    format!("{PARAMETER}{parameter}")
}

/// Wherever a group will do as an argument, so will several names.
pub fn takes_several(parameter: &Parameter) -> bool {
    parameter.repeats || !parameter.flag && parameter.kind() == ParameterKind::Group
}

impl Filled {
    pub fn of_verb(verb: &str) -> Self {
        Self::default().with("verb", verb)
    }

    pub fn of_form(form: &Form) -> Self {
        let mut filled = Self::of_verb(&form.verb);
        for argument in &form.arguments {
            let switch = argument.values.is_empty().then_some("on");
            for value in argument.values.iter().map(String::as_str).chain(switch) {
                filled = filled.giving(&argument.name, value);
            }
        }
        filled
    }

    /// With one of the form's own fields.
    pub fn with(mut self, field: &str, value: impl ToString) -> Self {
        self.0.push((field.to_owned(), value.to_string()));
        self
    }

    /// With a value for a parameter.
    pub fn giving(self, parameter: &str, value: impl ToString) -> Self {
        self.with(&field_of(parameter), value)
    }

    /// One of the form's own fields; empty if it is not there.
    pub fn own(&self, field: &str) -> &str {
        self.all(field).next().unwrap_or_default()
    }

    /// What is given for a parameter. A field that is left empty gives nothing.
    pub fn values(&self, parameter: &Parameter) -> Vec<String> {
        let field = field_of(&parameter.name);
        let values = Vec::from_iter(self.all(&field).map(str::to_owned));
        match takes_several(parameter) || values.is_empty() {
            true => values,
            // A line gives a name or a sentence a word at a time.
            false => vec![values.join(" ")],
        }
    }

    /// Every value of one of the form's own fields.
    pub fn all<'a>(&'a self, wanted: &str) -> impl Iterator<Item = &'a str> {
        let given = self.0.iter().filter(move |(field, _)| field == wanted);
        given
            .map(|(_, value)| value.trim())
            .filter(|it| !it.is_empty())
    }

    /// Its fields, less those of some parameters.
    pub fn except(&self, parameters: &[&str]) -> Vec<&(String, String)> {
        let is_one = |field: &str| {
            field
                .strip_prefix(PARAMETER)
                .is_some_and(|it| parameters.contains(&it))
        };
        self.0.iter().filter(|(field, _)| !is_one(field)).collect()
    }

    /// For a button's `data-form`, which opens the form.
    pub fn query(&self) -> String {
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(&self.0)
            .finish()
    }

    /// Arguments go after `--`, so that nothing typed in a field is taken for a flag or a second verb.
    pub fn line(&self, verb: &VerbHelp) -> String {
        let (mut words, mut arguments) = (vec![verb.name.clone()], Vec::new());
        for parameter in &verb.parameters {
            let mut values = self.values(parameter);
            if parameter.commas && !values.is_empty() {
                values = vec![values.join(",")];
            }
            let (name, values) = (&parameter.name, values.into_iter());
            match (parameter.flag, parameter.kind()) {
                (true, ParameterKind::Switch) => words.extend(values.map(|_| format!("--{name}"))),
                (true, _) => words.extend(values.map(|it| line::quote(&format!("--{name}={it}")))),
                (false, _) if holds_a_line(parameter) => {
                    // A line brings its own flags, so it goes first, with any name that leads up to it.
                    words.splice(1..1, arguments.drain(..).chain(values));
                }
                (false, _) => arguments.extend(values.map(|it| line::quote(&it))),
            }
        }
        if !arguments.is_empty() {
            words.push("--".to_owned());
        }
        [words, arguments].concat().join(" ")
    }
}

/// As the argument of `odds` may.
fn holds_a_line(parameter: &Parameter) -> bool {
    parameter.placeholder.split('-').any(|word| word == "LINE")
}
