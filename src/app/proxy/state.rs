//! The choices as they are saved, and what there is to choose from.

use serde_json::{Value, json};

use super::pages;
use crate::app::open_game::OpenGame;
use crate::assets::files::built_in;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::units::rounded;
use crate::load::proxy::{ListState, Written};
use crate::model::theme::themes;

pub(in crate::app) fn state(open: &OpenGame) -> Result<Value, Report> {
    let folder = open.proxies()?;
    let settings = &folder.settings;
    let choices = folder.choices();
    let text = |word: &Option<Written>| word.as_ref().map(|word| word.text.clone());
    let sources = folder.sources.iter();
    let sources = sources.map(|(name, kind)| json!({ "name": name, "kind": kind }));
    let games = built_in::games().into_iter().map(|id| (id, title_of(id)));
    Ok(json!({
        "isReadable": folder.is_readable,
        "folder": open.proxies_file()?.folder().shown(),
        "sources": sources.collect::<Value>(),
        "games": Vec::from_iter(games),
        "decks": folder.decks(),
        "fields": folder.fields(),
        "themes": Vec::from_iter(themes().iter().map(|theme| theme.name)),
        "settings": {
            "set": text(&settings.set),
            "fields": settings.fields,
            "template": text(&settings.template),
            "theme": settings.open.theme.name,
            "back": text(&settings.back),
            "size": settings.size,
            "bleed": settings.bleed.map(|bleed| rounded(bleed.mm(), 3)),
            "slips": settings.slips,
            "sheet": settings.open.sheet,
            "name_column": settings.open.name_column,
            "count_column": settings.open.count_column,
        },
        "offers": folder.offers_digest().to_string(),
        "list": list(&choices.wanted),
        "except": list(&choices.owned),
        "printed": choices.printed,
        "pdf": pages::described(open, &folder),
    }))
}

fn list(list: &ListState) -> Value {
    let unknown = |problem: &Problem| {
        json!({
            "name": problem.0.subject,
            "line": problem.line(),
            "suggestion": problem.suggestion(),
        })
    };
    json!({
        "text": list.text,
        "counts": list.counts,
        "unknown": list.unknown.iter().map(unknown).collect::<Value>(),
    })
}

fn title_of(game: &str) -> String {
    let file = built_in::label(game).join("game.toml").text().ok();
    let table = file.and_then(|file| file.text.parse::<toml::Table>().ok());
    let title = table
        .as_ref()
        .and_then(|table| table.get("title")?.as_str());
    title.unwrap_or(game).to_owned()
}
