//! A piece's picture: putting one on it, and what the page needs to crop it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fields::Typed;
use super::places;
use super::subject::{Named, Reading, Subject};
use super::workspace::Workspace;
use crate::app::edits::{Contents, FileChange, UserFile};
use crate::app::gallery::FaceView;
use crate::app::upload::UploadedFile;
use crate::assets::files::{Entry, MemoryFiles, Store, Wanted};
use crate::assets::picture;
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::limits;
use crate::base::names::{excerpt, slug};
use crate::base::problem::{Code, Place, Problem};
use crate::base::report::Report;
use crate::base::units::Size;
use crate::compose::face::ComposedFace;
use crate::compose::fit::PlacedPicture;
use crate::compose::request::FaceRequest;
use crate::model::framing::{self, MAIN_PICTURE};
use crate::model::headers::{self, Purpose};
use crate::project::{FaceImage, PictureCheck, Preflight, Project};

/// Millimetres along the longer side of a picture that is drawn by itself.
const SOURCE_SIDE: f32 = 120.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Target {
    #[serde(flatten)]
    piece: Named,
    /// With none, the picture is the piece's main one.
    key: Option<String>,
    #[serde(default)]
    in_all_versions: bool,
}

/// The main picture on a piece's front. Lengths are millimetres on the piece.
#[derive(Serialize)]
pub(super) struct Crop {
    /// The field that `_focus` and `_zoom` are named after.
    key: String,
    /// What a field would call the file.
    name: String,
    /// Left, top, width and height.
    frame: [f32; 4],
    /// The width and height of all of it, at a zoom of 1.
    size: [f32; 2],
    focus: (f32, f32),
    zoom: f32,
    /// All of the picture, as a face of the size `canvas`.
    pub source: FaceView,
    canvas: [f32; 2],
}

fn framing_of(key: &str) -> [String; 2] {
    [format!("{key}_focus"), format!("{key}_zoom")]
}

impl Crop {
    pub fn keys(&self) -> [String; 2] {
        framing_of(&self.key)
    }
}

/// The keys that may turn out to crop the piece's picture.
pub(super) fn framing_keys(subject: Subject, typed: &[Typed]) -> Vec<String> {
    let own = subject.piece.typed().map(|field| &*field.key);
    let keys = own.chain(typed.iter().map(|own| &*own.key));
    keys.chain([MAIN_PICTURE]).flat_map(framing_of).collect()
}

fn front(preflight: &Preflight, subject: Subject) -> Option<Arc<ComposedFace>> {
    let face = subject.piece.faces.first()?;
    Some(
        preflight
            .checker()
            .draw(subject.of.set, subject.piece, face),
    )
}

/// A picture or an icon by itself, as the templates of `subject` would find it.
pub(super) fn alone(
    preflight: &Preflight,
    subject: Subject,
    name: &str,
    wanted: Wanted,
    size: Size,
) -> Option<FaceImage> {
    let face = subject.piece.faces.first()?;
    let request = FaceRequest {
        template: &face.template,
        fields: &subject.piece.fields,
        piece: subject.piece,
        role: face.role,
        size: subject.of.set.size,
        shape: subject.of.set.shape,
    };
    let ink = Color::new_rgb(0x1e, 0x22, 0x26);
    let composer = preflight.composers.first()?;
    let (artwork, _) = composer.picture(name, wanted, ink, &request, |_| size, &Place::Nowhere);
    Some(FaceImage::new(artwork?, preflight))
}

