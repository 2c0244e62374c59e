//! The pages of the PDFs among the sources, with their cuts.

use serde_json::{Value, json};

use crate::app::open_game::OpenGame;
use crate::app::pictures::{PictureUse, Subject};
use crate::load::pdf::{PdfPage, Stated};
use crate::load::proxy::{ProxyFolder, SourceKind};
use crate::model::game::Role;

/// `None` if no source is a PDF.
pub(super) fn described(open: &OpenGame, folder: &ProxyFolder) -> Option<Value> {
    let mut kinds = folder.sources.iter().map(|(_, kind)| kind);
    kinds.find(|kind| **kind == SourceKind::Pdf)?;
    let pages = folder.pdf_pages();
    let subject = |(page, _): &(&PdfPage, _)| (page.digest(), Subject::Pdf((*page).clone()));
    open.pictures
        .keep(PictureUse::PdfPages, pages.iter().map(subject));
    let cards = folder.pdf_cards();
    let page = |(page, is_read): &(&PdfPage, bool)| {
        let cuts = page.cuts.iter().map(|cut| {
            json!({
                "number": cut.card,
                "card": cards.get(&cut.card),
                "isBack": cut.role == Role::Back,
                "box": cut.rect_mm,
            })
        });
        json!({
            "file": page.whole.document.name().rsplit(['/', '\\']).next(),
            "number": page.number,
            "size": page.size_mm,
            "picture": page.digest().to_string(),
            "isRead": is_read,
            "isBlank": page.is_blank,
            "grid": page.grid,
            "cuts": cuts.collect::<Value>(),
        })
    };
    let options = &folder.settings.pdf;
    Some(json!({
        "pages": pages.iter().map(page).collect::<Value>(),
        "chosenPages": options.pages,
        "chosenCards": options.cards,
        "backs": folder.settings.pdf_backs.as_ref().map(|backs| &backs.text),
        "stated": Stated::new(options, None).unwrap_or_default().partial_grid(),
    }))
}
