//! A cut file as SVG: the whole page in millimetres, with a layer for folds and one for cuts.

use crate::base::geometry::{Path, PathSegment, Point};
use crate::base::units::{Size, rounded};
use crate::impose::CutLines;

pub(super) fn document(lines: &CutLines, paper: Size) -> String {
    let width = rounded(paper.width, 3);
    let height = rounded(paper.height, 3);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" \
         xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n"
    );
    // Folds come first, as a piece that is already cut loose would slip under the stylus.
    let layers = [
        ("fold", "#0000ff", &lines.folds),
        ("cut", "#ff0000", &lines.cuts),
    ];
    for (name, color, paths) in layers.into_iter().filter(|layer| !layer.2.is_empty()) {
        text += &format!(
            "<g id=\"{name}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\" \
             fill=\"none\" stroke=\"{color}\" stroke-width=\"0.1\">\n"
        );
        for path in paths {
            text += &format!("<path d=\"{}\"/>\n", data(path));
        }
        text += "</g>\n";
    }
    text + "</svg>\n"
}

fn data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", rounded(point.x, 3), rounded(point.y, 3));
    let commands = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => format!("M {}", at(to)),
        PathSegment::LineTo(to) => format!("L {}", at(to)),
        PathSegment::QuadTo(via, to) => format!("Q {} {}", at(via), at(to)),
        PathSegment::CubicTo(one, two, to) => format!("C {} {} {}", at(one), at(two), at(to)),
        PathSegment::Close => "Z".into(),
    });
    commands.collect::<Vec<_>>().join(" ")
}