pub(super) fn crop(preflight: &Preflight, subject: Subject) -> Option<Crop> {
    let fields = &subject.piece.fields;
    let files = subject.of.reading.project.files();
    let drawn = front(preflight, subject)?;
    let named = |placed: &PlacedPicture| {
        let is_it = |name: &str| {
            let file = files.look_for(name.trim(), Wanted::Picture, None);
            file.is_some_and(|file| file.shown() == placed.file)
        };
        let mut typed = subject.piece.typed().filter(|own| &*own.key != "name");
        if let Some(field) = typed.find(|own| own.value.as_str().is_some_and(is_it)) {
            return Some((field.key.to_string(), field.text()));
        }
        // As the template finds it: by the piece's id, or by a word in `art`.
        let word = fields.get(MAIN_PICTURE).or(fields.get("id"))?.text();
        let name = placed.file.strip_prefix(&files.home().shown());
        let name = name.unwrap_or(&placed.file).trim_start_matches(['/', '\\']);
        (name.contains(&word) && is_it(name)).then(|| (MAIN_PICTURE.into(), name.into()))
    };
    let area = |rect: Rect| rect.width() * rect.height();
    let pictures = drawn.pictures.iter();
    let pictures = pictures.filter_map(|placed| Some((placed, named(placed)?)));
    let (placed, (key, name)) =
        pictures.max_by(|(one, _), (other, _)| area(one.frame).total_cmp(&area(other.frame)))?;
    let PlacedPicture { frame, whole, .. } = placed;
    let scale = SOURCE_SIDE / whole.width().max(whole.height());
    let canvas = Size::new(whole.width() * scale, whole.height() * scale);
    let image = alone(preflight, subject, name.trim(), Wanted::Picture, canvas)?;

    let share = |start: f32, spare: f32| {
        if spare.abs() < 0.01 {
            0.5
        } else {
            start / spare
        }
    };
    let usual = (
        share(whole.left() - frame.left(), frame.width() - whole.width()),
        share(whole.top() - frame.top(), frame.height() - whole.height()),
    );
    let [focus, zoom] = framing_of(&key).map(|key| fields.get(&key));
    Some(Crop {
        key,
        name,
        frame: [frame.left(), frame.top(), frame.width(), frame.height()],
        size: [whole.width(), whole.height()],
        focus: (focus.and_then(|own| framing::focus(&own.text()).ok())).unwrap_or(usual),
        zoom: zoom.and_then(|own| framing::zoom(own).ok()).unwrap_or(1.0),
        source: FaceView {
            label: "Picture".into(),
            image,
        },
        canvas: [canvas.width, canvas.height],
    })
}

/// The field that names the piece's picture, if its template finds that by the piece's id.
pub(super) fn picture_by_id(
    workspace: &Workspace,
    subject: Subject,
) -> Option<(String, toml_edit::Value)> {
    let options = workspace
        .open
        .options
        .for_piece(subject.of.set, subject.piece);
    let project = &subject.of.reading.project;
    let preflight = project.preflight(&options, PictureCheck::Skimmed).ok()?;
    let names = preflight.proofs.first()?.names_read.as_ref()?;
    let Crop { key, name, .. } = crop(&preflight, subject)?;
    (subject.piece.fields.get(&key).is_none() && names.contains(&*key)).then(|| (key, name.into()))
}

