//! The nets of boxes, as trees of leaves that hang on each other by their folds.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::base::geometry::{Point, Rect, Transform, mapped};
use crate::base::units::Size;
use crate::impose::corners::frames;
use crate::model::carton::{BoxStyle, Carton};
use crate::model::game::Role;

/// The edge by which a leaf hangs on another. Edges are counted clockwise from the top, from 0.
pub(super) const HINGE: usize = 2;
/// The depth of a glue tab, where there is room for it.
const TAB: f32 = 12.0;
/// The straight pieces that stand for a quarter of a circle.
const ARC_STEPS: u8 = 16;

/// A flat part of a net, between folds and cuts.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    /// Its width runs along its hinge.
    pub size: Size,
    pub kind: LeafKind,
    /// What hangs on each edge.
    pub children: [Option<Box<Leaf>>; 4],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum LeafKind {
    Panel(Panel),
    /// It slides in behind the back, and holds the top shut.
    Tuck,
    /// It folds in under the top or the bottom.
    Dust,
    /// It is glued behind the panel of that name.
    Glue(&'static str),
}

/// One of the six sides of a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub side: Role,
    /// What a glue tab calls it.
    pub name: &'static str,
    /// What is printed on it.
    pub face: Role,
    /// The edge that is the top of that face.
    pub top: usize,
    /// Whether that edge has a notch for the thumb.
    pub has_notch: bool,
}

/// A tuck box has one, and a tray two: its lid and itself.
pub(super) fn nets(carton: Carton) -> Vec<Leaf> {
    match carton.style {
        BoxStyle::Tuck => vec![tuck_box(carton)],
        BoxStyle::Tray => vec![
            tray(carton.cover(), Panel::new(Role::Front, "lid", 0), None),
            tray(carton, Panel::new(Role::Back, "floor", 0), Some(Role::Flap)),
        ],
    }
}

/// The top hangs on the front, so that the notch is in the back and leaves the picture whole. Both
/// sides read from top to bottom, as the spine of a book does.
fn tuck_box(carton: Carton) -> Leaf {
    let Size { width, height } = carton.front;
    let depth = carton.depth;
    let tuck = carton.face_size(Role::Flap).height;
    let dust = tuck.min(width * 0.45).min(depth + 3.0);
    let side = |role, name, top| {
        Leaf::panel(Panel::new(role, name, top), height, depth)
            .with(1, Leaf::new(LeafKind::Dust, depth, dust))
            .with(3, Leaf::new(LeafKind::Dust, depth, dust))
    };
    let notched = Panel {
        has_notch: true,
        ..Panel::new(Role::Back, "back", 3)
    };
    let seam = Leaf::new(LeafKind::Glue("left side"), height, TAB.min(depth - 1.0));
    // The bottom is glued over a flap that lies flat, which leaves no edge for cards to catch on.
    let floor = Leaf::new(LeafKind::Glue("bottom"), width, (depth - 1.0).min(25.0));
    let back = Leaf::panel(notched, height, width)
        .with(0, seam)
        .with(1, floor);
    let top = Leaf::panel(Panel::new(Role::Top, "top", 0), width, depth)
        .with(0, Leaf::new(LeafKind::Tuck, width, tuck));
    let bottom = Leaf::panel(Panel::new(Role::Bottom, "bottom", HINGE), width, depth);
    Leaf::panel(Panel::new(Role::Front, "front", 0), width, height)
        .with(0, top)
        .with(1, side(Role::Right, "right side", 0).with(0, back))
        .with(2, bottom)
        .with(3, side(Role::Left, "left side", HINGE))
}

/// Four walls round `middle`, which read upright while the box lies on its back. `plain` is what
/// they all show, if they have no faces of their own.
fn tray(carton: Carton, middle: Panel, plain: Option<Role>) -> Leaf {
    let Size { width, height } = carton.front;
    let wall = |side, length| {
        let panel = Panel {
            face: plain.unwrap_or(side),
            ..Panel::new(side, "next wall", if plain.is_some() { 0 } else { HINGE })
        };
        Leaf::panel(panel, length, carton.depth)
    };
    let tab = Leaf::new(
        LeafKind::Glue("next wall"),
        carton.depth,
        TAB.min(width * 0.4),
    );
    let tabbed = |side| wall(side, height).with(1, tab.clone()).with(3, tab.clone());
    Leaf::panel(middle, width, height)
        .with(0, wall(Role::Top, width))
        .with(1, tabbed(Role::Right))
        .with(2, wall(Role::Bottom, width))
        .with(3, tabbed(Role::Left))
}

impl Panel {
    fn new(side: Role, name: &'static str, top: usize) -> Self {
        Self {
            side,
            name,
            face: side,
            top,
            has_notch: false,
        }
    }
}

impl Leaf {
    fn new(kind: LeafKind, width: f32, height: f32) -> Self {
        Self {
            size: Size::new(width, height),
            kind,
            children: Default::default(),
        }
    }

    fn panel(panel: Panel, width: f32, height: f32) -> Self {
        Self::new(LeafKind::Panel(panel), width, height)
    }

