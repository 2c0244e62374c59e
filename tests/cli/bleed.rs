//! Artwork that already has bleed, and scans as people keep them.
