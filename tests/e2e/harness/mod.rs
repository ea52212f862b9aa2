//! A real server in a temporary folder, and ways to talk to it.

mod api;
mod duel;
mod library;
mod metered;
mod mishaps;
mod pictures;
mod server;
mod space;
mod tab;
mod visitor;

pub use api::*;
pub use duel::*;
pub use library::*;
pub use metered::*;
pub use mishaps::*;
pub use pictures::*;
pub use server::*;
pub use space::*;
pub use tab::*;
pub use visitor::*;

/// Adds a hero, a villain who can respond, and two thugs: one commit each, then one for both.
pub const CAST: [&str; 3] = [
    "add Stalker --side heroes --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48",
    "add Ironclad --side villains --ego 9 --strength 30 --dexterity 10 --vigour 15 --htc 55 --htk 52 --power armour:1",
    "add Thug --side villains --template thug --count 2",
];

impl Server {
    /// A campaign at revision 4, with the [`CAST`].
    pub fn with_cast() -> Self {
        let server = Self::with_campaign();
        server.script(&CAST.join("\n")).ok();
        server
    }
}

/// Takes a campaign's first character to a new scene, with a map and a deadline.
const SCENE_WITH_A_MAP: &str = "scene new Annexe
copy @1 Understudy
send Understudy --to Annexe
map new 20x20 --scene Annexe
place Understudy 3,4
expect Understudy position 3,4
setting deadline 24h
fight start --scene Annexe
status --scene Annexe";

impl Server {
    /// Checks that a campaign from a fixture has its archive's history and its script's figures, and plays
    /// on with scenes, maps and deadlines. `stem` is the path of those files, without an ending.
    pub fn audit_and_extend(&self, name: &str, stem: &std::path::Path) {
        let file = |ending| stem.with_extension(ending).to_str().unwrap().to_owned();
        let longbox = |words: &[&str]| self.longbox(&[words, &["--campaign", name]].concat()).ok();
        longbox(&["run", &file("lb"), "--quiet"]);
        self.save("scene.lb", SCENE_WITH_A_MAP);
        assert_has(&longbox(&["run", "scene.lb"]), &["falls in"]);
        longbox(&["dice", "reveal"]);
        longbox(&["audit", "--against", &file("jsonl")]);
        let frozen = std::fs::read_to_string(file("jsonl")).unwrap();
        let pictures = frozen.lines().filter(|it| it.starts_with(r#"{"picture""#));
        assert_has(&longbox(&["export"]), &Vec::from_iter(pictures));
    }
}
