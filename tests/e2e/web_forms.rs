//! The forms that are drawn from the schema, over plain HTTP.

use longbox_proto::v1::{Parameter, ParameterKind, VerbHelp};
use longbox_rules::verbs::{Language, Request};
use scraper::{ElementRef, Html, Selector};

use crate::harness::*;

type Fields = Vec<(String, String)>;

fn encoded<K: AsRef<str>, V: AsRef<str>>(fields: &[(K, V)]) -> String {
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields)
        .finish()
}

fn get(server: &Server, token: &str, page: &str, query: &[(&str, &str)]) -> Html {
    let cookie = format!("cookie: longbox={token}");
    let reply = server.http(&format!("/t/test{page}?{}", encoded(query)), &[&cookie], "");
    assert_has(&reply, &[" 200 "]);
    Html::parse_fragment(reply.split_once("\r\n\r\n").unwrap().1)
}

fn post(server: &Server, token: &str, fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http(
        "/t/test/form",
        &[&cookie, "x-longbox-page: 1"],
        &encoded(fields),
    )
}

fn all<'a>(page: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    page.select(&Selector::parse(selector).unwrap()).collect()
}

fn values(page: &Html, selector: &str) -> Vec<String> {
    let found = all(page, selector).into_iter();
    found
        .map(|it| it.attr("value").unwrap().to_owned())
        .collect()
}

/// What a browser would post of a form that nobody has touched.
fn as_it_stands(form: &Html) -> Fields {
    let selected = Selector::parse("[selected]").unwrap();
    let fields = all(form, "input[name], select")
        .into_iter()
        .filter_map(|control| {
            let value = match (control.value().name(), control.attr("type")) {
                ("select", _) => {
                    let option = control.select(&selected).next()?;
                    option
                        .attr("value")
                        .map_or(option.text().collect(), str::to_owned)
                }
                (_, Some("checkbox")) => control
                    .attr("checked")
                    .map(|_| control.attr("value").unwrap_or("on").to_owned())?,
                _ => control.attr("value")?.to_owned(),
            };
            Some((control.attr("name")?.to_owned(), value))
        });
    fields.collect()
}

/// Its example, or else the least that it takes.
fn sample(verb: &VerbHelp) -> String {
    let required = verb.parameters.iter().filter(|it| it.required);
    let words = required.map(|it| {
        let value = match it.kind() {
            ParameterKind::Character | ParameterKind::Group | ParameterKind::Place => "Stalker",
            _ => it.choices.first().map_or("1", String::as_str),
        };
        if it.flag {
            format!(" --{} {value}", it.name)
        } else {
            format!(" {value}")
        }
    });
    match verb.example.as_str() {
        "" => verb.name.clone() + &String::from_iter(words),
        example => example.to_owned(),
    }
}

/// The status of a reply, and its text with no regard to how lines and flags are marked.
fn gist(reply: &str) -> (String, String) {
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    let page = Html::parse_fragment(body);
    let refusal = all(&page, ".refusal strong")
        .into_iter()
        .flat_map(|it| it.text());
    let letters = refusal.flat_map(str::chars).filter(|c| c.is_alphanumeric());
    (head[9..12].to_owned(), letters.collect())
}

/// Each verb is listed, has a control for each parameter, and does by its form what it does by its line.
async fn every_verb_works_by_its_form(language: &Language, game: &str, cast: &str) {
    let [by_form, by_line] = [(); 2].map(|()| Server::with_game(game));
    for server in [&by_form, &by_line] {
        server.script(cast).ok();
    }
    let listed = get(&by_form, ADMIN, "/form", &[]);
    let cookie = format!("cookie: longbox={ADMIN}");
    for brief in language.help("all").unwrap().verbs {
        let opener = format!("[data-form='{}']", encoded(&[("verb", &brief.name)]));
        assert!(
            !all(&listed, &opener).is_empty(),
            "`{}` is not listed",
            brief.name
        );
        let full = language.help(&brief.name).unwrap().verbs;
        let verb = full.iter().find(|it| it.name == brief.name).unwrap();
        let line = sample(verb);
        let form = get(&by_form, ADMIN, "/form", &[("line", &line)]);
        let is_for_a_terminal = |it: &&Parameter| ["json", "quiet"].contains(&it.name.as_str());
        for parameter in verb.parameters.iter().filter(|it| !is_for_a_terminal(it)) {
            let control = format!("[name='p.{}']", parameter.name);
            assert!(
                !all(&form, &control).is_empty(),
                "`{line}` has no {control}"
            );
        }
        let shown = String::from_iter(form.root_element().text());
        assert!(!shown.contains('`') && !shown.contains(" --"), "{shown}");
        if matches!(language.read(&line), Ok(Request::Simulate(_))) {
            continue;
        }

        let before = by_form.api().get("revision").await;
        let sent = post(&by_form, ADMIN, &as_it_stands(&form));
        let typed = encoded(&[("line", line.as_str()), ("id", "")]);
        let typed = by_line.http("/t/test/line", &[&cookie, "x-longbox-page: 1"], &typed);
        assert_eq!(gist(&sent), gist(&typed), "`{line}`");
        if by_form.api().get("revision").await != before {
            let mut commands = Vec::new();
            for api in [by_form.api(), by_line.api()] {
                commands.push(api.log().await.pop().unwrap().command);
                // Their dice differ, so neither keeps what it did.
                let _ = api.try_line("undo", "").await;
            }
            assert_eq!(commands[0], commands[1], "`{line}`");
        }
    }
}

