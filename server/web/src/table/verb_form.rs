//! What goes in a verb's form: its parameters, what they hold, and what they could.

use longbox_proto::v1::{
    Argument, Candidate, ListCandidatesRequest, Parameter, ParameterKind, VerbHelp,
};
use longbox_rules::{Reason, Refusal, names};

use super::Seated;
use super::filled::Filled;

/// The most values in a picker.
const MAX_CANDIDATES: u32 = 1000;

pub struct VerbForm {
    pub verb: VerbHelp,
    pub filled: Filled,
    /// Those that are asked for. What `filled` gives the others is fixed.
    pub fields: Vec<Field>,
    /// The seat sees every sheet, which odds would give away.
    pub may_ask_odds: bool,
}

pub struct Field {
    pub parameter: Parameter,
    pub values: Vec<String>,
    pub candidates: Vec<Candidate>,
}

pub fn verb_called(seated: &Seated, name: &str) -> Result<VerbHelp, Refusal> {
    seated.campaign.verb_help(name).ok_or_else(|| {
        let message = format!("This game has nothing called {}.", names::shown(name));
        Refusal::new(
            Reason::UnknownVerb,
            message,
            "Search for it by what it does.",
        )
    })
}

impl VerbForm {
    /// With a field for every parameter that the seat may give.
    pub async fn whole(seated: &Seated, mut filled: Filled) -> Result<Self, Refusal> {
        let verb = verb_called(seated, filled.own("verb"))?;
        let actor = verb.parameters.first().filter(|it| {
            !it.flag && matches!(it.kind(), ParameterKind::Character | ParameterKind::Place)
        });
        if let Some(actor) = actor.filter(|it| filled.values(it).is_empty())
            && let Some(name) = only_character(seated).await?
        {
            filled = filled.giving(&actor.name, name);
        }
        let mut asked = verb.parameters.clone();
        asked.retain(|it| is_of_use(it, seated));
        Self::load(seated, verb, filled, asked).await
    }

    /// With fields for those of the `names` that the verb has, in that order.
    pub async fn asking(seated: &Seated, filled: Filled, names: &[&str]) -> Result<Self, Refusal> {
        let verb = verb_called(seated, filled.own("verb"))?;
        let named = |name: &&str| verb.parameters.iter().find(|it| it.name == *name).cloned();
        let asked = names.iter().filter_map(named).collect();
        Self::load(seated, verb, filled, asked).await
    }

    async fn load(
        seated: &Seated,
        verb: VerbHelp,
        filled: Filled,
        asked: Vec<Parameter>,
    ) -> Result<Self, Refusal> {
        let mut fields = Vec::new();
        for parameter in asked {
            fields.push(Field {
                values: filled.values(&parameter),
                candidates: candidates(seated, &verb, &parameter, &filled).await?,
                parameter,
            });
        }
        Ok(Self {
            may_ask_odds: seated.is_referee() || seated.has_on("open-table"),
            verb,
            filled,
            fields,
        })
    }
}

/// Not those for a terminal, nor those that the seat would be refused.
fn is_of_use(parameter: &Parameter, seated: &Seated) -> bool {
    match parameter.name.as_str() {
        _ if !parameter.shared => true,
        "json" | "quiet" => false,
        "force" => seated.is_referee(),
        "dice" | "ask-dice" => seated.is_referee() || seated.has_on("player-dice"),
        _ => true,
    }
}

/// The name of the one character that a player has.
async fn only_character(seated: &Seated) -> Result<Option<String>, Refusal> {
    let [id] = seated.seat().characters[..] else {
        return Ok(None);
    };
    let cast = seated.report("characters").await?;
    let mut everyone = cast.sections.into_iter().flat_map(|section| section.fields);
    Ok(everyone
        .find(|it| it.key == format!("@{id}"))
        .map(|it| it.label))
}

async fn candidates(
    seated: &Seated,
    verb: &VerbHelp,
    parameter: &Parameter,
    filled: &Filled,
) -> Result<Vec<Candidate>, Refusal> {
    if !parameter.has_candidates {
        let bare = |value: &String| Candidate {
            value: value.clone(),
            ..Candidate::default()
        };
        return Ok(parameter.choices.iter().map(bare).collect());
    }
    let first = verb.parameters.first().map(|first| Argument {
        name: first.name.clone(),
        values: filled.values(first),
    });
    let request = ListCandidatesRequest {
        verb: verb.name.clone(),
        parameter: parameter.name.clone(),
        arguments: Vec::from_iter(first),
        page_size: MAX_CANDIDATES,
        ..Default::default()
    };
    let found = seated.campaign.candidates(&seated.caller, request).await?;
    Ok(found.candidates)
}
