//! The manual's commands work, and its links lead somewhere.

use std::path::{Path, PathBuf};

use longbox_proto::line;
use longbox_rules::Reason;

use crate::harness::*;

pub struct Page {
    pub path: PathBuf,
    /// All but its fenced blocks.
    pub prose: String,
    /// Each line of its `sh` blocks, and each after a `$` in the others.
    commands: Vec<String>,
}

pub fn pages() -> Vec<Page> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut unread, mut pages) = (vec![top.join("README.md"), top.join("docs")], Vec::new());
    while let Some(path) = unread.pop() {
        if path.is_dir() && !path.ends_with("node_modules") {
            unread.extend(path.read_dir().unwrap().map(|file| file.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(Page::read(path));
        }
    }
    pages
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = std::fs::read_to_string(&path).unwrap();
        let blocks = text.split("```").skip(1).step_by(2);
        let commands = blocks.flat_map(|block| {
            let is_shell = block.starts_with("sh\n");
            (block.lines().skip(1))
                .filter_map(move |line| line.strip_prefix(if is_shell { "" } else { "$ " }))
        });
        Self {
            prose: text.split("```").step_by(2).collect(),
            commands: commands.map(str::to_owned).collect(),
            path,
        }
    }

    fn spans(&self) -> impl Iterator<Item = &str> {
        self.prose.split('`').skip(1).step_by(2)
    }

    /// Those within the project.
    fn links(&self) -> impl Iterator<Item = &str> {
        let links = self.prose.split("](").skip(1);
        links
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
    }

    fn anchors(&self) -> impl Iterator<Item = String> {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings.map(|heading| {
            let words = heading
                .trim_start_matches(['#', ' '])
                .to_lowercase()
                .replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
        })
    }
}

/// A table with all that the pages take for granted.
fn setting() -> Server {
    let server = Server::with_cast();
    server
        .script("add Tomcat --side heroes --template thug\nfight start --dice 8,3")
        .ok();
    server.save("last-week.jsonl", server.longbox(&["export"]).ok());
    server.save(
        "heroes.csv",
        "name,ego,strength,dexterity,vigour,htc,htk\nHeron,9,9,9,9,30,30\n",
    );
    server
}

#[test]
fn each_command_in_a_block_runs() {
    let mut ran = 0;
    for page in pages() {
        let mut server = None;
        for command in &page.commands {
            let command = command.split("  #").next().unwrap();
            let (command, file) = command.split_once(" > ").unwrap_or((command, ""));
            // Thousands of fights would prove no more than two.
            let mut words =
                line::split(&command.replace("--fights 5000", "--fights 2")).unwrap_or_default();
            words.retain(|word| !word.starts_with("LONGBOX_"));
            let words = Vec::from_iter(words.iter().map(String::as_str));
            let (program, words) = match words.as_slice() {
                ["cargo", program, words @ ..] | [program, words @ ..] => (*program, words),
                [] => continue,
            };
            if !["longbox", "longbox-server"].contains(&program) {
                continue;
            }
            let (server, mut words) = (&*server.get_or_insert_with(setting), words.to_vec());
            // Whatever server a page names, the call goes to this one.
            if let Some(place) = words.iter().position(|&word| word == "--server") {
                words[place + 1] = &server.url;
            }
            let result = match program {
                "longbox" => server.longbox(&words),
                // It would serve for ever, so its flags are only parsed.
                _ => server.offline(&[&words[..], &["--help"]].concat()),
            };
            assert_eq!(
                result.code, 0,
                "{:?}: {command}\n{}",
                page.path, result.stderr
            );
            if !file.is_empty() {
                server.save(file.trim(), result.stdout);
            }
            ran += 1;
        }
    }
    assert!(ran > 20, "only {ran} commands were found");
}

#[test]
fn each_flag_in_the_text_is_real() {
    let (games, server) = (longbox_server::games(), Server::with_campaign());
    let mut help = server.offline(&["--help"]).ok() + &server.longbox(&["help", "all"]).ok();
    let own_verbs = help
        .split("This program\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
    let own_verbs = Vec::from_iter(own_verbs.map(|line| {
        let usage = line.trim().split("  ").next().unwrap().split(' ');
        Vec::from_iter(
            usage
                .take_while(|word| word.starts_with(char::is_lowercase))
                .map(str::to_owned),
        )
    }));
    for verb in &own_verbs {
        let words = verb.iter().map(String::as_str).chain(["--help"]);
        help += &server.longbox(&Vec::from_iter(words)).ok();
    }
    for language in games.iter().map(|game| &game.language) {
        help.extend(
            language
                .verbs()
                .map(|verb| format!("{:?}", language.help(verb.name))),
        );
    }
    let is_flag = |word: &&str| word.len() > 2 && word.starts_with("--");
    let known = Vec::from_iter(
        help.split(|c: char| !c.is_alphanumeric() && c != '-')
            .filter(is_flag),
    );

    let mut wrong = Vec::new();
    for page in pages() {
        for span in page.spans().map(|span| span.trim_start_matches("longbox ")) {
            let first = span.split(' ').next().unwrap();
            let is_own = own_verbs.iter().any(|verb| verb[0] == first);
            let refusals = Vec::from_iter(
                games
                    .iter()
                    .map(|game| game.language.read(span).err().map(|no| no.reason)),
            );
            let has_stray_flag = refusals.contains(&Some(Reason::UnknownFlag))
                && refusals
                    .iter()
                    .all(|no| matches!(no, Some(Reason::UnknownFlag | Reason::UnknownVerb)));
            let is_ours = is_own || is_flag(&first) || first == "longbox-server";
            let mut flags = span.split([' ', '=']).filter(is_flag);
            let is_benchmarks = page.path.ends_with("performance.md");
            if !is_benchmarks
                && if is_ours {
                    flags.any(|flag| !known.contains(&flag))
                } else {
                    has_stray_flag
                }
            {
                wrong.push(format!("{:?}: {span}", page.path.file_name().unwrap()));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn each_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = page.path.with_file_name(file);
            let is_there = match (file, anchor) {
                ("", _) => page.anchors().any(|it| it == anchor),
                (_, "") => path.exists(),
                _ => path.is_file() && Page::read(path).anchors().any(|it| it == anchor),
            };
            broken.extend((!is_there).then(|| format!("{:?}: {link}", page.path)));
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_index_lists_each_page_beside_it() {
    let pages = pages();
    let is_index = |page: &&Page| page.path.ends_with("docs/README.md");
    let index = pages.iter().find(is_index).unwrap();
    let unlisted = (pages.iter().filter(|page| !is_index(page)))
        .filter(|page| page.path.parent() == index.path.parent())
        .filter(|page| !index.links().any(|link| page.path.ends_with(link)));
    assert_eq!(
        Vec::from_iter(unlisted.map(|page| page.path.to_str().unwrap())),
        [""; 0]
    );
}
