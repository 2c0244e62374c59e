//! The measures of a box and of its panels, and the tabs of dividers.

use super::role::Role;
use crate::base::geometry::Point;
use crate::base::units::{Size, rounded};

/// How much larger a lid is than its tray: room for the walls and tabs of both, and a little play.
const LID_PLAY: f32 = 1.5;
const LEAST_SIDE: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxStyle {
    /// One piece, with a top that tucks in.
    Tuck,
    /// A tray, and a lid that slides over it.
    Tray,
}

/// A box, measured from fold to fold. With a lid, these are the tray's measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Carton {
    pub style: BoxStyle,
    pub front: Size,
    /// From the front to the back.
    pub depth: f32,
}

impl BoxStyle {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tuck => "tuck",
            Self::Tray => "tray",
        }
    }

    /// The room that is left round what goes in, in each direction.
    fn clearance(self) -> f32 {
        match self {
            Self::Tuck => 1.5,
            Self::Tray => 2.5,
        }
    }

    /// The largest things that go in a box with that front.
    pub fn contents(self, front: Size) -> Size {
        Size::new(
            front.width - self.clearance(),
            front.height - self.clearance(),
        )
    }
}

impl Carton {
    /// The box for a pile of that size and depth. Its own depth is in whole millimetres, so that
    /// one card more or less seldom calls for a new box.
    pub fn around(style: BoxStyle, size: Size, depth: f32) -> Self {
        let clearance = style.clearance();
        // Nothing smaller can be folded by hand, or has room for its name.
        let least_depth = match style {
            BoxStyle::Tuck => 6.0,
            BoxStyle::Tray => 10.0,
        };
        let front = Size::new(size.width + clearance, size.height + clearance);
        Self {
            style,
            front: front.around(Size::new(LEAST_SIDE, LEAST_SIDE)),
            depth: (depth + 1.5).ceil().max(least_depth),
        }
    }

    /// The shell that has the front and the sides on it: a tray's lid, or else the box itself. A
    /// lid stops short, which leaves some of the tray to hold while it is pulled off.
    pub fn cover(self) -> Self {
        match self.style {
            BoxStyle::Tuck => self,
            BoxStyle::Tray => Self {
                front: Size::new(self.front.width + LID_PLAY, self.front.height + LID_PLAY),
                depth: (self.depth * 0.7).max((self.depth - 3.0).min(12.0)),
                ..self
            },
        }
    }

    /// The sides are drawn lying down, so that their words run along them.
    pub fn face_size(self, role: Role) -> Size {
        let Size { width, height } = self.front;
        let cover = self.cover();
        match (role, self.style) {
            (Role::Front, _) => cover.front,
            (Role::Left | Role::Right, _) => Size::new(cover.front.height, cover.depth),
            (Role::Top | Role::Bottom, _) => Size::new(cover.front.width, cover.depth),
            // One face serves every flap, so it is as large as the largest.
            (Role::Flap, BoxStyle::Tuck) => {
                Size::new(width.max(self.depth), (height * 0.4).min(16.0))
            }
            (Role::Flap, BoxStyle::Tray) => Size::new(width.max(height), self.depth),
            _ => self.front,
        }
    }
}

impl std::fmt::Display for Carton {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [width, height, depth] =
            [self.front.width, self.front.height, self.depth].map(|mm| rounded(mm, 2));
        write!(f, "{width} x {height} x {depth} mm")
    }
}

/// The tabs along the top of a set of dividers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tabs {
    pub height: f32,
    /// How many places a tab may have, side by side.
    pub across: usize,
}

impl Tabs {
    /// The place, from 0, of the tab of the row with that number, which is from 1.
    pub fn place_of(self, number: usize) -> usize {
        number.saturating_sub(1) % self.across
    }

    /// Where the tab in that place starts, and how wide it is.
    pub fn span(self, place: usize, divider: Size) -> (f32, f32) {
        let width = divider.width / self.across as f32;
        (place as f32 * width, width)
    }

    /// The corners of a divider, clockwise. A tab narrows towards its top.
    pub fn outline(self, place: usize, divider: Size) -> Vec<Point> {
        let (left, width) = self.span(place, divider);
        let slope = (self.height * 0.2).min(width * 0.08);
        let mut corners = vec![
            (left, self.height),
            (left + slope, 0.0),
            (left + width - slope, 0.0),
            (left + width, self.height),
        ];
        corners.extend((place + 1 < self.across).then_some((divider.width, self.height)));
        corners.extend([(divider.width, divider.height), (0.0, divider.height)]);
        corners.extend((place > 0).then_some((0.0, self.height)));
        let point = |(x, y)| Point::from_xy(x, y);
        corners.into_iter().map(point).collect()
    }
}
