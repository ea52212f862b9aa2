//! Finding a verb by what it does.

use axum::extract::Query;
use longbox_proto::v1::VerbHelp;
use longbox_rules::Refusal;
use maud::Markup;

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::views::verb_list;

/// The most verbs that a search lists.
const MAX_FOUND: usize = 12;

/// Too common to tell one verb from another.
const FILLERS: [&str; 14] = [
    "a", "an", "the", "to", "of", "in", "on", "for", "my", "i", "how", "do", "some", "someone",
];

/// The common verbs, and then each topic's.
pub fn every_verb(seated: &Seated) -> Result<Markup, Refusal> {
    let help = seated.campaign.help("")?;
    let mut topics = Vec::new();
    for topic in help.topics {
        topics.push((topic.title, seated.campaign.help(&topic.name)?.verbs));
    }
    Ok(verb_list::topics(&help.verbs, &topics))
}

/// What goes under the search box.
pub async fn search(seated: Seated, Query(filled): Query<Filled>) -> Result<Markup, Problem> {
    if filled.own("question").is_empty() {
        return Ok(every_verb(&seated)?);
    }
    let all = seated.campaign.help("all")?.verbs;
    let found = find(&all, filled.own("question"));
    Ok(verb_list::verbs(found.into_iter().take(MAX_FOUND)))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// `heal` is like `healing`, whichever of them is asked for.
fn is_like(word: &str, asked: &str) -> bool {
    word.starts_with(asked) || word.len() > 3 && asked.starts_with(word)
}

/// The verbs that have any word of a question, the likeliest first.
fn find<'a>(verbs: &'a [VerbHelp], question: &str) -> Vec<&'a VerbHelp> {
    let asked = Vec::from_iter(words(question).filter(|word| !FILLERS.contains(&word.as_str())));
    let score = |verb: &VerbHelp| {
        let own = verb.parameters.iter().filter(|it| !it.shared);
        let details = String::from_iter(own.map(|it| format!("{} {} ", it.name, it.summary)));
        let places = [(&verb.name, 6), (&verb.summary, 3), (&details, 1)];
        let worth = |asked: &String| {
            let found = places
                .iter()
                .find(|(text, _)| words(text).any(|word| is_like(&word, asked)));
            found.map_or(0, |(_, worth)| *worth)
        };
        let has_phrase = asked.len() > 1 && verb.summary.to_lowercase().contains(&asked.join(" "));
        let sum = asked.iter().map(worth).sum::<u32>() + 6 * u32::from(has_phrase);
        // Answers are many, and are given from their prompts.
        let is_an_answer = verb.parameters.iter().any(|it| it.name == "values");
        if is_an_answer { sum.div_ceil(2) } else { sum }
    };
    let mut found = Vec::from_iter(verbs.iter().map(|verb| (score(verb), verb)));
    found.retain(|&(score, _)| score > 0);
    found.sort_by_key(|&(score, verb)| (std::cmp::Reverse(score), verb.name.len()));
    found.into_iter().map(|(_, verb)| verb).collect()
}
