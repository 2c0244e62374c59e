//! Each tab's saves: how to take them back, and which of them a save elsewhere has replaced.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::difference::{self, Difference, Progress};
use super::document::Document;
use super::file::{self, Contents, FileChange, UserFile};
use crate::assets::files::{FONT_ENDINGS, PICTURE_ENDINGS};
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::FOR_ROW;

/// How many of a tab's last saves are watched, and how many of the differences that each made.
const WATCHED_STEPS: usize = 10;
const WATCHED_DIFFERENCES: usize = 100;
/// How often to start again because another program wrote a file at the very same moment.
const ATTEMPTS: usize = 5;

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

struct Step {
    /// What was changed, such as the name of a piece.
    label: String,
    changes: Vec<FileChange>,
}

/// What a save did to one file, as far as the file still says so.
struct Watched {
    label: String,
    file: UserFile,
    differences: Vec<Difference>,
    /// Of the file when it was last looked at.
    seen: Digest,
}

#[derive(Default)]
struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    watched: VecDeque<Watched>,
    /// What was saved here, and then replaced from elsewhere.
    replaced: Vec<Watched>,
}

/// By the name that each tab gives itself. The one that saved last comes last.
#[derive(Default)]
pub(crate) struct Histories(Vec<(String, History)>);

impl Histories {
    fn of(&mut self, tab: &str) -> &mut History {
        self.watch();
        let known = self.0.iter().position(|(own, _)| own == tab);
        let entry = known.map(|index| self.0.remove(index));
        self.0
            .drain(..self.0.len().saturating_sub(limits::UNDO_TABS - 1));
        let entry = entry.unwrap_or_else(|| (tab.into(), History::default()));
        &mut self.0.push_mut(entry).1
    }

    /// The label of the step that would be undone or redone.
    pub fn next(&self, tab: &str, direction: Direction) -> Option<String> {
        let (_, history) = self.0.iter().find(|(own, _)| own == tab)?;
        let steps = match direction {
            Direction::Undo => &history.done,
            Direction::Redo => &history.undone,
        };
        steps.last().map(|step| step.label.clone())
    }

    /// For each tab, what it can undo and redo, and which of its saves have been replaced.
    pub fn described(&self) -> Value {
        let loss = |lost: &Watched| {
            let differences = lost.differences.iter();
            let fields = differences.map(|own| json!({ "key": own.key, "text": own.text() }));
            let fields: Vec<Value> = fields.filter(|field| field["key"] != FOR_ROW).collect();
            json!({ "label": lost.label, "file": lost.file.entry.file_name(), "fields": fields })
        };
        let tabs = self.0.iter().map(|(tab, history)| {
            let state = json!({
                "undo": self.next(tab, Direction::Undo),
                "redo": self.next(tab, Direction::Redo),
                "replaced": history.replaced.iter().map(loss).collect::<Value>(),
            });
            (tab.clone(), state)
        });
        Value::Object(tabs.collect())
    }

    /// Finds the saves that the files have lost since the last look.
    pub fn watch(&mut self) {
        for (_, history) in &mut self.0 {
            let lost = history.take_lost();
            history.replaced.extend(lost);
            let surplus = history.replaced.len().saturating_sub(WATCHED_STEPS);
            history.replaced.drain(..surplus);
        }
    }

    /// Writes what `prepare` returns after its label, as one step. It is asked again if a file has
    /// changed in the meantime.
    pub fn save(
        &mut self,
        tab: &str,
        mut prepare: impl FnMut() -> Result<(String, Vec<FileChange>), Report>,
    ) -> Result<(), Report> {
        let history = self.of(tab);
        let step = write(&mut prepare)?;
        if !step.changes.is_empty() {
            history.note(&step);
            history.done.push(step);
            history.undone.clear();
            history.forget_oldest();
        }
        Ok(())
    }

    /// Takes back the tab's last step in that direction, and returns its label.
    pub fn step(&mut self, tab: &str, direction: Direction) -> Result<String, Report> {
        let history = self.of(tab);
        let (from, to) = match direction {
            Direction::Undo => (&mut history.done, &mut history.undone),
            Direction::Redo => (&mut history.undone, &mut history.done),
        };
        let none = || Problem::error(Code::EditConflict, "there is no change to take back");
        let step = from.pop().ok_or_else(none)?;
        let mut is_overtaken = false;
        match write(&mut || Ok((step.label.clone(), step.reversal(&mut is_overtaken)?))) {
            Ok(reverse) => to.push(reverse),
            Err(report) => {
                // One that can never be taken back must not bar the way to earlier steps.
                from.extend((!is_overtaken).then_some(step));
                return Err(report);
            }
        }
        history.take_lost();
        Ok(step.label)
    }

    /// Saves again what was replaced from elsewhere, or else forgets it.
    pub fn settle_replaced(&mut self, tab: &str, restores: bool) -> Result<(), Report> {
        let mut replaced = std::mem::take(&mut self.of(tab).replaced);
        if !restores {
            return Ok(());
        }
        while !replaced.is_empty() {
            let lost = replaced.remove(0);
            if let Err(report) = self.save(tab, || Ok((lost.label.clone(), lost.restored()?))) {
                replaced.insert(0, lost);
                self.of(tab).replaced = replaced;
                return Err(report);
            }
        }
        Ok(())
    }
}

fn write(
    prepare: &mut impl FnMut() -> Result<(String, Vec<FileChange>), Report>,
) -> Result<Step, Report> {
    for _ in 0..ATTEMPTS {
        let (label, mut changes) = prepare()?;
        changes.retain(|change| change.before != change.after);
        if file::write_all(&changes)? {
            return Ok(Step { label, changes });
        }
    }
    let message = "another program keeps writing the game's files";
    Err(Problem::error(Code::EditConflict, message)
        .help("try again")
        .into())
}

