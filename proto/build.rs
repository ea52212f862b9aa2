//! Compiles the .proto files with protox, so that no protoc is needed, and writes the small
//! conveniences that follow mechanically from them.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use heck::ToUpperCamelCase;
use prost::Message;
use prost_types::{DescriptorProto, FileDescriptorSet};

type Built<T> = Result<T, Box<dyn Error>>;

fn main() -> Built<()> {
    println!("cargo::rerun-if-changed=longbox");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = proto_files(Path::new("longbox"))?;
    files.sort();
    let schema = protox::compile(files, ["."])?;
    fs::write(out.join("descriptors.bin"), schema.encode_to_vec())?;
    fs::write(out.join("glue.rs"), glue(&schema)?)?;

    let mut config = prost_build::Config::new();
    config.bytes([".longbox.v1.Record", ".longbox.v1.SealedPart"]);
    // These hold a whole command, which would make every event that large.
    config.boxed(".longbox.v1.PromptOpened.held");
    config.boxed(".longbox.v1.Event.fact.decided_again");
    config.boxed(".longbox.v1.Event.fact.command_queued");
    config.boxed(".longbox.v1.Event.beat");
    // And these a whole character.
    for game in ["golden_heroes", "forgotten_futures", "faserip"] {
        config.boxed(format!(".longbox.{game}.v1.RecordWritten.record"));
    }
    for name in top_level_enums(&schema) {
        config.enum_attribute(name, "#[derive(serde::Serialize, serde::Deserialize)]");
    }
    #[cfg(feature = "grpc")]
    config.service_generator(Box::new(services::Services::new()));
    config.compile_fds(schema)?;
    Ok(())
}

#[cfg(feature = "grpc")]
mod services {
    use prost_build::{Service, ServiceGenerator};

    /// The calls of the `*_server` traits. One more would break every program that implements them.
    const IN_PUBLIC_TRAITS: &str = "
        CreateCampaign GetCampaign ListCampaigns ForkCampaign ExportCampaign ImportCampaign DeleteCampaign BackUp
        CreateSeat RenewSeat RevokeSeat ListSeats ListCommits Subscribe ListChanges ListBookmarks Audit Submit RunLine
        GetTable GetSheet GetReport ListChoices ListSettings GetHelp CompleteLine ExportRoster GetOdds Simulate";

    /// tonic's clients, the public servers, and in `serving` the servers that have every call.
    pub struct Services {
        clients: Box<dyn ServiceGenerator>,
        servers: Box<dyn ServiceGenerator>,
        serving: String,
    }

    impl Services {
        pub fn new() -> Self {
            let both = tonic_prost_build::configure;
            Self {
                clients: both().build_server(false).service_generator(),
                servers: both().build_client(false).service_generator(),
                serving: String::new(),
            }
        }
    }

    /// Has some calls answer with commits that are already encoded.
    fn encoding(mut service: Service, calls: &[&str]) -> Service {
        for method in &mut service.methods {
            if calls.contains(&method.proto_name.as_str()) {
                method.output_type = format!("crate::Encoded{}Response", method.proto_name);
            }
        }
        service
    }

    impl ServiceGenerator for Services {
        fn generate(&mut self, service: Service, code: &mut String) {
            self.clients.generate(service.clone(), code);
            let mut public = encoding(service.clone(), &["Subscribe"]);
            let calls = Vec::from_iter(IN_PUBLIC_TRAITS.split_whitespace());
            (public.methods).retain(|method| calls.contains(&method.proto_name.as_str()));
            self.servers.generate(public, code);
            let encoded = ["Submit", "SubmitStream", "Subscribe", "SubscribeMany"];
            (self.servers).generate(encoding(service, &encoded), &mut self.serving);
        }

        fn finalize_package(&mut self, _package: &str, code: &mut String) {
            let servers = std::mem::take(&mut self.serving);
            *code += "#[doc(hidden)] pub mod serving { use super::*;";
            *code += &servers;
            *code += "}";
        }
    }
}

