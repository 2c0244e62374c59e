//! Where the built-in card puts each column.
