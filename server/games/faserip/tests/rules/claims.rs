//! What a player states and the server cannot check.

use longbox_faserip::Faserip;
use longbox_proto::v1::ClaimStatus;
use longbox_rules::Reason;
use longbox_testing::Row::*;
use longbox_testing::{Claimants, Classing};

use crate::TestTable;

const CAST: &str = "
add Wren --side heroes --fighting ex --agility ex --endurance mn --power ray:gd:energy --talent boxing --armour field:gd --power mend:gd:healing --counter karma:20
add Brick --side foes --agility gd --endurance mn
";

#[test]
fn all_that_a_player_can_type_is_classed() {
    Classing {
        player: "Wren",
        rows: &[
            Given(CAST),
            Helps("init Wren", "number: 20"),
            Hinders("init Wren", "number: 1"),
            Given("init Wren 9\ninit Brick 3"),
            Helps(
                "attack Wren Brick",
                "--shift +20cs | --with agility | --with psyche | --talent boxing",
            ),
            Hinders(
                "attack Wren Brick",
                "--shift -1cs | --cover 50 | --concealment 25",
            ),
            Checked(
                "attack Wren Brick",
                "--with ray | --cover 100 | --damage-shift -1cs | --actions 2",
            ),
            Helps("grapple Wren Brick", "--shift +1cs | --talent boxing"),
            Helps("smash Wren", "material: wood"),
            Helps(
                "smash Wren wood",
                "--shift +1cs | --with agility | --talent boxing",
            ),
            Helps(
                "feat Wren agility",
                "--shift +1cs | --free | --talent boxing",
            ),
            Checked("feat Wren", "with: ray"),
            Helps("use Wren mend", "--shift +1cs"),
            NoClaim("use", "power on actions"),
            Helps("counter gain Wren karma", "amount: 5"),
            Checked("counter spend Wren karma", "amount: 5"),
            NoClaim("counter gain|counter spend", "counter for"),
            NoClaim("attack", "also"),
            // It changes nothing.
            NoClaim("rank", "rank shift"),
            Helps("act Wren reloads", "--talent boxing"),
            Hinders("act Wren reloads", "--slow"),
            Helps("task Wren digging", "--rounds 2 | --fragile --rounds 2"),
            Given("grapple Brick Wren --force --respond take --dice 99"),
            Helps("escape Wren", "--talent boxing"),
            NoClaim("attack|smash", "rank type damage-shift against"),
            NoClaim("grapple|smash|feat|act|escape|raise", "actions"),
            NoClaim("init", "name"),
            // The referee approves the whole character.
            NoClaim("character new", "name side"),
            NoClaim(
                "character ranks|character submit",
                "ranks fighting agility strength endurance reason intuition psyche",
            ),
            NoClaim(
                "character submit",
                "name power weapon armour armour-grants talent counter",
            ),
            NoClaim(
                "character power|character counter",
                "title healing lasting shift value",
            ),
            NoClaim(
                "character power|character weapon|character armour|character talent|character drop",
                "title kind rank type resisted-by defensive covers",
            ),
            NoClaim("feat", "against"),
            NoClaim("act", "deed roll"),
            NoClaim("move", "short"),
            NoClaim("task", "task"),
            Given("release Brick\nmap new 40x40\nplace Wren 10,10\nplace Brick 20,10"),
            Checked("move Wren", "--to 12,12 | --toward Brick"),
            // Brick is 6 tenths hidden, which is 50% showing.
            Given("wall 19,0 19,40 --height 1.1"),
            Checked("attack Wren Brick", "--with ray"),
            Hinders(
                "attack Wren Brick --with ray",
                "--cover 50 | --cover 25 | --concealment 75",
            ),
            Helps("attack Wren Brick --with ray", "--cover 75 | --cover 100"),
        ],
    }
    .is_whole_and_true::<Faserip>();
}

#[test]
fn random_claims_never_stick() {
    Claimants {
        script: &format!("{CAST}add Aegis --side heroes --endurance mn\nfight start"),
        flags: &["--shift +2cs", "--shift +1cs --dice 80", "--cover 50"],
        moves: &["next", "heal Brick 50", "heal Wren 50", "fight start"],
    }
    .never_stick::<Faserip>(6, 120);
}

/// FA-INIT-02: an Excellent Agility rolls a d20.
#[test]
fn a_player_cannot_enter_an_initiative_that_their_die_cannot_roll() {
    let mut table = TestTable::after(CAST);
    let wren = table.player("Wren");
    for setting in ["trust", "ask"] {
        table.run(&format!("setting player-claims {setting}"));
        for number in [0, 21, 999] {
            let refusal = table.refusal_as(&wren, &format!("init Wren {number}"));
            assert_eq!(refusal.reason, Reason::ImpossibleFace);
            assert_eq!(refusal.hint, "Enter 1 to 20, or have `initiative` roll it.");
        }
    }
    table.script("set Wren agility shift-0");
    assert_eq!(
        table.refusal_as(&wren, "init Wren 1").reason,
        Reason::ImpossibleFace
    );
    table.try_as(&wren, "init Wren 0").unwrap();
    // The referee's number is a ruling.
    assert_eq!(table.run("init Brick 999").claim(), None);
}

#[test]
fn someone_with_no_sheet_claims_their_rank_and_is_held_to_the_largest_die() {
    let mut table = TestTable::after("init Extra 3\nfight end\nsetting initiative-cap on");
    let extra = table.player("Extra");
    let refusal = table.refusal_as(&extra, "init Extra 101");
    assert_eq!(refusal.reason, Reason::ImpossibleFace);
    let feat = table.try_as(&extra, "feat Extra unearthly").unwrap().text();
    assert!(
        feat.contains("a rank of unearthly, with no sheet"),
        "{feat}"
    );
}

#[test]
fn initiatives_that_wait_together_are_accepted_in_any_order() {
    let mut table = TestTable::after(&format!("{CAST}setting player-claims ask"));
    for (name, number) in [("Wren", 12), ("Brick", 7)] {
        let waiting = table.try_as(&table.player(name), &format!("init {name} {number}"));
        assert_eq!(waiting.unwrap().claim(), Some(ClaimStatus::Waiting));
    }
    table.script(
        "expect round 0
         refuse --reason AMBIGUOUS_NAME accept
         accept Brick
         accept
         expect order \"Wren, Brick\"",
    );
}

#[test]
fn a_denial_tells_a_name_with_spaces_from_a_reason() {
    let mut table = TestTable::after(&format!("{CAST}add Old Tom\nsetting player-claims ask"));
    for name in ["Wren", "Old Tom"] {
        let line = format!("init {name} 2");
        table.try_as(&table.player(name), &line).unwrap();
    }
    table.script("refuse --reason AMBIGUOUS_NAME deny old news\nrefuse --reason NO_SUCH_PROMPT deny Brick won");
    assert!(
        table
            .run("deny Old Tom")
            .text()
            .contains("claim for Old Tom")
    );
    assert!(
        table
            .run("deny \"Brick won\"")
            .text()
            .ends_with("reason: Brick won")
    );
}

#[test]
fn a_players_faces_never_go_to_a_foes_defence() {
    for open_table in ["off", "on"] {
        let mut table = TestTable::after(&format!(
            "{CAST}setting player-dice on\nsetting open-table {open_table}
             init Wren 9\ninit Brick 3\norders Brick fighting"
        ));
        let played = table.try_as(&table.player("Wren"), "attack Wren Brick --dice 90,1");
        let played = played.unwrap();
        assert_eq!(played.entered_for(), ["attack"]);
        assert!(played.text().contains("2 faces entered, and 1 used."));
    }
}
