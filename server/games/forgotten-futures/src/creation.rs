//! Buying a character with points (FF-GEN-01 to FF-GEN-07).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{
    CharacterId, Decided, Enrolment, Reason, Refusal, Secrecy, Sheet, Telling, forbidden, names,
};

use crate::proto::{
    BuyAdvantage, CharacterSheet, Draft, DraftChanged, FinishCharacter, Rating, SpendPoints,
    StartCharacter,
};
use crate::skills::{self, CHARACTERISTICS, Characteristic, Skill};
use crate::state::Character;
use crate::{Decision, bonus, settings, sheet, subjects};

/// What a characteristic of 1 to 7 costs.
const COSTS: [i32; 7] = [0, 2, 3, 5, 7, 10, 14];
const MOST_ON_A_SKILL: i32 = 3;
const BONUS_FOR_A_POINT: i32 = 2;

pub const NEW: Verb = Verb {
    name: "character new",
    takes: "NAME...",
    flags: &[Flag::value(
        "side",
        "SIDE",
        "Who sees their sheet; `adventurers` unless given",
    )],
    summary: "Start a character for their player to buy with points",
    example: "character new Lady Janet",
    reads: Reads::Command(|words| {
        Ok(StartCharacter {
            name: words.rest(0),
            side: words.text("side"),
        }
        .into())
    }),
};

pub const BUY: Verb = Verb {
    name: "character buy",
    takes: "NAME PURCHASE...",
    flags: &[],
    summary: "Give a characteristic its value, or a skill 0 to 3 points; say it again to change it",
    example: "character buy \"Lady Janet\" body:3 mind:4 soul:4 marksman:2",
    reads: Reads::Command(|words| {
        let typed = words.each_from(1);
        let purchases = typed
            .iter()
            .flat_map(|word| names::items(word))
            .map(|text| skills::read_rating(text, None));
        Ok(SpendPoints {
            character: words.argument(0),
            purchases: purchases.collect::<Decided<_>>()?,
        }
        .into())
    }),
};

pub const ADVANTAGE: Verb = Verb {
    name: "character advantage",
    takes: "NAME WORDS...",
    flags: &[Flag::value(
        "cost",
        "POINTS",
        "The referee's price; 0 takes it away",
    )],
    summary: "With `setting advantages on`, charge a character's points for an advantage",
    example: "character advantage \"Lady Janet\" immensely rich --cost 3",
    reads: Reads::Command(|words| {
        let cost = (words.number("cost")?).ok_or_else(|| words.misused("--cost is missing."))?;
        Ok(BuyAdvantage {
            character: words.argument(0),
            advantage: words.rest(1),
            cost,
        }
        .into())
    }),
};

pub const FINISH: Verb = Verb {
    name: "character finish",
    takes: "NAME...",
    flags: &[],
    summary: "Bring a character into play; each unspent point becomes 2 bonus points",
    example: "character finish Lady Janet",
    reads: Reads::Command(|words| {
        Ok(FinishCharacter {
            character: words.rest(0),
        }
        .into())
    }),
};

/// The points on characteristics, on skills and on advantages.
fn spent(sheet: &CharacterSheet, draft: &Draft) -> [i32; 3] {
    let cost = |value: i32| COSTS[(value.clamp(1, 7) - 1) as usize];
    let total = |list: &[Rating]| list.iter().map(|found| found.value).sum();
    let characteristics = CHARACTERISTICS
        .iter()
        .map(|(_, found)| cost(found.of(sheet)));
    [
        characteristics.sum(),
        total(&draft.skills),
        total(&sheet.advantages),
    ]
}

fn left(sheet: &CharacterSheet, draft: &Draft) -> i32 {
    draft.budget - spent(sheet, draft).iter().sum::<i32>()
}

/// `8 points left`.
pub fn points_left(character: &Character) -> String {
    let left = character
        .draft
        .as_ref()
        .map_or(0, |draft| left(&character.sheet, draft));
    format!("{} left", names::counted(left, "point"))
}

pub fn show(character: &Character, page: &mut Sheet) {
    if let Some(draft) = &character.draft {
        let [characteristics, skills, advantages] = spent(&character.sheet, draft);
        let working = format!(
            "{} - characteristics {characteristics} - skills {skills} - advantages {advantages}",
            draft.budget
        );
        page.section("Being made");
        page.derived(
            "points-left",
            "Points left",
            left(&character.sheet, draft),
            working,
        );
    }
}

fn being_made(cx: &Decision, name: &str) -> Decided<(CharacterId, CharacterSheet, Draft)> {
    let who = cx.character(name)?;
    let Character { sheet, draft, .. } = cx.game.character(who);
    let finished = || {
        forbidden(
            "FF-GEN-01",
            format!("{} is already in play.", cx.name(who)),
            "`improve` and `learn` spend bonus points.",
        )
    };
    Ok((who, sheet.clone(), draft.clone().ok_or_else(finished)?))
}

