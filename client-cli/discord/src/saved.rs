//! The data folder: the bot's token, and a file for each linked channel.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::discord::{ChannelId, GuildId, MessageId, UserId};

/// A channel or thread that is a scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub channel: ChannelId,
    pub guild: GuildId,
    pub campaign: String,
    pub scene: String,
    /// `!` lines are read here.
    pub lines: bool,
    /// Who made the link, and is told if the bot cannot post.
    pub referee: UserId,
}

/// How far a channel has been told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub revision: u64,
    pub hash: String,
    /// Anything of the bot's after this was posted and not yet saved.
    pub last_message: MessageId,
    pub tracker: Option<MessageId>,
    pub is_pinned: bool,
    /// The open prompts and turns whose people have been called.
    pub called: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Channel {
    pub link: Link,
    pub progress: Progress,
}

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(path.join("channels"))
            .with_context(|| format!("Cannot use {}. Give another --data", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// Keeps out a second bot, which would post everything twice, until the file is dropped.
    pub fn lock(&self) -> anyhow::Result<File> {
        let file = File::create(self.0.join("lock"))?;
        file.try_lock()
            .with_context(|| format!("Another longbox-discord is using {}", self.0.display()))?;
        Ok(file)
    }

    /// The bot's token for longbox, which is made on first use.
    pub fn token(&self) -> anyhow::Result<String> {
        let path = self.0.join("bot.token");
        if !path.exists() {
            (longbox_client::new_bot_token().and_then(|token| self.written(token.as_bytes())))
                .and_then(|file| Ok(file.persist_noclobber(&path)?))
                .with_context(|| format!("Cannot write {}", path.display()))?;
        }
        let token =
            fs::read_to_string(&path).with_context(|| format!("Cannot read {}", path.display()))?;
        Ok(token.trim().to_owned())
    }

    pub fn channels(&self) -> anyhow::Result<Vec<Channel>> {
        let files = fs::read_dir(self.0.join("channels"))?;
        files.map(|file| read(&file?.path())).collect()
    }

    pub fn channel(&self, id: ChannelId) -> anyhow::Result<Channel> {
        read(&self.file(id))
    }

    /// Replaces a channel's file, all or nothing. It never yields, so a task that is stopped cannot
    /// write afterwards.
    pub fn save(&self, channel: &Channel) -> anyhow::Result<()> {
        let path = self.file(channel.link.channel);
        let save = || -> io::Result<File> {
            Ok(self
                .written(&serde_json::to_vec_pretty(channel)?)?
                .persist(&path)?)
        };
        tokio::task::block_in_place(save)
            .with_context(|| format!("Cannot write {}", path.display()))?;
        Ok(())
    }

    pub fn forget(&self, id: ChannelId) -> anyhow::Result<()> {
        match fs::remove_file(self.file(id)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.with_context(|| format!("Cannot remove {}", self.file(id).display())),
        }
    }

    fn file(&self, id: ChannelId) -> PathBuf {
        self.0.join(format!("channels/{id}.json"))
    }

    /// A synced file that only its owner can read.
    fn written(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(&self.0)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file)
    }
}

fn read(path: &Path) -> anyhow::Result<Channel> {
    let channel = fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    channel.with_context(|| {
        format!(
            "Cannot read {}. Remove it, and link that channel again",
            path.display()
        )
    })
}
