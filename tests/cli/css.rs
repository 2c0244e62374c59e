//! CSS, fonts and text properties as editors write them.
