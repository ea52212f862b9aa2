//! Attacks on a map: what it fills in, what is offered, what a player may override, and autoplay.

use longbox_proto::v1::ClaimStatus;
use longbox_rules::{AnyTable, Reason, ScratchDice, Viewer};

use crate::TestTable;

const CAST: &str = "
add Hero --side heroes --ego 10 --strength 17 --dexterity 14 --vigour 10 --htc 90 --htk 90 --weapon whip --power energy-attack:3:type=fire:extra-dice=10:gimmick=area:pattern=line:pattern=fan
add Foe --side villains --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 14 --htk 60 --count 6
orders Foe take";

/// The heights that are looked at on someone of 1.8 m. The last is that of their eyes.
const HEIGHTS: [f64; 5] = [0.18, 0.54, 0.9, 1.26, 1.62];
/// A case that comes nearer than this to an edge is left out, since the map works in hundredths.
const TOLERANCE: f64 = 0.03;

/// A multiple of `step`, from 0 to just under `limit`.
fn any(luck: &mut ScratchDice, limit: f64, step: f64) -> f64 {
    luck.below((limit / step) as usize) as f64 * step
}

/// What a line tells and leaves behind, but for what only one way of giving it says.
fn result(table: &mut TestTable, line: &str) -> Option<Vec<String>> {
    table.would_accept(line).ok()?;
    let text = table.run(line).text();
    let is_shared = |line: &&str| !line.starts_with("map:") && !line.starts_with("burst:");
    // The headline names what was aimed at.
    let mut result = Vec::from_iter(text.lines().skip(1).filter(is_shared).map(str::to_owned));
    for name in ["Hero", "Foe1", "Foe2", "Foe3", "Foe4", "Foe5", "Foe6"] {
        for field in ["htc", "htk", "conditions"] {
            result.push(table.run(&format!("get {name} {field}")).outcome);
        }
    }
    Some(result)
}

/// Plays one line on a map and another with none, with the same dice. Says whether they were accepted.
#[track_caller]
fn same(seed: u64, layout: &str, measured: &str, typed: &str) -> bool {
    let mut plain = TestTable::seeded(seed);
    CAST.trim().lines().for_each(|line| _ = plain.run(line));
    let mut mapped = plain.fork();
    mapped.unchecked("map new 400x400");
    layout.lines().for_each(|line| mapped.unchecked(line));
    let (on_a_map, by_hand) = (result(&mut mapped, measured), result(&mut plain, typed));
    assert_eq!(
        on_a_map, by_hand,
        "seed {seed}:\n{layout}\n{measured}\n{typed}"
    );
    by_hand.is_some()
}

#[test]
fn an_attack_on_a_map_is_the_attack_with_its_flags_typed() {
    const ATTACKS: [(&str, f64); 6] = [
        ("attack Hero Foe1 --with fist", 3.0),
        ("grab Hero Foe1", 3.0),
        ("attack Hero Foe1 --with whip", 6.0),
        ("attack Hero Foe1 --with javelin", 40.0),
        (
            "attack Hero Foe1 --with energy --htc-dice 2 --pattern single",
            40.0,
        ),
        ("attack Hero Foe1 --with bow", 80.0),
    ];
    let (mut accepted, mut refused, mut covered) = (0, 0, 0);
    for seed in 0..120 {
        let luck = &mut ScratchDice::new(seed, 0);
        let (line, furthest) = ATTACKS[luck.below(ATTACKS.len())];
        let (across, down) = (
            1.0 + any(luck, furthest, 0.25),
            any(luck, furthest / 2.0, 0.25),
        );
        let up = [0.0, 0.0, 1.0, 2.0, 5.0][luck.below(5)];
        let (wall, top) = (across - 0.5, 0.2 + any(luck, 1.4, 0.1));

        // Each shoulder's line is 0.15 m to one side of the target's middle.
        let shoulder = 0.15 * down / across.hypot(down);
        let clearance = |(end, height): (f64, f64)| {
            let eyes = up + HEIGHTS[4];
            eyes + (height - eyes) * wall / end - top
        };
        let marks = [across - shoulder, across + shoulder].map(|end| HEIGHTS.map(|it| (end, it)));
        let clearances = Vec::from_iter(marks.concat().into_iter().map(clearance));
        let metres = across.hypot(down).hypot(up);
        if clearances
            .iter()
            .chain([&(metres.fract() - 0.5)])
            .any(|it| it.abs() < TOLERANCE)
        {
            continue;
        }
        let cover = clearances.iter().filter(|&&it| it < 0.0).count();
        let above = if up >= 1.8 { "--above" } else { "" };

        let (x, y, wall) = (100.0 + across, 100.0 + down, 100.0 + wall);
        let layout = format!(
            "place Hero 100,100,{up}\nplace Foe1 {x},{y}\nwall {wall},0 {wall},400 --height {top:.1}"
        );
        let typed = format!("{line} --range {} --cover {cover} {above}", metres.round());
        match same(seed, &layout, line, &typed) {
            true => (accepted, covered) = (accepted + 1, covered + usize::from(cover > 0)),
            false => refused += 1,
        }
    }
    assert!(
        accepted > 40 && covered > 20 && refused > 10,
        "{accepted}, {covered}, {refused}"
    );
}

