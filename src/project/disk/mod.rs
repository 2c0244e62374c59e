//! Writing to the disk, so that no failure leaves half a file or loses an earlier one.

mod atomic;
mod interrupt;
mod spool;
mod staging;

pub(crate) use self::atomic::{write, write_folder, write_if, write_with};
pub use self::interrupt::pause_writing;
pub(crate) use self::spool::write_spooled;
pub(crate) use self::staging::Staging;
