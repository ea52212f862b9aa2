//! Lines that leave out a name or its quotes, or give several, through the real programs.

use longbox_proto::v1::{Command, RemoveCharacter, Several, SubmitRequest};

use crate::harness::*;

const BODY: &str = "--ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 40 --htk 40";

/// Runs each line as a seat, and gives what the last one printed.
fn play(server: &Server, token: &str, lines: &str) -> String {
    let printed = lines.lines().map(|line| {
        let words = Vec::from_iter(line.split_whitespace());
        server.longbox_as(token, &words).ok()
    });
    Vec::from_iter(printed).pop().unwrap().trim().to_owned()
}

fn refusal(server: &Server, token: &str, line: &str) -> String {
    let words = Vec::from_iter(line.split_whitespace());
    server.longbox_as(token, &words).fails(1)
}

#[test]
fn a_group_or_several_names_make_one_commit() {
    let server = Server::with_cast();
    let script = "set Thug htc 7
        expect revision 5
        expect Thug1 htc 7
        expect Thug2 htc 7
        set Stalker Thug2 htk 9
        expect Stalker htk 9
        expect Thug2 htk 9
        orders Thug take
        effect start dazzled --on Thug --modifier strike:-2
        effect end dazz --on Thug2
        effect end dazzled --on Thug1
        remove Thug Ironclad
        refuse --reason UNKNOWN_CHARACTER sheet Thug1
        undo
        expect Thug1 htc 7
        expect Ironclad htc 55
        redo
        amend remove Thug
        expect Ironclad htc 55
        refuse --reason UNKNOWN_CHARACTER sheet Thug2
        audit";
    server.script(script).ok();
}

#[test]
fn if_one_of_several_is_refused_all_are() {
    let server = Server::with_cast();
    let script = "refuse --reason NAME_TAKEN set Thug name Knuckles
        refuse --reason UNKNOWN_CHARACTER remove Thug1 Nobody
        refuse --reason UNKNOWN_CHARACTER remove Iron Stal
        refuse --reason BAD_USAGE attack Thug1 Thug2 Stalker
        expect revision 4
        scene new Docks
        send Thug --to Docks
        refuse --reason OTHER_SCENE remove Stalker Thug1
        set Thug htc 3
        undo --scene Docks
        expect Thug1 htc 20";
    server.script(script).ok();
}

#[test]
fn several_are_revealed_and_played_at_once() {
    let server = Server::with_cast();
    // Only the superpowered roll on a critical table, where a wild shot might fell Goon1.
    let script = "set Ironclad superpowered no
        add Goon --side villains --template thug --count 4 --hidden
        reveal Goon1 Goon2
        refuse --reason NOTHING_TO_REVEAL reveal Goon2 Goon1
        refuse --reason UNKNOWN_CHARACTER reveal Goon3 Gone
        reveal Goon
        refuse --reason NOTHING_TO_REVEAL reveal Goon4
        orders Stalker take
        fight start --dice 1,10
        refuse --reason NOT_YOUR_TURN auto Thug
        auto Thug Ironclad
        expect turn Goon1
        audit";
    server.script(script).ok();
}

#[test]
fn each_of_several_rolls_their_own_dice_and_keeps_them() {
    let server = Server::with_game("forgotten-futures");
    server.script("add \"Lady Janet\"\nadd Fred").ok();
    // Mind 3 against 3 needs 7 or less.
    let told = server.script("test Lady Fred mind --against 3 --dice 3,4,4,4");
    assert_has(&told.ok(), &["Lady Janet", "Fred", "[3 4]", "[4 4]"]);
    let told = server.script("amend --against 2\naudit").ok();
    assert_has(&told, &["[3 4]", "[4 4]"]);
    let script = "refuse --reason LEFTOVER_DICE test Lady Fred mind --against 3 --dice 1,1,1,1,1
        test Lady Fred notice --against 5
        audit";
    server.script(script).ok();
}

