//! What goes into one PDF.

use crate::assets::fonts::FontBook;
use crate::base::problem::Problem;
use crate::impose::Page;
use crate::model::artwork::Faces;
use crate::model::game::Kind;
use crate::model::print::Settings;

/// The pages of one set.
pub(crate) struct Section<'a> {
    pub title: &'a str,
    pub kind: Option<&'a Kind>,
    pub pages: &'a [Page],
    pub faces: &'a Faces,
}

pub(crate) struct PdfContents<'a> {
    pub title: &'a str,
    /// The code of its language; empty if the game does not say.
    pub language: &'a str,
    /// With more than one, each gets a bookmark.
    pub sections: &'a [Section<'a>],
    pub two_sided: bool,
    pub settings: &'a Settings,
    /// For the words in the margins.
    pub fonts: &'a FontBook,
    /// Is told how many more placements are drawn. Its error stops the writing.
    pub advance: &'a (dyn Fn(usize) -> Result<(), Problem> + Sync),
}

impl<'a> PdfContents<'a> {
    /// Every page in order, with its section.
    pub fn pages(&self) -> impl Iterator<Item = (&'a Section<'a>, &'a Page)> {
        self.sections
            .iter()
            .flat_map(|section| section.pages.iter().map(move |page| (section, page)))
    }
}
