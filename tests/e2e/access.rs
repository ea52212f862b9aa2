//! Every RPC, with every kind of token.

use std::collections::BTreeSet;

use longbox_proto::v1::*;
use prost::Message;
use prost_types::FileDescriptorSet;
use tonic::{Code, Status};

use crate::harness::*;

/// The kinds of seat, each allowed all that the ones before it are.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Rank {
    Watcher,
    Player,
    Referee,
    Admin,
}

/// Each RPC, and the least seat that may make the call in [`call`].
const RPCS: &[(&str, Rank)] = &[
    ("CreateCampaign", Rank::Admin),
    ("GetCampaign", Rank::Watcher),
    ("ListCampaigns", Rank::Watcher),
    ("ForkCampaign", Rank::Admin),
    ("ExportCampaign", Rank::Watcher),
    ("ImportCampaign", Rank::Admin),
    ("DeleteCampaign", Rank::Admin),
    ("BackUp", Rank::Admin),
    ("CreateSeat", Rank::Referee),
    ("RenewSeat", Rank::Referee),
    ("RevokeSeat", Rank::Referee),
    ("ListSeats", Rank::Watcher),
    ("Submit", Rank::Player),
    ("SubmitStream", Rank::Player),
    ("RunLine", Rank::Player),
    ("Upload", Rank::Player),
    ("ReadRoster", Rank::Referee),
    ("GetPicture", Rank::Watcher),
    ("GetTable", Rank::Watcher),
    ("GetInbox", Rank::Watcher),
    ("GetSheet", Rank::Watcher),
    ("GetMap", Rank::Watcher),
    ("GetDistance", Rank::Watcher),
    // Each report says who may read it, and `review` is the referee's.
    ("GetReport", Rank::Referee),
    ("ListChoices", Rank::Player),
    ("ListSettings", Rank::Watcher),
    ("GetHelp", Rank::Watcher),
    ("CompleteLine", Rank::Watcher),
    ("ListCandidates", Rank::Watcher),
    ("ExportRoster", Rank::Watcher),
    ("ExportCharacter", Rank::Player),
    ("GetOdds", Rank::Watcher),
    ("Simulate", Rank::Referee),
    ("ListCommits", Rank::Watcher),
    ("Subscribe", Rank::Watcher),
    ("ListChanges", Rank::Watcher),
    ("ListBookmarks", Rank::Watcher),
    ("ListNotes", Rank::Watcher),
    ("Audit", Rank::Watcher),
    ("GetAuditReport", Rank::Watcher),
    ("SubscribeMany", Rank::Watcher),
];

