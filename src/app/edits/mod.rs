//! Changes to the overrides file, which is the user's own: whatever else is in it stays.

mod document;
mod file;
mod form;

pub(crate) use self::document::{Address, Change, OverridesDocument};
use self::file::Contents;
pub(crate) use self::file::OverridesFile;
pub(crate) use self::form::Form;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;

#[cfg(test)]
mod tests;

const MOST_STEPS: usize = 200;
/// How often to start again because another program wrote the file at the very same moment.
const ATTEMPTS: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Undo,
    Redo,
}

/// One write to the file, and how to take it back.
struct Step {
    /// The name of the piece.
    label: String,
    before: Contents,
    after: Contents,
    /// What takes it back once the file has other changes too.
    reversal: Vec<Change>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    /// The label of the step that would be undone or redone.
    pub fn next(&self, direction: Direction) -> Option<String> {
        let steps = match direction {
            Direction::Undo => &self.done,
            Direction::Redo => &self.undone,
        };
        steps.last().map(|step| step.label.clone())
    }

    pub fn save(
        &mut self,
        file: &OverridesFile,
        label: String,
        changes: &[Change],
    ) -> Result<(), Report> {
        let step = write(file, label, changes, None).map_err(|failure| failure.problem)?;
        if step.before != step.after {
            self.done.push(step);
            self.done
                .drain(..self.done.len().saturating_sub(MOST_STEPS));
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back the last step in that direction, and returns its label.
    pub fn step(&mut self, file: &OverridesFile, direction: Direction) -> Result<String, Report> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let step = from
            .pop()
            .ok_or_else(|| Problem::error(Code::EditConflict, "there is no change to take back"))?;
        match write(file, step.label.clone(), &step.reversal, Some(&step)) {
            Ok(reverse) => to.push(reverse),
            // It can never be taken back, and must not bar the way to earlier steps.
            Err(SaveFailure {
                problem,
                is_overtaken: true,
            }) => return Err(problem.help("it is left as it is").into()),
            Err(SaveFailure { problem, .. }) => {
                from.push(step);
                return Err(problem.into());
            }
        }
        Ok(step.label)
    }
}

struct SaveFailure {
    problem: Problem,
    /// Whether a field is no longer as the change expects.
    is_overtaken: bool,
}

impl From<Problem> for SaveFailure {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            is_overtaken: false,
        }
    }
}

/// Makes the changes in the file as it is now. They may be those that take back `reversed`.
fn write(
    file: &OverridesFile,
    label: String,
    changes: &[Change],
    reversed: Option<&Step>,
) -> Result<Step, SaveFailure> {
    for _ in 0..ATTEMPTS {
        let before = file.read()?;
        let mut document = before.document().map_err(|_| file.unreadable())?;
        if let Some(change) = changes.iter().find(|change| document.has_overtaken(change)) {
            let message = format!(
                "`{}` of {label} has been changed somewhere else",
                excerpt(&change.key)
            );
            let problem =
                Problem::error(Code::EditConflict, message).help("choose which of the two to keep");
            return Err(SaveFailure {
                problem,
                is_overtaken: true,
            });
        }
        let reversal = changes
            .iter()
            .map(|change| document.apply(change))
            .collect::<Result<_, _>>()?;
        let after = match reversed.filter(|step| step.after == before) {
            Some(step) => step.before.clone(),
            None => before.rewritten(&document)?,
        };
        if after == before || file.replace(&before, &after)? {
            return Ok(Step {
                label,
                before,
                after,
                reversal,
            });
        }
    }
    Err(Problem::error(
        Code::EditConflict,
        format!(
            "another program keeps writing {}",
            file.entry.path().display()
        ),
    )
    .help("try again")
    .into())
}
