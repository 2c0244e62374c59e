//! The faces that a piece may have.

/// Which face of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Every piece but a die has one.
    Front,
    /// Every standee has one, and other pieces may.
    Back,
    /// Printed under both sides of a standee.
    Foot,
    /// A die has six of these, from 0, and no other face. 0 is opposite 5.
    Side(u8),
    /// A box has this and the four below, besides its front and back. Left and right are as seen
    /// from the front.
    Left,
    /// The side of a box that is opposite its left.
    Right,
    /// The end of a box that is above its front.
    Top,
    /// The end of a box that is below its front.
    Bottom,
    /// Printed on every flap of a tuck box, and on the walls of a tray.
    Flap,
}

impl Role {
    /// As the name of an exported file has it.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Front => "front".into(),
            Self::Back => "back".into(),
            Self::Foot => "foot".into(),
            Self::Left => "left".into(),
            Self::Right => "right".into(),
            Self::Top => "top".into(),
            Self::Bottom => "bottom".into(),
            Self::Flap => "flap".into(),
            Self::Side(side) => format!("side-{}", u16::from(side) + 1),
        }
    }
}