#[tokio::test]
async fn a_typed_call_can_be_for_several_and_a_retried_line_counts_once() {
    let server = Server::with_cast();
    let (api, ann) = (server.api(), server.invite(&["Ann", "--plays", "Stalker"]));
    let command = |action| Command {
        action: Some(action),
        ..Command::default()
    };
    let remove = |name: &str| {
        let character = name.to_owned();
        command(RemoveCharacter { character }.into())
    };
    let several = |commands| command(Several { commands }.into());
    let submit = async |api: &Api, command| {
        let request = SubmitRequest {
            command: Some(command),
            ..SubmitRequest::default()
        };
        let submitted = api.table().submit(request).await;
        submitted.map(drop).map_err(|no| reason(&no))
    };
    let both = several(vec![remove("Stalker"), remove("Ironclad")]);
    for (api, command, why) in [
        (&server.api_as(&ann), both.clone(), "NOT_ALLOWED"),
        (&api, several(vec![both.clone()]), "BAD_USAGE"),
        (&api, several(Vec::new()), "BAD_VALUE"),
    ] {
        assert_eq!(submit(api, command).await, Err(why.to_owned()));
    }
    assert_eq!(submit(&api, both).await, Ok(()));

    let first = api.try_line("remove Thug", "once").await.unwrap();
    let again = api.try_line("remove Thug", "once").await.unwrap();
    assert!(again.repeated);
    assert_eq!(commit_in(first), commit_in(again));
    assert_eq!(api.get("revision").await, "7");
}

#[test]
fn a_player_never_names_their_only_character() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let script = "scene new Docks\nsend Stalker Ironclad --to Docks
        fight start --scene Docks --dice 10,1\norders Ironclad take\nsetting open-table on";
    server.script(script).ok();
    assert_eq!(play(&server, &ann, "scene use main\nget htc"), "50");
    assert_has(&play(&server, &ann, "sheet"), &["Stalker"]);
    assert_has(&play(&server, &ann, "odds attack Iron"), &["Stalker"]);
    assert_has(
        &play(&server, &ann, "act bars the door"),
        &["Stalker", "bars the door"],
    );
    for (line, why) in [
        ("attack Ironclad --force", "Only a referee can use --force"),
        ("attack Irnclad", "Did you mean `Ironclad`"),
        ("attack Ironclad Stalker", "You do not play Ironclad"),
        ("act Ironclad gives up", "You do not play Ironclad"),
        ("pass Ironclad", "You do not play Ironclad"),
    ] {
        assert_has(&refusal(&server, &ann, line), &[why]);
    }
    // Before the attack, since a critical may leave the table waiting for the referee.
    play(&server, &ann, "pass");
    server.script("undo --scene Docks").ok();
    play(
        &server,
        &ann,
        "orders take\nattack Ironclad # vaults the crate",
    );
    let told = server.script("amend --behind --scene Docks\naudit").ok();
    assert_has(&told, &["Stalker", "behind", "vaults the crate"]);

    server.script("seat Ann --plays Stalker Thug1").ok();
    assert_has(&refusal(&server, &ann, "sheet"), &["NAME is missing"]);
}

#[test]
fn a_claim_with_no_name_waits_and_is_accepted() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let script = "setting player-claims ask\nfight start --dice 10,1";
    server.script(script).ok();
    let told = play(&server, &ann, "attack Thug1 --behind");
    assert_has(&told, &["makes a claim for Stalker"]);
    let told = server.script("accept\naudit").ok();
    assert_has(&told, &["Stalker", "Thug1", "accepted"]);
}

#[test]
fn the_other_games_players_leave_their_name_out_too() {
    let server = Server::with_game("faserip");
    let script = "add \"Iron Wren\" --strength good\nadd Brick\nsetting player-dice on";
    server.script(script).ok();
    let ann = server.invite(&["Ann", "--plays", "Wren"]);
    let told = play(&server, &ann, "feat Strength +1CS --dice 50");
    assert_has(&told, &["Iron Wren", "Excellent"]);
    assert_has(&play(&server, &ann, "!init 5\n!init list"), &["Iron Wren"]);
    assert_has(
        &play(&server, &ann, "attack Brick"),
        &["Iron Wren", "Brick"],
    );

    let server = Server::with_game("forgotten-futures");
    server.script("add Fred --body 4\nadd Nigel").ok();
    let bo = server.invite(&["Bo", "--plays", "Fred"]);
    assert_eq!(play(&server, &bo, "get body"), "4");
    assert_has(&play(&server, &bo, "test mind --against 3"), &["Fred"]);
    assert_has(&play(&server, &bo, "attack Nigel"), &["Fred", "Nigel"]);
}

#[test]
fn someone_hidden_makes_no_difference_to_how_a_players_line_is_read() {
    let answers = |hidden: &str| {
        let server = Server::with_cast();
        let ann = server.invite(&["Ann", "--plays", "Stalker"]);
        let script = format!("add {hidden} --template thug --hidden\nfight start --dice 10,1");
        server.script(&script).ok();
        let refused = [
            "attack Midnight",
            "attack Madame Midnight",
            "sheet Midnight",
        ];
        let refused = refused.map(|line| refusal(&server, &ann, line));
        (refused, play(&server, &ann, "act Midnight strikes"))
    };
    assert_eq!(answers("\"Madame Midnight\""), answers("Lurker"));
}

