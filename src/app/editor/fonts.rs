//! Adds a font to a game of one's own. On the static site there is no folder to put it in by hand.

use serde_json::{Value, json};

use super::workspace::Workspace;
use crate::app::edits::{Contents, FileChange, UserFile};
use crate::app::upload::UploadedFile;
use crate::base::names::{excerpt, slug};
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;

/// Saves each file in `fonts/` under its font's own name, so that a newer copy replaces an older.
pub(super) fn add(
    workspace: &mut Workspace,
    uploads: &[UploadedFile],
) -> Result<(String, Value), Report> {
    let home = workspace.open.folder().filter(|_| workspace.writes_game());
    let home = home.ok_or_else(|| {
        Problem::error(Code::CannotWrite, "only a game of your own can gain a font")
    })?;
    let mut families = Vec::new();
    for upload in uploads {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(upload.bytes.to_vec());
        let face = fonts.faces().next().ok_or_else(|| {
            let message = format!("`{}` is not a font that can be read", excerpt(&upload.name));
            Problem::error(Code::FontDamaged, message)
                .help("choose a TTF or OTF file; web fonts (WOFF) cannot be read")
        })?;
        let ending = match upload.bytes {
            [b'O', b'T', b'T', b'O', ..] => "otf",
            [b't', b't', b'c', b'f', ..] => "ttc",
            _ => "ttf",
        };
        let name = format!("font-{}.{ending}", slug(&face.post_script_name));
        let file = UserFile {
            entry: home.join("fonts").join(name),
            home: Some(home.clone()),
        };
        families.extend(face.families.first().map(|(family, _)| family.clone()));
        let is_it = |change: &FileChange| change.file.entry.path() == file.entry.path();
        if !workspace.uploads.iter().any(is_it) {
            workspace.uploads.push(FileChange {
                before: file.read()?,
                after: Contents(Some(upload.bytes.to_vec())),
                file,
            });
        }
    }
    families.dedup();
    Ok(("the fonts".into(), json!({ "families": families })))
}
