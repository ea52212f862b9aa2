//! A bot's token, which serves every campaign that has let the bot in.

use longbox_proto::BOT_TOKEN_PREFIX;
use sha2::{Digest, Sha256};

/// A new token for a bot, to be kept secret. It fails only if the system has no randomness.
pub fn new_bot_token() -> std::io::Result<String> {
    let mut bytes = [0; 20];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(format!("{BOT_TOKEN_PREFIX}{}", hex::encode(bytes)))
}

/// The key with which a referee lets a bot in, as `bot NAME KEY`. It is no secret.
pub fn bot_key(token: &str) -> String {
    hex::encode(Sha256::digest(token.trim()))
}