#[tokio::test]
async fn every_verb_of_every_game_is_reached_through_its_form() {
    for game in longbox_server::games() {
        let cast = match game.id {
            "golden-heroes" => CAST.join("\n"),
            "forgotten-futures" => "add Lion --body 4\nadd Stalker --body 3".to_owned(),
            _ => "add Brick\nadd Stalker".to_owned(),
        };
        every_verb_works_by_its_form(&game.language, game.id, &cast).await;
    }
}

#[test]
fn a_search_finds_a_verb_by_what_it_does() {
    let server = Server::with_campaign();
    for (question, verb) in [
        ("healing", "heal"),
        ("start a fight", "fight start"),
        ("take back", "undo"),
        ("new scene", "scene new"),
    ] {
        let found = get(&server, ADMIN, "/verbs", &[("question", question)]);
        let first_few = Vec::from_iter(
            all(&found, "button b")
                .iter()
                .take(3)
                .map(ElementRef::inner_html),
        );
        assert!(
            first_few.contains(&verb.to_owned()),
            "{question}: {first_few:?}"
        );
    }
}

#[test]
fn a_players_form_lists_their_own_weapons_and_nobody_who_is_hidden() {
    let server = Server::with_cast();
    server.script("add Lurker --template thug --hidden").ok();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let form = get(
        &server,
        &ann,
        "/form",
        &[("verb", "attack"), ("p.attacker", "Stalker")],
    );
    assert_eq!(
        values(&form, "#field-target option"),
        ["", "Stalker", "Ironclad", "Thug1", "Thug2"]
    );
    assert!(values(&form, "#field-with option").contains(&"fist".to_owned()));
    assert_eq!(
        all(
            &form,
            "#field-cover[type=number][max='10'], details #field-gap"
        )
        .len(),
        2
    );
    assert!(all(&form, "#field-force, #field-dice, [value=odds]").is_empty());
    let completed = get(&server, &ann, "/complete", &[("line", "sheet ")]);
    assert_eq!(values(&completed, "option").len(), 4);
}

#[tokio::test]
async fn what_is_typed_in_a_field_stays_text_and_a_refusal_names_its_field() {
    let server = Server::with_cast();
    let text = "he said \"run\" --force # <b>";
    post(
        &server,
        ADMIN,
        &[("verb", "note"), ("p.text", text), ("id", "a")],
    );
    let noted = server.api().log().await.pop().unwrap();
    assert_has(&crate::harness::text(&noted), &[text]);
    assert!(!noted.command.unwrap().force);

    let attack = [
        ("verb", "attack"),
        ("p.attacker", "Stalker"),
        ("p.target", "Thug1"),
        ("p.cover", "11"),
    ];
    assert_has(
        &post(&server, ADMIN, &attack),
        &[" 400 ", "data-parameter=\"cover\""],
    );
}

#[tokio::test]
async fn a_form_gives_odds_without_logging_and_amends_with_the_same_dice() {
    let server = Server::with_cast();
    let before = server.api().get("revision").await;
    let odds = [
        ("verb", "attack"),
        ("p.attacker", "Stalker"),
        ("p.target", "Thug1"),
        ("intent", "odds"),
    ];
    assert_has(&post(&server, ADMIN, &odds), &[" 200 ", "%"]);
    assert_eq!(server.api().get("revision").await, before);

    let rolled = server
        .api()
        .run("roll 2d6 --dice 3,4")
        .await
        .revision
        .to_string();
    let mut fields = as_it_stands(&get(
        &server,
        ADMIN,
        "/form",
        &[("line", "roll 2d6"), ("amend", &rolled)],
    ));
    fields
        .iter_mut()
        .find(|(_, value)| value == "2d6")
        .unwrap()
        .1 += "+10";
    assert_has(&post(&server, ADMIN, &fields), &[" 200 "]);
    assert_has(&text(&server.api().log().await.pop().unwrap()), &["= 17"]);
}
