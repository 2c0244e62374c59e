//! What a build leaves in the output folder, and what it says of it.