/// It goes by what the file is not, since an overrides file may have any ending.
fn is_toml(file: &UserFile) -> bool {
    let ending = file.entry.ending();
    !PICTURE_ENDINGS.contains(&&*ending) && !FONT_ENDINGS.contains(&&*ending)
}

fn digest(contents: &Contents) -> Digest {
    Digest::of(contents.0.as_deref().unwrap_or_default())
}

impl History {
    /// Starts to watch `step`, and stops watching whatever it has itself replaced.
    fn note(&mut self, step: &Step) {
        self.take_lost();
        for change in step.changes.iter().filter(|change| is_toml(&change.file)) {
            if let (Ok(before), Ok(after)) = (change.before.document(), change.after.document()) {
                let mut differences = difference::between(&before, &after);
                differences.truncate(WATCHED_DIFFERENCES);
                self.watched.push_back(Watched {
                    label: step.label.clone(),
                    file: change.file.clone(),
                    differences,
                    seen: digest(&change.after),
                });
            }
        }
        let surplus = self.watched.len().saturating_sub(WATCHED_STEPS);
        self.watched.drain(..surplus);
    }

    /// The watched differences that their files no longer have.
    fn take_lost(&mut self) -> Vec<Watched> {
        let mut lost = Vec::new();
        let mut read = rustc_hash::FxHashMap::default();
        for watched in &mut self.watched {
            let file = &watched.file;
            let now = read.entry(file.entry.shown()).or_insert_with(|| {
                let contents = file.read().ok();
                contents.map(|contents| (digest(&contents), contents, std::cell::OnceCell::new()))
            });
            let Some((now, contents, parsed)) = now.as_ref().filter(|now| now.0 != watched.seen)
            else {
                continue;
            };
            // A file with a slip in it is judged once it has been mended.
            let Some(document) = parsed.get_or_init(|| contents.document().ok()) else {
                continue;
            };
            watched.seen = *now;
            let is_gone = |own: &mut Difference| own.progress(document) != Progress::Done;
            let differences: Vec<_> = watched.differences.extract_if(.., is_gone).collect();
            if differences.iter().any(|own| own.key != FOR_ROW) {
                lost.push(Watched {
                    label: watched.label.clone(),
                    file: file.clone(),
                    differences,
                    seen: *now,
                });
            }
        }
        lost
    }

    fn forget_oldest(&mut self) {
        let mut bytes = 0;
        let fits = |step: &&Step| {
            let sides = step
                .changes
                .iter()
                .flat_map(|own| [&own.before, &own.after]);
            bytes += sides.flat_map(|side| &side.0).map(Vec::len).sum::<usize>();
            bytes <= limits::UNDO_BYTES
        };
        let kept = self.done.iter().rev().take_while(fits).count();
        let kept = kept.clamp(1, limits::UNDO_STEPS);
        self.done.drain(..self.done.len().saturating_sub(kept));
    }
}

impl Watched {
    fn restored(&self) -> Result<Vec<FileChange>, Problem> {
        let before = self.file.read()?;
        let mut document = before.document().map_err(|_| self.file.unreadable())?;
        for difference in &self.differences {
            if !difference.apply(&mut document)? {
                let message = format!("{} is no longer in the game by that name", self.label);
                return Err(Problem::error(Code::EditConflict, message));
            }
        }
        Ok(vec![FileChange {
            file: self.file.clone(),
            after: before.rewritten(&document)?,
            before,
        }])
    }
}

impl Step {
    /// The changes that take it back, and leave alone whatever else the files have gained.
    fn reversal(&self, is_overtaken: &mut bool) -> Result<Vec<FileChange>, Problem> {
        let mut changes = Vec::new();
        for change in self.changes.iter().filter(|change| is_toml(&change.file)) {
            let now = change.file.read()?;
            let after = if now == change.after {
                change.before.clone()
            } else {
                let mut document = now.document().map_err(|_| change.file.unreadable())?;
                self.take_back(change, &mut document, is_overtaken)?;
                now.rewritten(&document)?
            };
            changes.push(FileChange {
                file: change.file.clone(),
                before: now,
                after,
            });
        }
        for picture in self.changes.iter().filter(|change| !is_toml(&change.file)) {
            let name = picture.file.entry.file_name();
            let is_named = changes.iter().any(|own| own.after.lines().contains(&name));
            let is_needed = is_named && picture.before.0.is_none();
            if !is_needed && picture.file.read()? == picture.after {
                changes.push(FileChange {
                    file: picture.file.clone(),
                    before: picture.after.clone(),
                    after: picture.before.clone(),
                });
            }
        }
        // A picture comes before the line that names it, and goes after it.
        changes.sort_by_key(|change| (change.after.0.is_none(), is_toml(&change.file)));
        Ok(changes)
    }

    fn take_back(
        &self,
        change: &FileChange,
        document: &mut Document,
        is_overtaken: &mut bool,
    ) -> Result<(), Problem> {
        let sides = (change.after.document()?, change.before.document()?);
        for difference in difference::between(&sides.0, &sides.1) {
            let is_in_the_way = difference.progress(document) == Progress::Overtaken;
            if is_in_the_way && difference.key == FOR_ROW {
                continue;
            }
            if is_in_the_way || !difference.apply(document)? {
                *is_overtaken = true;
                let key = excerpt(&difference.key);
                let message = format!("`{key}` of {} has been changed somewhere else", self.label);
                return Err(Problem::error(Code::EditConflict, message).help("it is left as it is"));
            }
        }
        Ok(())
    }
}
