//! Which back goes behind which card.

use cardpress::{MemoryFiles, Project, ProxyOptions, Role};

use super::sample::*;

fn with_backs(pages: &[Page], backs: &str) -> Project {
    open(pdf(pages), |options| options.pdf.backs = Some(backs.into()))
}

/// The design on the back of each card.
fn backs(project: &Project) -> Vec<usize> {
    let cards = 1..=fronts(project).len();
    cards
        .map(|card| face(project, card, Role::Back).0)
        .collect()
}

#[test]
fn alternating_backs_are_mirrored_as_the_sheet_turns() {
    for (way, axis, corner) in [("long-edge", 0, 0), ("short-edge", 1, 2)] {
        let pages = [
            rules(),
            SIX.page(0..6),
            SIX.behind(20..26, axis),
            SIX.page(6..7),
            SIX.behind(26..27, axis),
        ];
        let project = with_backs(&pages, way);
        assert_eq!(backs(&project), Vec::from_iter(20..27), "{way}");
        assert_eq!(face(&project, 2, Role::Back).1, corner, "{way}");
        let unstated = said(&open(pdf(&pages), |_| ()));
        assert!(
            unstated.contains(&format!("--source-backs {way}")),
            "{unstated}"
        );
    }
}

#[test]
fn a_stated_margin_is_mirrored_behind_unless_the_backs_are_not() {
    let unmirrored = SIX.page([21, 20, 23, 22, 25, 24]);
    for (behind, left) in [(SIX.behind(20..26, 0), 125.0), (unmirrored, 91.0)] {
        let project = open(pdf(&[SIX.page(0..6), behind]), |options| {
            options.pdf.backs = Some("long-edge".into());
            options.pdf.grid = Some("2x3".into());
            options.pdf.size = Some("60 x 85 mm".into());
            options.pdf.margin = Some("25mm,12mm".into());
            options.pdf.gap = Some("6mm".into());
        });
        let first = &project.pdf_pages()[1].cuts[0];
        assert!((first.rect_mm[0] - left).abs() < 0.1, "{first:?}");
        assert_eq!(backs(&project), Vec::from_iter(20..26));
    }
}

#[test]
fn a_last_page_of_backs_serves_every_card() {
    let pages = [SIX.page(0..6), SIX.page(6..8), SIX.behind([30; 6], 0)];
    assert_eq!(backs(&with_backs(&pages, "last")), [30; 8]);
    assert!(said(&open(pdf(&pages), |_| ())).contains("--source-backs last"));
    assert!(!said(&with_backs(&pages, "none")).contains("--source-backs"));
    assert!(!said(&open(pdf(&pages[..2]), |_| ())).contains("--source-backs"));
}

#[test]
fn backs_may_follow_all_the_fronts_or_be_in_another_file() {
    let front_pages = [SIX.page(0..6), SIX.page(6..7)];
    let back_pages = [SIX.behind(20..26, 0), SIX.behind(26..27, 0)];
    let all = [front_pages.clone(), back_pages.clone()].concat();
    let expected = Vec::from_iter(20..27);
    assert_eq!(backs(&with_backs(&all, "last")), expected);
    assert_eq!(backs(&with_backs(&all, "3-4")), expected);

    let files = [("a.pdf", pdf(&front_pages)), ("b.pdf", pdf(&back_pages))];
    let mut options = ProxyOptions::default();
    options.sources = vec!["a.pdf".into()];
    options.pdf.backs = Some("b.pdf".into());
    let project = Project::proxy_from_files(MemoryFiles::from_iter(files), &options);
    assert_eq!(backs(&project), expected);
}

#[test]
fn a_card_with_nothing_behind_it_is_told_of() {
    let project = with_backs(&[SIX.page(0..3), SIX.behind(20..22, 0)], "long-edge");
    assert!(said(&project).contains("found no back for 1 card on page 1"));
}
