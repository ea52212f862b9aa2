//! The pictures of maps, and portraits.

use std::fs;

use image::ImageFormat::{Jpeg, Png, WebP};
use longbox_proto::map::v1::{Map, Picture, PictureFormat};
use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::*;

use crate::harness::*;

async fn map_of(api: &Api) -> Map {
    let reply = api.table().get_map(GetMapRequest::default()).await;
    reply.unwrap().into_inner().map.unwrap()
}

async fn portrait_of(api: &Api, name: &str) -> Option<String> {
    let request = GetSheetRequest {
        character: name.to_owned(),
        ..Default::default()
    };
    let sheet = api
        .table()
        .get_sheet(request)
        .await
        .unwrap()
        .into_inner()
        .sheet;
    Some(sheet?.figure?.portrait?.hash)
}

/// The files in the server's folder of pictures.
fn stored(server: &Server) -> Vec<std::path::PathBuf> {
    let inside = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    inside(server.data().join("pictures"))
        .flat_map(inside)
        .collect()
}

fn unknown() -> Result<(), String> {
    Err("UNKNOWN_PICTURE".to_owned())
}

fn at(revision: u64) -> Option<Viewpoint> {
    Some(Viewpoint {
        moment: Some(Moment::Revision(revision)),
        ..Default::default()
    })
}

#[tokio::test]
async fn a_picture_of_each_format_makes_a_map_of_its_shape_in_each_game() {
    // 280 pixels at 70 to a square is 4 squares: of 2 m, or of 5 ft.
    for (game, format, stored_as, size) in [
        ("golden-heroes", Png, PictureFormat::Png, [800, 400]),
        ("forgotten-futures", Jpeg, PictureFormat::Jpeg, [2000, 1000]),
        ("faserip", WebP, PictureFormat::Webp, [800, 400]),
    ] {
        let (server, file) = (Server::with_game(game), picture(format, [280, 140], 9));
        // Its name says nothing.
        server.save("yard.gif", &file);
        let unscaled = server.longbox(&["map", "import", "yard.gif"]).fails(1);
        assert_has(
            &unscaled,
            &["280 by 140 pixels", "--width", "--square-pixels"],
        );
        server.script("map import yard.gif --square-pixels 70").ok();
        let map = map_of(&server.api()).await;
        assert_eq!([map.width, map.depth], size);
        let expected = Picture {
            hash: hash_of(&file),
            format: stored_as.into(),
            size: file.len() as u32,
            width: 280,
            height: 140,
        };
        assert_eq!(map.picture, Some(expected));

        server.script("undo\nmap import yard.gif --width 45").ok();
        let map = map_of(&server.api()).await;
        assert_eq!([map.width, map.depth], [4500, 2250]);
        assert_eq!(server.api().fetches(&file, None).await, Ok(()));
        server.script("audit").ok();
    }
}

#[tokio::test]
async fn a_photograph_is_measured_as_it_is_shown_and_loses_its_other_notes() {
    // An Exif segment whose one entry is orientation 6, a quarter turn, with anything after it.
    let photograph = |more: &[u8]| {
        let turn = b"Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let mut file = picture(Jpeg, [40, 20], 9);
        file.splice(
            2..2,
            [&[0xFF, 0xE1, 0, 34 + more.len() as u8][..], turn, more].concat(),
        );
        file
    };
    let server = Server::with_campaign();
    server.save("photo.jpg", photograph(b"51 30 N, 0 7 W"));
    server.script("map import photo.jpg --width 10").ok();
    assert_eq!(map_of(&server.api()).await.depth, 2000);
    assert_eq!(server.api().fetches(&photograph(b""), None).await, Ok(()));
}

#[tokio::test]
async fn a_picture_is_changed_removed_undone_and_copied_without_touching_the_walls() {
    let server = Server::with_campaign();
    server.save("day", png(1));
    server.save("night", png(2));
    server
        .script("refuse --reason NO_MAP picture set day\nmap new 9x9\nwall 1,1 5,5")
        .ok();
    for (line, shade) in [
        ("picture set day", Some(1)),
        ("picture set night", Some(2)),
        ("undo", Some(1)),
        ("redo", Some(2)),
        ("picture remove", None),
        ("refuse --reason BAD_VALUE picture remove", None),
    ] {
        server.script(line).ok();
        let map = map_of(&server.api()).await;
        let expected = shade.map(|shade| hash_of(&png(shade)));
        assert_eq!(
            (map.picture.map(|it| it.hash), map.walls.len()),
            (expected, 1),
            "{line}"
        );
    }
    server
        .script("undo\nscene new Return\nscene use Return\nmap copy main\naudit")
        .ok();
    let copied = map_of(&server.api()).await.picture;
    assert_eq!(copied.map(|it| it.hash), Some(hash_of(&png(2))));
}

