// The arithmetic of a grid of cards on a PDF's page, and how it is written in proxies.toml.

/** @import {Grid, Pair, Pdf, PdfPage, Values} from "./choices.js" */

/** The shortest side of a card that the engine will cut, in millimetres. */
const SMALLEST = 5;

/** @typedef {"whole" | "gap" | Pair} Grip A corner is 0 or 1 for each of the near and far sides. */

/** @param {(axis: 0 | 1) => number} along @returns {Pair} */
const pair = (along) => [along(0), along(1)];
/** @param {number} value @param {number} least @param {number} most */
const within = (value, least, most) => Math.max(least, Math.min(most, value));
/** @param {number} length */
export const rounded = (length) => Math.round(length * 100) / 100;

/** From the first card's near edge to the last one's far edge. @param {Grid} grid */
export const extentOf = ({ count, size, gap }) => pair((axis) => count[axis] * (size[axis] + gap[axis]) - gap[axis]);

/** @param {PdfPage} page */
export const hasFronts = (page) => page.cuts.some((cut) => !cut.isBack);

/**
 * What is stated, and for the rest what was found on the fullest page of fronts.
 * @param {Pdf} pdf @returns {Grid | undefined}
 */
export function gridOf({ pages, stated }) {
  const cards = (/** @type {Grid} */ { count }) => count[0] * count[1];
  const grids = pages.filter(hasFronts).flatMap((page) => page.grid ?? []);
  const [found] = grids.sort((one, other) => cards(other) - cards(one));
  const [count, size] = [stated.count ?? found?.count, stated.size ?? found?.size];
  const [margin, gap] = [stated.margin ?? found?.margin, stated.gap ?? found?.gap];
  return count && size && margin && gap ? { count, size, margin, gap } : undefined;
}

/**
 * The grid once `grip` has been moved `by` so much. It stays on the `page`.
 * @param {Grid} grid @param {Grip} grip @param {Pair} by @param {Pair} page @returns {Grid}
 */
export function dragged(grid, grip, by, page) {
  const { count, size, margin } = grid;
  const extent = extentOf(grid);
  if (grip === "whole") {
    return { ...grid, margin: pair((axis) => within(margin[axis] + by[axis], 0, page[axis] - extent[axis])) };
  }
  if (grip === "gap") {
    const sizes = pair((axis) => {
      const most = extent[axis] / count[axis];
      return count[axis] > 1 ? within(size[axis] + by[axis], SMALLEST, most) : most;
    });
    const gaps = pair((axis) => (count[axis] > 1 ? (extent[axis] - count[axis] * sizes[axis]) / (count[axis] - 1) : 0));
    return { ...grid, size: sizes, gap: gaps };
  }
  const growth = pair((axis) => {
    const least = (SMALLEST - size[axis]) * count[axis];
    return grip[axis]
      ? within(by[axis], least, page[axis] - margin[axis] - extent[axis])
      : within(-by[axis], least, margin[axis]);
  });
  return {
    ...grid,
    margin: pair((axis) => margin[axis] - (grip[axis] ? 0 : growth[axis])),
    size: pair((axis) => size[axis] + growth[axis] / count[axis]),
  };
}

/** Such as `1-4,7`. @param {number[]} numbers */
export function asRanges(numbers) {
  const all = new Set(numbers);
  const sorted = [...all].sort((one, other) => one - other);
  const ends = sorted.filter((number) => !all.has(number + 1));
  const starts = sorted.filter((number) => !all.has(number - 1));
  return starts.map((start, run) => (start === ends[run] ? start : `${start}-${ends[run]}`)).join(",");
}

/** @param {Partial<{[Part in keyof Grid]: Pair | null}>} parts @returns {Values} */
export function asValues({ count, size, margin, gap }) {
  const lengths = (/** @type {Pair} */ both) => both.map((length) => `${rounded(length)}mm`).join(",");
  const values = {
    "pdf.grid": count && count.join("x"),
    "pdf.size": size && `${size.map(rounded).join(" x ")} mm`,
    "pdf.margin": margin && lengths(margin),
    "pdf.gap": gap && lengths(gap),
  };
  return /** @type {Values} */ (Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)));
}

/**
 * A grid that is given holds for every page that is read, so the first one also leaves out the pages of rules.
 * @param {Partial<Grid>} grid @param {Pdf} pdf @returns {Values}
 */
export function stating(grid, { pages, stated }) {
  const read = pages.filter((page) => page.isRead);
  const kept = read.filter((page) => page.cuts.length > 0 || page.isBlank);
  const isFirst = Object.values(stated).every((part) => part === null);
  const hasRules = isFirst && read.some(hasFronts) && kept.length < read.length;
  return { ...asValues(grid), ...(hasRules && { "pdf.pages": asRanges(kept.map((page) => page.number)) }) };
}
