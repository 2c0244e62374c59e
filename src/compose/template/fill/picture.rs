//! Finds the pictures and icons that a template names, and fills in those that are templates too.

use std::sync::Arc;

use super::Filler;
use crate::assets::files::Wanted;
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{Element, Payload};
use crate::compose::template::asset_cache::Asset;
use crate::compose::template::bindings::Bindings;
use crate::compose::template::compile::Live;
use crate::compose::template::expression::Pattern;
use crate::compose::template::framing::Shown;

impl Filler<'_> {
    pub(super) fn picture(
        &mut self,
        live: &Live,
        element: &mut Element,
        bindings: &Arc<Bindings>,
    ) -> Option<Payload> {
        let href = element.remove("href");
        let place = &live.element.place;
        let computed_href = live
            .directives
            .computed
            .iter()
            .find(|(name, ..)| &**name == "href")
            .map(|(.., pattern)| pattern);
        let names: Vec<_> = live
            .directives
            .image
            .as_ref()
            .or(computed_href)
            .into_iter()
            .flat_map(Pattern::names)
            .cloned()
            .collect();
        let name: Arc<str> = match &live.directives.image {
            Some(pattern) => self.keep(pattern.print(bindings, place))?.into(),
            None => href.unwrap_or_default(),
        };
        if name.trim().is_empty() {
            let problem = Problem::warning(
                Code::PictureEmpty,
                "no picture is named, so its place is left empty",
            );
            self.report(
                problem
                    .help("name one, or add a `data-if` to the template if some pieces have none"),
                place,
                Culprit::Fields(names),
            );
            return None;
        }
        // A name that is written in a file is looked for beside that file first.
        let near = self
            .open
            .last()
            .and_then(|template| template.entry.clone())
            .filter(|_| names.is_empty());
        let culprit = || {
            if names.is_empty() {
                Culprit::Template
            } else {
                Culprit::Part(name.trim().into())
            }
        };
        let asks_for_icon = live
            .directives
            .image
            .as_ref()
            .is_some_and(|pattern| pattern.mentions("icon"));
        let wanted = if asks_for_icon && self.assets.has_icon(&name) {
            Wanted::Icon
        } else {
            Wanted::Picture
        };
        let found = self
            .assets
            .get(&name, wanted, near.as_ref())
            .and_then(|asset| self.payload(asset, bindings));
        if let Some(doubt) = self.assets.doubt(&name, wanted, near.as_ref()) {
            self.report(doubt, place, culprit());
        }
        let payload =
            self.keep(found.map_err(|problem| Fault::new(problem, place, culprit())))??;
        if let Some(face) = bindings.face().filter(|_| !names.is_empty()) {
            let shown = Shown {
                name: &name,
                payload: &payload,
                reads: &names,
                within: &self.open,
            };
            for fault in self.framer.frame(element, &shown, face) {
                fault.join(&mut self.faults);
            }
        }
        Some(payload)
    }

    pub fn payload(
        &mut self,
        asset: Asset,
        bindings: &Arc<Bindings>,
    ) -> Result<Option<Payload>, Problem> {
        match asset {
            Asset::Picture(picture) => {
                self.pictures.push(picture.clone());
                Ok(Some(Payload::Picture(picture)))
            }
            Asset::Template(template)
                if self.open.iter().any(|open| Arc::ptr_eq(open, &template)) =>
            {
                Err(Problem::error(
                    Code::PictureInsideItself,
                    "this picture would be drawn inside itself",
                )
                .help("name another picture, or rename the one that has the template's name"))
            }
            Asset::Template(_) if self.open.len() > limits::PICTURE_NESTING => {
                let message = format!(
                    "pictures are nested inside each other past the limit of {} deep",
                    limits::PICTURE_NESTING
                );
                Err(Problem::error(Code::PastLimit, message)
                    .help("copy the shapes of the innermost ones into the file that shows them"))
            }
            Asset::Template(template) => {
                Ok(self.drawing(&template, bindings).map(Payload::Drawing))
            }
        }
    }

    pub fn icon(&mut self, name: &str, bindings: &Arc<Bindings>, place: &Place) -> Option<Payload> {
        let found = self
            .assets
            .get(name, Wanted::Icon, None)
            .and_then(|asset| self.payload(asset, bindings));
        let culprit = || Culprit::Part(format!(":{name}:"));
        if let Some(doubt) = self.assets.doubt(name, Wanted::Icon, None) {
            self.report(doubt, place, culprit());
        }
        let explain = |problem: Problem| match self.assets.files.look_for(name, Wanted::Icon, None)
        {
            Some(_) => problem,
            None => Problem::warning(
                Code::FileNotFound,
                format!("there is no icon `:{name}:`, so it is printed as text"),
            )
            .about(name)
            .suggest(
                problem.suggestion(),
                format!(
                    "add icons/{name}.svg to the game, or write `\\:{name}:` to keep the colons"
                ),
            ),
        };
        let found = found.map_err(|problem| Fault::new(explain(problem), place, culprit()));
        self.keep(found)?
    }
}
