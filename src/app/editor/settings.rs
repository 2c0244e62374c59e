//! The settings of the game and of each set: its title, theme, size, back and so on.

use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::InlineTable;

use super::columns;
use super::subject::{Reading, SetSubject};
use super::workspace::{FileRole, Workspace};
use crate::app::edits::{Document, Form, Part};
use crate::app::open_game::OpenGame;
use crate::assets::files::{Wanted as FileKind, is_bitmap};
use crate::assets::fonts::{FontBook, FontSource};
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{EVERY_PIECE, Location};
use crate::model::game::{Kind, Role};
use crate::model::theme::themes;

/// Those of `[theme]` have that word and a dot before them.
const OF_GAME: &[&str] = &[
    "title",
    "author",
    "languages",
    "theme.name",
    "theme.color",
    "theme.accent",
    "theme.paper",
    "theme.title_font",
    "theme.text_font",
    "theme.collector_line",
];
const OF_SET: &[&str] = &[
    "title",
    "size",
    "shape",
    "template",
    "theme.name",
    "back",
    "back_color",
    "back_icon",
    "back_title",
];

#[derive(Deserialize)]
pub(crate) struct Wanted {
    /// With none, the settings are the game's.
    set: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Change {
    set: Option<String>,
    key: String,
    /// With nothing in it, the setting is removed.
    text: String,
}

/// Where a setting is written.
struct Spot {
    file: usize,
    path: Vec<Part>,
    key: String,
}

/// `None` if it does not apply, or cannot be changed in this game.
fn spot(
    workspace: &Workspace,
    saved: &Reading,
    set: Option<SetSubject>,
    key: &str,
) -> Option<Spot> {
    let game = workspace.index_of(FileRole::Game);
    let at = |file, path| {
        let languages = &saved.game().languages;
        let is_translated = key == "title" && game.is_some() && languages.translation().is_some();
        let key = if is_translated {
            languages.key(key)
        } else {
            key.into()
        };
        Some(Spot { file, path, key })
    };
    let Some(set) = set else {
        let is_in_overrides = key == "title" || key.starts_with("theme.");
        // An overrides file that has the setting already would win.
        let top = key.split('.').next().unwrap_or(key);
        let is_held = workspace.files[0].document.get(&[], top).is_some();
        let overrides = (is_in_overrides && (game.is_none() || is_held)).then_some(0);
        return at(overrides.or(game)?, Vec::new());
    };
    let kind = &set.set.kind;
    let has_back = !matches!(kind, Kind::Dice { .. } | Kind::Rules { .. });
    let backs = set
        .set
        .pieces
        .iter()
        .filter_map(|piece| piece.face(Role::Back));
    let applies = match key {
        "shape" => matches!(kind, Kind::Tokens | Kind::Tiles),
        "back" => has_back,
        "back_color" | "back_icon" | "back_title" => backs
            .into_iter()
            .any(|back| &*back.template.name == "plain-back.svg"),
        "theme.name" => set.set.pieces.iter().any(columns::is_themed),
        _ => true,
    };
    if !applies {
        return None;
    }
    let Some(((path, version), game)) = workspace.set_paths(set).zip(game) else {
        let is_bare = matches!(workspace.open.location, Location::Spreadsheet(_));
        let id = Part::from(&*set.set.id);
        return match key {
            "size" if is_bare => at(0, vec![id]),
            _ if key.starts_with("back") && set.has_rows() => at(0, vec![id, EVERY_PIECE.into()]),
            _ => None,
        };
    };
    let is_of_version = !matches!(key, "size" | "shape" | "theme.name");
    match version.filter(|_| is_of_version) {
        Some(version) => at(game, version),
        None if key.starts_with("back_") => at(game, [path, vec!["defaults".into()]].concat()),
        None => at(game, path),
    }
}

impl Spot {
    fn theme_path(&self) -> Vec<Part> {
        [&self.path[..], &["theme".into()]].concat()
    }

