//! Counts the faces that are drawn, tells whoever waits, and stops if they have given up.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::options::BuildOptions;
use crate::base::problem::{Code, Problem};

pub(super) struct Progress<'a> {
    options: &'a BuildOptions,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Progress<'a> {
    pub fn new(options: &'a BuildOptions, total: usize) -> Self {
        Self {
            options,
            done: AtomicUsize::new(0),
            total,
        }
    }

    pub fn advance(&self, faces: usize) -> Result<(), Problem> {
        if let Some(tell) = &self.options.progress {
            let done = self.done.fetch_add(faces, Ordering::Relaxed) + faces;
            tell(done, self.total);
        }
        self.go_on()
    }

    /// It is an error if the work is no longer wanted.
    pub fn go_on(&self) -> Result<(), Problem> {
        match &self.options.is_cancelled {
            Some(is_cancelled) if is_cancelled() => Err(Problem::error(
                Code::CannotDraw,
                "the drawing was cancelled",
            )),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{ExportOptions, MemoryFiles, OpenOptions, Project, Target};

    #[test]
    fn cancelled_work_stops_long_before_its_end() {
        let cards = String::from_iter((0..300).map(|number| format!("{{ name = '{number}' }},")));
        let game = format!("[[deck]]\nid = 'cards'\ncard = [{cards}]");
        let files = MemoryFiles::from_iter([("game.toml", game)]);
        let project = Project::from_files(files, "", &OpenOptions::default()).unwrap();
        for target in [None, Some(Target::Png), Some(Target::Press)] {
            let drawn = Arc::new(AtomicUsize::new(0));
            let [counted, asked] = [drawn.clone(), drawn.clone()];
            let mut options = BuildOptions::default();
            options.print.dpi = Some(30);
            options.progress = Some(Arc::new(move |_, _| {
                _ = counted.fetch_add(1, Ordering::Relaxed)
            }));
            options.is_cancelled = Some(Arc::new(move || asked.load(Ordering::Relaxed) > 0));
            let has_failed = match target.map(ExportOptions::new) {
                Some(export) => {
                    let prepared = project.prepare_export(&export, None, &options);
                    prepared.unwrap().files(None).is_err()
                }
                None => project.write_pdf(&options, Vec::new()).is_err(),
            };
            let drawn = drawn.load(Ordering::Relaxed);
            assert!(
                has_failed && (1..300).contains(&drawn),
                "{target:?}: {drawn}"
            );
        }
    }
}