#[tokio::test]
async fn a_portrait_is_its_players_to_change_and_goes_with_a_copy() {
    let server = Server::with_cast();
    let (ann, fan) = (
        server.invite(&["Ann", "--plays", "Stalker"]),
        server.invite(&["Fan", "--spectator"]),
    );
    server.save("face", png(1));
    let script = format!(
        "map new 9x9
        place Stalker 1,1
        refuse --reason NOT_ALLOWED portrait set Ironclad face --token {ann}
        refuse --reason NOT_ALLOWED picture set face --token {ann}
        refuse --reason NOT_ALLOWED portrait set Stalker face --token {fan}
        refuse --reason UNKNOWN_CHARACTER portrait set Nobody face"
    );
    server.script(&script).ok();
    assert!(stored(&server).is_empty());

    server
        .longbox_as(&ann, &["portrait", "set", "Stalker", "face"])
        .ok();
    let (api, face) = (server.api_as(&fan), Some(hash_of(&png(1))));
    let on_the_map = map_of(&api).await.pieces.remove(0).portrait;
    assert_eq!(on_the_map.map(|it| it.hash), face);
    server
        .script("copy Stalker Twin\nportrait set Thug face")
        .ok();
    assert_eq!(portrait_of(&api, "Thug2").await, face);
    server.longbox_as(&ann, &["portrait", "remove"]).ok();
    assert_eq!(portrait_of(&api, "Stalker").await, None);
    assert_eq!(portrait_of(&api, "Twin").await, face);
    server.script("audit").ok();
}

#[tokio::test]
async fn a_secret_picture_is_served_only_while_what_has_it_is_in_sight() {
    let server = Server::with_cast();
    let token = server.invite(&["Ann", "--plays", "Stalker"]);
    let (ann, face, lair) = (server.api_as(&token), png(1), png(2));
    server.save("face", &face);
    server.save("lair", &lair);
    let script = "add Lurker --template thug --hidden
        portrait set Lurker face
        scene new Lair --private
        map import lair --width 30 --scene Lair";
    server.script(script).ok();
    for file in [&face, &lair] {
        assert_eq!(ann.fetches(file, None).await, unknown());
        let cookie = format!("cookie: longbox={token}");
        let page = server.http(
            &format!("/t/test/picture/{}", hash_of(file)),
            &[&cookie],
            "",
        );
        assert_has(&page, &[" 404 ", "no-store"]);
    }
    assert!(
        server
            .longbox_as(&token, &["export"])
            .ok()
            .starts_with("{\"longbox_archive\":1,")
    );

    // Knowing its hash is no way to get it.
    let picture = Some(Picture {
        hash: hash_of(&face),
        ..Picture::default()
    });
    let command = |action| Command {
        action: Some(action),
        ..Command::default()
    };
    let theft = command(
        SetPortrait {
            character: "Stalker".into(),
            picture,
        }
        .into(),
    );
    let several = command(
        Several {
            commands: vec![theft.clone()],
        }
        .into(),
    );
    for command in [theft, several] {
        let request = SubmitRequest {
            command: Some(command),
            ..Default::default()
        };
        assert_eq!(
            reason(&ann.table().submit(request).await.unwrap_err()),
            "BAD_USAGE"
        );
    }

    server.script("reveal Lurker\nscene open Lair").ok();
    let in_sight = server.revision("test");
    assert_eq!(ann.fetches(&face, None).await, Ok(()));
    assert_eq!(ann.fetches(&lair, None).await, Ok(()));
    server.script("hide Lurker").ok();
    assert_eq!(ann.fetches(&face, None).await, unknown());
    assert_eq!(ann.fetches(&face, at(in_sight)).await, Ok(()));
    assert_eq!(ann.fetches(&face, at(in_sight - 2)).await, unknown());
}

#[test]
fn what_is_not_a_picture_or_is_too_large_is_refused_with_nothing_stored() {
    let server = Server::with_cast();
    let before = server.revision("test");
    for (file, why) in [
        (Vec::new(), "not a picture"),
        (b"<svg onload='alert(1)'/>".to_vec(), "not a picture"),
        (b"GIF89a\x01\0\x01\0".to_vec(), "does not take GIF"),
        (png(1)[..20].to_vec(), "PNG picture is damaged or cut short"),
        (b"\xFF\xD8\xFF<html>".to_vec(), "JPEG picture is damaged"),
        (b"RIFF\0\0\0\0WEBPVP8 ".to_vec(), "WEBP picture is damaged"),
        (
            picture(Png, [16_385, 1], 0),
            "16385 by 1 pixels, and a side is at most 16384",
        ),
        (
            vec![0; (64 << 20) + 1],
            "67108865 bytes, which is over 64 MiB",
        ),
    ] {
        server.save("file", file);
        let told = server
            .longbox(&["portrait", "set", "Stalker", "file"])
            .fails(1);
        assert_has(&told, &[why, "Hint: "]);
    }
    assert_eq!(server.revision("test"), before);
    assert!(stored(&server).is_empty());
}

