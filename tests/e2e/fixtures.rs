//! What each release stored or exported still opens, audits and takes new commands.
//!
//! `docs/compatibility.md` says what a folder of `tests/fixtures` holds. None is ever edited.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use longbox_ledger::{Hash, Sealed};
use longbox_proto::v1::BackupEntry;
use longbox_proto::v1::backup_entry::Entry;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor};

use crate::harness::*;

fn within(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    Vec::from_iter(BTreeSet::from_iter(files))
}

fn releases() -> Vec<PathBuf> {
    let releases = within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    assert!(!releases.is_empty());
    releases
}

/// Each campaign's name, and its files' path without an ending.
fn campaigns(release: &Path) -> Vec<(String, PathBuf)> {
    let is_archive = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "jsonl");
    let stems = within(release)
        .into_iter()
        .filter(is_archive)
        .map(|file| file.with_extension(""));
    let named = stems.map(|stem| (stem.file_name().unwrap().to_str().unwrap().to_owned(), stem));
    let campaigns = Vec::from_iter(named);
    assert!(!campaigns.is_empty());
    campaigns
}

fn file(stem: &Path, ending: &str) -> String {
    stem.with_extension(ending).to_str().unwrap().to_owned()
}

fn serves_every_campaign(server: &Server, release: &Path) {
    for (name, stem) in campaigns(release) {
        let token = fs::read_to_string(file(&stem, "token")).unwrap();
        assert_has(&server.longbox_as(token.trim(), &["status"]).ok(), &[&name]);
        // No index of changes was stored with it.
        let why = server
            .longbox(&["why", "@1", "name", "--campaign", &name])
            .ok();
        assert_has(&why, &["none → "]);
        server.audit_and_extend(&name, &stem);
    }
}

/// A stopped server with no data folder.
fn emptied() -> Server {
    let mut server = Server::start();
    server.kill();
    fs::remove_dir_all(server.data()).unwrap();
    server
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for inner in within(from) {
        copy(&inner, &to.join(inner.file_name().unwrap()));
    }
}

#[test]
fn each_sled_folder_opens() {
    for release in releases() {
        let mut server = emptied();
        copy(&release.join("sled"), &server.data());
        server.restart();
        serves_every_campaign(&server, &release);
        server.kill();
        server.offline(&["check", "--data", "data"]).ok();
    }
}

#[test]
fn each_backup_is_restored() {
    for release in releases() {
        let (mut server, backup) = (emptied(), file(&release.join("server"), "backup"));
        server.offline(&["restore", &backup, "--data", "data"]).ok();
        server.restart();
        serves_every_campaign(&server, &release);
    }
}

#[test]
fn each_archive_is_imported() {
    for (name, stem) in releases().iter().flat_map(|release| campaigns(release)) {
        let (server, archive) = (Server::start(), file(&stem, "jsonl"));
        server.longbox(&["audit", &archive]).ok();
        server.longbox(&["import", &archive, "--name", &name]).ok();
        server.audit_and_extend(&name, &stem);
    }
}

#[test]
fn none_has_been_edited() {
    for release in releases() {
        let sums = fs::read_to_string(release.join("SHA256SUMS")).unwrap();
        assert!(sums.contains("server.backup"));
        for (sum, name) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
            let bytes = fs::read(release.join(name)).unwrap();
            assert_eq!(Hash::of(&bytes).to_string(), sum, "{name} in {release:?}");
        }
    }
}

/// The full name of each arm of an event's `fact`, with each game's in place of the game.
fn kinds(event: &MessageDescriptor) -> Vec<String> {
    let arms = event
        .fields()
        .filter(|field| field.containing_oneof().is_some());
    let each = arms.flat_map(|arm| match arm.kind().as_message() {
        Some(game) if game.name() == "Event" => kinds(game),
        _ => vec![arm.full_name().to_owned()],
    });
    each.collect()
}

fn kind(event: &DynamicMessage) -> Option<String> {
    let (arm, value) = event
        .fields()
        .find(|(field, _)| field.containing_oneof().is_some())?;
    match arm.kind().as_message() {
        Some(game) if game.name() == "Event" => kind(value.as_message()?),
        _ => Some(arm.full_name().to_owned()),
    }
}

#[test]
fn between_them_they_hold_every_type_of_event() {
    let pool = DescriptorPool::decode(longbox_proto::DESCRIPTORS).unwrap();
    let schema = pool.get_message_by_name("longbox.v1.Event").unwrap();
    let mut missing = BTreeSet::from_iter(kinds(&schema));
    for release in releases() {
        let backup = fs::read(release.join("server.backup")).unwrap();
        let mut rest = backup.as_slice();
        while let Some((length, after)) = rest.split_first_chunk() {
            let entry;
            (entry, rest) = after.split_at(u32::from_be_bytes(*length) as usize);
            let Some(Entry::Record(record)) = BackupEntry::decode(entry).unwrap().entry else {
                continue;
            };
            for (_, event) in Sealed::decode(record.into()).unwrap().events().unwrap() {
                let event = DynamicMessage::decode(schema.clone(), &*event.encode_to_vec());
                missing.remove(&kind(&event.unwrap()).unwrap_or_default());
            }
        }
    }
    assert_eq!(
        missing,
        BTreeSet::new(),
        "add a folder of fixtures that holds these"
    );
}

#[test]
fn each_field_that_a_game_calls_wording_exists() {
    let pool = DescriptorPool::decode(longbox_proto::DESCRIPTORS).unwrap();
    let named = longbox_server::games()
        .into_iter()
        .flat_map(|game| game.wording);
    for name in named {
        let (message, field) = name.rsplit_once('.').unwrap();
        let message = pool.get_message_by_name(message);
        assert!(
            message.and_then(|it| it.get_field_by_name(field)).is_some(),
            "{name}"
        );
    }
}