fn proto_files(folder: &Path) -> Built<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(proto_files(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "proto") {
            found.push(path);
        }
    }
    Ok(found)
}

fn top_level_enums(schema: &FileDescriptorSet) -> Vec<String> {
    let enums = schema.file.iter().flat_map(|file| {
        let package = file.package();
        (file.enum_type.iter()).map(move |found| format!(".{package}.{}", found.name()))
    });
    enums.collect()
}

/// Our messages, by full protobuf name.
fn messages(schema: &FileDescriptorSet) -> impl Iterator<Item = (String, &DescriptorProto)> {
    let ours = (schema.file.iter()).filter(|file| file.package().starts_with("longbox."));
    ours.flat_map(|file| {
        let package = file.package();
        (file.message_type.iter()).map(move |found| (format!(".{package}.{}", found.name()), found))
    })
}

/// `.longbox.golden_heroes.v1.Attack` is `crate::golden_heroes::v1::Attack`.
fn rust_path(name: &str) -> String {
    name.replacen(".longbox", "crate", 1).replace('.', "::")
}

/// The name and the type of each arm of a message's first oneof.
fn arms<'a>(schema: &'a FileDescriptorSet, message: &str) -> Vec<(&'a str, &'a str)> {
    messages(schema)
        .filter(|(name, _)| name == message)
        .flat_map(|(_, found)| &found.field)
        .filter(|field| field.oneof_index == Some(0))
        .map(|field| (field.name(), field.type_name()))
        .collect()
}

fn glue(schema: &FileDescriptorSet) -> Built<String> {
    let mut code = String::new();
    for (name, _) in messages(schema) {
        writeln!(code, "snapshot_as_bytes!({});", rust_path(&name))?;
    }
    envelope(&mut code, schema, "Command", "command::Action", "action")?;
    envelope(&mut code, schema, "Event", "event::Fact", "fact")?;
    Ok(code)
}

/// Writes `From` for every message that `longbox.v1.{message}` can hold, each game's included, and
/// the `kind` and `KINDS` of its oneof.
fn envelope(
    code: &mut String,
    schema: &FileDescriptorSet,
    message: &str,
    oneof: &str,
    field: &str,
) -> Built<()> {
    let outer = format!("crate::v1::{oneof}");
    // Each is a kind, its message type, and the expression that wraps `it`, which is also the
    // pattern that finds it.
    let mut leaves = Vec::new();
    for (name, held) in arms(schema, &format!(".longbox.v1.{message}")) {
        let arm = format!("{outer}::{}", name.to_upper_camel_case());
        let Some(package) = held.strip_suffix(&format!(".{message}")) else {
            leaves.push((name, held, format!("{arm}(it)")));
            continue;
        };
        for (name, leaf) in arms(schema, held) {
            let inner = format!(
                "{}::{oneof}::{}",
                rust_path(package),
                name.to_upper_camel_case()
            );
            let wrapped = format!(
                "{arm}({} {{ {field}: Some({inner}(it)) }})",
                rust_path(held)
            );
            leaves.push((name, leaf, wrapped));
        }
    }
    let (mut kinds, mut matches) = (String::new(), String::new());
    for (name, held, wrapped) in &leaves {
        let held = rust_path(held);
        writeln!(code, "impl From<{held}> for {outer} {{")?;
        // A few are boxed.
        let boxed = wrapped.replace("(it)", "(it.into())");
        writeln!(code, "    #[allow(clippy::useless_conversion)]")?;
        writeln!(code, "    fn from(it: {held}) -> Self {{ {boxed} }}\n}}")?;
        write!(kinds, "{name:?}, ")?;
        writeln!(matches, "{} => {name:?},", wrapped.replace("(it)", "(_)"))?;
    }
    writeln!(
        code,
        "impl {outer} {{
            /// Every kind, of every game.
            pub const KINDS: &[&str] = &[{kinds}];
            /// The name of the innermost oneof field; empty if this build does not know it.
            pub fn kind(&self) -> &'static str {{ match self {{ {matches} _ => \"\" }} }}
        }}"
    )?;
    Ok(())
}
