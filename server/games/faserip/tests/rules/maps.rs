//! Play on a map. `tests/scenarios/faserip/map.lb` has the worked figures.

use longbox_faserip::Faserip;
use longbox_rules::{AnyTable, Reason, Viewer};
use longbox_testing::{Roaming, Standoff};

use crate::TestTable;

#[test]
fn an_attack_on_a_map_is_the_one_that_a_referee_would_type() {
    // Each with how many metres it reaches.
    const MEANS: [(&str, f64); 6] = [
        ("fighting", 2.0),
        ("grapple", 2.0),
        ("sword", 2.0),
        ("agility", 20.0),
        ("pistol", 60.0),
        ("ray", 300.0),
    ];
    let (mut made, mut sheltered, mut too_far, mut unseen) = (0, 0, 0, 0);
    for seed in 0..300 {
        let mut by_hand = TestTable::seeded(seed);
        by_hand.script(
            "add Ann --ranks rm,rm,gd,gd,gd,gd,gd --power ray:rm:energy --weapon sword:ex:edged,pistol:ty:shooting
             add Bob --endurance am",
        );
        let most = [1, 1, 10, 50][by_hand.pick(4)];
        let (kind, flag) = [("", "cover"), ("--kind curtain", "concealment")][by_hand.pick(2)];
        let Some(standoff) = Standoff::at_random(&mut by_hand, most, kind) else {
            continue;
        };
        let (with, reach) = MEANS[by_hand.pick(MEANS.len())];
        let line = format!("attack Ann Bob --with {with} --respond take");
        let mut on_a_map = by_hand.fork();
        on_a_map.script(&standoff.script);
        let quarters_hidden = (standoff.tenths as f64 / 2.5).round().min(3.0);
        let typed = format!("{line} --{flag} {}", 100.0 - 25.0 * quarters_hidden);
        println!("seed {seed}: {typed}");

        if standoff.distance > reach {
            assert_eq!(on_a_map.refusal(&line).reason, Reason::TooFar);
            too_far += 1;
        } else if standoff.tenths == 10 {
            assert_eq!(on_a_map.refusal(&line).reason, Reason::OutOfSight);
            unseen += 1;
        } else {
            let (told, expected) = (on_a_map.run(&line).text(), by_hand.run(&typed).text());
            let rolled = told.lines().filter(|line| !line.starts_with("map: "));
            assert_eq!(Vec::from_iter(rolled), Vec::from_iter(expected.lines()));
            made += 1;
            sheltered += usize::from(quarters_hidden > 0.0);
        }
    }
    assert!(
        [made - sheltered, sheltered, too_far, unseen]
            .iter()
            .all(|&it| it > 15)
    );
}

#[test]
fn options_are_what_is_in_reach_and_sight_and_moves_toward_foes() {
    let table = TestTable::after(
        "add Ann --side heroes --power ray:gd:energy
         add Near --side foes
         add Far --side foes
         add Unseen --side foes
         map new 60x60
         wall 0,20 60,20
         place Ann 10,10
         place Near 11,10
         place Far 30,10
         place Unseen 10,30
         init Ann 5",
    );
    let mut lines = table.offered("Ann");
    lines.retain(|line| line.starts_with("attack") || line.contains("--toward"));
    let expected = [
        "attack Ann Near --with fighting",
        "attack Ann Near --with grapple",
        "attack Ann Near --with ray",
        "attack Ann Far --with ray",
        "move Ann --short --toward Far",
        "move Ann --toward Far",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn autoplay_closes_to_reach_and_keeps_range() {
    let mut table = TestTable::after(
        "add Brick --side foes --strength ex --endurance am
         add Ann --side heroes --strength fe --endurance am --weapon pistol:pr:shooting
         orders Brick take
         orders Ann take
         map new 200x20
         place Ann 10,10
         place Brick 86,10
         init Brick 5
         init Ann 3
         auto Brick
         expect Brick position 56,10",
    );
    // Her pistol carries 40 m, so she comes 6 m and no further.
    assert!(
        table
            .run("auto Ann")
            .text()
            .contains("Ann attacks Brick with pistol")
    );
    table.script(
        "expect Ann position 16,10
         auto Brick
         expect Brick position 26,10
         auto Ann
         expect Ann position 16,10",
    );
    assert!(table.run("auto Brick").text().contains("Brick attacks Ann"));
    table.script("expect Brick position 17.5,10");
}

#[test]
fn a_simulation_goes_round_walls_and_is_a_draw_if_there_is_no_way() {
    let mut table = TestTable::after(
        "add Ann --fighting un --strength un\nadd Bob\nmap new 100x100
         wall 50,0 50,90\nplace Ann 10,10\nplace Bob 90,10",
    );
    // The way round is 179 m, and together they go 60 in a Round.
    let rounds = table.simulated().rounds;
    assert_eq!(rounds[..3], [0; 3]);
    assert_eq!(rounds[3..].iter().take(10).sum::<u32>(), 20);
    table.run("wall 50,90 50,100");
    // They are no nearer to a fight at the wall, so they stand still for two rounds.
    let walled_apart = table.simulated();
    assert_eq!(walled_apart.rounds, [0, 20]);
    assert!(walled_apart.draws.is_some_and(|draws| draws.value == 1.0));
}

#[test]
fn random_play_on_random_maps_never_sticks() {
    Roaming {
        script: "
            add Suit --side heroes --ranks ex,ex,gd,am,gd,gd,gd --power ray:gd:force,flight:ex
            add Aegis --side heroes --ranks gd,rm,ty,rm,gd,gd,gd --power scream:pr:mental
            add Ogre --side foes --ranks rm,pr,rm,mn,pr,pr,pr
            add Shade --side foes --endurance am --weapon knife:gd:edged --hidden",
        side: 30,
        moves: &["move Suit --to POINT,5", "damage NAME 500", "heal NAME 500"],
    }
    .never_sticks::<Faserip>(10, 80);
}

longbox_testing::map_tests!(Faserip, "--fighting rm --strength rm");

/// A short move is 10 m, and Ann stops 0.6 m short of Shade.
#[test]
fn a_move_that_is_cut_short_may_leave_time_for_an_attack() {
    for (shade, is_short) in [("20.6", true), ("20.7", false)] {
        let mut table = TestTable::after(&format!(
            "add Ann --side heroes\nadd Shade --side foes --hidden\nmap new 60x20
             place Ann 10,10\nplace Shade {shade},10\ninit Ann 9\ninit Shade 1"
        ));
        let text = table.run("move Ann --to 35,10").text();
        assert_eq!(text.contains("moves a short way"), is_short, "{text}");
        assert_eq!(table.would_accept("attack Ann Shade").is_ok(), is_short);
    }
}

#[test]
fn options_give_each_attacks_range_and_cover() {
    let table = TestTable::after(
        "add Wren --side heroes --power ray:rm:energy\nadd Brick --side foes\nmap new 100x40
         wall 49,5 49,15 --height 1.1 --name crates\nplace Wren 10,10\nplace Brick 50,10",
    );
    let choices = table
        .state
        .choices(&Viewer::admin(), "Wren")
        .unwrap()
        .choices;
    let ray = &choices[0].description;
    assert!(
        ray.ends_with("; 40 m, 50% showing past the crates"),
        "{ray}"
    );
}

#[test]
fn the_schema_requires_a_target() {
    assert!(longbox_testing::maps::attack_needs_a_target::<Faserip>());
}
