//! Sorting the words after a verb into its arguments and flags.

use longbox_proto::v1::ParameterKind as Kind;

use super::{Parameter, Verb, Words};
use crate::input::{Decided, Reason, Refusal, names};

impl Words {
    pub(crate) fn sort(verb: &Verb, typed: &[String]) -> Decided<Self> {
        let (mut words, mut arguments) = (Self::none(verb), Vec::new());
        let mut story: Option<Vec<&str>> = None;
        let mut typed = typed.iter().map(String::as_str).peekable();
        while let Some(word) = typed.next_if(|word| *word != "--") {
            let is_dash = (story.is_some() || verb.takes_prose()) && words.is_only_a_dash(word);
            match (flag_in(word).filter(|_| !is_dash), &mut story) {
                (Some(spelled), _) => {
                    words.add_flag(spelled, || typed.next_if(|next| flag_in(next).is_none()))?
                }
                (None, Some(story)) => story.push(word),
                (None, None) if verb.starts_story(word, typed.clone()) => story = Some(Vec::new()),
                (None, None) => match verb.bare_flag(word) {
                    Some((flag, value)) => {
                        words.add_flag(&format!("{}={value}", flag.name), || None)?
                    }
                    None => arguments.push(word),
                },
            }
        }
        if let Some(mut story) = story {
            story.extend(&mut typed);
            words.add_story(&story)?;
        }
        let verbatim = Vec::from_iter(typed.skip(1));
        words.refuse_slips(&arguments, &verbatim)?;
        words.add_arguments(&[arguments, verbatim].concat())?;
        Ok(words)
    }

    fn add_flag<'a>(
        &mut self,
        spelled: &'a str,
        mut next_value: impl FnMut() -> Option<&'a str>,
    ) -> Decided {
        let (name, attached) = spelled
            .split_once('=')
            .map_or((spelled, None), |(a, b)| (a, Some(b)));
        let flag = self.declared(name)?;
        let misused = |why: &str| {
            self.misused(format!("--{} {why}.", flag.name))
                .about_parameter(flag.name)
        };
        let mut value = match (flag.kind, attached) {
            (Kind::Switch, None) => String::new(),
            (Kind::Switch, Some(_)) => return Err(misused("takes no value")),
            _ => (attached.or_else(&mut next_value).map(str::to_owned))
                .ok_or_else(|| misused(&format!("needs {} after it", flag.takes())))?,
        };
        // `--dice 14, 6, 5` is one list.
        while value.ends_with(',')
            && let Some(more) = next_value()
        {
            value.push_str(more);
        }
        if flag.kind != Kind::Switch
            && !flag.takes_many_words()
            && self.given_for(flag).next().is_some()
        {
            return Err(misused("is given twice"));
        }
        self.given.push((*flag, value));
        Ok(())
    }

    pub(super) fn declared(&self, name: &str) -> Decided<&'static Parameter> {
        let flags = self.verb.all_flags().map(|flag| (flag.name, flag));
        names::choose("flag", name, flags).map_err(|_| {
            let (verb, known) = (
                self.verb.name,
                Vec::from_iter(self.verb.all_flags().map(|flag| flag.name)),
            );
            let guess =
                names::nearest(name, &known).map(|near| format!("Did you mean `--{near}`? "));
            Refusal::new(
                Reason::UnknownFlag,
                format!(
                    "`{verb}` has no flag {}.",
                    names::shown(&format!("--{name}"))
                ),
                format!(
                    "{}`help {verb}` lists its flags.",
                    guess.unwrap_or_default()
                ),
            )
            .listing(&known)
        })
    }

    /// Each required argument gets a word. The spare ones go to the first arguments that can take them.
    fn add_arguments(&mut self, mut rest: &[&str]) -> Decided {
        let is_replaced = (self.given.iter()).any(|(flag, _)| flag.replaces_last_argument);
        let declared = match self.verb.arguments {
            // A line that has the last argument too is the verb's to refuse.
            [earlier @ .., _] if is_replaced && rest.len() <= earlier.len() => earlier,
            all => all,
        };
        let required = || declared.iter().filter(|it| it.is_required);
        if let Some(missing) = required().nth(rest.len()) {
            return Err(self.missing(missing));
        }
        let mut spare = rest.len() - required().count();
        for parameter in declared {
            let more = match parameter.takes_many_words() {
                true => spare,
                false => spare.min(usize::from(!parameter.is_required)),
            };
            let own;
            (own, rest) = rest.split_at(usize::from(parameter.is_required) + more);
            spare -= more;
            self.given
                .extend(own.iter().map(|&word| (*parameter, word.to_owned())));
        }
        match rest.first() {
            None => Ok(()),
            Some(extra) => Err(self.misused(format!(
                "{} is one word too many; a name with spaces needs quotes.",
                names::shown(extra)
            ))),
        }
    }
}

/// The flag that a word spells. Phones turn `--` into a dash, so one before two letters counts too;
/// `–d4` is still a minus.
pub(super) fn flag_in(word: &str) -> Option<&str> {
    let after_dash = word.strip_prefix(['—', '–']);
    let lettered = |rest: &&str| {
        rest.chars()
            .take(2)
            .filter(char::is_ascii_alphabetic)
            .count()
            == 2
    };
    word.strip_prefix("--").or(after_dash.filter(lettered))
}
