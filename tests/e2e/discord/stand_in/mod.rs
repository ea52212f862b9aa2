//! A stand-in for Discord on loopback, written from its documentation.

mod gateway;
mod people;
mod routes;
mod traffic;
mod world;

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub use self::people::{Person, THREADS};
use self::world::World;
pub use self::world::{BOT, DIRECT, Message, Mishap, TOKEN};
use crate::harness::wait_until;

type Shared = Arc<Mutex<World>>;

pub struct StandIn {
    pub url: String,
    world: Shared,
    _runtime: Runtime,
}

impl StandIn {
    pub fn start() -> Self {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let bind = || runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (api, gateway) = (bind(), bind());
        let url = format!("http://{}", api.local_addr().unwrap());
        let world = Arc::new(Mutex::new(World {
            gateway_url: format!("ws://{}", gateway.local_addr().unwrap()),
            ..World::default()
        }));
        runtime.spawn(traffic::serve(api, world.clone()));
        runtime.spawn(gateway::serve(gateway, world.clone()));
        Self {
            url,
            world,
            _runtime: runtime,
        }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    /// Waits for something to be so. It fails at once if the bot breaks one of Discord's rules.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, find: impl Fn(&World) -> Option<T>) -> T {
        let found = RefCell::new(None);
        wait_until(what, || {
            let offences = self.world().offences.clone();
            assert!(offences.is_empty(), "{offences:#?}");
            found.replace(find(&self.world()));
            found.borrow().is_some()
        });
        found.into_inner().unwrap()
    }

    /// The bot's latest message in a channel that has this in it, once there is one.
    #[track_caller]
    pub fn message(&self, channel: u64, text: &str) -> Message {
        self.wait_for(&format!("{channel} has `{text}`"), |world| {
            let is_it = |it: &&Message| {
                it.channel == channel && it.author == BOT && it.content.contains(text)
            };
            world.messages.iter().rfind(is_it).cloned()
        })
    }

    /// All that the bot has posted in a channel.
    pub fn posts(&self, channel: u64) -> Vec<Message> {
        let mut posts = self.world().messages.clone();
        posts.retain(|it| it.channel == channel && it.author == BOT);
        posts
    }

    pub fn transcript(&self, channel: u64) -> String {
        self.posts(channel)
            .iter()
            .map(|it| format!("{}\n", it.content))
            .collect()
    }

    /// Sends an interaction, and gives its token.
    pub fn send(&self, interaction: Value) -> String {
        let token = routes::text(&interaction["token"]).to_owned();
        self.world().dispatch("INTERACTION_CREATE", interaction);
        token
    }

    pub fn callback_for(&self, token: &str) -> Value {
        self.wait_for("the bot calls back", |world| {
            world.interactions[token].callback.clone()
        })
    }

    /// The first message of an interaction's answer.
    pub fn answer_to(&self, token: &str) -> Message {
        self.wait_for("the bot answers", |world| {
            world.interactions[token].answers.first().cloned()
        })
    }

    /// Cuts the gateway's connection without a word.
    pub fn drop_gateway(&self) {
        self.tell_gateway(Value::Null);
    }

    pub fn close_gateway(&self, code: u16) {
        self.tell_gateway(code.into());
    }

    /// Says that the session cannot be resumed.
    pub fn end_session(&self) {
        self.tell_gateway(serde_json::json!({"op": 9, "d": false}));
    }

    fn tell_gateway(&self, last_word: Value) {
        self.wait_for("the bot is connected", |world| {
            world.connection.as_ref().map(drop)
        });
        self.world()
            .connection
            .take()
            .unwrap()
            .send(last_word)
            .unwrap();
    }
}
