//! Moving on a map: random play, autoplay, sizes and secrets.

use longbox_golden_heroes::GoldenHeroes;
use longbox_rules::geometry::{Length, Point};
use longbox_rules::{Piece, Reason};
use longbox_testing::{Plot, Roaming};

use crate::TestTable;

const SHEET: &str = "--ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 200 --htk 200";

/// Ann, who has these flags too, is 30 m from Bob, and her side has all of its Frames first.
fn duel(flags: &str, walls: &str) -> TestTable {
    let mut table = TestTable::seeded(0);
    table.script(&format!(
        "add Ann {SHEET} {flags}\nadd Bob --side villains {SHEET}\norders Bob take
         map new 60x40\n{walls}\nplace Ann 10,10\nplace Bob 40,10\nfight start --dice 10,1"
    ));
    table
}

fn piece(table: &TestTable, name: &str) -> Piece {
    table.state.cast.named(name).unwrap().id.into()
}

fn place(table: &TestTable, name: &str) -> Point {
    table.state.board.place(piece(table, name)).unwrap()
}

/// How many of twenty simulated fights nobody wins.
fn draws(table: &TestTable) -> f64 {
    (table.simulated().draws.unwrap().value * 20.0).round()
}

#[test]
fn random_play_never_sticks_or_leaves_anyone_in_a_wall() {
    Roaming {
        script: &format!(
            "add Ox --ego 8 --strength 45 --dexterity 8 --vigour 16 --htc 300 --htk 300 --power leaping:2
             add Jet {SHEET} --power flight --power speed --power energy-attack:2:type=fire
             add Kano {SHEET} --power martial-arts:1:judo=1 --power wallcrawling --power teleport:3
             add Wisp --side villains {SHEET} --power intangibility:on
             add Ape --side villains --ego 8 --strength 40 --dexterity 12 --vigour 12 --htc 300 --htk 300 --power agility:2 --power growth
             add Thug --template thug --weapon smg
             object add safe
             object add sports-car"
        ),
        side: 16,
        moves: &[
            "auto NAME",
            "place safe POINT",
            "place sports-car POINT",
            "floor POINT POINT --height -6",
            "move Jet --by flight --to POINT,8",
            "place NAME POINT,8",
            "move Kano --by wallcrawling --toward NAME",
            "use Kano teleport to=POINT",
            "use Ox leap to=POINT",
            "hoist Ox NAME --unresisting",
            "fling Ape NAME --unresisting --force",
            "attack Ox NAME --force",
            "attack Ape NAME --force",
        ],
    }
    .never_sticks::<GoldenHeroes>(4, 60);
}

#[test]
fn options_offer_a_move_toward_a_foe_who_is_out_of_reach() {
    let mut table = duel("--power flight", "");
    let toward = |table: &TestTable| {
        let offered = table.offered("Ann").into_iter();
        Vec::from_iter(offered.filter(|line| line.contains("--toward")))
    };
    let expected = ["move Ann --toward Bob", "move Ann --toward Bob --by flight"];
    assert_eq!(toward(&table), expected);
    table.run("place Ann 38,10");
    assert_eq!(toward(&table), [""; 0]);
}

#[test]
fn autoplay_closes_to_reach() {
    let mut table = duel("", "");
    table.run("auto Ann");
    assert_eq!(place(&table, "Ann"), Point::whole(30, 10));
}

/// An Energy Attack carries 20 m at no penalty.
#[test]
fn autoplay_closes_no_further_than_a_shooter_must() {
    let mut table = duel("--power energy-attack:3:type=fire", "");
    let told = table.run("auto Ann").text();
    assert_eq!(place(&table, "Ann"), Point::whole(20, 10));
    assert!(told.contains("Ann attacks Bob with energy"), "{told}");
}

#[test]
fn a_simulated_fight_goes_round_walls_and_through_doors() {
    let open = "wall 25,0 25,30";
    let shut = "wall 25,0 25,30\nwall 25,30 25,32 --kind door\nwall 25,32 25,40";
    for walls in [open, shut] {
        let mut table = duel("", walls);
        table.run("effect start mighty --on Ann --modifier damage:+10");
        assert_eq!(draws(&table), 0.0, "{walls}");
    }
}

#[test]
fn a_fight_between_sides_that_are_walled_apart_is_a_draw() {
    let mut table = duel("", "wall 25,0 25,40");
    assert_eq!(draws(&table), 20.0);
    table.run("auto Ann");
    assert_eq!(place(&table, "Ann"), Point::whole(10, 10));
}

#[test]
fn a_giant_is_twice_as_tall_and_the_tiny_are_hidden_by_a_kerb() {
    let giant = duel("--power growth:on", "");
    let height = giant.state.body(piece(&giant, "Ann")).height;
    assert_eq!(height, Length::from_hundredths(360));

    let tiny = duel("--power shrink:on", "wall 10.2,0 10.2,40 --height 0.2");
    let cover = tiny.state.cover(piece(&tiny, "Bob"), piece(&tiny, "Ann"));
    assert!(cover.unwrap().is_total());
}

#[test]
fn figures_that_override_the_map_are_claims() {
    let table = duel("--power flight:3 --power teleport --power leaping", "");
    for (line, is_a_claim) in [
        ("move Ann --by flight --to 20,10 --straight", true),
        ("move Ann --by flight --to 60,40", false),
        ("use Ann teleport to=30,10 metres=1", true),
        ("use Ann teleport to=30,10", false),
        ("use Ann leap to=30,10 metres=1", true),
    ] {
        let played = table.fork().try_as(&table.player("Ann"), line).unwrap();
        assert_eq!(played.claim().is_some(), is_a_claim, "{line}");
    }
}