    fn with(mut self, edge: usize, child: Self) -> Self {
        self.children[edge] = Some(Box::new(child));
        self
    }

    /// From the leaf on that edge to this one.
    fn to_parent(&self, edge: usize, child: &Self) -> Transform {
        frames(self.size)[edge].pre_translate(0.0, -child.size.height)
    }

    /// This leaf and then all that hang on it, each with the way from it to where `to_net` leads.
    pub fn leaves(&self, to_net: Transform) -> Vec<(&Self, Transform)> {
        let mut all = vec![(self, to_net)];
        for (edge, child) in self.children.iter().enumerate() {
            if let Some(child) = child {
                all.extend(child.leaves(to_net.pre_concat(self.to_parent(edge, child))));
            }
        }
        all
    }

    /// The net in parts: first what is left of it, and then each of `sides` with a tab to glue it
    /// back on by.
    pub fn parted(mut self, sides: &[Role]) -> Vec<Self> {
        let mut parts = Vec::new();
        self.shed(sides, &mut parts);
        parts.insert(0, self);
        parts
    }

    fn shed(&mut self, sides: &[Role], parts: &mut Vec<Self>) {
        let LeafKind::Panel(Panel { name, .. }) = self.kind else {
            return;
        };
        let is_shed = |child: &mut Box<Self>| match child.kind {
            LeafKind::Panel(panel) => sides.contains(&panel.side),
            _ => false,
        };
        for (edge, child) in self.children.iter_mut().enumerate() {
            if let Some(child) = child {
                child.shed(sides, parts);
            }
            if let Some(part) = child.take_if(is_shed) {
                let room = [self.size.height, self.size.width][edge % 2];
                let depth = TAB.min(room * 0.45);
                let tab = Self::new(LeafKind::Glue(name), part.size.width, depth);
                parts.push(part.with(HINGE, tab));
            }
        }
    }

    /// The box round the net that hangs on this leaf.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::from_points(&self.outline())
    }

    /// The cut round the net that hangs on this leaf, clockwise.
    pub fn outline(&self) -> Vec<Point> {
        let mut corners = Vec::new();
        self.trace(&[3, 0, 1, HINGE], Transform::identity(), &mut corners);
        corners.dedup_by(|one, other| one.distance(*other) < 0.001);
        corners
    }

    /// Adds the corners along `edges`, without the end of the last.
    fn trace(&self, edges: &[usize], to_net: Transform, corners: &mut Vec<Point>) {
        let placed = |to_net: Transform| move |(x, y)| mapped(to_net, x, y);
        let LeafKind::Panel(panel) = self.kind else {
            let mut profile = self.profile(0.0);
            profile.pop();
            return corners.extend(profile.into_iter().map(placed(to_net)));
        };
        for &edge in edges {
            if let Some(child) = &self.children[edge] {
                let to_net = to_net.pre_concat(self.to_parent(edge, child));
                child.trace(&[3, 0, 1], to_net, corners);
                continue;
            }
            let mut along = vec![(0.0, 0.0)];
            if panel.has_notch && edge == panel.top {
                along.extend(notch(self.size.turned()));
            }
            let to_net = to_net.pre_concat(frames(self.size)[edge]);
            corners.extend(along.into_iter().map(placed(to_net)));
        }
    }

    /// The corners of a flap, from one end of its hinge to the other. The first `skipped`
    /// millimetres of one that tapers are left out.
    pub fn profile(&self, skipped: f32) -> Vec<(f32, f32)> {
        let Size { width, height } = self.size;
        let half = match self.kind {
            LeafKind::Tuck => {
                // Its shoulders are nearly as wide as the box, so that they grip.
                let shoulder = 0.4;
                let radius = (height * 0.7).min(width * 0.3);
                let arc = steps(ARC_STEPS, FRAC_PI_2)
                    .map(|(sin, cos)| (shoulder + radius * (1.0 - cos), radius * (1.0 - sin)));
                let start = [(0.0, height), (shoulder, height - shoulder)];
                start.into_iter().chain(arc).collect()
            }
            // Flaps taper, so that they clear each other and the corners of the box.
            _ => {
                let taper = (height * 0.3).min(width * 0.2);
                vec![(taper * skipped / height, height - skipped), (taper, 0.0)]
            }
        };
        let mirrored = half.iter().rev().map(|(x, y)| (width - x, *y));
        half.iter().copied().chain(mirrored).collect()
    }
}

/// A hollow in the middle of the top of an upright panel.
fn notch(panel: Size) -> impl Iterator<Item = (f32, f32)> {
    let reach = (panel.width * 0.2).min(8.0);
    let depth = (reach * 0.75).min(panel.height * 0.2);
    steps(2 * ARC_STEPS, PI).map(move |(sin, cos)| (panel.width / 2.0 - reach * cos, depth * sin))
}

/// The sine and cosine at each of `count` steps through `angle`, and at its start.
fn steps(count: u8, angle: f32) -> impl Iterator<Item = (f32, f32)> {
    (0..=count).map(move |step| (angle * f32::from(step) / f32::from(count)).sin_cos())
}
