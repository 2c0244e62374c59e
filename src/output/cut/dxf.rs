//! A cut file as DXF: polylines in millimetres, up and right from the page's bottom left corner.
//!
//! It keeps to release 12 of the format and to straight lines, which every program reads.

use kurbo::{PathEl, Point};

use crate::base::geometry::{Path, curves};
use crate::base::units::{Size, rounded};
use crate::impose::CutLines;

/// The millimetres by which a polyline may stray from its curve.
const TOLERANCE: f64 = 0.005;
/// AutoCAD's numbers for colours.
const RED: u8 = 1;
const BLUE: u8 = 5;
const MILLIMETRES: u8 = 4;

/// A DXF file is a list of values, each after a number that says what it is.
#[derive(Default)]
struct Dxf(String);

impl Dxf {
    fn put(&mut self, code: u8, value: impl std::fmt::Display) -> &mut Self {
        self.0 += &format!("{code}\n{value}\n");
        self
    }

    fn point(&mut self, x: f32, y: f32) -> &mut Self {
        self.put(10, rounded(x, 3)).put(20, rounded(y, 3))
    }
}

pub(super) fn document(lines: &CutLines, paper: Size) -> String {
    let layers = [("FOLD", BLUE, &lines.folds), ("CUT", RED, &lines.cuts)];
    let mut dxf = Dxf::default();
    dxf.put(0, "SECTION").put(2, "HEADER");
    dxf.put(9, "$ACADVER").put(1, "AC1009");
    dxf.put(9, "$MEASUREMENT").put(70, 1);
    dxf.put(9, "$INSUNITS").put(70, MILLIMETRES);
    dxf.put(0, "ENDSEC");

    dxf.put(0, "SECTION").put(2, "TABLES");
    dxf.put(0, "TABLE").put(2, "LAYER").put(70, layers.len());
    for (name, color, _) in layers {
        dxf.put(0, "LAYER").put(2, name).put(70, 0);
        dxf.put(62, color).put(6, "CONTINUOUS");
    }
    dxf.put(0, "ENDTAB").put(0, "ENDSEC");

    dxf.put(0, "SECTION").put(2, "ENTITIES");
    for (name, color, paths) in layers {
        for (corners, is_closed) in paths.iter().flat_map(polylines) {
            dxf.put(0, "POLYLINE").put(8, name).put(62, color);
            dxf.put(66, 1).put(70, u8::from(is_closed));
            for corner in corners {
                dxf.put(0, "VERTEX").put(8, name);
                dxf.point(corner.x as f32, paper.height - corner.y as f32);
            }
            dxf.put(0, "SEQEND").put(8, name);
        }
    }
    dxf.put(0, "ENDSEC").put(0, "EOF");
    dxf.0
}

/// The corners of each figure, and whether it is closed.
fn polylines(path: &Path) -> Vec<(Vec<Point>, bool)> {
    let mut figures: Vec<(Vec<Point>, bool)> = Vec::new();
    kurbo::flatten(curves(path), TOLERANCE, |element| {
        match (element, figures.last_mut()) {
            (PathEl::MoveTo(start), _) => figures.push((vec![start], false)),
            (PathEl::LineTo(to), Some((corners, _))) => corners.push(to),
            (PathEl::ClosePath, Some((corners, is_closed))) => {
                let start = corners[0];
                corners.pop_if(|last| last.distance(start) < TOLERANCE);
                *is_closed = true;
            }
            _ => {}
        }
    });
    figures
}
