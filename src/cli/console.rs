//! Results go to stdout; problems and progress go to stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};

use cardpress::{BuildOptions, Report, Severity};
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

/// Why results were lost, once some have been.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Every write to stdout goes through here. A closed pipe, as after `| head`, is not an error.
pub fn results(write: impl FnOnce() -> io::Result<()>) {
    if has_lost_results() {
        return;
    }
    if let Err(error) = write().and_then(|()| io::stdout().flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = LOST.set(error);
    }
}

pub fn has_lost_results() -> bool {
    LOST.get().is_some()
}

pub fn report_lost_results() {
    if let Some(error) = LOST.get() {
        say_on_stderr(format_args!(
            "error: cannot write to standard output: {error}\n  \
             = help: what this command printed is not whole; make room, or send it elsewhere"
        ));
    }
}

/// Prints a line of results.
pub fn say(line: impl Display) {
    let line: String = line
        .to_string()
        .chars()
        .map(|c| if c.is_control() && c != '\n' { ' ' } else { c })
        .collect();
    results(|| writeln!(io::stdout(), "{line}"));
}

pub fn json(value: &impl serde::Serialize) {
    results(|| writeln!(io::stdout(), "{}", serde_json::to_string_pretty(value)?));
}

/// Prints a line that is no result.
pub fn say_on_stderr(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn problems(report: &Report) {
    let color = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // Old Windows consoles show colour codes as text.
    let understood = !cfg!(windows) || std::env::var_os("WT_SESSION").is_some();
    let _ = write!(io::stderr(), "{}", report.to_text(color && understood));
}

/// `1 error and 2 warnings`, or `no problems`.
pub fn tally(report: &Report) -> String {
    let kinds = [(Severity::Error, "error"), (Severity::Warning, "warning")];
    let parts: Vec<String> = kinds
        .iter()
        .filter(|(kind, _)| report.count(*kind) > 0)
        .map(|(kind, noun)| counted(report.count(*kind), noun))
        .collect();
    if parts.is_empty() {
        "no problems".into()
    } else {
        parts.join(" and ")
    }
}

/// Says what came of a game's errors, if it has any.
pub fn shortfall(title: &str, report: &Report, is_complete: bool, has_files: bool) {
    let outcome = match (is_complete, has_files) {
        (false, false) => "Nothing was written.",
        (false, true) => "The sets with errors were not written.",
        // Only a draft is complete in spite of errors.
        (true, true) if report.has_errors() => "This is a draft, with each faulty piece marked.",
        (true, _) => return,
    };
    say_on_stderr(format_args!("{title}: {}. {outcome}", tally(report)));
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With spaces after it to fill `width` columns, of which a Chinese character takes two.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Runs `work` with a progress bar, if stderr is a terminal.
pub fn with_progress<T>(
    title: &str,
    options: &BuildOptions,
    work: impl FnOnce(&BuildOptions) -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work(options);
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} faces")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_message(title.to_owned());
    let shown = bar.clone();
    let mut options = options.clone();
    options.progress = Some(Arc::new(move |done, total| {
        shown.set_length(total as u64);
        shown.set_position(done as u64);
    }));
    let result = work(&options);
    bar.finish_and_clear();
    result
}
