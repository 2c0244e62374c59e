//! Writing to the disk, so that no failure leaves half a file or loses an earlier one.

mod aside;
mod atomic;
mod hashing;
mod interrupt;
mod leftovers;
mod lock;
mod spool;
mod staging;

pub(crate) use self::aside::set_aside;
pub(crate) use self::atomic::{write, write_folder, write_if};
pub(crate) use self::hashing::{Hashing, hash_of};
pub use self::interrupt::pause_writing;
pub(crate) use self::leftovers::clear_leftovers;
pub(crate) use self::lock::FolderLock;
pub(crate) use self::spool::write_spooled;
pub(crate) use self::staging::Staging;