#[tokio::test]
async fn an_upload_that_breaks_off_stores_nothing() {
    let (server, file) = (Server::with_cast(), png_of_size(1000));
    for size in [999, 1001] {
        let piece = UploadRequest {
            size,
            data: file.clone(),
            purpose: Some(Purpose::Portrait(ReplacePortrait {
                character: "Stalker".into(),
            })),
            ..Default::default()
        };
        let refused = server.api().table().upload(tokio_stream::once(piece)).await;
        assert_has(
            refused.unwrap_err().message(),
            &[&format!("promised {size} bytes, and 1000 came")],
        );
    }
    assert!(stored(&server).is_empty());
}

#[tokio::test]
async fn the_largest_picture_goes_up_and_counts_against_its_seats_day() {
    let server = Server::with_cast();
    let (ann, mut file) = (server.invite(&["Ann", "--plays", "Stalker"]), png(0));
    file.resize(64 << 20, 0);
    server.save("vast", &file);
    server
        .longbox_as(&ann, &["portrait", "set", "Stalker", "vast"])
        .ok();
    assert_eq!(server.api().fetches(&file, None).await, Ok(()));
    assert_eq!(
        server.api_as(&ann).refusal("roll d6").await,
        "LIMIT_EXCEEDED"
    );
}

#[tokio::test]
async fn they_survive_a_restart_a_fork_an_import_and_a_restore() {
    assert_pictures_survive(&[], &[]).await;
}

#[tokio::test]
async fn an_archive_holds_every_picture_that_it_promises_or_is_refused() {
    let server = Server::with_campaign();
    let file = png_of_size(3 << 18);
    server.save("yard", &file);
    server.script("map import yard --width 30").ok();
    // The heading, two commits and two pieces.
    let archive = server.longbox(&["export"]).ok();
    let lines = Vec::from_iter(archive.split_inclusive('\n'));
    assert_has(lines[0], &["\"longbox_archive\":2", "\"pictures\":1"]);
    let other = lines[3].replace(&hash_of(&file), &hash_of(b""));
    for (bad, why) in [
        (lines[..4].concat(), "line 5: the archive is cut off"),
        (
            [&lines[..3], &[lines[4], lines[3]]].concat().concat(),
            "line 5: a picture does not have its hash",
        ),
        (
            lines[..3].concat() + &other,
            "line 4: no event names that picture",
        ),
        (archive.clone() + lines[4], "more after"),
        (
            archive.replacen("_archive\":2", "_archive\":1", 1),
            "exactly if it is of format 2",
        ),
    ] {
        server.save("bad", bad);
        assert_has(
            &server.longbox(&["import", "bad", "--name", "b"]).fails(1),
            &[why],
        );
    }
    wait_until("the drafts are gone", || stored(&server).len() == 1);

    let bare = server.longbox(&["export", "--no-pictures"]).ok();
    assert!(bare.starts_with("{\"longbox_archive\":1,") && bare.lines().count() == 3);
    server.save("bare", bare);
    server.script("import bare --name bare").ok();
    let api = server.api().in_campaign("bare");
    assert_eq!(api.fetches(&file, None).await, unknown());
    server
        .script("campaign use bare\nexport\npicture set yard")
        .ok();
    assert_eq!(api.fetches(&file, None).await, Ok(()));
}

#[tokio::test]
async fn a_damaged_picture_is_named_and_is_mended_by_sending_it_again() {
    let mut server = Server::with_campaign();
    server.save("yard", png(1));
    server.script("map import yard --width 30").ok();
    let mut spoiled = png(1);
    spoiled[40] ^= 1;
    fs::write(&stored(&server)[0], spoiled).unwrap();
    let damaged = format!("{} is damaged", hash_of(&png(1)));
    assert_has(
        &server.longbox(&["export"]).fails(1),
        &["is damaged", "--no-pictures"],
    );
    assert_has(
        &server.longbox(&["backup", "saved"]).fails(1),
        &["is damaged"],
    );
    server.stop("TERM");
    assert_has(
        &server.offline(&["check", "--data", "data"]).stdout,
        &[&damaged],
    );
    server.offline(&["restore", "saved", "--data", "new"]).ok();
    assert_has(
        &server.offline(&["check", "--data", "new"]).ok(),
        &["lacks 1 of its pictures"],
    );

    server.restart();
    server.script("picture set yard\nbackup saved").ok();
    server.stop("TERM");
    server
        .offline(&["salvage", "rescued", "--data", "data"])
        .ok();
    fs::remove_dir_all(server.data()).unwrap();
    server
        .offline(&["restore", "rescued", "--data", "data"])
        .ok();
    server.restart();
    assert_eq!(server.api().fetches(&png(1), None).await, Ok(()));
}
