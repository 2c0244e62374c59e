//! What a command takes: time, memory and disk.

use std::fmt;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

const RUNS: usize = 3;
pub const HEADINGS: &str = "CPU s | wall s | peak MB | output MB";

pub struct Cost {
    pub cpu_seconds: f64,
    wall_seconds: f64,
    peak_mb: f64,
    output_mb: f64,
}

/// The cells under [`HEADINGS`].
impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{:.2} | {:.2} | {:.0} | {:.1}",
            self.cpu_seconds, self.wall_seconds, self.peak_mb, self.output_mb
        )
    }
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |file| file.len()),
    }
}

/// The run with the median CPU time.
pub fn measure(program: &str, arguments: &[&str], folder: &Path) -> Result<Cost> {
    let mut costs = Vec::new();
    for _ in 0..RUNS {
        let out = folder.join("output");
        let start = Instant::now();
        fs::create_dir(&out)?;
        let used = Command::new(program)
            .args(arguments)
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?
            .wait4()?;
        if !used.status.success() {
            return Err(format!("{program} {arguments:?} failed").into());
        }
        costs.push(Cost {
            cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            wall_seconds: start.elapsed().as_secs_f64(),
            peak_mb: used.rusage.maxrss as f64 / 1e6,
            output_mb: bytes_in(&out) as f64 / 1e6,
        });
        fs::remove_dir_all(out)?;
    }
    costs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    Ok(costs.swap_remove(RUNS / 2))
}
