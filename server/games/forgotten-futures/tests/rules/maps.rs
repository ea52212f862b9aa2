//! Play on a map. `tests/scenarios/forgotten-futures/map.lb` has the worked figures.

use longbox_forgotten_futures::ForgottenFutures;
use longbox_rules::{AnyTable, Reason, Viewer};
use longbox_testing::{Played, Roaming, Standoff};

use crate::TestTable;

const PAIR: &str = "
add Ann --side heroes --body 4 --skill marksman:7,melee-weapon:6
add Bob --side foes --body 5
";

/// What is told, less what is said of the map.
fn rolled(played: &Played) -> Vec<String> {
    let text = played.text();
    let lines = text.lines().filter(|line| !line.starts_with("map: "));
    lines.map(str::to_owned).collect()
}

#[test]
fn an_attack_on_a_map_is_the_one_that_a_referee_would_type() {
    const WEAPONS: [&str; 9] = [
        "fist",
        "sword",
        "whip",
        "thrown-axe",
        "big-handgun --twice",
        "large-shotgun --both-barrels",
        "long-le-mat",
        "transylvania",
        "machine-gun",
    ];
    let (mut made, mut obscured, mut too_far, mut unseen) = (0, 0, 0, 0);
    for seed in 0..300 {
        let mut by_hand = TestTable::seeded(seed);
        by_hand.script(PAIR);
        let most = [1, 4, 12, 80][by_hand.pick(4)];
        let Some(standoff) = Standoff::at_random(&mut by_hand, most, "") else {
            continue;
        };
        let line = format!("attack Ann Bob --with {}", WEAPONS[by_hand.pick(9)]);
        let mut on_a_map = by_hand.fork();
        on_a_map.script(&standoff.script);
        let cover = if standoff.tenths > 0 {
            "--obscured"
        } else {
            ""
        };
        let typed = format!("{line} --feet {} {cover}", standoff.distance.round());
        println!("seed {seed}: {typed}");

        let referee = Viewer::admin();
        match (by_hand.try_as(&referee, &typed), standoff.tenths) {
            (Err(expected), _) => {
                let refusal = on_a_map.refusal(&line);
                assert_eq!(refusal.reason, Reason::TooFar);
                assert_eq!(refusal.fact("rule"), expected.fact("rule"));
                too_far += 1;
            }
            // Ann's BODY of 4 throws 80 ft.
            (Ok(_), ..10) if line.ends_with("thrown-axe") && standoff.distance.round() > 80.0 => {
                assert_eq!(on_a_map.refusal(&line).fact("rule"), Some("FF-R34"));
            }
            (Ok(_), 10) => {
                assert_eq!(on_a_map.refusal(&line).reason, Reason::OutOfSight);
                unseen += 1;
            }
            (Ok(expected), tenths) => {
                assert_eq!(rolled(&on_a_map.run(&line)), rolled(&expected));
                made += 1;
                obscured += usize::from(tenths > 0);
            }
        }
    }
    assert!(
        [made - obscured, obscured, too_far, unseen]
            .iter()
            .all(|&it| it > 15)
    );
}

#[test]
fn a_blast_on_a_map_is_the_one_that_a_referee_would_type() {
    for seed in 0..40 {
        let mut by_hand = TestTable::seeded(seed);
        by_hand.script("add Man --count 6");
        let places = [(); 6].map(|()| [2 * by_hand.pick(75) + 1, by_hand.pick(100)]);
        let mut on_a_map = by_hand.fork();
        on_a_map.script("map new 150x100\nwall 130,0 130,100");
        let mut caught = Vec::new();
        for (number, [x, y]) in (1..).zip(places) {
            on_a_map.run(&format!("place Man{number} {x},{y}"));
            let feet = (x as f64 - 90.0).hypot(y as f64 - 50.0).round() as u32;
            // Effect 8 is gone after 8 dice, which is beyond 8 radii of 6 ft.
            caught.extend((x < 130 && feet <= 48).then_some((feet, number)));
        }
        caught.sort_unstable();
        let names = Vec::from_iter(caught.iter().map(|(_, number)| format!("Man{number}")));
        let feet = Vec::from_iter(caught.iter().map(|(feet, _)| feet.to_string()));
        let (names, feet) = (names.join(" "), feet.join(","));
        let expected = match caught.is_empty() {
            true => vec!["A blast: stun-grenade".to_owned()],
            false => rolled(&by_hand.run(&format!(
                "blast {names} --with stun-grenade --from-centre {feet}"
            ))),
        };
        let played = on_a_map.run("blast --at 90,50 --with stun-grenade");
        assert_eq!(rolled(&played), expected, "seed {seed}");
    }
}