/// Someone's name, and how far they are along the line of fire and to its side.
type Figure = (String, f64, f64);

/// How far to one side of the line to `rear` someone is, if they are between its ends.
fn off_the_line((_, ahead, aside): &Figure, rear: &Figure) -> Option<f64> {
    let length = rear.1.hypot(rear.2);
    let along = (ahead * rear.1 + aside * rear.2) / length;
    (along > 0.0 && along < length).then(|| (ahead * rear.2 - aside * rear.1).abs() / length)
}

/// The targets as a referee would type them; `None` if there are none, or the case is too close to call.
fn targets(mut caught: Vec<Figure>) -> Option<String> {
    let distance = |figure: &Figure| figure.1.hypot(figure.2);
    caught.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (mut open, mut shielded) = (Vec::new(), String::new());
    for (place, rear) in caught.iter().enumerate() {
        let mut front = None;
        for nearer in &caught[..place] {
            let gap = off_the_line(nearer, rear).unwrap_or(f64::MAX);
            if (gap - 0.6).abs() < TOLERANCE || distance(rear) - distance(nearer) < TOLERANCE {
                return None;
            }
            front = (gap < 0.6).then_some(&nearer.0).or(front);
        }
        match front {
            Some(front) => shielded += &format!(" --beyond {}:{front}", rear.0),
            None => open.push(rear.0.as_str()),
        }
    }
    (!open.is_empty()).then(|| open.join(" --also ") + &shielded)
}

#[test]
fn a_blast_on_a_map_is_the_blast_with_its_targets_typed() {
    const BLASTS: [(&str, &str, &[f64]); 3] = [
        ("--with energy --htc-dice 4", "", &[1.0; 9]),
        (
            "--with energy --htc-dice 4",
            "--pattern fan",
            &[1.0, 3.0, 5.0],
        ),
        ("--with bazooka", "", &[3.0; 3]),
    ];
    let (mut played, mut shielded) = (0, 0);
    for seed in 0..60 {
        let luck = &mut ScratchDice::new(seed, 0);
        let (with, pattern, rows) = BLASTS[luck.below(BLASTS.len())];
        let (cos, sin) = [(1.0, 0.0), (0.0, -1.0), (0.6, 0.8), (-0.8, 0.6)][luck.below(4)];
        let point = |ahead: f64, aside: f64| {
            let (x, y) = (ahead * cos - aside * sin, ahead * sin + aside * cos);
            format!("{:.2},{:.2}", 200.0 + x, 200.0 + y)
        };
        let (aim, depth) = (6.0 + any(luck, 15.0, 1.0), 2.0 * rows.len() as f64);
        let start = match with {
            "--with bazooka" => aim - depth / 2.0,
            _ => (aim - depth / 2.0).clamp(1.0, 20.0 - depth),
        };

        let (mut layout, mut caught) = ("place Hero 200,200".to_owned(), Vec::new());
        for number in 1..=6 {
            let (ahead, aside) = (aim - 4.25 + any(luck, 9.0, 0.5), any(luck, 7.0, 0.5) - 3.25);
            layout += &format!("\nplace Foe{number} {}", point(ahead, aside));
            let row = rows
                .get(((ahead - start) / 2.0) as usize)
                .filter(|_| ahead > start);
            if row.is_some_and(|&squares| aside.abs() < squares) {
                caught.push((format!("Foe{number}"), ahead, aside));
            }
        }
        let Some(targets) = targets(caught) else {
            continue;
        };
        let measured = format!("attack Hero --at {} {with} {pattern}", point(aim, 0.0));
        let typed = format!("attack Hero {targets} {with} --range {aim}");
        assert!(same(seed, &layout, &measured, &typed), "{typed}");
        (played, shielded) = (
            played + 1,
            shielded + usize::from(targets.contains("--beyond")),
        );
    }
    assert!(played > 30 && shielded > 10, "{played}, {shielded}");
}

/// Foe1 is at hand, Foe2 behind crates 10 m off, Foe3 behind a wall, and the rest far away.
fn yard() -> TestTable {
    TestTable::after(&format!(
        "{CAST}
        map new 100x100
        place Foe 90,90
        place Hero 20,20
        place Foe1 20,21
        place Foe2 30,20
        place Foe3 10,20
        wall 29,15 29,25 --height 1.2 --name crates
        wall 15,15 15,25"
    ))
}