/// Makes a sound call on the campaign `test`. `name` is unused so far but for a spare seat's.
async fn call(rpc: &str, api: &Api, name: String, archive: &str) -> Result<(), Status> {
    macro_rules! ask {
        ($service:ident . $method:ident, $request:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
            #[allow(clippy::needless_update)]
            let request = $request { $($field $(: $value)?,)* ..Default::default() };
            api.$service().$method(request).await.map(drop)
        }};
    }
    let (campaign, character) = ("test".to_owned(), "Stalker".to_owned());
    let roll = Roll {
        expression: "d6".into(),
        ..Roll::default()
    };
    let command = Some(Command {
        action: Some(roll.into()),
        ..Command::default()
    });
    let role = SeatRole::Spectator.into();
    match rpc {
        "CreateCampaign" => ask!(
            campaigns.create_campaign,
            CreateCampaignRequest {
                name,
                game: "golden-heroes".into(),
            }
        ),
        "GetCampaign" => ask!(campaigns.get_campaign, GetCampaignRequest { campaign }),
        "ListCampaigns" => ask!(campaigns.list_campaigns, ListCampaignsRequest {}),
        "ForkCampaign" => ask!(
            campaigns.fork_campaign,
            ForkCampaignRequest {
                campaign,
                name: name + " forked",
            }
        ),
        "ExportCampaign" => ask!(
            campaigns.export_campaign,
            ExportCampaignRequest { campaign }
        ),
        "ImportCampaign" => {
            let piece = ImportCampaignRequest {
                name: name + " imported",
                data: archive.into(),
                ..Default::default()
            };
            api.campaigns()
                .import_campaign(tokio_stream::once(piece))
                .await
                .map(drop)
        }
        "DeleteCampaign" => {
            // If the caller may not do these, it may not do the last either.
            let campaign = name + " doomed";
            let _ = ask!(
                campaigns.create_campaign,
                CreateCampaignRequest {
                    name: campaign.clone(),
                    game: "faserip".into()
                }
            );
            let command = Some(Command {
                action: Some(RetireCampaign::default().into()),
                ..Command::default()
            });
            let _ = ask!(
                table.submit,
                SubmitRequest {
                    campaign: campaign.clone(),
                    command
                }
            );
            ask!(
                campaigns.delete_campaign,
                DeleteCampaignRequest { campaign }
            )
        }
        "BackUp" => ask!(campaigns.back_up, BackUpRequest {}),
        "CreateSeat" => ask!(
            campaigns.create_seat,
            CreateSeatRequest {
                campaign,
                name: name + " guest",
                role,
            }
        ),
        "RenewSeat" => ask!(
            campaigns.renew_seat,
            RenewSeatRequest {
                campaign,
                seat: name,
            }
        ),
        "RevokeSeat" => ask!(
            campaigns.revoke_seat,
            RevokeSeatRequest {
                campaign,
                seat: name,
            }
        ),
        "ListSeats" => ask!(campaigns.list_seats, ListSeatsRequest { campaign }),
        "Submit" => ask!(table.submit, SubmitRequest { campaign, command }),
        "SubmitStream" => {
            let request = SubmitRequest {
                campaign,
                command,
                ..Default::default()
            };
            let request = Some(submit_stream_request::Request::Submit(request));
            let requests = tokio_stream::once(SubmitStreamRequest { request });
            let mut answers = api.table().submit_stream(requests).await?.into_inner();
            match answers.message().await?.unwrap().response.unwrap() {
                submit_stream_response::Response::Error(error) => {
                    Err(Status::new(error.code.into(), error.message))
                }
                _ => Ok(()),
            }
        }
        "RunLine" => ask!(
            table.run_line,
            RunLineRequest {
                campaign,
                line: "roll d6".into(),
            }
        ),
        "Upload" => {
            let piece = UploadRequest {
                campaign,
                size: png(1).len() as u64,
                data: png(1),
                purpose: Some(upload_request::Purpose::Portrait(ReplacePortrait {
                    character,
                })),
                ..Default::default()
            };
            api.table()
                .upload(tokio_stream::once(piece))
                .await
                .map(drop)
        }
        "ReadRoster" => {
            let data = b"name,template\nLout,thug".to_vec();
            let piece = ReadRosterRequest {
                campaign,
                size: data.len() as u64,
                data,
                ..Default::default()
            };
            let pieces = tokio_stream::once(piece);
            api.table().read_roster(pieces).await.map(drop)
        }
        "GetPicture" => ask!(
            table.get_picture,
            GetPictureRequest {
                campaign,
                hash: hash_of(&png(0))
            }
        ),
        "GetTable" => ask!(table.get_table, GetTableRequest { campaign }),
        "GetMap" => ask!(table.get_map, GetMapRequest { campaign }),
        "GetDistance" => ask!(
            table.get_distance,
            GetDistanceRequest {
                campaign,
                from: "0,0".to_owned(),
                to: "3,4".to_owned()
            }
        ),
        "GetReport" => ask!(
            table.get_report,
            GetReportRequest {
                campaign,
                name: "review".to_owned(),
            }
        ),
        "GetInbox" => ask!(table.get_inbox, GetInboxRequest { campaign }),
        "GetSheet" => ask!(
            table.get_sheet,
            GetSheetRequest {
                campaign,
                character,
            }
        ),
        "ListChoices" => ask!(
            table.list_choices,
            ListChoicesRequest {
                campaign,
                character,
            }
        ),
        "ListSettings" => ask!(table.list_settings, ListSettingsRequest { campaign }),
        "GetHelp" => ask!(table.get_help, GetHelpRequest { campaign }),
        "ListCandidates" => ask!(
            table.list_candidates,
            ListCandidatesRequest {
                campaign,
                verb: "sheet".into(),
                parameter: "character".into()
            }
        ),
        "CompleteLine" => ask!(table.complete_line, CompleteLineRequest { campaign }),
        "ExportCharacter" => ask!(
            table.export_character,
            ExportCharacterRequest {
                campaign,
                character
            }
        ),
        "ExportRoster" => ask!(table.export_roster, ExportRosterRequest { campaign }),
        "GetOdds" => ask!(
            table.get_odds,
            GetOddsRequest {
                campaign,
                subject: Some(get_odds_request::Subject::Expression("d6".into()))
            }
        ),
        "Simulate" => ask!(
            table.simulate,
            SimulateRequest {
                campaign,
                fights: 1
            }
        ),
        "ListCommits" => ask!(history.list_commits, ListCommitsRequest { campaign }),
        "Subscribe" => ask!(history.subscribe, SubscribeRequest { campaign }),
        "ListChanges" => ask!(
            history.list_changes,
            ListChangesRequest {
                campaign,
                character,
                field: "conditions".into(),
            }
        ),
        "ListNotes" => ask!(history.list_notes, ListNotesRequest { campaign }),
        "ListBookmarks" => ask!(history.list_bookmarks, ListBookmarksRequest { campaign }),
        "Audit" => ask!(history.audit, AuditRequest { campaign }),
        "GetAuditReport" => ask!(history.get_audit_report, GetAuditReportRequest { campaign }),
        "SubscribeMany" => {
            let subscriptions = vec![SubscribeRequest {
                campaign,
                ..Default::default()
            }];
            let stream = api
                .history()
                .subscribe_many(SubscribeManyRequest { subscriptions })
                .await;
            // One campaign's refusal comes as a message.
            match stream?.into_inner().message().await?.unwrap().item.unwrap() {
                subscribe_many_response::Item::Update(_) => Ok(()),
                subscribe_many_response::Item::Ended(ended) => Err(match ended.reason.as_str() {
                    "BAD_TOKEN" => Status::unauthenticated(ended.message),
                    "NOT_ALLOWED" => Status::permission_denied(ended.message),
                    _ => Status::unknown(ended.message),
                }),
            }
        }
        _ => panic!("there is no call for {rpc}"),
    }
}

