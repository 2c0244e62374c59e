//! Holds the source to what `docs/architecture.md` says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../../docs/architecture.md");
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(entries) => entries
            .flat_map(|entry| sources(entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(
            path.extension()
                .is_some_and(|ending| ending == "rs")
                .then_some(path),
        ),
    }
}

/// Each module's path, with the paths that its code names from `crate` or `super`.
fn imports() -> Vec<(Vec<String>, Vec<Vec<String>>)> {
    let of_file = |file: PathBuf| {
        let name = file.strip_prefix(SOURCE).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let own: Vec<String> = parts.filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(&file)
            .unwrap()
            .replace("](crate::", "");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut named = Vec::new();
        for (start, base) in [("crate::", &own[..0]), ("super::", &own[..own.len() - 1])] {
            for rest in code.split(start).skip(1) {
                let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
                let (stem, rest) = rest.split_at(rest.find(|c| !is_in_path(c)).unwrap());
                let leaves = rest
                    .strip_prefix('{')
                    .map_or("", |list| list.split('}').next().unwrap());
                for leaf in leaves.split(',').map(str::trim) {
                    let path = format!("{stem}{leaf}");
                    let parts = path
                        .split("::")
                        .filter(|part| !part.is_empty())
                        .map(str::to_owned);
                    named.push(base.iter().cloned().chain(parts).collect());
                }
            }
        }
        (own, named)
    };
    let all = sources(SOURCE.into()).into_iter().map(of_file);
    all.filter(|(own, _)| !matches!(&*own[0], "lib" | "main"))
        .collect()
}

/// What the first table under that heading has in backticks in one of its columns.
fn table(heading: &str, column: usize) -> Vec<&'static str> {
    let section = PAGE
        .split("\n## ")
        .find(|section| section.starts_with(heading))
        .unwrap();
    let cells = section
        .lines()
        .filter_map(|line| line.split('|').nth(column));
    cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect()
}

#[test]
fn stages_import_only_from_those_above() {
    let stages = table("Stages", 1);
    let rank = |name: &str| stages.iter().position(|stage| *stage == name).expect(name);
    for (own, named) in imports() {
        for path in named.iter().filter(|path| !path.is_empty()) {
            assert!(rank(&path[0]) <= rank(&own[0]), "{own:?} imports {path:?}");
        }
    }
}

#[test]
fn files_in_a_folder_do_not_import_each_other_in_a_circle() {
    let mut edges = BTreeMap::<String, BTreeSet<String>>::new();
    for (own, named) in imports() {
        for path in named {
            // The two stand for the neighbours that they are in, where their paths part.
            if let Some(fork) = own.iter().zip(&path).position(|(one, other)| one != other) {
                edges
                    .entry(own[..=fork].join("/"))
                    .or_default()
                    .insert(path[..=fork].join("/"));
            }
        }
    }
    assert!(edges.len() > 100, "the imports were not found");
    // Whatever imports nothing that is left is in no circle.
    while let Some((leaf, _)) = edges
        .iter()
        .find(|(_, to)| to.iter().all(|name| !edges.contains_key(name)))
    {
        edges.remove(&leaf.clone());
    }
    assert_eq!(edges, BTreeMap::new());
}

#[test]
fn every_file_that_the_page_names_exists() {
    let names = table("Where to make a change", 2);
    let files = names.iter().filter(|name| name.contains('.'));
    let missing: Vec<_> = files
        .filter(|name| !Path::new(SOURCE).join(name).is_file())
        .collect();
    assert!(names.len() > 50 && missing.is_empty(), "{missing:?}");
}
