//! What the page can ask for.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::edits::Direction;
use super::message::{Request, Response, Status};
use super::open_game::OpenGame;
use super::options::PreviewOptions;
use super::session::Session;
use super::{editor, print, problems, proxy};
use crate::assets::files::Store;
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{self, Location};

pub(crate) struct Site {
    /// One for each game.
    sessions: Vec<Session>,
}

impl Site {
    /// Finds the game, or the games that there are to choose from.
    pub fn new(options: &PreviewOptions) -> Result<Self, Problem> {
        let locations = match &options.game {
            Some(game) => vec![load::locate(&Store::Disk, game)?],
            None => load::discover(&Store::Disk),
        };
        if locations.len() > 1 && !options.open.overrides.is_empty() {
            let names: Vec<String> = locations.iter().map(Location::name).collect();
            return Err(Problem::error(
                Code::GameNotFound,
                "there are several games here, and edits for only one can go in that file",
            )
            .help(format!("name one after `serve`: {}", names.join(", "))));
        }
        let sessions = locations
            .into_iter()
            .map(|location| Session::new(location, options));
        Ok(Self {
            sessions: sessions.collect(),
        })
    }

    pub fn answer(&self, request: &Request) -> Response {
        let parts: Vec<&str> = request.path.split('/').skip(1).collect();
        let found = match (&*request.method, &parts[..]) {
            ("GET", ["api"]) => {
                let games = self
                    .sessions
                    .iter()
                    .map(|session| json!({ "id": session.game.id, "address": address(session), "isProxies": session.game.proxies_file().is_ok() }));
                Some(Response::json(&games.collect::<Value>()))
            }
            (_, ["api", game, rest @ ..]) => {
                let session = self
                    .sessions
                    .iter()
                    .find(|session| address(session) == format!("/api/{game}"));
                session.and_then(|session| of_game(session, request, rest))
            }
            _ => None,
        };
        found.unwrap_or_else(|| Response::refusal(Status::NotFound, "There is nothing here."))
    }
}

/// It follows the game's name, so that a page left open cannot save into whichever game is served
/// next.
fn address(session: &Session) -> String {
    format!("/api/{}", Digest::of(&session.game.id))
}

fn of_game(session: &Session, request: &Request, path: &[&str]) -> Option<Response> {
    let number = |name: &str| request.parameter(name)?.parse::<u64>().ok();
    let json = |value: Value| Response::json(&value);
    let step = |direction| {
        session
            .step(direction)
            .map(|label| json(json!({ "label": label })))
    };
    let answer = match (&*request.method, path) {
        ("GET", ["gallery"]) => Ok(Response::json(
            &session.gallery_after(number("after")).as_deref(),
        )),
        ("GET", ["picture", name]) => {
            let digest = Digest(u64::from_str_radix(name, 16).ok()?);
            let png = session.game.pictures.png(digest, number("width")?)?;
            png.map(|png| Response {
                is_lasting: true,
                ..Response::new("image/png", png)
            })
            .map_err(Report::from)
        }
        ("POST", ["piece"]) => {
            with_body(request, |edit| editor::view(&session.game, &edit).map(json))
        }
        ("POST", ["save"]) => with_body(request, |edit| {
            editor::save(session, &edit).map(|()| json(json!({})))
        }),
        ("POST", ["undo"]) => step(Direction::Undo),
        ("POST", ["redo"]) => step(Direction::Redo),
        (_, ["proxy", rest @ ..]) => of_proxies(session, request, rest)?,
        _ => of_printing(&session.game, request, path)?,
    };
    Some(
        answer.unwrap_or_else(|report| {
            Response::failure(Status::Conflict, problems::listed(&report))
        }),
    )
}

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
