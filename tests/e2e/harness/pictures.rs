//! Making pictures, and reading them back.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use longbox_ledger::Hash;
use longbox_proto::v1::{GetPictureRequest, Viewpoint};

use super::*;

/// A picture of one grey.
pub fn picture(format: ImageFormat, [width, height]: [u32; 2], shade: u8) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let pixels = RgbImage::from_pixel(width, height, Rgb([shade; 3]));
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// 6 by 4 pixels.
pub fn png(shade: u8) -> Vec<u8> {
    picture(ImageFormat::Png, [6, 4], shade)
}

/// So many bytes, no piece of which is like another. A reader stops at the picture's end.
pub fn png_of_size(size: usize) -> Vec<u8> {
    let mut file = png(0);
    file.extend((file.len()..size).map(|place| (place % 251) as u8));
    file
}

pub fn hash_of(file: &[u8]) -> String {
    Hash::of(file).to_string()
}

impl Api {
    /// Checks that the picture with a file's hash is that file, or gives the reason for its refusal.
    pub async fn fetches(&self, file: &[u8], viewpoint: Option<Viewpoint>) -> Result<(), String> {
        let request = GetPictureRequest {
            campaign: self.campaign.clone(),
            hash: hash_of(file),
            viewpoint,
        };
        let opened = self.table().get_picture(request).await;
        let (mut pieces, mut whole) = (opened.map_err(|no| reason(&no))?.into_inner(), Vec::new());
        while let Some(piece) = pieces.message().await.map_err(|no| reason(&no))? {
            whole.extend(piece.data);
        }
        assert!(whole == file, "another file came back");
        Ok(())
    }
}

/// `first` and `second` are the flags of two empty stores.
pub async fn assert_pictures_survive(first: &[&str], second: &[&str]) {
    let mut server = Server::start_with(first);
    // Two and a half pieces.
    let (yard, face, later) = (png_of_size(5 << 18), png(1), png(2));
    for (name, file) in [("yard", &yard), ("face", &face), ("later", &later)] {
        server.save(name, file);
    }
    let script = "campaign new test --game faserip
        add Wren
        map import yard --width 30
        portrait set Wren face
        picture set later
        undo
        campaign fork early --at 4
        campaign use test
        backup saved";
    server.script(script).ok();
    server.save("whole.jsonl", server.longbox(&["export"]).ok());
    server.script("import whole.jsonl --name imported").ok();
    server
        .script("campaign retire test\ncampaign delete test")
        .ok();

    server.restart_with(first);
    let unknown = Err("UNKNOWN_PICTURE".to_owned());
    for (campaign, has_later) in [("early", unknown), ("imported", Ok(()))] {
        let api = server.api().in_campaign(campaign);
        assert_eq!(api.fetches(&yard, None).await, Ok(()));
        assert_eq!(api.fetches(&face, None).await, Ok(()));
        assert_eq!(api.fetches(&later, None).await, has_later);
    }

    server.stop("TERM");
    if second.is_empty() {
        std::fs::remove_dir_all(server.data()).unwrap();
    }
    let store = if second.is_empty() {
        &["--data", "data"]
    } else {
        second
    };
    server
        .offline(&[&["restore", "saved"], store].concat())
        .ok();
    let checked = server.offline(&[&["check"], store].concat()).ok();
    assert!(!checked.contains("lacks"), "{checked}");
    server.restart_with(second);
    let api = server.api().in_campaign("test");
    for file in [&yard, &face, &later] {
        assert_eq!(api.fetches(file, None).await, Ok(()));
    }
    server.script("campaign use test\nredo\naudit").ok();
}
