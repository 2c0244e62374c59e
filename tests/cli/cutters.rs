//! Sheets for cutting machines, with their cut files laid over them.

use cardpress::{BuildOptions, Cutter, OpenOptions, Project};
use image::RgbImage;
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, Point, Rect, Shape};

use crate::paper::{add, append, words};
use crate::sandbox::Sandbox;
use crate::seen;
use crate::sheets::{POKER, deck, game};

const PIXELS_PER_MM: f64 = 6.0;

/// The figures of one layer, in millimetres from the page's top left corner.
fn svg_layer(svg: &[u8], layer: &str) -> Vec<BezPath> {
    let document = roxmltree::Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let root = document.root_element();
    let [width, height] = ["width", "height"].map(|side| root.attribute(side).unwrap());
    let true_size = format!("0 0 {width} {height}").replace("mm", "");
    assert!(width.ends_with("mm") && root.attribute("viewBox") == Some(&true_size));
    let layers = root
        .children()
        .filter(|node| node.attribute("id") == Some(layer));
    let paths = layers.flat_map(|layer| layer.children());
    let data = paths.filter_map(|path| path.attribute("d"));
    let figures = data.flat_map(|data| data.split('M').skip(1));
    let parsed = figures.map(|figure| BezPath::from_svg(&format!("M{figure}")).unwrap());
    parsed.collect()
}

fn dxf_layer(dxf: &[u8], layer: &str, page_height: f64) -> Vec<Vec<Point>> {
    let text = str::from_utf8(dxf).unwrap();
    let own = text.split("\nPOLYLINE\n").skip(1);
    let own = own.filter(|polyline| polyline.starts_with(&format!("8\n{layer}\n")));
    let corner = |vertex: &str| {
        let lines = Vec::from_iter(vertex.lines());
        assert_eq!((lines[2], lines[4]), ("10", "20"));
        let [x, y] = [lines[3], lines[5]].map(|number| number.parse::<f64>().unwrap());
        Point::new(x, page_height - y)
    };
    own.map(|polyline| polyline.split("\nVERTEX\n").skip(1).map(corner).collect())
        .collect()
}

struct Cut {
    page: RgbImage,
    cuts: Vec<BezPath>,
    folds: Vec<BezPath>,
}

impl Cut {
    /// The first sheet on A4, whose two cut files must agree.
    fn of(sandbox: &Sandbox, stem: &str, options: &str) -> Self {
        sandbox.ok(&words(&format!("build game --vector --paper a4 {options}")));
        let read = |ending: &str| sandbox.read(&format!("output/game/{stem}{ending}"));
        let [cuts, folds] = ["cut", "fold"].map(|layer| {
            let figures = svg_layer(&read("-cut-1.svg"), layer);
            let polylines = dxf_layer(&read("-cut-1.dxf"), &layer.to_uppercase(), 297.0);
            assert_eq!(figures.len(), polylines.len());
            for (figure, corners) in figures.iter().zip(polylines) {
                assert!(corners.len() >= 2);
                assert!(corners.iter().all(|at| distance(figure, *at) < 0.02));
            }
            figures
        });
        let page = seen::pages(read(".pdf"), 25.4 * PIXELS_PER_MM as f32).remove(0);
        Self { page, cuts, folds }
    }

    fn pixel(&self, at: Point) -> [u8; 3] {
        self.page[((at.x * PIXELS_PER_MM) as u32, (at.y * PIXELS_PER_MM) as u32)].0
    }

    fn points_where(&self, test: impl Fn([u8; 3]) -> bool) -> impl Iterator<Item = Point> {
        let found = self
            .page
            .enumerate_pixels()
            .filter(move |(.., it)| test(it.0));
        let mm = |pixel: u32| (f64::from(pixel) + 0.5) / PIXELS_PER_MM;
        found.map(move |(x, y, _)| Point::new(mm(x), mm(y)))
    }

    /// Whether a point is in a piece, or in the corner of its bleed.
    fn is_cut_out(&self, at: Point) -> bool {
        let mut cuts = self.cuts.iter();
        cuts.clone().any(|cut| cut.contains(at)) || cuts.any(|cut| distance(cut, at) < 5.6)
    }

    /// The blade stays on ink, and ink reaches no further past it than bleed does.
    #[track_caller]
    fn assert_follows_the_print(&self) {
        for segment in self.cuts.iter().flat_map(|cut| cut.segments()) {
            for at in [0.25, 0.5, 0.75].map(|share| segment.eval(share)) {
                assert_ne!(self.pixel(at), [255; 3], "{at:?} is on bare paper");
            }
        }
        let is_front = |[red, _, blue]: [u8; 3]| red > 150 && blue < 50;
        for at in self.points_where(is_front).step_by(211) {
            assert!(self.is_cut_out(at), "{at:?} is not cut out");
        }
    }
}