#[test]
fn each_target_of_a_burst_has_their_own_range_and_cover() {
    let mut table = TestTable::after(
        "add Arnie --skill marksman:6 --weapon submachine-gun
         add Man --count 3
         map new 60x60
         place Arnie 10,30
         place Man1 15,30
         place Man2 25,30
         place Man3 40,40",
    );
    let told = table.run("attack Arnie Man --dice 6,6,6,6,6,6").text();
    let rolls = Vec::from_iter(told.lines().filter(|line| line.contains("miss on")));
    let rolls = rolls.join("\n");
    let named =
        Vec::from_iter(rolls.split("miss on").take(3).map(|roll| {
            ["short", "obscured", "long"].map(|circumstance| roll.contains(circumstance))
        }));
    // At 5 ft; at 15 ft and behind the first; at 32 ft.
    let expected = [
        [true, false, false],
        [false, true, false],
        [false, false, true],
    ];
    assert_eq!(named, expected, "{told}");
}

#[test]
fn a_blast_catches_someone_hidden_and_the_players_are_not_told() {
    let mut table = TestTable::after(&format!(
        "{PAIR}add Moran --hidden\nmap new 300x20\nplace Ann 5,5\nplace Moran 200,5"
    ));
    let ann = table.player("Ann");
    let played = table.run("blast Moran --with dynamite --result F");
    table.script("expect Moran wounds F");
    assert_eq!(played.text_for(&ann), "A blast: dynamite");
}

#[test]
fn a_blast_in_a_crowd_fits_in_a_commit() {
    let mut table = TestTable::after(
        "add Man --count 60\nadd Boy --count 60\nmap new 90x90\nplace Man 5,5\nplace Boy 25,5",
    );
    let played = table.run("blast --at 20,20 --with heat-ray");
    assert!(played.text().contains("It reaches 20 others too"));
    assert!(played.bytes() < 256 * 1024, "{}", played.bytes());
}

