//! The referee's verbs of play.

use longbox_proto::v1::{ChangeSetting, EndFight, RemoveCharacter, SetField, StartFight};

use super::looking::FIELD;
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Reads, Verb};

pub const LEAVER: Arg = Arg::positional("character", "NAME", "Who leaves")
    .character()
    .phrase();
pub const WHOSE: Arg = Arg::positional("character", "NAME", "Whose sheet").character();
pub const FIELD_VALUE: Arg = Arg::positional(
    "value",
    "VALUE",
    "What it should be; or a step such as +2, or +ITEM or -ITEM for a list",
)
.phrase();
const KEY: Arg = Arg::positional("key", "KEY", "Which option").one_of_the(Source::Settings);
const SETTING_VALUE: Arg =
    Arg::positional("value", "VALUE", "What it should be").one_of_the(Source::SettingValues);

pub const REMOVE: Verb = Verb {
    name: "remove",
    arguments: &[LEAVER.parameter],
    flags: &[],
    summary: "Take a character off the table",
    example: "",
    reads: Reads::Command(|words| {
        let character = words.text(&LEAVER);
        Ok(RemoveCharacter { character }.into())
    }),
};

pub const SET: Verb = Verb {
    name: "set",
    arguments: &[WHOSE.parameter, FIELD.parameter, FIELD_VALUE.parameter],
    flags: &[],
    summary: "Correct a value on a sheet; logged as an override",
    example: "set Thug1 name Knuckles",
    reads: Reads::Command(|words| {
        let order = SetField {
            character: words.text(&WHOSE),
            field: words.text(&FIELD),
            value: words.text(&FIELD_VALUE),
        };
        Ok(order.into())
    }),
};

pub const VERBS: &[Verb] = &[
    Verb {
        name: "fight start",
        arguments: &[],
        flags: &[],
        summary: "Start a fight with everyone at the table",
        example: "",
        reads: Reads::Command(|_| Ok(StartFight {}.into())),
    },
    Verb {
        name: "fight end",
        arguments: &[],
        flags: &[],
        summary: "End the fight",
        example: "",
        reads: Reads::Command(|_| Ok(EndFight {}.into())),
    },
    REMOVE,
    SET,
    Verb {
        name: "setting",
        arguments: &[KEY.parameter, SETTING_VALUE.parameter],
        flags: &[],
        summary: "Change a campaign option",
        example: "setting open-table on",
        reads: Reads::Command(|words| {
            let (key, value) = (words.text(&KEY), words.text(&SETTING_VALUE));
            Ok(ChangeSetting { key, value }.into())
        }),
    },
];
