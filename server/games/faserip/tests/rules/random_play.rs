//! Seeded fights in which everyone picks at random from what they are offered.

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

const CAST: &str = "
add Suit --ranks ex,ex,am,am,gd,gd,gd --armour worn:gd --power ray:am:force,jets:gd:defensive --armour-grants strength,endurance,ray
add Aegis --ranks gd,rm,ty,rm,gd,gd,am --armour field:ex --power scream:rm:mental,glamour:ex:psyche
add Ogre --ranks rm,pr,mn,mn,pr,pr,pr --armour natural:ex:blunt --weapon club:in:blunt
setting red-is-critical on
fight start
!init Extra 3
";

const HOUSE_CAST: &str = "
add Medic --side heroes --endurance rm --power mend:gd:healing,haste:gd:lasting:+1cs --counter karma:9
add Flare --side heroes --endurance rm --power dazzle:ex:energy:lasting:-2cs
add Ogre --side foes --ranks rm,pr,rm,mn,pr,pr,pr --power curse:gd:lasting:-1cs --count 2
character new Novice
setting several-targets on
fight gather
";

#[test]
fn every_offered_line_is_accepted_and_the_fight_never_sticks() {
    play_at_random(CAST, &[]);
}

#[test]
fn nor_does_it_stick_with_the_house_options() {
    play_at_random(
        HOUSE_CAST,
        &[
            "attack Flare Ogre1 --with dazzle --also Ogre2",
            "attack Ogre1 Medic --also Flare",
        ],
    );
}

/// The `unoffered` lines may be picked too, whenever they are legal.
fn play_at_random(cast: &str, unoffered: &[&str]) {
    for seed in 0..12 {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        table.script(cast);
        for _ in 0..150 {
            let view = table.state.view(&Viewer::admin());
            let mut lines: Vec<String> = view
                .figures
                .iter()
                .flat_map(|figure| table.offered(&figure.name))
                .collect();
            for prompt in view.prompts.iter().filter(|prompt| prompt.character == 0) {
                lines.extend(
                    prompt
                        .options
                        .iter()
                        .map(|option| format!("{} --prompt {}", option.name, prompt.id)),
                );
            }
            for line in &lines {
                assert_eq!(table.would_accept(line), Ok(()), "{line}");
            }
            let legal = unoffered.iter().filter(|it| table.would_accept(it).is_ok());
            lines.extend(legal.map(|&it| it.to_owned()));
            let line = &lines[table.pick(lines.len())];
            table.run(line);
        }
        assert!(table.state.view(&Viewer::admin()).round > 3);
    }
}
