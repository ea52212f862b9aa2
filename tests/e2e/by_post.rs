//! Queued lines and FASERIP's house options, through the real programs.

use crate::harness::*;

const CAST: &str = "
campaign new Supers --game faserip
add Wren --side heroes --power mend:gd:healing,ray:gd:energy --counter karma:50
add Brick --side foes --endurance monstrous
add Thug --side foes --endurance monstrous
setting several-targets on
";

/// A fight in which Brick is up and Wren is next, with the tokens of their players.
fn fighting() -> (Server, String, String) {
    let server = Server::start();
    server.script(CAST).ok();
    let ann = server.invite(&["Ann", "--plays", "Wren"]);
    let bob = server.invite(&["Bob", "--plays", "Brick"]);
    server
        .script("fight gather\ninit Wren 3\ninit Brick 5\ngo-last Thug")
        .ok();
    (server, ann, bob)
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_queued_line_is_secret_survives_a_restart_and_mending_and_audits_clean() {
    let (mut server, ann, bob) = fighting();
    let queue = words("queue Wren attack Brick --with ray --also Thug --end-turn --say zap");
    server.longbox_as(&ann, &queue).ok();
    server.restart();
    for question in ["status", "log", "export", "sheet Wren", "recap"] {
        let seen = server.longbox_as(&bob, &words(question)).ok();
        assert!(!seen.contains("zap") && !seen.contains("ueued"), "{seen}");
    }
    assert_has(&server.longbox_as(&ann, &["status"]).ok(), &["queued"]);

    let turn = words("act Brick roars --end-turn");
    let played = server.longbox_as(&bob, &turn).ok();
    assert_has(
        &played,
        &["Wren attacks Brick with ray", "Wren attacks Thug", "zap"],
    );
    server.script("undo\nexpect turn Brick").ok();
    assert_has(&server.longbox_as(&ann, &["sheet"]).ok(), &["--also Thug"]);
    let rest = "redo
        amend act Brick growls --end-turn
        take Brick
        expect turn Wren
        take Thug
        expect turn Thug
        refuse --reason BAD_USAGE undo --end-turn
        refuse --reason BAD_USAGE redo --end-turn";
    server.script(rest).ok();
    server.longbox_as(&ann, &words("rank good")).ok();

    for token in [ADMIN, &ann, &bob] {
        let report = server.longbox_as(token, &["audit"]).ok();
        assert!(!report.contains("Differences"), "{report}");
    }
}

#[test]
fn a_queued_line_goes_with_its_seat() {
    let (server, ann, _) = fighting();
    server.longbox_as(&ann, &words("queue Wren next")).ok();
    server.script("revoke Ann\nnext\nexpect turn Wren").ok();
}

#[test]
fn counters_and_house_powers_travel_in_rosters_and_character_files() {
    let (server, ann, _) = fighting();
    server
        .longbox_as(&ann, &words("counter spend karma 8"))
        .ok();
    assert_has(
        &server.longbox(&words("why Wren counter-karma")).ok(),
        &["50", "42"],
    );
    server.save(
        "wren.json",
        server.longbox(&words("roster export --whole Wren")).ok(),
    );
    server.save("all.csv", server.longbox(&words("roster export")).ok());
    for (campaign, file) in [("Whole", "wren.json"), ("Roster", "all.csv")] {
        server
            .script(&format!("campaign new {campaign} --game faserip"))
            .ok();
        server.longbox(&["roster", "import", file]).ok();
        let checks = "expect Wren counters karma:42
            expect Wren powers \"mend:good:healing, ray:good:energy\"";
        server.script(checks).ok();
    }
}
