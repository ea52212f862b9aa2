//! What an audit catches: edits to an archive, and a server that rewrites its own log.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::time::Duration;

use base64::prelude::*;
use longbox_campaign::Caller;
use longbox_ledger::archive::{self, Heading};
use longbox_ledger::{Link, Sealed, audit};
use longbox_proto::golden_heroes::v1 as heroes;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::part::Content;
use longbox_proto::v1::{
    AudienceClass, ChangeSetting, Event, FaceOrigin, Finding, Header, Part, Record, Rolled,
    SealedPart, sealed_part,
};
use prost::Message;
use serde_json::Value;

use crate::archives::eventful;
use crate::harness::*;

fn failure(archive: &[u8]) -> Option<Finding> {
    audit::audit(&mut Cursor::new(archive), None, drop)
        .unwrap()
        .failure
}

#[test]
fn changing_any_one_character_or_line_fails_the_audit_at_that_line() {
    let server = Server::with_campaign();
    server.script("roll 2d6\nnote hush\nundo").ok();
    let archive = server.longbox(&["export"]).ok().into_bytes();
    assert_eq!(failure(&archive), None);

    let mut line = 1;
    for (index, &byte) in archive.iter().enumerate() {
        let mut edited = archive.clone();
        edited[index] = if byte == b'2' { b'3' } else { b'2' };
        let found =
            failure(&edited).unwrap_or_else(|| panic!("byte {index} can be changed unnoticed"));
        // An edit to the heading may show only where the archive ends.
        assert!(
            found.line == line || line == 1,
            "byte {index} is on line {line}: {found:?}"
        );
        line += u64::from(byte == b'\n');
    }
    let lines: Vec<&[u8]> = archive.split_inclusive(|&byte| byte == b'\n').collect();
    for index in 0..lines.len() {
        assert!(failure(&[&lines[..index], &lines[index + 1..]].concat().concat()).is_some());
        assert!(failure(&[&lines[..=index], &lines[index..]].concat().concat()).is_some());
    }
}

type Parts = Vec<(AudienceClass, Part)>;
type Fraud<'a> = &'a dyn Fn(&mut Parts);

/// What a dishonest server could do: change one commit, and work out every hash again.
pub fn rewritten(
    archive: &str,
    revisions: RangeInclusive<u64>,
    change: impl Fn(&mut Header, &mut Parts),
) -> Vec<u8> {
    let (mut last, mut commits) = (Link::default(), Vec::new());
    for line in archive.lines().skip(1) {
        let record = serde_json::from_str::<Value>(line).unwrap()["record"].take();
        let sealed = Sealed::decode(
            BASE64_STANDARD
                .decode(record.as_str().unwrap())
                .unwrap()
                .into(),
        )
        .unwrap();
        let mut header = sealed.header().clone();
        let mut parts: Parts = sealed
            .parts()
            .filter_map(|part| part.map(|(class, part)| Some((class, part?))).unwrap())
            .collect();
        if revisions.contains(&header.revision) {
            change(&mut header, &mut parts);
        }
        if last.revision > 0 {
            header.previous_hash = last.hash.0.to_vec();
        }
        let parts = parts.iter().map(|(class, part)| SealedPart {
            audience_class: (*class).into(),
            content: Some(sealed_part::Content::Body(part.encode_to_vec().into())),
        });
        let record = Record {
            header: header.encode_to_vec().into(),
            parts: parts.collect(),
        };
        let forged = Sealed::decode(record.encode_to_vec().into()).unwrap();
        archive::write_commit(&forged, |_| true, &mut commits).unwrap();
        last = forged.link();
    }
    let mut whole = Vec::new();
    let heading: Value = serde_json::from_str(archive.lines().next().unwrap()).unwrap();
    Heading::new("test", heading["game"].as_str().unwrap(), last).write(&mut whole);
    [whole, commits].concat()
}

pub fn events(parts: &mut Parts) -> impl Iterator<Item = &mut Event> {
    parts.iter_mut().filter_map(|(_, part)| {
        if let Some(Content::Event(event)) = &mut part.content {
            Some(event)
        } else {
            None
        }
    })
}