fn distance(figure: &BezPath, at: Point) -> f64 {
    let segments = figure.segments();
    let squares = segments.map(|segment| segment.nearest(at, 1e-3).distance_sq);
    squares.fold(f64::MAX, f64::min).sqrt()
}

#[test]
fn cut_files_lie_on_the_very_edges_of_cards_and_tokens() {
    let card = 63.5 * 88.9 - (4.0 - std::f64::consts::PI) * 9.0;
    for (table, row, size, keys, area) in [
        ("deck", "card", POKER, "", card),
        ("tokens", "token", (30.0, 30.0), "shape = 'round'", 706.86),
        ("tokens", "token", (26.0, 30.0), "shape = 'hex'", 585.0),
    ] {
        for cutter in ["silhouette", "cricut"] {
            let sandbox = game(table, row, size, keys, &[5]);
            // A green cross in the middle of each piece shows where it truly is.
            let (x, y) = (size.0 / 2.0, size.1 / 2.0);
            let cross = format!(r##"<path d="M{x} {y} m-2 0 h4 m-2 -2 v4" stroke="#0f0"/></svg>"##);
            let svg = String::from_utf8(sandbox.read("game/front.svg")).unwrap();
            sandbox.write("game/front.svg", svg.replace("</svg>", &cross));
            let cut = Cut::of(&sandbox, "probe", &format!("--cutter {cutter}"));
            assert_eq!((cut.cuts.len(), cut.folds.len()), (5, 0));
            assert!(
                cut.cuts
                    .iter()
                    .all(|it| (it.area().abs() - area).abs() < 1.0)
            );
            cut.assert_follows_the_print();

            let green = Vec::from_iter(cut.points_where(|[red, green, _]| green > 128 && red < 99));
            for outline in &cut.cuts {
                let own = Vec::from_iter(green.iter().filter(|at| outline.contains(**at)));
                let middle = outline.bounding_box().center();
                let drift: kurbo::Vec2 = own.iter().map(|at| **at - middle).sum();
                assert!(drift.length() / (own.len() as f64) < 0.15);
            }
        }
    }
}

#[test]
fn standees_and_dice_have_folds_apart_from_their_cuts() {
    for (table, row, size, folds) in [
        ("standees", "standee", (25.0, 40.0), 3),
        ("dice", "die", (20.0, 20.0), 12),
    ] {
        let sandbox = game(table, row, size, "", &[3]);
        if table == "dice" {
            append(&sandbox, "faces = [1, 2, 3, 4, 5, 6]\n");
        }
        let cut = Cut::of(&sandbox, "probe", "--cutter silhouette");
        assert_eq!((cut.cuts.len(), cut.folds.len()), (3, 3 * folds));
        for fold in cut.folds.iter().flat_map(|fold| fold.segments()) {
            assert!(cut.cuts.iter().any(|it| it.contains(fold.eval(0.5))));
            // Its printed dashes lie under it.
            let mut along = (0..100).map(|step| cut.pixel(fold.eval(f64::from(step) / 100.0)));
            assert!(along.any(|[red, green, blue]| red < 160 && green == blue));
        }
        let is_front = |[red, _, blue]: [u8; 3]| red > 150 && blue < 50;
        let mut inked = cut.points_where(is_front).step_by(211);
        assert!(inked.all(|at| cut.is_cut_out(at)));
    }
}

#[test]
fn boxes_and_dividers_are_cut_along_their_own_outlines() {
    let sandbox = deck(POKER, &[4]);
    let more = "[[box]]\nholds = 'probe'\ndefaults = { color = '#f00' }\n\
                [[box]]\nid = 'tray'\nstyle = 'tray'\nsize = '40 mm'\ndepth = '9 mm'\n\
                [[dividers]]\ndefaults = { color = '#f00' }\n\
                divider = [{ name = 'A' }, { name = 'B' }]\n";
    append(&sandbox, more);
    for (set, cuts, folds) in [("box", 1, 12), ("tray", 2, 16), ("dividers", 2, 0)] {
        let cut = Cut::of(&sandbox, set, &format!("--cutter cricut --set {set}"));
        assert_eq!((cut.cuts.len(), cut.folds.len()), (cuts, folds), "{set}");
        for fold in cut.folds.iter().flat_map(|fold| fold.segments()) {
            assert!(cut.cuts.iter().any(|it| it.contains(fold.eval(0.5))));
        }
        if set == "dividers" {
            // A card, and a tab that is half as wide and slopes by 1.6 mm at each end.
            let area = 63.5 * 88.9 + (31.75 - 1.6) * 8.0;
            assert!(
                cut.cuts
                    .iter()
                    .all(|it| (it.area().abs() - area).abs() < 1.0)
            );
        }
    }
}

#[test]
fn a_silhouette_has_its_three_marks_and_nothing_near_them() {
    let sandbox = deck(POKER, &[4]);
    add(&sandbox, "tokens", "coins", (22.0, 22.0), 1, 12);
    let cut = Cut::of(&sandbox, "game", "--cutter silhouette --pack");
    assert_eq!(cut.cuts.len(), 16);
    cut.assert_follows_the_print();
    let marks = [
        Rect::new(10.0, 10.0, 15.0, 15.0),
        Rect::new(180.0, 9.75, 200.25, 10.25),
        Rect::new(199.75, 9.75, 200.25, 30.0),
        Rect::new(9.75, 267.0, 10.25, 287.25),
        Rect::new(9.75, 286.75, 30.0, 287.25),
    ];
    assert!(marks.iter().all(|mark| cut.pixel(mark.center()) == [0; 3]));
    let zones = [(10.0, 10.0), (180.0, 10.0), (10.0, 267.0)]
        .map(|corner| Rect::from_origin_size(corner, (20.0, 20.0)));
    for at in cut.points_where(|pixel| pixel != [255; 3]) {
        let is_mark = marks.iter().any(|mark| mark.inflate(0.2, 0.2).contains(at));
        let is_clear = zones.iter().any(|zone| zone.contains(at))
            || !Rect::new(10.0, 10.0, 200.0, 287.0).contains(at);
        assert!(is_mark || !is_clear, "ink at {at:?}");
    }
}

#[test]
fn a_cricut_sheet_keeps_within_the_print_then_cut_area() {
    let cut = Cut::of(&deck(POKER, &[8]), "probe", "--cutter cricut");
    assert_eq!(cut.cuts.len(), 8);
    let area = Rect::from_center_size((105.0, 148.5), (183.2, 270.0));
    assert!(
        cut.points_where(|it| it != [255; 3])
            .all(|at| area.contains(at))
    );
}

#[test]
fn each_layout_has_its_files_and_old_ones_are_cleared() {
    let sandbox = deck(POKER, &[14]);
    let build = |options: &str| sandbox.ok(&words(&format!("build game --vector {options}")));
    let files = || {
        let entries = sandbox.path("output/game").read_dir().unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names = Vec::from_iter(names.filter(|name| name.contains("-cut-")));
        names.sort();
        names.join(" ").replace("probe-cut-", "")
    };
    let said = build("--cutter silhouette").stdout;
    assert!(said.contains("probe-cut-1.dxf cuts sheets 1 to 2\n"));
    assert!(said.contains("probe-cut-2.dxf cuts sheet 3\n"));
    assert_eq!(files(), "1.dxf 1.svg 2.dxf 2.svg");
    build("--cutter silhouette --fill blank");
    assert_eq!(files(), "1.dxf 1.svg");

    let edited = [&sandbox.read("output/game/probe-cut-1.svg")[..], b"\n"].concat();
    sandbox.write("output/game/probe-cut-1.svg", edited);
    sandbox.write("output/game/probe-cut-7.svg", "<svg/>");
    assert!(build("").stderr.contains("has been changed"));
    assert_eq!(files(), "1.svg 7.svg");

    // They go with a PDF that is out of date.
    build("--cutter cricut --combine");
    assert!(files().contains("game-cut-1.svg"));
    append(
        &sandbox,
        "[[deck.card]]\nname = 'New'\nfront_color = 'red'\nback_color = 'red'\n",
    );
    build("");
    assert_eq!(files(), "1.svg 7.svg");
}

#[test]
fn the_library_gives_the_same_cut_files_as_bytes() {
    let sandbox = deck(POKER, &[2]);
    sandbox.ok(&words("build game --vector --paper a4 --cutter cricut"));
    let project = Project::open(sandbox.path("game"), &OpenOptions::default()).unwrap();
    let mut options = BuildOptions::default();
    options.print.paper = "a4".parse().ok();
    options.print.vector = Some(true);
    options.print.cutter = Some(Cutter::Cricut);
    let files = project.write_pdf(&options, Vec::new()).unwrap().cut_files;
    assert_eq!(files.len(), 2);
    for file in files {
        assert_eq!(file.sheets, [1]);
        assert_eq!(
            file.bytes,
            sandbox.read(&format!("output/game/probe-{}", file.name))
        );
    }
}
