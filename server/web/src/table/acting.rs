//! What a seat can do at the table as it stands.

use longbox_campaign::Undoable;
use longbox_proto::map::v1::Map;
use longbox_proto::map::v1::piece::Id;
use longbox_proto::v1::{Figure, ListChoicesRequest, ListChoicesResponse, Table};
use longbox_rules::Refusal;

use super::Seated;
use super::map_lines::awaits_a_place;

/// The most of a player's characters whose options are looked through for something to do.
const MAX_TRIED: usize = 4;

pub struct Controls {
    /// Of the one character whose buttons are shown. Only one's are worked out, however large the fight.
    pub options: Option<ListChoicesResponse>,
    /// What Undo would take back.
    pub undoable: Option<Undoable>,
    pub is_referee: bool,
    pub has_map: bool,
}

impl Controls {
    /// `chosen` is the character whom the viewer has asked to act as.
    pub async fn at(
        seated: &Seated,
        table: &Table,
        map: Option<&Map>,
        chosen: Option<u32>,
    ) -> Result<Self, Refusal> {
        let is_referee = seated.referees(seated.scene());
        let mut options = None;
        for figure in actors(table, chosen, is_referee).take(MAX_TRIED) {
            let list = options_of(seated, figure.id, map).await;
            options = list
                .filter(|it| !it.choices.is_empty() || figure.may_act || chosen == Some(figure.id));
            if options.is_some() {
                break;
            }
        }
        let scene = seated.address.scene_word();
        Ok(Self {
            options,
            undoable: seated.campaign.next_undo(&seated.caller, &scene).await?,
            is_referee,
            has_map: map.is_some(),
        })
    }
}

/// Those who may have something to do, the likeliest first.
fn actors(table: &Table, chosen: Option<u32>, is_referee: bool) -> impl Iterator<Item = &Figure> {
    let is_wanted = |it: &&Figure| it.may_act || chosen == Some(it.id) || !is_referee;
    let mut theirs = Vec::from_iter(table.figures.iter().filter(|it| it.yours).filter(is_wanted));
    theirs.sort_by_key(|it| (chosen != Some(it.id), !it.acting, !it.may_act));
    theirs.into_iter()
}

/// `None` if they have left since the table was read.
async fn options_of(seated: &Seated, id: u32, map: Option<&Map>) -> Option<ListChoicesResponse> {
    let request = ListChoicesRequest {
        character: format!("@{id}"),
        page_size: u32::MAX,
        ..Default::default()
    };
    let mut list = seated
        .campaign
        .choices(&seated.caller, &request)
        .await
        .ok()?;
    let mut pieces = map.iter().flat_map(|map| &map.pieces);
    if pieces.any(|piece| piece.id == Some(Id::Character(id))) {
        list.choices.retain(|choice| !awaits_a_place(choice));
    }
    Some(list)
}
