//! What the page can ask for.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::editor::DraftMemory;
use super::edits::Direction;
use super::message::{Request, Response, Status};
use super::open_game::OpenGame;
use super::options::PreviewOptions;
use super::session::Session;
use super::shelf::Shelf;
use super::{editor, print, problems, proxy, start};
use crate::assets::files::Store;
use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::load::Location;

pub(crate) struct Site {
    shelf: Shelf,
    drafts: DraftMemory,
}

impl Site {
    /// Finds the game, or the games that there are to choose from.
    pub fn new(store: Store, options: &PreviewOptions) -> Result<Self, Problem> {
        let shelf = Shelf::new(store, options)?;
        let drafts = DraftMemory::default();
        Ok(Self { shelf, drafts })
    }

    pub fn answer(&self, request: &Request) -> Response {
        let shelf = &self.shelf;
        let parts: Vec<&str> = request.path.split('/').skip(1).collect();
        let json = |value: Value| Response::json(&value);
        let answer = match (&*request.method, &parts[..]) {
            ("GET", ["api"]) => {
                let listed = |game: &Location| json!({ "id": game.game_id(), "address": shelf.address(game) });
                Ok(json(shelf.served.iter().map(listed).collect()))
            }
            ("GET", ["api", "start", "games"]) => Ok(json(start::list(shelf))),
            ("POST", ["api", "start", "new"]) => {
                with_body(request, |wish| Ok(json(start::create(shelf, wish)?)))
            }
            ("POST", ["api", "start", "import"]) => {
                let made = start::import(shelf, &request.body);
                made.map(json).map_err(Report::from)
            }
            (_, ["api", game, rest @ ..]) => {
                self.of_address(&format!("/api/{game}"), request, rest)
            }
            _ => Ok(not_found()),
        };
        answer
            .unwrap_or_else(|report| Response::failure(Status::Conflict, problems::listed(&report)))
    }

    fn of_address(
        &self,
        address: &str,
        request: &Request,
        path: &[&str],
    ) -> Result<Response, Report> {
        let Some(session) = self.shelf.session(address) else {
            let why = "This page's game is no longer here, so nothing was done. Reload the page.";
            return Ok(Response::refusal(Status::NotFound, why));
        };
        let found = match (&*request.method, path) {
            ("GET", ["thumbnail"]) => start::thumbnail(&session.game)?,
            ("POST", ["zip"]) => {
                let zip = start::zip(&self.shelf, &session.game)?;
                Some(Response::new("application/zip", zip))
            }
            ("POST", ["remove"]) => {
                start::remove(&session.game)?;
                self.shelf.forget(address);
                Some(Response::json(&json!({})))
            }
            ("POST", ["piece"]) => Some(with_body(request, |edit| {
                let draft = editor::view(&self.drafts, &session.game, &edit)?;
                Ok(Response::json(&draft))
            })?),
            _ => of_game(&session, request, path).transpose()?,
        };
        Ok(found.unwrap_or_else(not_found))
    }
}

fn not_found() -> Response {
    Response::refusal(Status::NotFound, "There is nothing here.")
}

fn of_game(
    session: &Session,
    request: &Request,
    path: &[&str],
) -> Option<Result<Response, Report>> {
    let number = |name: &str| request.parameter(name)?.parse::<u64>().ok();
    Some(match (&*request.method, path) {
        ("GET", ["gallery"]) => {
            let known = number("after");
            let gallery = session.gallery_after(known);
            let kept = known.filter(|_| request.parameter("pieces") == Some("changed"));
            let listing = gallery.as_ref().map(|gallery| gallery.listing(kept));
            Ok(Response::json(&listing))
        }
        ("GET", ["picture", name]) => {
            let digest = Digest(u64::from_str_radix(name, 16).ok()?);
            let png = session.game.pictures.png(digest, number("width")?)?;
            png.map(|png| Response {
                is_lasting: true,
                ..Response::new("image/png", png)
            })
            .map_err(Report::from)
        }
        (_, ["save" | "undo" | "redo" | "edit", ..]) => of_editing(session, request, path)?,
        (_, ["proxy", rest @ ..]) => of_proxies(session, request, rest)?,
        _ => of_printing(&session.game, request, path)?,
    })
}

