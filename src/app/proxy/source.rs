//! What a `proxies.toml` says of the game or the files that a person has chosen.

use toml_edit::{Array, DocumentMut, value};

use crate::assets::files::{PICTURE_ENDINGS, ending_of};
use crate::load::proxy::{FORMAT, is_database, is_list};
use crate::load::{LIST_ENDINGS, ROWS_ENDINGS};

pub(in crate::app) enum Source {
    /// A built-in game's id.
    BuiltIn(String),
    /// The paths of files in the proxies' folder.
    Files(Vec<String>),
    /// The same, with no list and more cards than anybody would print.
    Database(Vec<String>),
}

impl Source {
    /// Each file is its path and its bytes.
    pub fn of_files(files: &[(String, Vec<u8>)]) -> Self {
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        let has_database = files
            .iter()
            .any(|(name, bytes)| is_database(name, bytes.len()));
        if has_database && !files.iter().any(|(name, bytes)| is_list(name, bytes)) {
            Self::Database(names)
        } else {
            Self::Files(names)
        }
    }
}

/// The parts that some files play.
#[derive(Default)]
pub(super) struct Roles {
    /// Pictures come first, so that a card that has one is not printed as text.
    pub from: Vec<String>,
    pub list: Option<String>,
}

impl Roles {
    pub fn of(names: &[String]) -> Self {
        let with = |endings: &'static [&str]| {
            let has = move |name: &&String| endings.contains(&&*ending_of(name));
            names.iter().filter(has).cloned()
        };
        let pictures: Vec<String> = with(PICTURE_ENDINGS).collect();
        let from = common_folder(&pictures)
            .into_iter()
            .chain(with(&["pdf"]))
            .chain(with(ROWS_ENDINGS));
        Self {
            from: from.collect(),
            list: with(LIST_ENDINGS).next(),
        }
    }
}

/// The innermost folder that holds them all, if there are any.
fn common_folder(names: &[String]) -> Option<String> {
    let mut common: Vec<&str> = names.first()?.split('/').collect();
    for name in names {
        let folders = name.rsplit_once('/').map_or("", |(folders, _)| folders);
        let pairs = common.iter().zip(folders.split('/'));
        common.truncate(pairs.take_while(|(one, other)| *one == other).count());
    }
    Some(match common.join("/") {
        top if top.is_empty() => ".".into(),
        folder => folder,
    })
}

/// The text of a new `proxies.toml`.
pub(in crate::app) fn first_settings(title: &str, source: Source) -> String {
    let starts_empty = matches!(source, Source::Database(_));
    let roles = match source {
        Source::BuiltIn(game) => Roles {
            from: vec![game],
            ..Roles::default()
        },
        Source::Files(names) | Source::Database(names) => Roles::of(&names),
    };
    let mut document = DocumentMut::new();
    document["format"] = value(i64::from(FORMAT));
    document["title"] = value(title);
    document["from"] = value(Array::from_iter(roles.from));
    if let Some(list) = roles.list {
        document["list_file"] = value(list);
    } else if starts_empty {
        document["list"] = value("");
    }
    document.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_files(names: &[&str]) -> String {
        let names = names.iter().map(|name| (*name).to_owned());
        let text = first_settings("Mine", Source::Files(names.collect()));
        text.replace("format = 1\ntitle = \"Mine\"\n", "")
    }

    #[test]
    fn a_title_stays_text() {
        let text = first_settings("A \"B\"\nfrom = 1", Source::BuiltIn("game".into()));
        let read: toml::Table = text.parse().unwrap();
        assert_eq!(read["title"].as_str(), Some("A \"B\"\nfrom = 1"));
        assert_eq!(read["from"], toml::Value::from(vec!["game"]));
    }

    #[test]
    fn a_large_database_starts_with_no_card_chosen() {
        let of = |bytes| {
            first_settings(
                "",
                Source::of_files(&[("a.json".into(), vec![b' '; bytes])]),
            )
        };
        assert!(of(2_000_000).ends_with("list = \"\"\n") && !of(2000).contains("list"));
    }

    #[test]
    fn each_dropped_file_gets_its_part() {
        assert_eq!(of_files(&["a.PNG", "b/c.jpg"]), "from = [\".\"]\n");
        assert_eq!(
            of_files(&["cards.csv", "s/x/a.png", "s/y/b.png", "Game.pdf", "my.cod"]),
            "from = [\"s\", \"Game.pdf\", \"cards.csv\"]\nlist_file = \"my.cod\"\n"
        );
        assert_eq!(of_files(&["my.ydk"]), "from = []\nlist_file = \"my.ydk\"\n");
    }
}