    fn text(&self, document: &Document) -> String {
        let value = match self.key.strip_prefix("theme.") {
            Some(key) if document.table(&self.theme_path()).is_some() => {
                document.get(&self.theme_path(), key)
            }
            Some("name") => document.get(&self.path, "theme"),
            Some(_) => None,
            None => document.get(&self.path, &self.key),
        };
        match value {
            Some(toml_edit::Value::Array(codes)) => {
                let codes = codes.into_iter().map(|code| Form::of(code).1);
                codes.collect::<Vec<_>>().join(", ")
            }
            value => value.map(|value| Form::of(value).1).unwrap_or_default(),
        }
    }

    fn write(&self, document: &mut Document, text: &str) -> Result<(), Problem> {
        let theme_path = self.theme_path();
        let (path, key) = match self.key.strip_prefix("theme.") {
            Some(key) if document.table(&theme_path).is_some() => (&theme_path, key),
            Some("name") => (&self.path, "theme"),
            Some(_) if text.is_empty() => return Ok(()),
            Some(key) => {
                let name = document.get(&self.path, "theme");
                let mut theme = InlineTable::from_iter(name.map(|name| ("name", name)));
                theme.fmt();
                document.set(&self.path, "theme", theme.into())?;
                (&theme_path, key)
            }
            None => (&self.path, &*self.key),
        };
        match key {
            _ if text.is_empty() => _ = document.remove(path, key),
            "languages" => {
                let codes = text.split([',', ';', ' ']).filter(|code| !code.is_empty());
                document.set(path, key, codes.collect())?;
            }
            _ => document.set(path, key, text.into())?,
        }
        Ok(())
    }
}

pub(crate) fn view(open: &OpenGame, wanted: &Wanted) -> Result<Value, Report> {
    let (workspace, saved) = Workspace::open(open, true)?;
    let set = wanted.set.as_ref().map(|id| saved.set(id)).transpose()?;
    let keys = if set.is_some() { OF_SET } else { OF_GAME };
    let setting = |key: &&str| {
        let spot = spot(&workspace, &saved, set, key)?;
        let text = spot.text(&workspace.files[spot.file].document);
        Some(((*key).to_owned(), Value::from(text)))
    };
    let files = saved.project.files();
    let own = files.home().join("templates").children();
    let own = own.into_iter().chain(files.home().children());
    let own = own.filter(|file| file.ending() == "svg" || is_bitmap(&file.file_name()));
    let mut templates: Vec<String> = own.map(|file| file.file_name()).collect();
    templates.truncate(200);
    let fonts = set.is_none().then(|| FontBook::new(files).families());
    let fonts = fonts.into_iter().flatten();
    let fonts = fonts.filter(|family| family.source != FontSource::Installed);
    let mut pieces = saved.game().sets.iter().flat_map(|set| &set.pieces);
    Ok(json!({
        "values": Value::Object(keys.iter().filter_map(setting).collect()),
        "templates": templates,
        "themes": themes().iter().map(|theme| theme.name).collect::<Vec<_>>(),
        "fonts": fonts.map(|family| family.name).collect::<Vec<_>>(),
        "isThemed": pieces.any(columns::is_themed),
    }))
}

pub(super) fn save(
    workspace: &mut Workspace,
    saved: &Reading,
    Change { set, key, text }: &Change,
) -> Result<(String, Value), Report> {
    let set = set.as_ref().map(|id| saved.set(id)).transpose()?;
    let keys = if set.is_some() { OF_SET } else { OF_GAME };
    let spot = spot(workspace, saved, set, key).filter(|_| keys.contains(&&**key));
    let spot = spot.ok_or_else(|| {
        let message = format!("`{}` cannot be changed in this game", excerpt(key));
        Problem::error(Code::BadValue, message)
    })?;
    let text = text.trim();
    if matches!(&**key, "template" | "back") && !matches!(text, "" | "none") {
        saved.project.files().find(text, FileKind::Template, None)?;
    }
    spot.write(&mut workspace.files[spot.file].document, text)?;
    if key == "languages" {
        // The one that is shown may be the one that goes.
        workspace.options.language = None;
    }
    let label = set.map_or("the game's settings", |set| &set.set.title);
    Ok((label.into(), json!({})))
}
