//! The book's weapons and hazards, row by row.

use longbox_rules::Viewer;

use crate::{TestTable, each_tells};

/// FF-FIGHT-22
#[test]
fn every_weapon_has_its_effect_and_columns() {
    // In the hands of BODY 4, Brawling 5, Melee Weapon 7, Martial Arts 3 and Marksman 9.
    let rows = "\
        fist 4 B B KO; kick 4 B B F; wrestling 4 B KO KO/I; bite 6 F I C; claw 5 F I C; horns 6 F I C/K; \
        club 5 F F KO/K; spear 7 F I C/K; axe 6 F I C/K; sword 8 F I C/K; dagger 8 F I I/K; whip 4 B B F; \
        chair 5 B F I/KO; broken-bottle 6 F F I; nunchuks 3 B F KO/K; staff 9 F I KO/C; \
        thrown-spear 7 F I C/K; thrown-axe 5 F I C/K; thrown-dagger 5 F I C/K; shuriken 3 B F F; \
        boomerang 9 B F KO/I; cricket-ball 9 B F KO/I; longbow 5 F I C/K; crossbow 7 F I C/K; \
        derringer 4 F F I/C; small-handgun 6 F I C/K; big-handgun 6 I I C/K; huge-handgun 8 I I C/K; \
        small-rifle 5 F I C/K; big-rifle 7 F I C/K; huge-rifle 9 I C K; small-shotgun 4 F I I; \
        large-shotgun 7 F I C/K; machine-pistol 7 F I C/K; submachine-gun 9 F I C/K; machine-gun 11 F I C/K; \
        gatling 11 F I C/K; harpoon 15 I C C/K; explosive-harpoon 25 C C K; \
        stun-grenade 8 B KO I+KO, radius 6 ft; hand-grenade 10 F I C/K, radius 10 ft; dynamite 10 F I C/K, radius 10 ft; \
        mortar-shell 12 I C K, radius 10 ft; howitzer-shell 15 I C K, radius 10 ft; anti-tank-mine 20 I C K, radius 10 ft; \
        car-bomb 15 I C K, radius 20 ft; truck-bomb 20 I C K, radius 20 ft; flame-thrower 10 I C K, radius 10 ft; \
        radium-gun 8 F I C/K; disintegrator 15 I C K; mini-gun 8 I C K; stun-gun 8 B KO KO, radius 3 ft; \
        heat-ray 30 C K K, radius 75 ft; black-smoke 10 C K K, radius 1500 ft; hydrogen-bomb 40 C K K, radius 5280 ft; \
        le-mat 8 I I C/K; long-le-mat 8 I I C/K; le-mat-shotgun 6 F I C/K; long-le-mat-shotgun 6 F I C/K; \
        mauser 8 I C K; transylvania 9 I C K";
    let mut table = TestTable::after(
        "add Ace --body 4 --skill brawling:5,melee:7,martial-arts:3,marksman:9\nadd Wall --body 99",
    );
    for row in rows.split("; ") {
        let (name, figures) = row.split_once(' ').unwrap();
        table.run(&format!("set Ace weapons {name}"));
        let shown = table.run(&format!("get Ace attack-{name}")).outcome;
        let expected = format!("Effect {}", figures.replacen(' ', ", ", 1));
        // With the comma, `F I C` does not pass for `F I C/K`.
        assert!(
            format!("{shown},").contains(&format!("{expected},")),
            "{name}: {shown}"
        );
        assert_eq!(table.would_accept("attack Ace Wall --dice 1,1"), Ok(()));
    }
    let listed = table.report(&Viewer::spectator(), "weapons", "").unwrap();
    assert_eq!(listed.matches("Effect").count(), rows.split("; ").count());
}

/// FF-FIGHT-22
#[test]
fn every_weapon_has_its_target_limit() {
    const CROWD: usize = 6;
    // For a martial artist, who can share a fist and a kick between two (FF-FIGHT-11).
    let limits = [
        (
            1,
            "wrestling bite claw horns spear axe dagger whip chair broken-bottle \
             thrown-spear thrown-axe thrown-dagger boomerang cricket-ball crossbow small-rifle \
             big-rifle huge-rifle harpoon explosive-harpoon radium-gun le-mat-shotgun \
             long-le-mat-shotgun mauser transylvania",
        ),
        (
            2,
            "fist kick club sword nunchuks longbow derringer small-handgun big-handgun huge-handgun \
             small-shotgun large-shotgun le-mat long-le-mat",
        ),
        (3, "staff shuriken"),
        (
            CROWD,
            "machine-pistol submachine-gun machine-gun gatling disintegrator mini-gun \
             stun-grenade hand-grenade dynamite mortar-shell howitzer-shell anti-tank-mine \
             car-bomb truck-bomb flame-thrower stun-gun heat-ray black-smoke hydrogen-bomb",
        ),
    ];
    let mut table = TestTable::after(&format!(
        "add Ace --body 4 --skill melee:7,martial-arts:3,marksman:9\nadd Foe --count {CROWD}"
    ));
    let mut checked = 0;
    for (most, weapons) in limits {
        for weapon in weapons.split(' ') {
            let attack = |targets: usize| {
                let names = String::from_iter((1..=targets).map(|number| format!(" Foe{number}")));
                format!("attack Ace{names} --with {weapon}")
            };
            assert_eq!(table.would_accept(&attack(most)), Ok(()), "{weapon}");
            if most < CROWD {
                table.script(&format!("refuse --rule FF-FIGHT-22 {}", attack(most + 1)));
            }
            checked += 1;
        }
    }
    let listed = table.report(&Viewer::spectator(), "weapons", "").unwrap();
    assert_eq!(listed.matches("Effect").count(), checked);
}

