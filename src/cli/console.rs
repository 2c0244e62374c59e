//! Results go to stdout; problems and progress go to stderr.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::Arc;

use cardpress::{BuildOptions, Report, Severity};
use indicatif::{ProgressBar, ProgressStyle};

/// Prints a line of results. A closed pipe, as after `| head`, is not an error.
pub fn say(line: impl Display) {
    let line: String = line
        .to_string()
        .chars()
        .map(|c| if c.is_control() && c != '\n' { ' ' } else { c })
        .collect();
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn json(value: &impl serde::Serialize) {
    let _ = writeln!(
        std::io::stdout(),
        "{}",
        serde_json::to_string_pretty(value).unwrap_or_default()
    );
}

pub fn aside(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn problems(report: &Report) {
    let color = std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // Old Windows consoles show colour codes as text.
    let understood = !cfg!(windows) || std::env::var_os("WT_SESSION").is_some();
    let _ = write!(std::io::stderr(), "{}", report.to_text(color && understood));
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

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Runs `work` with a progress bar, if stderr is a terminal.
pub fn with_progress<T>(
    title: &str,
    options: &BuildOptions,
    work: impl FnOnce(&BuildOptions) -> T,
) -> T {
    if !std::io::stderr().is_terminal() {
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