#[test]
fn options_are_what_is_in_reach_and_sight_and_moves_toward_foes() {
    let table = TestTable::after(
        "add Ann --side heroes --weapon big-rifle
         add Near --side foes
         add Far --side foes
         add Unseen --side foes
         map new 60x60
         wall 0,20 60,20
         place Ann 10,10
         place Near 14,10
         place Far 30,10
         place Unseen 10,30
         fight start",
    );
    let mut lines = table.offered("Ann");
    lines.retain(|line| line.starts_with("attack") || line.contains("--toward"));
    let expected = [
        "attack Ann Near --with big-rifle",
        "attack Ann Near --with fist",
        "attack Ann Far --with big-rifle",
        "move Ann --toward Far",
        "move Ann --run --toward Far",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn autoplay_closes_to_reach_and_keeps_range() {
    TestTable::after(
        "add Ann --side heroes --skill marksman:6 --weapon big-rifle
         add Lion --side foes --body 9 --weapon bite
         map new 200x20
         place Ann 10,10
         place Lion 130,10
         fight start
         auto Ann
         expect Ann position 30,10  # from long range to 100 ft
         auto Lion
         expect Lion position 110,10
         pass Ann
         next
         auto Ann
         expect Ann position 30,10",
    );
}

#[test]
fn autoplay_blasts_foes_only_where_no_friend_could_be_caught() {
    let script = "add Ann --side heroes --body 1 --skill marksman:8 --weapon flame-thrower
                  add Pal --side heroes
                  add Bob --side foes
                  map new 200x20
                  place Ann 10,10
                  place Bob 60,10
                  fight start";
    // It ends at 20 ft, and Pal may yet run 20.
    for (pal, is_safe) in [(101, true), (100, false)] {
        let mut table = TestTable::after(&format!("{script}\nplace Pal {pal},10"));
        let told = table.run("auto Ann").text();
        assert_eq!(told.contains("60,10 with flame-thrower"), is_safe, "{told}");
    }
}

#[test]
fn a_simulation_goes_round_walls_and_is_a_draw_if_there_is_no_way() {
    let mut table = TestTable::after(
        "add Ann --body 9 --weapon bite\nadd Bob --body 1\nmap new 100x100
         wall 50,0 50,90\nplace Ann 10,10\nplace Bob 90,10",
    );
    // The way round is 179 ft, and together they run 40 in a round.
    let rounds = table.simulated().rounds;
    assert_eq!(rounds[..4], [0; 4]);
    assert_eq!(rounds[4..].iter().take(15).sum::<u32>(), 20);
    table.run("wall 50,90 50,100");
    // They are no nearer to a fight at the wall, so they stand still for two rounds.
    let walled_apart = table.simulated();
    assert_eq!(walled_apart.rounds, [0, 20]);
    assert!(walled_apart.draws.is_some_and(|draws| draws.value == 1.0));
}

#[test]
fn a_player_may_leave_their_own_name_out() {
    let mut table = TestTable::after(&format!(
        "{PAIR}map new 99x99\nplace Ann 5,5\nplace Bob 9,5"
    ));
    let ann = table.player("Ann");
    assert_eq!(
        table.refusal_as(&ann, "attack Bub").reason,
        Reason::UnknownCharacter
    );
    for (line, headline) in [
        ("attack Bob", "Ann attacks Bob with fist"),
        ("move --to 5,9", "Ann walks"),
        (
            "attack --at 90,90 --with stun-gun",
            "Ann attacks the spot at 90,90",
        ),
    ] {
        let told = table.try_as(&ann, line).map(|played| played.text());
        assert!(
            told.as_ref().is_ok_and(|it| it.starts_with(headline)),
            "{told:?}"
        );
    }
}

#[test]
fn random_play_on_random_maps_never_sticks() {
    Roaming {
        script: "
            setting ammunition on
            add Ann --side heroes --skill marksman:6,first-aid:5 --weapon mauser,stun-grenade
            add Bob --side heroes --body 6 --skill martial-arts:6 --weapon whip,gatling
            add Cy --side foes --body 9 --weapon bite
            add Di --side foes --body 5 --weapon sword --hidden",
        side: 70,
        moves: &[
            "next",
            "move NAME --sprint --to POINT",
            "attack NAME --at POINT --with stun-grenade",
            "attack Bob Cy Di --with gatling",
            "set NAME wounds none",
            "set NAME dead no",
        ],
    }
    .never_sticks::<ForgottenFutures>(10, 60);
}

#[test]
fn an_attack_that_was_forced_past_the_map_is_still_rolled() {
    let mut table = TestTable::after(&format!(
        "{PAIR}map new 99x99\nplace Ann 5,5\nplace Bob 90,5\nfight start\nattack Ann Bob --force"
    ));
    assert_eq!(table.run("next --dice 6,6").entered_for(), ["hit"]);
}

longbox_testing::map_tests!(
    ForgottenFutures,
    "--body 5 --skill marksman:8 --weapon big-handgun"
);

/// Ann's BODY of 4 throws 80 ft.
#[test]
fn a_throw_carries_twenty_feet_for_each_point_of_body() {
    let mut table = TestTable::after(&format!(
        "{PAIR}map new 200x20\nplace Ann 10,10\nplace Bob 91,10
         refuse --rule FF-R34 attack Ann Bob --with dynamite
         refuse --rule FF-R34 attack Ann --at 91,10 --with hand-grenade
         refuse --rule FF-R34 attack Ann Bob --with thrown-spear"
    ));
    for rest in [
        "--at 90,10 --with dynamite",
        "Bob --with stun-gun",
        "Bob --with big-handgun",
    ] {
        table.would_accept(&format!("attack Ann {rest}")).unwrap();
    }
    let by_hand = table.try_as(
        &table.player("Ann"),
        "attack Ann Bob --with dynamite --long",
    );
    assert!(by_hand.unwrap().claim().is_some());
}

/// Ann stops 2 ft short of Shade, after 8 ft.
#[test]
fn a_move_that_is_cut_short_goes_at_the_pace_that_it_needed() {
    for flags in ["--to 28,10", "--to 38,10 --bonus"] {
        let mut table = TestTable::after(&format!(
            "{PAIR}add Shade --side foes --hidden\nset Ann bonus 1\nmap new 60x20
             place Ann 10,10\nplace Shade 20,10\nfight start"
        ));
        let text = table.run(&format!("move Ann {flags}")).text();
        assert!(
            text.starts_with("Ann walks") && text.contains("8 ft"),
            "{text}"
        );
        table.script("expect Ann bonus 1");
    }
}

#[test]
fn options_give_each_attacks_range_and_cover() {
    let table = TestTable::after(
        "add Ann --side heroes --weapon big-handgun\nadd Bob --side foes\nmap new 200x100
         wall 38,50 38,70 --height 3 --name crates\nplace Ann 10,60\nplace Bob 40,60",
    );
    let choices = table
        .state
        .choices(&Viewer::admin(), "Ann")
        .unwrap()
        .choices;
    let shot = &choices[0].description;
    assert!(
        shot.ends_with("; 30 ft, long range, partly behind the crates"),
        "{shot}"
    );
}

#[test]
fn autoplay_catches_nobody_who_is_down_in_a_blast() {
    let mut table = TestTable::after(
        "add Ann --side heroes --body 1 --skill marksman:8 --weapon flame-thrower
         add Bob --side foes\nadd Cy --side foes\nmap new 200x20
         place Ann 10,10\nplace Bob 60,10\nplace Cy 65,10\nfight start",
    );
    assert!(
        table
            .fork()
            .run("auto Ann")
            .text()
            .contains("flame-thrower")
    );
    table.run("wound Cy KO");
    assert!(!table.run("auto Ann").text().contains("flame-thrower"));
}

#[test]
fn the_schema_lets_a_point_stand_for_the_target() {
    assert!(!longbox_testing::maps::attack_needs_a_target::<
        ForgottenFutures,
    >());
}