fn roll(parts: &mut Parts) -> &mut Rolled {
    events(parts)
        .find_map(|event| {
            if let Some(Fact::Rolled(rolled)) = &mut event.fact {
                Some(rolled)
            } else {
                None
            }
        })
        .unwrap()
}

#[test]
fn a_commit_must_have_its_command_its_salt_and_a_time_in_order() {
    let server = Server::with_campaign();
    server.script("roll d6\nnote hush\nroll d6").ok();
    let archive = server.longbox(&["export"]).ok();

    type Forgery = fn(&mut Header, &mut Parts);
    let (no_command, no_salt) = (
        "does not start with its command",
        "lacks its 16 bytes of salt",
    );
    let (no_event, no_time) = (
        "after its command is not an event",
        "its time is missing, or",
    );
    // #3 is the note, whose two parts are both secret.
    let forgeries: [(Forgery, &str); 12] = [
        (|_, parts| parts.clear(), no_command),
        (|_, parts| drop(parts.remove(0)), no_command),
        (|_, parts| parts.reverse(), no_command),
        (|_, parts| parts[0].0 = AudienceClass::Public, no_command),
        (
            |_, parts| parts[0].1.content = Some(Content::Given(Default::default())),
            no_command,
        ),
        (|_, parts| parts.push(parts[0].clone()), no_event),
        (|_, parts| parts[1].1.content = None, no_event),
        (|_, parts| parts[0].1.salt.clear(), no_salt),
        (|_, parts| parts[1].1.salt.truncate(15), no_salt),
        (|header, _| header.time = None, no_time),
        (
            |header, _| header.time.as_mut().unwrap().nanos = -1,
            no_time,
        ),
        (
            |header, _| header.time.as_mut().unwrap().seconds -= 3600,
            "its time is earlier than that of the commit before it",
        ),
    ];
    for (forgery, cause) in forgeries {
        let forged = rewritten(&archive, 3..=3, forgery);
        let found = failure(&forged).expect(cause);
        assert_eq!((found.revision, found.line), (3, 4), "{found:?}");
        assert_has(&found.message, &[cause]);
        let mut import = server.command(&["import", "-", "--name", "Forged"]);
        let refused = Ran::from(&mut import, &forged).fails(1);
        assert_has(&refused, &["revision 3", cause]);
    }
}

#[tokio::test]
async fn a_server_whose_clock_is_set_back_still_passes() {
    let shelf = Shelf::new(1);
    shelf.set_clock(Duration::from_hours(48));
    let campaign = create(&shelf.library(256), "test").await;
    shelf.set_clock(Duration::from_hours(24));
    run(&campaign, "roll d6").await;
    let report = campaign.audit_report(&Caller::Admin, None).await.unwrap();
    assert_eq!((report.failure, report.revision), (None, 2));
}

#[test]
fn a_kept_face_is_held_to_the_roll_that_it_names() {
    let server = Server::with_campaign();
    let script = "roll 2d6 --dice 3,4\nroll 2d6 --dice 5,5\namend roll 2d6+1";
    server.script(script).ok();
    let archive = server.longbox(&["export"]).ok();
    assert_eq!(failure(&rewritten(&archive, 0..=0, |_, _| {})), None);

    let another_face = |parts: &mut Parts| {
        (roll(parts).dice[0].face, roll(parts).total) = (6, 6 + 5 + 1);
        let told = events(parts).last().unwrap();
        (told.text, told.outcome) = ("admin rolls = 12".to_owned(), "12".to_owned());
    };
    fn origin(parts: &mut Parts) -> &mut FaceOrigin {
        roll(parts).dice[0].kept.as_mut().unwrap()
    }
    let frauds: [(Fraud, &str); 5] = [
        (&another_face, "shows 6, and at revision 3 it showed 5"),
        (
            &|parts| origin(parts).revision = 2,
            "revision 2 has not given up",
        ),
        (
            &|parts| origin(parts).part = 9,
            "revision 3 has not given up",
        ),
        (
            &|parts| origin(parts).drawn = true,
            "revision 3 has not given up",
        ),
        (&|parts| origin(parts).die = 1, "kept twice"),
    ];
    for (fraud, why) in frauds {
        let found = failure(&rewritten(&archive, 4..=4, |_, parts| fraud(parts))).expect(why);
        assert!(
            found.revision == 4 && found.message.contains(why),
            "{found:?}"
        );
    }
}