#[test]
fn whoever_is_knocked_into_a_hidden_foe_stops_there() {
    let mut table = duel("", "");
    table.script(&format!(
        "add Shade --hidden {SHEET}\nplace Shade 6,10\nplace Bob 11,10
         effect start mighty --on Bob --modifier damage:+30"
    ));
    let told = table.run("attack Bob Ann --force --respond take --dice 15,5,5,1,1");
    assert!(told.text().contains("runs into Shade"), "{}", told.text());
    assert_eq!(place(&table, "Ann").to_string(), "6.6,10");
}

#[test]
fn no_refusal_or_offer_of_a_move_gives_away_a_hidden_figure() {
    Plot {
        script: &format!(
            "add Ann {SHEET} --power teleport\nadd Bob --side villains {SHEET}
             add Shade --hidden {SHEET}\nmap new 60x40\nwall 0,20 60,20
             place Ann 10,10\nplace Bob 40,10\nplace Shade {{12,22|50,35}}\nfight start --dice 10,1"
        ),
        player: "Ann",
        lines: &[
            "move Ann --to 12,22",
            "move Ann --to 12,18",
            "move Ann --toward Shade",
            "use Ann teleport to=12,23",
            "auto Ann",
        ],
        moves: &["next"],
    }
    .gives_nothing_away::<GoldenHeroes>(1);
}

longbox_testing::map_tests!(GoldenHeroes, "--template thug");

/// Ann goes 5 m a Frame, so 14 m would take 3. She stops 0.6 m short of Shade.
#[test]
fn a_move_that_is_cut_short_costs_only_what_was_gone() {
    for (shade, told) in [
        (12, "Ann moves 1.4 m (frame 1 of 4)"),
        (17, "Ann moves 6.4 m (frames 1-2 of 4)"),
    ] {
        let mut table = duel("", "");
        table.script(&format!(
            "add Shade --side villains --hidden {SHEET}\nplace Shade {shade},10"
        ));
        let ann = table.player("Ann");
        assert_eq!(
            table.refusal_as(&ann, "move Ann --to 31,10").reason,
            Reason::TooFar
        );
        let text = table.run("move Ann --to 24,10").text();
        assert!(
            text.contains(told) && text.contains("runs into Shade"),
            "{text}"
        );
    }
}

#[test]
fn a_leap_that_is_cut_short_is_told_as_far_as_it_went() {
    let mut table = duel("--power leaping:2", "");
    table.script(&format!(
        "add Shade --side villains --hidden {SHEET}\nplace Shade 13.6,10"
    ));
    let text = table.run("use Ann leap to=38,10").text();
    assert!(text.contains("for 3 m, in 2 frames"), "{text}");
}

#[test]
fn a_move_toward_a_point_goes_as_far_as_the_turn_allows() {
    duel("", "").script("move Ann --toward 50,10\nexpect Ann position 30,10");
}

#[test]
fn a_flight_goes_over_only_what_is_below_it() {
    for (wall, told) in [
        ("wall 15,0 15,12", "going round"),
        ("wall 15,0 15,40 --height 6", "going over"),
    ] {
        let text = duel("--power flight:3", wall)
            .run("move Ann --by flight --to 20,10,2")
            .text();
        assert!(text.contains(told), "{text}");
    }
}

/// GH-ENV-01 gives a die for each whole 5 m.
#[test]
fn a_short_fall_says_why_it_does_no_damage() {
    let text = duel("", "").run("fall Bob 4").text();
    assert!(
        text.contains("lands; a fall of under 5 m does no damage"),
        "{text}"
    );
}

#[test]
fn an_attack_is_refused_for_what_hides_most() {
    let walls =
        "wall 16,9 16,11 --kind door --name gate\nwall 38,8 38,14 --height 1.2 --name crates";
    let mut table = duel("--power energy-attack:3:type=fire", walls);
    let refusal = table.refusal("attack Ann Bob --with energy --htc-dice 4");
    assert_eq!(refusal.message, "Ann cannot see Bob past the gate.");
}

#[test]
fn autoplay_blasts_a_fresh_foe_before_one_who_is_reeling() {
    let mut table = duel("--power energy-attack:3:type=fire", "");
    table.script(&format!(
        "add Cy --side villains {SHEET}\nplace Bob 20,10\nplace Cy 20,20\nset Bob htc 30"
    ));
    let text = table.run("auto Ann").text();
    assert!(text.starts_with("Ann attacks Cy with energy"), "{text}");
}

#[test]
fn autoplay_catches_nobody_who_is_down_in_a_blast() {
    let mut table = duel(
        "--power energy-attack:3:type=fire:gimmick=area:pattern=square",
        "",
    );
    table.script(&format!(
        "add Cy --side villains {SHEET}\nplace Bob 20,10\nplace Cy 20,11"
    ));
    assert!(table.fork().run("auto Ann").text().contains("Cy"));
    table.run("set Cy htc 0");
    let text = table.run("auto Ann").text();
    assert!(
        text.contains("Ann attacks Bob") && !text.contains("Cy"),
        "{text}"
    );
}

#[test]
fn the_schema_lets_a_point_stand_for_the_target() {
    assert!(!longbox_testing::maps::attack_needs_a_target::<GoldenHeroes>());
}
