//! Works out what can be known only once a whole file is filled in: keywords, origins and links.

use std::sync::Arc;

use super::own_ids;
use crate::base::problem::Place;
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{Element, keywords, links, origin};

pub(super) struct Resolved {
    pub root: Arc<Element>,
    pub faults: Vec<Fault>,
}

/// `None` if there is nothing to work out, as in most files. `is_outside` says whether the file
/// that shows this one has an id.
pub(super) fn resolved(
    filled: &Arc<Element>,
    is_outside: impl Fn(&str) -> bool,
) -> Option<Arc<Resolved>> {
    let mut problems = Vec::new();
    let root = origin::resolved(&keywords::resolved(filled), &mut problems);
    // Broken links come first, so that they are quoted as they were written.
    let (root, broken) = links::mended(&root, is_outside);
    let root = own_ids::separated(&root);
    let mut faults = Vec::new();
    for problem in problems {
        Fault::new(problem, &Place::Nowhere, Culprit::Template).join(&mut faults);
    }
    for link in broken {
        let culprit = link.from_field.map_or(Culprit::Template, Culprit::Text);
        Fault::new(link.problem, &Place::Nowhere, culprit).join(&mut faults);
    }
    (!faults.is_empty() || !Arc::ptr_eq(&root, filled)).then(|| Arc::new(Resolved { root, faults }))
}
