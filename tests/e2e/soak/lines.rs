//! What the soak types, besides what it is offered.

/// Lines that may be typed at any moment, and are refused at some. `NAME` is someone at the table,
/// and `RECENT` one of the last few revisions.
pub const INTERRUPTIONS: &[&str] = &[
    "undo",
    "undo",
    "undo 3",
    "undo --action",
    "undo --to RECENT",
    "redo",
    "redo",
    "amend --force",
    "amend --at RECENT --force",
    "amend --at RECENT auto NAME",
    "auto NAME",
    "auto NAME",
    "auto --side heroes",
    "auto --side villains",
    "remove NAME",
    "reveal NAME",
    "fight end",
    "next",
    "roll 3d6! --secret",
    "dice reveal",
    "dice cut toffee",
    "setting deadline 12h",
];

/// The same, for a campaign with scenes. `ANYONE` may be in any, or on the bench. `HERE` is the
/// current scene.
pub const STAGING: &[&str] = &[
    "scene use SCENE",
    "scene use SCENE",
    "scene use SCENE",
    "scene new SCENE",
    "scene new SCENE --private",
    "scene open SCENE",
    "scene close SCENE",
    "bench NAME",
    "enter ANYONE",
    "enter ANYONE --hidden",
    "send ANYONE --to SCENE",
    "send NAME --to SCENE --force",
    "hide ANYONE",
    "set ANYONE notes was here",
    "roll d20 --scene SCENE",
    "setting open-table on",
    "undo --scene HERE",
    "undo --scene SCENE",
    "undo 2 --scene SCENE",
    "undo --to RECENT --scene SCENE",
    "redo --scene SCENE",
    "redo --scene HERE",
    "amend --force --scene SCENE",
];

/// The same, for the rest of what such a campaign has: maps, queued lines, talk and changes to the cast. `POINT` and `OTHER`
/// are places.
pub const TRIMMINGS: &[&str] = &[
    "place NAME POINT",
    "place NAME POINT",
    "place NAME POINT,3",
    "move NAME --to POINT",
    "move NAME --toward ANYONE",
    "wall POINT OTHER",
    "wall POINT OTHER --kind window",
    "wall POINT OTHER --kind door --name gate",
    "door open gate",
    "map new 24x24",
    "queue NAME pass NAME",
    "queue NAME move NAME --to POINT",
    "queue NAME attack NAME ANYONE",
    "queue NAME none",
    "attack NAME ANYONE --say flourishing",
    "attack NAME ANYONE --end-turn",
    "say The lights go out",
    "copy NAME TwinRECENT",
    "rename NAME AliasRECENT",
    "bystander NAME",
    "bystander ANYONE off",
    "effect start gloom --hidden",
    "effect start curse --on NAME --hidden",
    "reveal curse",
    "floor POINT OTHER --height 2",
    "wall POINT OTHER --kind secret-door --name gate",
    "wall remove POINT",
    "door close gate",
    "door lock gate",
    "map copy SCENE",
    "map clear --scene SCENE",
    "identity share NAME",
    "setting player-claims ask",
    "setting player-claims trust",
    "accept",
    "deny not today",
];

/// What a seat types in any game. `OWN` is someone whom it plays or referees.
pub const SEATED: &[&str] = &[
    "say Stand back",
    "whisper referee I have a plan",
    "note a clue --secret",
    "auto OWN",
    "move OWN --to POINT",
    "move OWN --toward NAME",
    "door open gate",
    "attack OWN NAME --end-turn",
    "queue OWN attack OWN NAME",
    "queue OWN pass OWN",
    "withdraw",
    "scene use SCENE",
    "undo",
];

pub const SCENES: [&str; 3] = ["main", "Docks", "Lair"];

pub struct Cast {
    pub game: &'static str,
    /// Each is `add`ed or made at the start, and again now and then. `N` numbers their names.
    pub recruits: &'static [&'static str],
    /// Lines that are claims from a player, as in [`SEATED`].
    pub claims: &'static [&'static str],
}

pub const GOLDEN_HEROES: Cast = Cast {
    game: "golden-heroes",
    recruits: &[
        "hero random AceN",
        "hero random BoltN",
        "hero random FoeN --side villains --rolls 10",
        "hero random GrimN --side villains",
        "add ThugNx --template thug --weapon pistol",
        "add LurkerN --template goon --hidden",
    ],
    claims: &[
        "attack OWN NAME --with rifle",
        "attack OWN NAME --modifier 2 --behind",
        "queue OWN attack OWN NAME --with rifle",
    ],
};

pub const FORGOTTEN_FUTURES: Cast = Cast {
    game: "forgotten-futures",
    recruits: &[
        "add JanetN --side heroes --mind 5 --skill marksman:7,first-aid:6 --weapon big-rifle --bonus 9",
        "add DocN --side heroes --body 4 --skill doctor:6,martial-arts:5 --weapon small-handgun --armour chain-mail",
        "add RaiderNx --side villains --body 4 --skill melee-weapon:6 --weapon spear,axe",
        "add CatN --side villains --body 7 --weapon bite --boxes B,F,F,I,I,C --hidden",
    ],
    claims: &[
        "attack OWN NAME --with machine-gun",
        "attack OWN NAME --modifier 2",
        "queue OWN attack OWN NAME --modifier 2",
    ],
};

pub const FASERIP: Cast = Cast {
    game: "faserip",
    recruits: &[
        "add WrenN --side heroes --ranks ex,rm,in,rm,gd,ty,gd --armour worn:good --power repulsor:rm:force --armour-grants strength,repulsor",
        "add HaloN --side heroes --ranks gd,gd,ty,ex,ex,rm,am --armour field:ex --power flare:in:energy",
        "add BrickN --side villains --ranks ex,pr,am,am,pr,pr,pr --armour natural:good",
        "add ShadeN --side villains --ranks rm,rm,gd,gd,gd,rm,rm --weapon sword:ex:edged --power phasing:rm:defensive --hidden",
    ],
    claims: &[
        "attack OWN NAME --shift 2",
        "feat OWN agility --shift 1",
        "queue OWN attack OWN NAME --shift 2",
    ],
};