#[test]
fn a_name_needs_no_quotes_when_one_reading_fits() {
    let server = Server::with_campaign();
    let script = format!(
        "add \"Big Ben\" {BODY}\nadd Juggernaut --side villains {BODY}
        set Big Ben htc 30
        expect Ben htc 30
        attack Big Ben Juggernaut --dice 2
        amend attack Juggernaut Big Ben
        add Big {BODY}\nadd \"Ben Juggernaut\" {BODY}
        audit"
    );
    server.script(&script).ok();
    let refused = server.longbox(&["attack", "Big", "Ben", "Juggernaut"]);
    let readings = [
        "attack \"Big Ben\" Juggernaut",
        "attack Big \"Ben Juggernaut\"",
    ];
    assert_has(&refused.fails(1), &readings);

    let server = Server::with_game("forgotten-futures");
    let told = server.script("add \"Big Ben\"\nadd Fred\nattack Big Ben Fred");
    assert_has(&told.ok(), &["Big Ben attacks Fred"]);
}

#[test]
fn a_line_that_is_accepted_as_it_stands_keeps_its_meaning() {
    let server = Server::with_cast();
    let script = "add Notes --template thug\nset Stalker notes htc 5
        expect Stalker htc 50
        expect Stalker notes \"htc 5\"";
    server.script(script).ok();
}

#[test]
fn a_word_or_a_prefix_will_do_for_every_kind_of_name() {
    let server = Server::with_cast();
    server.invite(&["Ann Lee", "--plays", "Stalker"]);
    let script = format!(
        "add \"Madame Midnight\" {BODY}
        expect Midnight htc 40
        scene new \"The Old Docks\"\nscene use docks\nscene use main
        bookmark before the vault
        status --at vault --as lee
        object add \"stone lion\" --like 4\nobject add \"stone urn\" --like 2
        refuse --reason AMBIGUOUS_NAME object remove stone
        object remove lion
        scenario start One
        scenario end --value 2 --succeeded Stalker Madame Midnight
        project propose Stalker Faster than light --aim speed
        project drop Stalker light
        audit"
    );
    assert_has(&server.script(&script).ok(), &["Madame Midnight"]);
    assert_has(&server.script("revoke Ann").ok(), &["Ann Lee"]);
}

#[test]
fn other_spellings_are_taken() {
    let server = Server::with_game("faserip");
    let script = "add Brick --armor worn:good --strength good\nget Brick armor
        armor-damage Brick
        refuse --reason IMPOSSIBLE_FACE roll d6 --dice 0";
    server.script(script).ok();
    for (line, total) in [("!r 1d100 --dice 00", "100"), ("r 2d10 --dice 0,3", "13")] {
        assert_eq!(server.script(&format!("{line} --quiet")).ok().trim(), total);
    }
    let told = server
        .script("feat Brick Strength +1CS +1cs --dice 50")
        .ok();
    assert_has(&told, &["Remarkable"]);

    let server = Server::with_game("forgotten-futures");
    let script = "add Janet\nset Janet weapons \"hunting rifle\"\nexpect Janet weapons big-rifle";
    server.script(script).ok();
}

#[test]
fn a_power_takes_a_range_as_an_attack_does() {
    let server = Server::with_cast();
    let script = format!(
        "add Doc {BODY} --power psi:1
        refuse --rule GH-POW-psi-blast use Doc psi-blast Ironclad points=8 --range 21
        refuse --rule GH-WPN-07 attack Doc Ironclad range=21
        use Doc psi-blast Ironclad --points 8 --range 20"
    );
    server.script(&script).ok();
}

#[test]
fn a_refusal_leads_to_a_line_that_works() {
    let server = Server::with_cast();
    let script = format!("add Kano {BODY} --power martial-arts:1:judo=1\nfight start --dice 1,10");
    server.script(&script).ok();
    for (line, wanted) in [
        (
            "attack Thug1 Kano --dice 15",
            &["Kano must choose", "judo", "--respond"][..],
        ),
        (
            "allocate Stalker 3 patrolling",
            &["`allocate NAME... DUPS --to USE`"],
        ),
        (
            "grant Kano wether",
            &["Choose from weather,", "more. Give part of one"],
        ),
        ("remvoe Kano", &["Did you mean `remove`"]),
    ] {
        let words = Vec::from_iter(line.split(' '));
        assert_has(&server.longbox(&words).fails(1), wanted);
    }
    let refused = server.longbox(&["remark", "Kano"]).fails(1);
    assert!(!refused.contains("Did you mean"), "{refused}");
}