/// FF-R11
#[test]
fn a_wound_follows_the_tables_effect_where_the_prose_has_another() {
    for (melee, weapon, effect, [column_a, column_b]) in [
        (3, "big-rifle", 7, ["F", "I"]),
        (3, "sword", 4, ["F", "I"]),
        (7, "sword", 8, ["F", "I"]),
        (3, "dagger", 4, ["F", "I"]),
        (7, "dagger", 8, ["F", "I"]),
        (3, "flame-thrower", 10, ["I", "C"]),
        (3, "mini-gun", 8, ["I", "C"]),
    ] {
        // Against an equal BODY, a 7 just reaches column B and an 8 just fails to.
        TestTable::after(&format!(
            "add Ace --body 5 --skill melee:{melee},marksman:9
             add Foe --body {effect} --count 2
             attack Ace Foe1 --with {weapon} --dice 1,1,4,3
             expect Foe1 wounds {column_b}
             attack Ace Foe2 --with {weapon} --dice 1,1,4,4
             expect Foe2 wounds {column_a}"
        ));
    }
}

/// FF-HAZ-01, FF-HAZ-02
#[test]
fn every_hazard_has_its_effect_and_columns() {
    let listed = TestTable::after("")
        .report(&Viewer::spectator(), "hazards", "")
        .unwrap();
    for row in [
        "fall: B I C/K: Effect 1",
        "car-crash: F I C/K: Effect 1",
        "run-over: F I C/K: Effect 2",
        "knock-out-drops: KO KO C/K: Effect 8",
        "chloroform: KO KO C/K: Effect 6, +1 every 5 seconds",
        "strychnine: I C K: Effect 6",
        "arsenic: I C K: Effect 6",
        "cobra-venom: I C K: Effect 8",
        "cyanide: C K K: Effect 10",
        "trace-of-arsenic: - I C/K: Effect 3",
        "martian-gas: F C K: Effect 5, +1 every 5 seconds",
        "coal-gas: F C K: Effect 3, +1 every 5 seconds",
        "chlorine: I C K: Effect 7, +1 every 1 minute",
        "cattle-fence: - B F: Effect 4",
        "110-volts: F I C/K: Effect 6",
        "240-volts: F I C/K: Effect 8",
        "5000-volts: C K K: Effect 15",
        "drowning: I I C/K: Effect 1, +1 every 20 seconds",
        "suffocation: I I C/K: Effect 1, +1 every 20 seconds",
        "vacuum: F I C/K: Effect 6, +1 every 5 seconds",
        "match: F F F: Effect 1, +1 every 5 seconds",
        "candle: F F F: Effect 2, +1 every 5 seconds",
        "bonfire: F I I: Effect 4, +2 every 5 seconds",
        "petrol-bomb: I C C/K: Effect 7, +3 every 5 seconds",
        "furnace: C K K: Effect 10, +10 every 5 seconds",
        "volcano: C K K: Effect 20, +10 every 5 seconds",
    ] {
        assert!(listed.lines().any(|line| line == row), "{row} in\n{listed}");
    }
}

/// FF-HAZ-01, FF-HAZ-04, FF-R21, FF-R24, FF-X28
#[test]
fn falls_and_crashes_are_measured() {
    let cast = "add Ned --armour kelly-plate";
    for (hazard, effect) in [
        ("fall", 2),
        ("fall --feet 11", 3),
        ("fall --storeys 5", 6),
        ("fall --feet 20000", 20),
        ("fall --storeys 5 --modifier -3", 3),
        ("car-crash --mph 49", 5),
        ("car-crash --mph 49 --belted", 3),
        ("run-over --mph 29", 6),
        ("run-over --mph 90", 10),
    ] {
        each_tells(
            cast,
            &[(
                &format!("hazard Ned {hazard}"),
                &[12],
                &format!("= {effect} v BODY 3"),
            )],
        );
    }
    each_tells(cast, &[("hazard Ned cattle-fence", &[12], "column A: -")]);
    TestTable::after(cast)
        .script("refuse --reason BAD_VALUE hazard Ned car-crash\nrefuse --reason BAD_VALUE hazard Ned cyanide --feet 3");
}

#[test]
fn a_very_long_wait_stops_and_says_so() {
    let mut table = TestTable::after(
        "add Fred --mind 1\nproject start Fred Folly --with mind --difficulty 99 --successes 1 --every second",
    );
    assert!(
        table
            .run("wait 1 year")
            .text()
            .ends_with("the clock stops after 5 minutes; `wait` again for the rest.")
    );
}
