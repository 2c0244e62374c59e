//! Pictures to pick from: the icons, and one of the game's cards in each theme.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::art;
use super::columns;
use super::workspace::Workspace;
use crate::app::gallery::{self, FaceView};
use crate::app::open_game::OpenGame;
use crate::app::pictures::PictureUse;
use crate::assets::files::{PICTURE_ENDINGS, Wanted, built_in};
use crate::base::geometry::Transform;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::base::units::Size;
use crate::model::artwork::Artwork;
use crate::model::game::{Kind, Role};
use crate::model::theme::{self, BACK_TEMPLATE, CARD_TEMPLATE};
use crate::project::{FaceImage, PictureCheck, Project};

const MOST_ICONS: usize = 600;
const ICON_SIZE: Size = Size::new(20.0, 20.0);

fn no_pieces() -> Problem {
    Problem::error(
        Code::NothingToPrint,
        "the game has no piece to show that on",
    )
}

/// The game's own come first.
pub(crate) fn icons(open: &OpenGame) -> Result<Value, Report> {
    let (_, saved) = Workspace::open(open, true)?;
    let sets = saved
        .sets()
        .filter(|own| !matches!(own.set.kind, Kind::Rules { .. }));
    let subject = sets
        .flat_map(|own| own.pieces())
        .next()
        .ok_or_else(no_pieces)?;
    let options = open.options.for_piece(subject.of.set, subject.piece);
    let preflight = saved.project.preflight(&options, PictureCheck::Skimmed)?;
    let home = saved.project.files().home();
    let folders = [
        home.join("icons"),
        home.join("templates").join("icons"),
        built_in::templates().join("icons"),
    ];
    let files = folders.iter().flat_map(|folder| folder.children());
    let files = files.filter(|file| PICTURE_ENDINGS.contains(&&*file.ending()));
    let names = files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned()));
    let mut seen = BTreeSet::new();
    let icon = |label: String| {
        let icon = art::alone(&preflight, subject, &label, Wanted::Icon, ICON_SIZE)?.artwork;
        // Bleed is made of whatever touches a face's edge.
        let inward = Transform::from_translate(1.0, 1.0);
        let layers = icon.layers.iter().map(|layer| layer.moved(inward));
        let size = Size::new(ICON_SIZE.width + 2.0, ICON_SIZE.height + 2.0);
        let artwork = Artwork::new(size, icon.shape, layers.collect());
        let image = FaceImage::new(artwork.into(), &preflight);
        Some(FaceView { label, image })
    };
    let names = names
        .filter(|name| seen.insert(name.clone()))
        .take(MOST_ICONS);
    let icons: Vec<FaceView> = names.filter_map(icon).collect();
    open.pictures
        .keep_faces(PictureUse::Icons, icons.iter().map(|icon| &icon.image));
    Ok(json!(icons))
}

pub(crate) fn themes(open: &OpenGame) -> Result<Value, Report> {
    let (mut workspace, saved) = Workspace::open(open, true)?;
    let decks = saved
        .sets()
        .filter(|own| matches!(own.set.kind, Kind::Deck));
    let cards = decks.flat_map(|own| own.pieces());
    let other = || saved.sets().flat_map(|own| own.pieces()).next();
    let subject = cards.min_by_key(|own| !columns::is_themed(own.piece));
    let subject = subject.or_else(other).ok_or_else(no_pieces)?;
    let mut themes = Vec::new();
    let mut images = Vec::new();
    for theme in theme::themes() {
        workspace.options.theme.name = Some(theme.name.into());
        let (mut game, files, _) = workspace.load();
        game.sets.retain(|set| set.id == subject.of.set.id);
        let set = game.sets.first_mut().ok_or_else(no_pieces)?;
        let piece = set.pieces.get_mut(subject.index).ok_or_else(no_pieces)?;
        // A card with a template of its own shows what it would look like without.
        for face in piece
            .faces
            .iter_mut()
            .filter(|_| matches!(set.kind, Kind::Deck))
        {
            let is_front = face.role == Role::Front;
            face.template.name = Arc::from(if is_front {
                CARD_TEMPLATE
            } else {
                BACK_TEMPLATE
            });
        }
        let options = open.options.for_piece(subject.of.set, subject.piece);
        let project = Project::new(game, vec![files]);
        let preflight = project.preflight(&options, PictureCheck::Skimmed)?;
        let proof = preflight.proofs.first().ok_or_else(no_pieces)?;
        let faces = gallery::faces(&preflight, proof, subject.index);
        themes
            .push(json!({ "name": theme.name, "description": theme.description, "faces": faces }));
        images.extend(faces.into_iter().map(|face| face.image));
    }
    open.pictures.keep_faces(PictureUse::Themes, images.iter());
    Ok(json!({ "set": subject.of.set.id, "themes": themes }))
}
