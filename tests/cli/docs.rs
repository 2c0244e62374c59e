//! Follows the README and each page of the docs in an empty folder.
//!
//! A fenced block marked `file=NAME` is saved under that name, and one marked `append=NAME` is
//! added to it.
//! A `diff` block so marked changes one line of the file.
//! In a `console` block each `$` line is run, and must print the lines under it, in which `...` is
//! any text.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};

use crate::sandbox::Sandbox;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")])
        .collect()
}

/// A command line's words, of which those in quotes may have spaces.
fn words(line: &str) -> Vec<&str> {
    let line = line.split(" # ").next().unwrap();
    let parts = line.split(['"', '\'']).enumerate();
    parts
        .flat_map(|(index, part)| {
            if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        })
        .collect()
}

fn says(output: &str, expected: &str) -> bool {
    let solid = |text: &str| {
        text.split_whitespace()
            .collect::<String>()
            .replace('\\', "/")
    };
    let output = solid(output);
    let mut parts = expected
        .lines()
        .flat_map(|line| line.split("..."))
        .map(solid);
    parts
        .try_fold(&output[..], |rest, part| Some(rest.split_once(&part)?.1))
        .is_some()
}

/// Returns how many commands it ran.
fn follow(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let sandbox = Sandbox::new();
    let mut events = TextMergeStream::new(Parser::new(&text));
    let mut folder = String::from(".");
    let mut commands = 0;
    while let Some(event) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else {
            continue;
        };
        let Some(Event::Text(block)) = events.next() else {
            continue;
        };
        if let Some(name) = info.strip_prefix("diff file=") {
            let name = format!("{folder}/{name}");
            let (old, new) = block[1..].split_once("\n+").unwrap();
            sandbox.write(
                &name,
                String::from_utf8(sandbox.read(&name))
                    .unwrap()
                    .replace(old, new.trim_end()),
            );
        } else if let Some((_, name)) = info.split_once("file=") {
            sandbox.write(&format!("{folder}/{name}"), &*block);
        } else if let Some((_, name)) = info.split_once("append=") {
            let name = format!("{folder}/{name}");
            sandbox.write(
                &name,
                [
                    &std::fs::read(sandbox.path(&name)).unwrap_or_default(),
                    &b"\n"[..],
                    block.as_bytes(),
                ]
                .concat(),
            );
        }
        for step in format!("\n{block}")
            .split("\n$ ")
            .skip(1)
            .filter(|_| &*info == "console")
        {
            let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
            match &words(line)[..] {
                ["cd", name] => folder = format!("{folder}/{name}"),
                ["cardpress", arguments @ ..] => {
                    let ran = sandbox
                        .command()
                        .current_dir(sandbox.path(&folder))
                        .args(arguments)
                        .output()
                        .unwrap();
                    let output = String::from_utf8([ran.stderr, ran.stdout].concat()).unwrap();
                    let as_promised = says(&output, expected)
                        && (ran.status.success() || expected.contains("error"));
                    assert!(
                        as_promised,
                        "{}: `{line}` ({}) printed:\n{output}",
                        page.display(),
                        ran.status
                    );
                    commands += 1;
                }
                _ => panic!("{}: cannot run `{line}`", page.display()),
            }
        }
    }
    commands
}

#[test]
fn examples_do_what_the_docs_say() {
    let commands: usize = std::thread::scope(|scope| {
        let threads: Vec<_> = pages()
            .into_iter()
            .map(|page| scope.spawn(move || follow(&page)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .sum()
    });
    assert!(commands > 10);
}

/// Where each link and picture on a page leads, leaving out the web: a file, and perhaps a heading.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let mut links = Vec::new();
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            && !dest_url.contains("://")
        {
            let mut parts = dest_url.split('#');
            let file = match parts.next().unwrap() {
                "" => page.to_path_buf(),
                name => page.parent().unwrap().join(name),
            };
            links.push((file, parts.next().map(String::from)));
        }
    }
    links
}

/// The names by which links reach a page's headings, made as GitHub makes them.
fn anchors(page: &Path) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = heading.to_lowercase().replace(' ', "-");
                anchor.retain(|sign| sign.is_alphanumeric() || matches!(sign, '-' | '_'));
                anchors.push(anchor);
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for (file, anchor) in links(&page) {
            let place = format!("{} links to {}", page.display(), file.display());
            assert!(file.exists(), "{place}");
            if let Some(anchor) = anchor {
                assert!(anchors(&file).contains(&anchor), "{place}#{anchor}");
            }
        }
    }
}

#[test]
fn the_index_leads_to_every_page() {
    let listed = links(&root().join("docs/README.md"));
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let is_listed = listed.iter().any(|(file, _)| file == page);
        assert!(is_listed, "{} is not in the index", page.display());
    }
}