/// What the Pieces view asks for.
fn of_editing(
    session: &Session,
    request: &Request,
    path: &[&str],
) -> Option<Result<Response, Report>> {
    fn answered<T: DeserializeOwned>(
        request: &Request,
        answer: impl FnOnce(T) -> Result<Value, Report>,
    ) -> Result<Response, Report> {
        with_body(request, |body| {
            answer(body).map(|value| Response::json(&value))
        })
    }
    let game = &session.game;
    let json = |value: Value| Response::json(&value);
    Some(match (&*request.method, path) {
        ("POST", ["save"]) => answered(request, |edit| editor::save(session, &edit)),
        ("POST", ["undo"]) => editor::step(session, &request.body, Direction::Undo).map(json),
        ("POST", ["redo"]) => editor::step(session, &request.body, Direction::Redo).map(json),
        ("POST", ["edit"]) => answered(request, |action| editor::act(session, &action)),
        ("POST", ["edit", "picture"]) => editor::add_picture(session, &request.body).map(json),
        ("POST", ["edit", "fonts"]) => editor::add_fonts(session, &request.body).map(json),
        ("POST", ["edit", "replaced"]) => {
            answered(request, |body| editor::settle_replaced(session, &body))
        }
        ("POST", ["edit", "language"]) => {
            answered(request, |body| editor::choose_language(session, body))
        }
        ("POST", ["edit", "table"]) => answered(request, |set| editor::table(game, &set)),
        ("POST", ["edit", "headers"]) => answered(request, |row| editor::headers(game, &row)),
        ("POST", ["edit", "settings"]) => answered(request, |set| editor::settings(game, &set)),
        ("GET", ["edit", "strays"]) => editor::strays(game).map(json),
        ("GET", ["edit", "icons"]) => editor::icons(game).map(json),
        ("GET", ["edit", "themes"]) => editor::themes(game).map(json),
        _ => return None,
    })
}

/// What the Print view asks for.
fn of_printing(
    game: &OpenGame,
    request: &Request,
    path: &[&str],
) -> Option<Result<Response, Report>> {
    let Request { body, job, .. } = request;
    let json = |value: Value| Response::json(&value);
    let pdf = |bytes: Vec<u8>| Response::new("application/pdf", bytes);
    let zip = |bytes: Vec<u8>| Response::new("application/zip", bytes);
    Some(match (&*request.method, path) {
        ("POST", ["sheets"]) => with_body(request, |order| print::sheets(game, &order).map(json)),
        ("POST", ["pdf"]) => with_body(request, |order| print::pdf(game, order, job).map(pdf)),
        ("POST", ["pdfs"]) => with_body(request, |order| print::pdfs(game, &order, job).map(zip)),
        ("POST", ["cut-files"]) => with_body(request, |order| {
            print::cut_files(game, &order, job).map(zip)
        }),
        ("POST", ["export-plan"]) => print::export_plan(game, body).map(json),
        ("POST", ["export"]) => print::export(game, body, job)
            .map(|bytes| Response::new("application/octet-stream", bytes)),
        ("POST", ["calibration"]) => {
            with_body(request, |order| print::calibration(game, &order).map(pdf))
        }
        ("GET", ["printer"]) => print::corrections(game).map(json),
        ("POST", ["printer"]) => with_body(request, |readings| {
            print::save_corrections(game, &readings).map(json)
        }),
        _ => return None,
    })
}

/// What the Proxies view asks for. A change is answered with the choices as they then are.
fn of_proxies(
    session: &Session,
    request: &Request,
    path: &[&str],
) -> Option<Result<Response, Report>> {
    let tab = request.parameter("tab").unwrap_or_default();
    let state = || proxy::state(&session.game).map(|state| Response::json(&state));
    Some(match (&*request.method, path) {
        ("GET", []) => state(),
        ("POST", ["cards"]) => with_body(request, |search| {
            proxy::cards(&session.game, &search).map(|cards| Response::json(&cards))
        }),
        ("POST", ["save"]) => with_body(request, |choice| {
            proxy::save(session, tab, &choice).and_then(|()| state())
        }),
        ("POST", ["files"]) => proxy::add_files(session, tab, &request.body).and_then(|()| state()),
        _ => return None,
    })
}

fn with_body<T: DeserializeOwned>(
    request: &Request,
    answer: impl FnOnce(T) -> Result<Response, Report>,
) -> Result<Response, Report> {
    serde_json::from_slice(&request.body).map_or_else(
        |error| {
            Ok(Response::refusal(
                Status::BadRequest,
                &format!("That request cannot be read: {error}."),
            ))
        },
        answer,
    )
}
