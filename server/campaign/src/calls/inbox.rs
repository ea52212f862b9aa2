//! What waits on a seat.

use std::collections::BTreeSet;

use longbox_proto::v1::{GetInboxRequest, GetInboxResponse, InboxItem, Table};
use longbox_rules::{CharacterId, Refusal, SceneId, Viewer, Wait};

use crate::calls::paging;
use crate::state::clocks::{Clock, SceneClocks};
use crate::state::seats::gives_commands;
use crate::state::{State, instant};
use crate::{Caller, Campaign};

impl Campaign {
    /// A page of the prompts, turns and sheets that wait on the caller, in every scene.
    pub async fn inbox(
        &self,
        caller: &Caller,
        request: GetInboxRequest,
    ) -> Result<GetInboxResponse, Refusal> {
        self.view(caller, request.viewpoint, move |state, viewer| {
            let all = state.inbox(viewer);
            let (items, next_page_token) =
                paging::cut(all, request.page_size, &request.page_token)?;
            Ok(GetInboxResponse {
                items,
                next_page_token,
                revision: state.revision(),
            })
        })
        .await
    }
}

impl State {
    /// Oldest first.
    pub(crate) fn inbox(&self, viewer: &Viewer) -> Vec<InboxItem> {
        let (played, mut items) = (self.characters_played(), Vec::new());
        let is_known =
            |scene| (self.table.scenes().get(scene)).is_some_and(|it| viewer.knows_of_scene(it));
        for (scene, there) in self.lasting.clocks.iter() {
            let is_theirs = |clock: &&Clock| match clock.wait.character() {
                Some(who) if played.contains(&who) => viewer.characters.contains(&who),
                _ => viewer.referees(scene),
            };
            let mut theirs = there.clocks.iter().filter(is_theirs).peekable();
            if !self.lasting.is_retired && is_known(scene) && theirs.peek().is_some() {
                let table = self.view_of(scene, viewer);
                items.extend(theirs.map(|clock| self.inbox_item(clock, scene, there, &table)));
            }
        }
        if !self.lasting.is_retired {
            items.extend(self.approvals(viewer));
        }
        items.sort_by_key(|item| item.open_time.as_ref().map(instant));
        items
    }

    fn approvals(&self, viewer: &Viewer) -> impl Iterator<Item = InboxItem> {
        self.submissions.iter().filter_map(|(who, since)| {
            let character = self.table.cast().anywhere(who)?;
            let is_theirs = viewer.referees(character.scene) && self.table.awaits_approval(who);
            is_theirs.then(|| InboxItem {
                text: format!("{}'s sheet is waiting for your approval.", character.name),
                scene: self.view_of(character.scene, viewer).scene,
                scene_id: character.scene.0,
                character: who.0,
                character_name: character.name.clone(),
                open_time: Some(since.into()),
                approval: true,
                ..InboxItem::default()
            })
        })
    }

    fn characters_played(&self) -> BTreeSet<CharacterId> {
        let seats = self
            .lasting
            .seats
            .iter()
            .filter(|seat| gives_commands(seat));
        (seats.flat_map(|seat| self.viewer_of(seat).characters)).collect()
    }

    fn view_of(&self, scene: SceneId, viewer: &Viewer) -> Table {
        let mut there = self.clone();
        there.table.show(scene);
        let mut table = there.table.view(viewer);
        there.complete_prompts(&mut table.prompts, viewer);
        table
    }

    fn inbox_item(
        &self,
        clock: &Clock,
        scene: SceneId,
        there: &SceneClocks,
        table: &Table,
    ) -> InboxItem {
        let (who, id) = (clock.wait.character(), clock.wait.prompt().map(|id| id.0));
        let name = who.map_or("", |who| self.table.cast().name(who));
        let prompt = table.prompts.iter().find(|it| Some(it.id) == id);
        let text = match (clock.wait, prompt) {
            (_, Some(prompt)) => prompt.question.clone(),
            (Wait::Turn(round, Some(_)), _) => format!("It is {name}'s turn in round {round}."),
            _ => "Nobody has the turn, and `next` moves the fight on.".to_owned(),
        };
        InboxItem {
            text,
            scene: table.scene.clone(),
            scene_id: scene.0,
            character: who.map_or(0, |who| who.0),
            character_name: name.to_owned(),
            open_time: (prompt.and_then(|it| it.open_time)).or(Some(clock.since.into())),
            due_time: self.due_time(there, clock).map(Into::into),
            paused: there.is_paused && self.deadline().is_some(),
            prompt: prompt.cloned(),
            approval: false,
        }
    }
}
