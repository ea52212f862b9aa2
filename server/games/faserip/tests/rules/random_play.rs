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

#[test]
fn every_offered_line_is_accepted_and_the_fight_never_sticks() {
    for seed in 0..12 {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        table.script(CAST);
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
            let line = &lines[table.pick(lines.len())];
            table.run(line);
        }
        assert!(table.state.view(&Viewer::admin()).round > 3);
    }
}
