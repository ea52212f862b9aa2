//! What the seats do: players, and referees of one scene.

use std::net::Ipv4Addr;

use longbox_campaign::{Caller, Credentials};
use longbox_proto::v1::*;

use super::lines::{SCENES, SEATED};
use super::{ADMIN, Soak, may_be_stale};

impl Soak<'_> {
    /// A seat plays what it is offered, makes a claim or types something else. Now and then one is new.
    pub(super) async fn let_a_seat_act(&mut self, table: &Table) {
        if self.seats.is_empty() || self.dice.below(12) == 0 {
            self.invite(table).await;
        }
        let seats = self.seats.clone();
        let seat = self.pick(&seats);
        let seen = self.campaign.table(seat, None).await.unwrap();
        let mut own = Vec::from_iter(seen.figures.iter().filter(|it| it.yours));
        if own.iter().any(|it| it.may_act) {
            own.retain(|it| it.may_act);
        }
        if own.is_empty() {
            return self.interrupt(seat, &["scene use SCENE"], table).await;
        }
        let own = format!("@{}", self.pick(&own).id);
        let line = match self.dice.below(3) {
            0 => return self.choose(seat, own).await,
            1 => self.pick(self.cast.claims),
            _ => self.pick(SEATED),
        };
        self.interrupt(seat, &[&line.replace("OWN", &own)], &seen)
            .await;
    }

    async fn choose(&mut self, seat: &Caller, character: String) {
        let request = ListChoicesRequest {
            character,
            ..Default::default()
        };
        let choices = self.campaign.choices(seat, &request).await.unwrap().choices;
        if choices.is_empty() {
            return;
        }
        let line = &self.pick(&choices).line;
        if let Err(refusal) = self.give_as(seat, line).await {
            let before = self.latest_lines().await;
            assert!(
                may_be_stale(line),
                "`{line}` was offered to a seat: {refusal}, after {before:#?}"
            );
        }
    }

    /// Most play about half of those in view. The rest referee a scene, if it is there.
    async fn invite(&mut self, table: &Table) {
        let mut ties = SeatTies::default();
        let scene = *self.pick(&SCENES[1..]);
        let scenes = self.listed("scenes").await;
        if self.dice.below(4) == 0 && scenes.values().any(|name| name == scene) {
            ties.refereed_scenes.push(scene.to_owned());
        } else {
            let played = (table.figures.iter()).filter(|it| !it.hidden && self.dice.below(2) == 0);
            ties.characters = played.map(|it| format!("@{}", it.id)).collect();
        }
        let request = CreateSeatRequest {
            name: format!("Seat{}", self.commands),
            role: SeatRole::Player.into(),
            ties: Some(ties),
            ..Default::default()
        };
        let credentials = Credentials::Token {
            token: self.campaign.invite(ADMIN, request).await.unwrap().token,
            speaker: None,
            address: Ipv4Addr::LOCALHOST.into(),
        };
        self.commands += 1;
        self.hashes.push(self.table().await.hash);
        self.seats
            .push(self.library.identify(&credentials).await.unwrap());
    }
}
