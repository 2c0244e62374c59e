//! The templates that earlier readings of a game have compiled.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::compile::Template;
use crate::assets::files::Entry;
use crate::base::digest::Digest;
use crate::base::problem::{Problem, Source};
use crate::compose::svg;

/// By the digest of each one's name and bytes. One is known for as long as a face holds on to it.
#[derive(Default)]
pub(crate) struct KnownTemplates(Mutex<FxHashMap<Digest, Weak<Template>>>);

impl KnownTemplates {
    fn all(&self) -> MutexGuard<'_, FxHashMap<Digest, Weak<Template>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The template that `bytes` hold, which have been read from `entry`.
    pub(super) fn get(&self, entry: &Entry, bytes: &[u8]) -> Result<Arc<Template>, Problem> {
        let key = Digest::of(bytes).bytes(entry.shown());
        let known = self.all().get(&key).and_then(Weak::upgrade);
        let template = Arc::new(match known {
            Some(known) => known.for_new_reading(entry),
            None => {
                let source = Source::new(entry.shown(), svg::decode(bytes));
                Template::new(&source, Some(entry.clone()))?
            }
        });
        self.all().insert(key, Arc::downgrade(&template));
        Ok(template)
    }

    pub fn forget_unused(&self) {
        self.all().retain(|_, template| template.strong_count() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_file_is_compiled_once_while_it_is_in_use() {
        let known = KnownTemplates::default();
        let get = |name: &str, field: &str| {
            let text = format!("<svg><text>{{{{ {field} }}}}</text></svg>");
            known.get(&Entry::disk(name), text.as_bytes()).unwrap()
        };
        let first = get("card.svg", "cost");
        assert!(Arc::ptr_eq(&get("card.svg", "cost").root, &first.root));
        let changed = get("card.svg", "name");
        assert!(changed.names.contains("name") && !changed.names.contains("cost"));
        assert_eq!(get("back.svg", "name").place.file(), Some("back.svg"));
        known.forget_unused();
        assert_eq!(known.all().len(), 1);
    }
}