#[test]
fn the_table_lists_every_rpc() {
    let schema = FileDescriptorSet::decode(longbox_proto::DESCRIPTORS).unwrap();
    let methods = schema
        .file
        .iter()
        .flat_map(|file| &file.service)
        .flat_map(|service| &service.method);
    let declared: BTreeSet<&str> = methods.map(|method| method.name()).collect();
    assert_eq!(declared, RPCS.iter().map(|(rpc, _)| *rpc).collect());
}

#[tokio::test]
async fn every_rpc_admits_the_seats_that_it_should_and_no_others() {
    let server = Server::start_with(&["--max-failed-tokens", "1000"]);
    server
        .longbox(&["campaign", "new", "other", "--game", "golden-heroes"])
        .ok();
    let stranger = server.invite(&["Stranger", "--referee"]);
    server
        .longbox(&["campaign", "new", "test", "--game", "golden-heroes"])
        .ok();
    server.script(CAST[0]).ok();
    server.save("yard", png(0));
    server.script("map import yard --width 10").ok();
    let archive = server.longbox(&["export"]).ok();
    let seat = |words: &[&str]| server.api_as(&server.invite(words));
    let (player, revoked) = (
        seat(&["Ann", "--plays", "Stalker"]),
        seat(&["Gone", "--referee"]),
    );
    let bridge = seat(&["Bot", "--bridge", "--for", "Ann"]);
    server.longbox(&["revoke", "Gone"]).ok();

    let [bot, outsider] = ["a", "b"].map(|digit| format!("lbb_{}", digit.repeat(40)));
    server
        .longbox(&["bot", "Herald", &longbox_client::bot_key(&bot)])
        .ok();
    server
        .longbox(&["enrol", "Ann", "chat:1", "--bridge", "Herald"])
        .ok();
    let bot = server.api_as(&bot);

    let callers = [
        (
            "a bot for its player",
            bot.speaking_for_id("chat:1"),
            Ok(Rank::Player),
        ),
        ("a bot", bot, Ok(Rank::Watcher)),
        (
            "an unknown bot",
            server.api_as(&outsider),
            Err(Code::Unauthenticated),
        ),
        ("no token", server.api_as(""), Err(Code::Unauthenticated)),
        ("a revoked token", revoked, Err(Code::Unauthenticated)),
        (
            "a forged token",
            server.api_as(&format!("{}0", stranger)),
            Err(Code::Unauthenticated),
        ),
        (
            "a token of another campaign",
            server.api_as(&stranger),
            Err(Code::PermissionDenied),
        ),
        (
            "a spectator",
            seat(&["Fan", "--spectator"]),
            Ok(Rank::Watcher),
        ),
        ("a bridge", bridge.clone(), Ok(Rank::Watcher)),
        (
            "a bridge for its player",
            bridge.clone().speaking_for("ann"),
            Ok(Rank::Player),
        ),
        ("a referee", seat(&["Ref", "--referee"]), Ok(Rank::Referee)),
        (
            "a bridge for someone else",
            bridge.speaking_for("Ref"),
            Err(Code::PermissionDenied),
        ),
        (
            "a player posing as a bridge",
            player.clone().speaking_for("Ref"),
            Err(Code::PermissionDenied),
        ),
        (
            "the admin posing as a bridge",
            server.api().speaking_for("Ann"),
            Err(Code::PermissionDenied),
        ),
        ("a player", player, Ok(Rank::Player)),
        ("the admin", server.api(), Ok(Rank::Admin)),
    ];
    for (who, api, standing) in callers {
        server.invite(&[who, "--spectator"]);
        for &(rpc, least) in RPCS {
            let expected = match standing {
                // A bot's token is weighed only against a campaign that the request names.
                _ if who.contains("bot") && rpc == "ListCampaigns" => Code::InvalidArgument,
                _ if who.contains("bot") && least == Rank::Admin => Code::PermissionDenied,
                Ok(rank) if rank >= least => Code::Ok,
                Ok(_) => Code::PermissionDenied,
                // It names no campaign, and lists only the token's own.
                Err(_) if rpc == "ListCampaigns" && who.contains("another campaign") => Code::Ok,
                Err(code) => code,
            };
            let result = call(rpc, &api, who.to_owned(), &archive).await;
            assert_eq!(
                result.as_ref().map_or_else(Status::code, |()| Code::Ok),
                expected,
                "{rpc} by {who}: {result:?}"
            );
        }
    }
    assert_eq!(
        server
            .longbox_as(&stranger, &["campaign", "list", "--quiet"])
            .ok(),
        "other\n"
    );
}