#[test]
fn a_server_that_rewrites_the_whole_chain_is_still_caught_by_its_dice() {
    let (server, _) = eventful();
    let archive = server.longbox(&["export"]).ok();
    assert_eq!(failure(&rewritten(&archive, 0..=0, |_, _| {})), None);

    let another_face = |parts: &mut Parts| {
        let rolled = roll(parts);
        let before = rolled.dice[0].face;
        rolled.dice[0].face = before % rolled.dice[0].sides + 1;
        rolled.total += i64::from(rolled.dice[0].face) - i64::from(before);
        let total = rolled.total;
        let told = events(parts).next().unwrap();
        (told.text, told.outcome) = (format!("admin rolls = {total}"), total.to_string());
    };
    // #10 is an open roll, #11 a blind one that #16 reveals, #14 the last open one, #17 `dice reveal`.
    let frauds: [(u64, Fraud, u64, &str); 8] = [
        (10, &another_face, 10, "the dice secret gives"),
        (11, &another_face, 11, "the dice secret gives"),
        (
            10,
            &|parts| roll(parts).dice[0].face += 9,
            10,
            "do not give its total",
        ),
        (
            10,
            &|parts| events(parts).next().unwrap().text = "admin rolls: 3d6 = 19".into(),
            10,
            "not told as what it is",
        ),
        (
            7,
            &|parts| events(parts).next().unwrap().kind = "remarked".into(),
            7,
            "not told as what it is",
        ),
        (10, &|parts| drop(parts.pop()), 14, "skipped"),
        (14, &|parts| drop(parts.pop()), 17, "the rolls account for"),
        (
            16,
            &|parts| events(parts).last().unwrap().text.push('0'),
            16,
            "does not hold",
        ),
    ];
    for (revision, fraud, caught_at, cause) in frauds {
        let found = failure(&rewritten(&archive, revision..=revision, |_, parts| {
            fraud(parts)
        }))
        .expect(cause);
        assert!(
            found.revision == caught_at && found.message.contains(cause),
            "{cause}: {found:?}"
        );
    }
    let forged = rewritten(&archive, 10..=10, |_, parts| another_face(parts));
    let refused = Ran::from(
        &mut server.command(&["import", "-", "--name", "Forged"]),
        &forged,
    )
    .fails(1);
    assert!(refused.contains("revision 10"), "{refused}");
}

#[test]
fn a_live_audit_catches_a_wrong_result_unless_older_rules_gave_it() {
    let server = Server::with_cast();
    server
        .script("attack Stalker Thug1 --with fist --dice 14,6,5,2\nroll d6")
        .ok();
    let archive = server.longbox(&["export"]).ok();
    let audit_with_softer_blow = |name, first, rules_revision| {
        let forged = rewritten(&archive, first..=5, |header, parts| {
            header.rules_revision = header.rules_revision.saturating_add_signed(rules_revision);
            for event in events(parts) {
                if let Some(Fact::GoldenHeroes(heroes::Event {
                    fact: Some(heroes::event::Fact::DamageTaken(taken)),
                })) = &mut event.fact
                {
                    taken.after.as_mut().unwrap().htc += 5;
                }
            }
        });
        Ran::from(
            &mut server.command(&["import", "-", "--name", name]),
            &forged,
        )
        .ok();
        server.longbox(&["audit"])
    };
    assert!(
        audit_with_softer_blow("Forged", 5, 0)
            .fails(1)
            .contains("fails at revision 5: the rules do not give")
    );
    assert_has(
        &audit_with_softer_blow("Older", 1, -1).ok(),
        &[
            "Older rules made 1 of its commits that today's would decide differently",
            ": #5.",
            "would make `damage_taken.",
        ],
    );
    assert!(
        audit_with_softer_blow("Relapsed", 5, -1)
            .fails(1)
            .contains("fails at revision 5")
    );
    assert!(
        audit_with_softer_blow("Newer", 5, 1)
            .fails(1)
            .contains("only a newer longbox")
    );
}