/// Saves the file in `art/`, and names it in the first field that the piece's template shows.
pub(super) fn put(
    workspace: &mut Workspace,
    saved: &Reading,
    target: &Target,
    upload: &UploadedFile,
) -> Result<(String, Value), Report> {
    let subject = saved.find(&target.piece)?;
    let (name, change) = stored(workspace, saved, upload)?;
    let fields = subject.of.set.pieces.iter().flat_map(|piece| piece.typed());
    let fields = fields.filter(|field| headers::purpose(field) == Purpose::Picture);
    let own = fields
        .map(|field| &*field.key)
        .filter(|key| !key.starts_with("back"));
    let mut keys: Vec<&str> = target.key.as_deref().into_iter().collect();
    for key in own
        .chain([MAIN_PICTURE, "icon"])
        .filter(|_| target.key.is_none())
    {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    let documents: Vec<_> = workspace
        .files
        .iter()
        .map(|own| own.document.clone())
        .collect();
    for key in keys {
        let others = subject.other_versions().filter(|_| target.in_all_versions);
        for subject in std::iter::once(subject).chain(others) {
            places::set(
                workspace,
                subject,
                key,
                (&name).into(),
                target.in_all_versions,
            )?;
            // The old picture's crop would make no sense for this one.
            for key in framing_of(key) {
                let old = places::written(workspace, subject, &key);
                if old.is_some_and(|old| old.layer.reach != places::Reach::WholeSet) {
                    places::unset(workspace, subject, &key, target.in_all_versions)?;
                }
            }
        }
        if is_shown(workspace, subject, &name, upload.bytes)? || target.key.is_some() {
            workspace.uploads.extend(change);
            return Ok((subject.piece.name.clone(), json!({ "key": key })));
        }
        for (file, document) in workspace.files.iter_mut().zip(&documents) {
            file.document = document.clone();
        }
    }
    let message = format!(
        "the design of {} has no place for a picture",
        subject.piece.name
    );
    let hint = "its template needs a box with `data-image=\"art\"`";
    Err(Problem::error(Code::FieldLeftOff, message)
        .help(hint)
        .into())
}

/// Whether the piece now shows the picture. It fails if the picture cannot be read.
fn is_shown(
    workspace: &Workspace,
    subject: Subject,
    name: &str,
    bytes: &[u8],
) -> Result<bool, Report> {
    let (game, mut files, ledger) = workspace.load();
    let memory = MemoryFiles::from_iter([(name, bytes)]);
    files.lend(name, Store::Memory(memory.into()).entry(name));
    let project = Project::new(game, vec![files]);
    let reading = Reading { project, ledger };
    let Some(now) = reading.same_as(&subject) else {
        return Ok(false);
    };
    let options = workspace.open.options.for_piece(now.of.set, now.piece);
    let preflight = reading.project.preflight(&options, PictureCheck::Decoded)?;
    let is_about_it = |problem: &&Problem| {
        problem.is_error() && (problem.file() == Some(name) || problem.message().contains(name))
    };
    if let Some(problem) = preflight.report().problems().iter().find(is_about_it) {
        return Err(problem.clone().at(Place::Nowhere).into());
    }
    let drawn = front(&preflight, now);
    Ok(drawn.is_some_and(|drawn| drawn.pictures.iter().any(|own| own.file == name)))
}

/// A name that means no other picture, and the new file, unless the game has that very one.
fn stored(
    workspace: &Workspace,
    saved: &Reading,
    upload: &UploadedFile,
) -> Result<(String, Option<FileChange>), Problem> {
    let given = upload.name.rsplit('/').next().unwrap_or_default();
    let (stem, given_ending) = given.rsplit_once('.').unwrap_or((given, ""));
    if upload.bytes.len() > limits::DROPPED_PICTURE_BYTES {
        let limit = limits::DROPPED_PICTURE_BYTES / 1_000_000;
        let message = format!(
            "`{}` is larger than the limit of {limit} MB",
            excerpt(given)
        );
        return Err(Problem::error(Code::PastLimit, message).help("save a smaller copy of it"));
    }
    let ending = match picture::format_of(upload.bytes) {
        Some(format) => format.extensions_str().first().copied().unwrap_or("png"),
        None if given_ending.eq_ignore_ascii_case("svg") => "svg",
        None => {
            let read = picture::Picture::from_bytes(given.into(), upload.bytes.to_vec());
            return Err(read.err().unwrap_or_else(|| {
                Problem::error(Code::PictureUnreadable, "that file is not a picture")
            }));
        }
    };
    let stem = Some(slug(stem)).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or_else(|| "picture".into());
    let home = folder_for_pictures(workspace);
    let bytes = Contents(Some(upload.bytes.to_vec()));
    for number in 1.. {
        let name = match number {
            1 => format!("{stem}.{ending}"),
            _ => format!("{stem}-{number}.{ending}"),
        };
        let file = UserFile {
            entry: home.join("art").join(&name),
            home: Some(home.clone()),
        };
        let before = file.read()?;
        if before == bytes {
            return Ok((name, None));
        }
        // With another ending, a picture that is named without one would have two meanings.
        let files = saved.project.files();
        let bare = name.trim_end_matches(ending).trim_end_matches('.');
        let is_taken = files.look_for(bare, Wanted::Picture, None).is_some();
        if before.0.is_none() && !is_taken && !home.join(&name).exists() {
            let after = bytes;
            return Ok((
                name,
                Some(FileChange {
                    file,
                    before,
                    after,
                }),
            ));
        }
    }
    Err(Problem::error(
        Code::CannotWrite,
        "no name is free for the picture",
    ))
}

/// The game's folder, or else that of the overrides file, whose pictures the game may read.
fn folder_for_pictures(workspace: &Workspace) -> Entry {
    let own = workspace.open.folder().filter(|_| workspace.writes_game());
    own.unwrap_or_else(|| workspace.open.overrides.entry.folder())
}