pub fn decide_start(cx: &mut Decision, order: &StartCharacter) -> Decided {
    let side = if order.side.is_empty() {
        "adventurers"
    } else {
        &order.side
    };
    let draft = Draft {
        budget: cx.settings.number(&settings::POINTS),
        skills: Vec::new(),
    };
    for who in cx.enrol(Enrolment {
        name: &order.name,
        side,
        hidden: false,
        count: 0,
    })? {
        let sheet = CharacterSheet {
            body: 1,
            mind: 1,
            soul: 1,
            ..CharacterSheet::default()
        };
        save(cx, who, sheet, draft.clone())?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Ware {
    Characteristic(Characteristic),
    Skill(Skill),
}

pub fn decide_spend(cx: &mut Decision, order: &SpendPoints) -> Decided {
    let (who, mut sheet, mut draft) = being_made(cx, &order.character)?;
    Refusal::unless_within("The number of purchases", order.purchases.len(), 1, 100)?;
    for Rating { name, value } in &order.purchases {
        let characteristics =
            CHARACTERISTICS.map(|(key, found)| (key, Ware::Characteristic(found)));
        let wares = characteristics
            .into_iter()
            .chain(skills::by_name().map(|(key, skill)| (key, Ware::Skill(skill))));
        match names::choose("characteristic or skill", name, wares)? {
            Ware::Characteristic(found) => {
                Refusal::unless_within(found.label(), *value, 1, 7)
                    .map_err(|no| no.rule("FF-GEN-02"))?;
                if *value == 7 && found.of(&sheet) != 7 {
                    cx.only_a_referee_can("allow a characteristic of 7")?;
                }
                *found.place(&mut sheet) = *value;
            }
            Ware::Skill(skill) => {
                let what = format!("The points on {}", skill.label);
                Refusal::unless_within(&what, *value, 0, MOST_ON_A_SKILL)
                    .map_err(|no| no.rule("FF-GEN-03"))?;
                skills::write(&mut draft.skills, skill.key, *value);
            }
        }
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} spends points", cx.name(who)),
    ));
    save(cx, who, sheet, draft)
}

pub fn decide_advantage(cx: &mut Decision, order: &BuyAdvantage) -> Decided {
    let (who, mut sheet, draft) = being_made(cx, &order.character)?;
    if !cx.settings.is_on(&settings::ADVANTAGES) {
        return Err(forbidden(
            "FF-GEN-07",
            "Advantages cost nothing in this campaign.",
            "`describe` them, or turn on `setting advantages`.",
        ));
    }
    let advantage = names::checked_name("advantage", &order.advantage)?;
    let cost = Refusal::unless_within("The cost", order.cost, 0, draft.budget)?;
    skills::write(&mut sheet.advantages, &advantage, cost);
    let text = format!(
        "{} pays {} for an advantage: {advantage}",
        cx.name(who),
        names::counted(cost, "point")
    );
    cx.remark(Telling::headline([who], text).seen_by(Secrecy::Sheet(who)));
    save(cx, who, sheet, draft)
}

/// Works the skills out afresh, and records the character unless they are overspent.
fn save(cx: &mut Decision, who: CharacterId, mut sheet: CharacterSheet, draft: Draft) -> Decided {
    let left = left(&sheet, &draft);
    if left < 0 {
        let message = format!(
            "That comes to {} points, and {} has {}.",
            draft.budget - left,
            cx.name(who),
            draft.budget
        );
        let hint = "Characteristics of 1 to 7 cost 0, 2, 3, 5, 7, 10 and 14; lower one, or a skill, in the same line.";
        return Err(Refusal::new(Reason::CannotAfford, message, hint).rule("FF-GEN-01"));
    }
    let rated = |points: &Rating| {
        Ok(Rating {
            name: points.name.clone(),
            value: skills::choose(&points.name)?.base(&sheet) + points.value,
        })
    };
    sheet.skills = draft.skills.iter().map(rated).collect::<Decided<_>>()?;
    subjects::allow_by_rating(cx, &mut sheet);
    sheet
        .languages
        .truncate(sheet.languages_allowed.unsigned_abs() as usize);
    sheet
        .fields
        .truncate(sheet.fields_allowed.unsigned_abs() as usize);
    let telling = Telling::detail([who], cx.name(who), sheet::summary(&sheet));
    sheet::write(cx, who, sheet, telling)?;
    let text = format!(
        "{left} of {} points left, for `character buy`; `character finish` ends.",
        draft.budget
    );
    let telling = Telling::footer([who], text)
        .seen_by(Secrecy::Sheet(who))
        .outcome(left);
    cx.record(
        DraftChanged {
            character: who.0,
            draft: Some(draft),
        },
        telling,
    );
    Ok(())
}

pub fn decide_finish(cx: &mut Decision, order: &FinishCharacter) -> Decided {
    let (who, sheet, draft) = being_made(cx, &order.character)?;
    let telling = Telling::headline([who], format!("{} is ready for adventure", cx.name(who)));
    cx.record(
        DraftChanged {
            character: who.0,
            draft: None,
        },
        telling,
    );
    bonus::give(
        cx,
        who,
        BONUS_FOR_A_POINT * left(&sheet, &draft).max(0),
        "unspent points",
    );
    Ok(())
}
