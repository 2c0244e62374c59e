//! The `cardpress` command.

mod cli;

/// A build makes millions of small values and many large pictures, on several threads. The system's
/// allocator is slow with the first, and asks the kernel anew for each of the second.
#[cfg(any(
    all(target_os = "linux", target_env = "gnu"),
    target_os = "macos",
    target_env = "msvc"
))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