/// Imports an archive as if older rules had made it all, and `change` had been their way.
fn import_as_older(server: &Server, archive: &str, change: impl Fn(&mut Header, &mut Parts)) {
    let older = rewritten(archive, 1..=u64::MAX, |header, parts| {
        header.rules_revision -= 1;
        change(header, parts);
    });
    let import = ["import", "-", "--name", "Older"];
    Ran::from(&mut server.command(&import), &older).ok();
}

fn each_heroes_fact(parts: &mut Parts, change: impl Fn(&mut heroes::event::Fact)) {
    for event in events(parts) {
        if let Some(Fact::GoldenHeroes(heroes::Event { fact: Some(fact) })) = &mut event.fact {
            change(fact);
        }
    }
}

#[test]
fn older_wording_is_counted_and_cannot_hide_another_decision() {
    let server = Server::with_cast();
    let blow = "attack Stalker Thug1 --with fist --behind --dice 14,1,1,1\nset Thug1 htc 20\n";
    // More than the report has notes for.
    server.script(&blow.repeat(101)).ok();
    let archive = server.longbox(&["export"]).ok();
    // The cast takes four commits, so the last blow is the 205th.
    import_as_older(&server, &archive, |header, parts| {
        each_heroes_fact(parts, |fact| match fact {
            heroes::event::Fact::AttackDeclared(declared) => {
                declared.modifiers.reverse();
                declared.modifiers[0].name = "from the rear".to_owned();
            }
            heroes::event::Fact::StrikeRolled(strike) if header.revision == 205 => {
                strike.roll.as_mut().unwrap().total += 1;
            }
            _ => {}
        });
    });
    let report: Value = serde_json::from_str(&server.longbox(&["audit", "--json"]).ok()).unwrap();
    assert_eq!(report["commandsReworded"], "100");
    assert_eq!(report["decidedDifferently"], serde_json::json!(["205"]));

    let player = server.invite(&["Sam", "--plays", "Stalker"]);
    let told = server.longbox_as(&player, &["audit"]).ok();
    assert_has(&told, &["would decide it otherwise: #205"]);
}

#[test]
fn older_rules_do_not_excuse_a_commit_from_nobodys_seat() {
    let server = Server::with_cast();
    let archive = server.longbox(&["export"]).ok();
    import_as_older(&server, &archive, |header, _| {
        header.seat += u32::from(header.revision == 3);
    });
    assert_has(
        &server.longbox(&["audit"]).fails(1),
        &["fails at revision 3"],
    );
}

#[test]
fn a_deadline_that_falls_early_is_caught() {
    let server = duelling_server();
    server.script("setting deadline 1s").ok();
    assert_three_fall_and_it_pauses(&server);
    let archive = server.longbox(&["export"]).ok();
    assert_eq!(failure(archive.as_bytes()), None);

    // The same commits, with the deadline of #8 made an hour.
    let forged = rewritten(&archive, 8..=8, |_, parts| {
        if let Some(Content::Given(given)) = &mut parts[0].1.content {
            let (key, value) = ("deadline".to_owned(), "1h".to_owned());
            given.command.as_mut().unwrap().action = Some(ChangeSetting { key, value }.into());
        }
        for event in events(parts) {
            event.text = event.text.replace("1s", "1h");
            if let Some(Fact::SettingChanged(changed)) = &mut event.fact {
                changed.after = "1h".to_owned();
            }
        }
    });
    Ran::from(
        &mut server.command(&["import", "-", "--name", "Forged"]),
        &forged,
    )
    .ok();
    let audit = server.longbox(&["audit", "--campaign", "Forged"]).fails(1);
    assert_has(&audit, &["the server acted on a deadline that was not due"]);
}
