//! `docs/reference` is written from the protos. After changing those:
//! `LONGBOX_REWRITE=1 cargo test --test e2e reference`

use std::collections::BTreeMap;
use std::path::Path;

use prost_reflect::{
    DescriptorPool, EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor,
};

/// The comment on whatever is at `path` in a file, on one line.
fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let places = file
        .file_descriptor_proto()
        .source_code_info
        .iter()
        .flat_map(|info| &info.location);
    let found = places
        .filter(|place| place.path == path)
        .map(|place| place.leading_comments());
    Vec::from_iter(found.flat_map(str::split_whitespace)).join(" ")
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}

fn page_of(package: &str) -> String {
    format!("{package}.md")
}

fn link(from: &FileDescriptor, to: &FileDescriptor, full_name: &str) -> String {
    let package = to.package_name();
    let name = &full_name[package.len() + 1..];
    let anchor = name.to_lowercase().replace('.', "");
    match package {
        _ if package == from.package_name() => format!("[{name}](#{anchor})"),
        "google.protobuf" => full_name.to_owned(),
        _ => format!("[{full_name}]({}#{anchor})", page_of(package)),
    }
}

fn type_of(file: &FileDescriptor, field: &FieldDescriptor) -> String {
    let name = match field.kind() {
        Kind::Message(it) => link(file, &it.parent_file(), it.full_name()),
        Kind::Enum(it) => link(file, &it.parent_file(), it.full_name()),
        scalar => format!("{scalar:?}"),
    };
    match field.containing_oneof() {
        _ if field.field_descriptor_proto().proto3_optional() => format!("optional {name}"),
        Some(oneof) => format!("{name}, in oneof `{}`", oneof.name()),
        None if field.is_list() => format!("repeated {name}"),
        None => name,
    }
}

fn section(
    file: &FileDescriptor,
    full_name: &str,
    path: &[i32],
    head: &str,
    rows: String,
) -> String {
    let name = &full_name[file.package_name().len() + 1..];
    let rule = "|---".repeat(head.matches('|').count() - 1);
    let table = if rows.is_empty() {
        rows
    } else {
        format!("\n{head}\n{rule}|\n{rows}")
    };
    format!("\n### {name}\n\n{}\n{table}", comment(file, path))
}

fn message(file: &FileDescriptor, message: &MessageDescriptor) -> String {
    let rows = message.fields().map(|field| {
        let (name, about) = (field.name(), cell(&comment(file, field.path())));
        format!("| `{name}` | {} | {about} |\n", type_of(file, &field))
    });
    let mut text = section(
        file,
        message.full_name(),
        message.path(),
        "| Field | Type | |",
        rows.collect(),
    );
    text.extend(message.child_messages().map(|it| self::message(file, &it)));
    text.extend(message.child_enums().map(|it| enumeration(file, &it)));
    text
}

fn enumeration(file: &FileDescriptor, enumeration: &EnumDescriptor) -> String {
    let rows = (enumeration.values()).map(|it| {
        format!(
            "| `{}` | {} |\n",
            it.name(),
            cell(&comment(file, it.path()))
        )
    });
    section(
        file,
        enumeration.full_name(),
        enumeration.path(),
        "| Value | |",
        rows.collect(),
    )
}

fn file(file: &FileDescriptor) -> String {
    /// Where a file's own comment hangs.
    const SYNTAX: [i32; 1] = [12];
    let name = file.name().rsplit('/').next().unwrap();
    let mut text = format!("\n## {name}\n\n{}\n", comment(file, &SYNTAX));
    for service in file.services() {
        let rows = service.methods().map(|call| {
            let side = |is_stream, it: MessageDescriptor| {
                let stream = if is_stream { "stream of " } else { "" };
                format!("{stream}{}", link(file, &it.parent_file(), it.full_name()))
            };
            let request = side(call.is_client_streaming(), call.input());
            let response = side(call.is_server_streaming(), call.output());
            format!(
                "| `{}` | {request} | {response} | {} |\n",
                call.name(),
                cell(&comment(file, call.path()))
            )
        });
        text += &section(
            file,
            service.full_name(),
            service.path(),
            "| Call | Takes | Gives | |",
            rows.collect(),
        );
    }
    text.extend(file.messages().map(|it| message(file, &it)));
    text.extend(file.enums().map(|it| enumeration(file, &it)));
    text
}

#[test]
fn the_reference_is_what_the_protos_say() {
    let pool = DescriptorPool::decode(longbox_proto::DESCRIPTORS).unwrap();
    let mut files = Vec::from_iter(pool.files().filter(|it| it.name().starts_with("longbox/")));
    files.sort_by_key(|it| (it.services().len() == 0, it.name().to_owned()));
    let mut pages = BTreeMap::new();
    for it in files {
        let package = it.package_name();
        let title = || {
            format!(
                "# {package}\n\nWritten from the protos by `tests/e2e/reference.rs`. [The guide](../api.md) comes first.\n"
            )
        };
        *pages.entry(page_of(package)).or_insert_with(title) += &file(&it);
    }

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference");
    for (name, page) in &pages {
        if std::env::var_os("LONGBOX_REWRITE").is_some() {
            std::fs::write(folder.join(name), page).unwrap();
        }
        let is_current = std::fs::read_to_string(folder.join(name)).is_ok_and(|kept| kept == *page);
        assert!(
            is_current,
            "docs/reference/{name} is stale; run this test with LONGBOX_REWRITE=1"
        );
    }
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), pages.len());
}
