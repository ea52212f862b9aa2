//! Seeded fights in which everyone picks at random from what they are offered.

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

const CAST: &str = "
add Blaze --side heroes --ego 12 --strength 9 --dexterity 16 --vigour 12 --htc 42 --htk 40 --power energy-attack:2:type=fire
add Sibyl --side heroes --ego 15 --strength 8 --dexterity 12 --vigour 10 --htc 36 --htk 34 --power magic:2:speciality=hypnosis
add Dread --side villains --ego 16 --strength 8 --dexterity 11 --vigour 10 --htc 35 --htk 35 --power psi:2:speciality=control
add Wraith --side heroes --ego 12 --strength 10 --dexterity 14 --vigour 12 --htc 44 --htk 40 --power intangibility:2:on --power growth --power mass-other --power speed --power flight --power teleport:2
add Morph --side villains --ego 6 --strength 14 --dexterity 12 --vigour 12 --htc 44 --htk 40 --power shapechange --power shrink --power solidify --power mass-self --power leaping:2
add Ox --side heroes --ego 8 --strength 34 --dexterity 8 --vigour 16 --htc 60 --htk 58 --power strength:1 --power tough-skin:2
add Fencer --side villains --ego 10 --strength 16 --dexterity 18 --vigour 12 --htc 45 --htk 44 --weapon sword --weapon laser
add Ash --side villains --ego 10 --strength 20 --dexterity 11 --vigour 14 --htc 50 --htk 50 --frames 3 --power armour:1 --power energy-immunity:type=fire
add Storm --side heroes --ego 11 --strength 9 --dexterity 12 --vigour 12 --htc 44 --htk 40 --power weather:3 --power energy-reflection:type=fire --power field-manipulation:field=molecular
add Aegis --side villains --ego 12 --strength 10 --dexterity 13 --vigour 12 --htc 44 --htk 42 --power force-field:2:type=personal-barrier:type=general-wall --power energy-attack:3:type=fire:gimmick=quick
add Echo --side heroes --ego 10 --strength 12 --dexterity 12 --vigour 22 --htc 70 --htk 70 --power replication --power health:2:kind=fast-recovery:kind=regeneration
add Sentry --template robot --htk 15 --limb arm:4:laser
add Deadeye --side heroes --ego 14 --strength 12 --dexterity 17 --vigour 11 --htc 40 --htk 40 --weapon bow --power precision:2:attack=bow --power probability
add Domino --side villains --ego 12 --strength 11 --dexterity 14 --vigour 11 --htc 40 --htk 40 --weapon knife --power probability-luck:factor=2
effect start wild --modifier critical-range:3 --modifier critical-miss-range:3
add Putty --side heroes --ego 10 --strength 17 --dexterity 14 --vigour 12 --htc 50 --htk 50 --weapon whip --power stretch:2 --power martial-arts:1:judo=1
add Squid --side villains --ego 10 --strength 20 --dexterity 12 --vigour 12 --htc 50 --htk 50 --power stunner:contact=tentacle
bind Putty
add Thug --template thug --weapon smg --count 2
object add safe --dc 4
object add sports-car
fight start
";

const SEEDS: u64 = 4;
/// How many of the lines on offer are tried at each step.
const TRIED: usize = 8;
const STEPS: usize = 120;
/// More commands than a Round of this cast can hold.
const LONGEST_ROUND: usize = 100;

#[test]
fn every_offered_line_is_accepted_and_the_fight_never_sticks() {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        table.script(CAST);
        let (mut round, mut began) = (1, 0);
        for step in 0..STEPS {
            if table.pick(15) == 0 {
                interfere(&mut table);
            }
            play_one(&mut table);
            let now = table.state.view(&Viewer::admin()).round;
            if now != round {
                (round, began) = (now, step);
            }
            assert!(step - began < LONGEST_ROUND, "Round {round} does not end");
        }
    }
}

/// GH-CAMP-13
#[test]
fn hero_points_spent_at_any_moment_leave_a_way_on() {
    let mut table = TestTable::seeded(SEEDS);
    table.script(CAST);
    let heroes = ["Blaze", "Ox", "Putty", "Wraith"];
    for _ in 0..STEPS / 2 {
        for hero in heroes {
            let _ = table.try_as(&Viewer::admin(), &format!("spend {hero}"));
        }
        if table.pick(4) == 0 {
            let hero = heroes[table.pick(heroes.len())];
            table.run(&format!("set {hero} hero-points 6"));
        }
        play_one(&mut table);
    }
}

/// Tries some of the lines on offer, then plays one of them.
fn play_one(table: &mut TestTable) {
    let view = table.state.view(&Viewer::admin());
    let bystander = view.figures[table.pick(view.figures.len())].id;
    let mut lines = Vec::new();
    for figure in &view.figures {
        let awaited = match view.prompts.as_slice() {
            [] => figure.acting,
            prompts => prompts.iter().any(|prompt| prompt.character == figure.id),
        };
        if awaited || figure.id == bystander {
            let own = table.offered(&figure.name);
            assert!(
                !awaited || !own.is_empty(),
                "{} is awaited and has no options",
                figure.name
            );
            lines.extend(own);
        }
    }
    for prompt in view.prompts.iter().filter(|prompt| prompt.character == 0) {
        lines.extend(
            prompt
                .options
                .iter()
                .map(|option| format!("{} --prompt {}", option.name, prompt.id)),
        );
    }
    if lines.is_empty() {
        lines.push("next".to_owned());
    }
    let stride = lines.len().div_ceil(TRIED);
    for line in lines.iter().skip(table.pick(stride)).step_by(stride) {
        assert_eq!(table.would_accept(line), Ok(()), "{line}");
    }
    let line = &lines[table.pick(lines.len())];
    table.run(line);
}

/// The referee changes the cast, perhaps in the middle of an attack.
fn interfere(table: &mut TestTable) {
    let figures = table.state.view(&Viewer::admin()).figures;
    let name = &figures[table.pick(figures.len())].name;
    let line = match table.pick(5) {
        0 if figures.len() > 3 => format!("remove {name}"),
        1 => format!("damage {name} --htc 30"),
        2 => format!("set {name} htc 20"),
        3 => format!("effect start slowed --on {name} --modifier frames:-2 --rounds 1"),
        _ => "add Extra --template thug --count 1".to_owned(),
    };
    table.run(&line);
}