#[test]
fn only_what_is_in_reach_and_sight_is_offered() {
    let table = yard();
    let offered = table.offered("Hero");
    let on = |name| Vec::from_iter(offered.iter().filter(|line| line.contains(name)));
    assert!(
        offered.contains(&"grab Hero Foe1".to_owned()),
        "{offered:?}"
    );
    assert_eq!(on("Foe2"), ["attack Hero Foe2 --with energy"]);
    assert_eq!([on("Foe3"), on("Foe4")].concat(), [""; 0]);
    for line in &offered {
        assert_eq!(table.would_accept(line), Ok(()), "{line}");
    }
}

#[test]
fn the_working_and_the_refusals_give_the_maps_figures() {
    let mut table = yard();
    let text = table.run("attack Hero Foe2 --with energy --dice 2").text();
    assert!(
        text.contains("map: Foe2: 10 m, cover 6 from the crates"),
        "{text}"
    );
    let refusal = table.refusal("attack Hero Foe2 --with fist");
    assert_eq!(
        refusal.message,
        "Hero is 10 m from Foe2, and `fist` works within 2 m."
    );
    let refusal = table.refusal("attack Hero Foe3 --with energy");
    assert_eq!(refusal.reason, Reason::OutOfSight);
    assert_eq!(refusal.message, "Hero cannot see Foe3 past a wall.");
}

#[test]
fn a_player_is_told_nothing_of_someone_hidden_whom_their_blast_catches() {
    let mut table = yard();
    table.script("add Shade --side villains --template thug --hidden\nplace Shade 25,20\nsetting player-dice on");
    let player = table.player("Hero");
    // They may leave out their own name, as on any line.
    let line = "attack --at 30,20 --with energy --htc-dice 1 --dice 15,3";
    let text = table.try_as(&player, line).unwrap().text_for(&player);
    let working = "map: 30,20: 10 m; the line catches Foe2; Foe2: cover 6 from the crates";
    assert!(text.contains(working) && !text.contains("Shade"), "{text}");
    table.script("expect Shade htc 17\nexpect Foe2 htc 11");
}

#[test]
fn a_volley_can_be_aimed_at_a_point() {
    // 15 + WC 2 + DC 6 hits Hero, for 1 + 1 + 3 HTC.
    yard().script(
        "orders Hero take
        place Foe1 90,80
        volley Foe2 --at 22,20 --with bazooka --dice 15,1,1,1,1,1
        expect Hero htc 85",
    );
}

#[test]
fn only_a_flag_that_betters_the_map_waits_for_the_referee() {
    let mut table = yard();
    table.script("setting player-claims ask\ngrant Hero psi:1\ngrant Hero weather:2");
    let player = table.player("Hero");
    let claim = |line| table.fork().try_as(&player, line).unwrap().claim();
    for line in [
        "attack Hero Foe2 --with energy",
        "attack Hero --at 30,20 --with energy --pattern fan",
        "use Hero psi-blast Foe2",
        "use Hero fog",
    ] {
        assert_eq!(claim(line), None, "{line}");
    }
    for (line, waits) in [
        ("attack Hero Foe2 --with energy --cover 7", false),
        ("attack Hero Foe2 --with energy --range 12", false),
        ("attack Hero Foe2 --with energy --cover 0", true),
        ("attack Hero Foe2 --with energy --cover 5", true),
        ("attack Hero Foe3 --with energy --cover 10", true),
        ("attack Hero Foe2 --with fist --range 2", true),
        ("attack Hero Foe1 --with whip --range 3", true),
        ("use Hero psi-blast Foe4 range=20", true),
        ("use Hero fog Foe1", true),
    ] {
        let status = claim(line).unwrap_or_else(|| panic!("`{line}` is no claim"));
        assert_eq!(status == ClaimStatus::Waiting, waits, "{line}");
    }
}

#[test]
fn autoplay_attacks_whom_it_can_and_spares_its_friends() {
    let mut table = yard();
    table.script(
        "add Pal --side heroes --template thug
        place Pal 25,20.8
        place Foe1 90,80
        fight start --dice 8,3",
    );
    // Foe1 is out of range, and the line would catch Pal. The fan begins 7 m off, beyond him.
    let text = table.fork().run("auto Hero").text();
    assert!(text.contains("the fan catches Foe2\n"), "{text}");
    table.run("place Pal 31,20.8");
    let text = table.run("auto Hero").text();
    assert!(text.contains("Hero attacks Foe2 with energy"), "{text}");
    assert!(!text.contains("catches"), "{text}");
}

#[test]
fn a_wild_shot_is_offered_only_those_near_the_line_of_fire() {
    let mut table = yard();
    table.script(
        "add Pal --side heroes --template thug --count 2
        place Pal1 25,24
        place Pal2 25,25
        attack Hero Foe2 --with pistol --dice 1,6",
    );
    let prompts = table.state.view(&Viewer::admin()).prompts;
    let options = Vec::from_iter(prompts[0].options.iter().map(|it| &it.name));
    assert_eq!(options, ["wild-shot", "wild-shot Pal1", "void"]);
}
