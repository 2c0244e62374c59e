//! `cardpress proxy --from game.pdf`

mod backs;
mod finding;
mod printing;
mod refusals;
mod sample;
