//! Text that cannot be read, and what low ink keeps.
