//! Files that a person adds: cards, a list, a back or a template. None replaces an earlier one.

use serde::Deserialize;

use super::save::{List, OF_SOURCE, card_sources, source_keys};
use super::source::Roles;
use super::write::write;
use crate::app::session::Session;
use crate::app::storage;
use crate::app::upload::{Upload, UploadedFile};
use crate::assets::files::{Entry, PICTURE_ENDINGS, ending_of};
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::proxy::{self, ADDED_FOLDER};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Purpose {
    /// In place of the sources.
    Source,
    /// After them.
    MoreSources,
    List,
    Except,
    Back,
    Template,
    PdfBacks,
}

pub(in crate::app) fn add_files(session: &Session, tab: &str, body: &[u8]) -> Result<(), Report> {
    let upload = Upload::read(body)?;
    let purpose = Purpose::deserialize(&upload.header["purpose"]);
    let (Ok(purpose), Some(first)) = (purpose, upload.files.first()) else {
        return Err(Problem::bad_value("no file arrived, or not what it is for".into()).into());
    };
    let home = session.game.proxies_file()?.folder();
    let list = |list: List| {
        let text = proxy::list_in(&first.name, first.bytes)?;
        write(session, tab, || {
            let keys = list.keys(Some(text.clone()), &session.game.proxies()?);
            Ok((list.label(), keys))
        })
    };
    let named = |key, label, endings: &[&str], wanted: &str| {
        if !endings.contains(&&*ending_of(&first.name)) {
            let message = format!("{} is not {wanted}", first.name);
            return Err(Problem::bad_value(message).into());
        }
        let names = store(&home, &upload.files[..1])?;
        let written = write(session, tab, || {
            Ok((label, vec![(key, Some((&names[0]).into()))]))
        });
        written.inspect_err(|_| take_back(&home, &names))
    };
    match purpose {
        Purpose::Source => add_sources(session, tab, &home, &upload.files, false),
        Purpose::MoreSources => add_sources(session, tab, &home, &upload.files, true),
        Purpose::List => list(List::List),
        Purpose::Except => list(List::Except),
        Purpose::Back => named("back", "the backs", PICTURE_ENDINGS, "a picture or an SVG"),
        Purpose::Template => named("template", "the fronts", &["svg"], "an SVG file"),
        Purpose::PdfBacks => named("pdf.backs", "the backs", &["pdf"], "a PDF"),
    }
}

fn add_sources(
    session: &Session,
    tab: &str,
    home: &Entry,
    files: &[UploadedFile],
    keeps_others: bool,
) -> Result<(), Report> {
    let is_list = |file: &&UploadedFile| proxy::is_list(&file.name, file.bytes);
    let list = files.iter().find(is_list);
    let list = list.map(|file| proxy::list_in(&file.name, file.bytes));
    let list = list.transpose()?;
    let cards: Vec<_> = files
        .iter()
        .filter(|file| !is_list(file))
        .cloned()
        .collect();
    let names: Vec<String> = cards.iter().map(|file| file.name.clone()).collect();
    let has_cards = !Roles::of(&names).from.is_empty();
    if !has_cards && list.is_none() {
        let message = format!("there are no cards to be read in {}", files[0].name);
        let problem = Problem::error(Code::NotASource, message).help(
            "choose a PDF, a spreadsheet, a JSON file of cards, or JPEG, PNG or WebP pictures",
        );
        return Err(problem.into());
    }
    let is_database = |file: &UploadedFile| proxy::is_database(&file.name, file.bytes.len());
    let has_database = cards.iter().any(is_database);
    let stored = match has_cards {
        true => store(home, &cards)?,
        false => Vec::new(),
    };
    let added = Roles::of(&stored).from;
    let written = write(session, tab, || {
        let folder = session.game.proxies()?;
        // Nobody wants every card of a whole database.
        let is_listed = folder.list_text(proxy::ListKind::Wanted).is_some();
        let list = list
            .clone()
            .or((has_database && !is_listed).then(String::new));
        let mut from = card_sources(&folder);
        from.retain(|name| (keeps_others || !has_cards) && !added.contains(name));
        from.extend(added.iter().cloned());
        let mut keys = source_keys(from, &folder);
        if let Some(list) = list {
            keys.extend([("list", Some(list.into())), ("list_file", None)]);
        }
        Ok((OF_SOURCE, keys))
    });
    written.inspect_err(|_| take_back(home, &stored))
}

/// Writes them below `home`, and returns their paths from there. Pictures get a folder of their
/// own, since all the pictures in a folder are cards.
fn store(home: &Entry, files: &[UploadedFile]) -> Result<Vec<String>, Problem> {
    let is_picture = |file: &UploadedFile| PICTURE_ENDINGS.contains(&&*ending_of(&file.name));
    let has_pictures = files.iter().any(is_picture);
    let path = |folder: &str, file: &UploadedFile| format!("{folder}/{}", file.name);
    let is_free = |folder: &String| match has_pictures {
        true => home.join(folder).children().is_empty() && !home.join(folder).is_file(),
        false => files
            .iter()
            .all(|file| !home.join(path(folder, file)).exists()),
    };
    let numbered = (1_u32..).map(|number| format!("{ADDED_FOLDER}/{number}"));
    let plain = (!has_pictures).then(|| ADDED_FOLDER.to_owned());
    let folder = plain.into_iter().chain(numbered).find(is_free);
    let folder = folder.unwrap_or_default();
    let mut names: Vec<String> = Vec::new();
    for file in files {
        let name = path(&folder, file);
        let entry = home.join(&name);
        let written = storage::keep_inside(home, &entry)
            .and_then(|()| storage::replace(&entry, Some(file.bytes), || !entry.exists()));
        let problem = match written {
            Ok(true) => {
                names.push(name);
                continue;
            }
            Ok(false) => Problem::error(Code::CannotWrite, format!("two files are called {name}"))
                .help("rename one of them"),
            Err(problem) => problem,
        };
        take_back(home, &names);
        return Err(problem);
    }
    Ok(names)
}

/// Removes files that were stored for a request that then failed. That failure is the one to report.
fn take_back(home: &Entry, names: &[String]) {
    for name in names {
        _ = storage::replace(&home.join(name), None, || true);
    }
}
