//! The grid of a plan, and which cells open on to which.

use crate::base::limits;
use crate::base::names::counted;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{Size, rounded};
use crate::model::fields::{Field, Value, text_of};

const MOST_MISTAKES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlanCell {
    Ground,
    Room(char),
    Across,
    Down,
    Junction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Compass {
    North,
    East,
    South,
    West,
}

pub(super) const SIDES: [Compass; 4] =
    [Compass::North, Compass::East, Compass::South, Compass::West];

/// A cell's position, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone)]
pub(super) struct Plan {
    cells: Vec<PlanCell>,
    pub columns: usize,
    pub rows: usize,
    pub cell: Size,
    pub place: Place,
    /// Where each row starts in the source, if it is written there as it reads.
    starts: Vec<Option<usize>>,
}

impl Compass {
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The side so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        SIDES[(self as usize + quarters) % 4]
    }

    /// One step that way, across and down.
    pub fn step(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub fn is_top_or_bottom(self) -> bool {
        matches!(self, Self::North | Self::South)
    }
}

impl PlanCell {
    fn read(sign: char) -> Option<Self> {
        match sign {
            '.' => Some(Self::Ground),
            '-' | '–' | '—' => Some(Self::Across),
            '|' => Some(Self::Down),
            '+' => Some(Self::Junction),
            _ => sign.is_alphanumeric().then_some(Self::Room(sign)),
        }
    }

    pub fn is_corridor(self) -> bool {
        matches!(self, Self::Across | Self::Down | Self::Junction)
    }

    /// Whether it is a `-` or `|` with an end on that side.
    pub fn points(self, side: Compass) -> bool {
        self == if side.is_top_or_bottom() {
            Self::Down
        } else {
            Self::Across
        }
    }

    fn opens(self, side: Compass) -> bool {
        matches!(self, Self::Room(_) | Self::Junction) || self.points(side)
    }
}

impl Plan {
    pub fn solid(size: Size) -> Self {
        Self {
            cells: vec![PlanCell::Ground],
            columns: 1,
            rows: 1,
            cell: size,
            place: Place::Nowhere,
            starts: Vec::new(),
        }
    }

    /// From text of several lines, or a list of them.
    pub fn read(field: &Field, size: Size) -> Result<Self, Vec<Problem>> {
        let text = match &field.value {
            Value::Array(lines) => lines.iter().map(text_of).collect::<Vec<_>>().join("\n"),
            other => text_of(other),
        };
        let lines: Vec<&str> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let lengths: Vec<usize> = lines.iter().map(|line| line.chars().count()).collect();
        let refusal = |message: &str, hint: String| {
            Err(vec![
                Problem::error(Code::BadPlan, message)
                    .at(field.place.clone())
                    .help(hint),
            ])
        };
        if lengths
            .iter()
            .chain([&lines.len()])
            .any(|length| *length > limits::PLAN_CELLS)
        {
            return refusal(
                "this plan is too big",
                format!("the limit is {} cells each way", limits::PLAN_CELLS),
            );
        }
        let commonest = lengths
            .iter()
            .rev()
            .max_by_key(|length| lengths.iter().filter(|n| n == length).count());
        let Some(&columns) = commonest else {
            return refusal(
                "this plan is empty",
                "draw it in rows such as `.AA-+-`".into(),
            );
        };
        let mut plan = Self {
            cells: Vec::new(),
            columns,
            rows: lines.len(),
            cell: Size::new(
                size.width / columns as f32,
                size.height / lines.len() as f32,
            ),
            place: field.place.clone(),
            starts: starts(&lines, &field.place),
        };
        let mut problems = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            plan.cells.extend(line.chars().filter_map(PlanCell::read));
            if let Some((column, sign)) = line
                .chars()
                .enumerate()
                .find(|(_, sign)| PlanCell::read(*sign).is_none())
            {
                let sign = if sign.is_whitespace() {
                    "a space".into()
                } else {
                    format!("`{}`", sign.escape_debug())
                };
                problems.push(
                    plan.point(
                        Problem::error(Code::BadPlan, format!("{sign} means nothing in a plan")),
                        Spot { row, column },
                    )
                    .help(
                        "use letters for rooms, `-` and `|` for corridors, `+` for bends and \
                         `.` for ground",
                    ),
                );
            } else if lengths[row] != columns {
                let message = format!(
                    "this row of the plan has {}, not {columns}",
                    counted(lengths[row], "cell")
                );
                let problem = plan.point(
                    Problem::error(Code::BadPlan, message),
                    Spot {
                        row,
                        column: lengths[row] - 1,
                    },
                );
                problems
                    .push(problem.help("make every row the same length, filling it out with `.`"));
            }
        }
        problems.truncate(MOST_MISTAKES);
        if problems.is_empty() {
            Ok(plan)
        } else {
            Err(problems)
        }
    }

    /// Puts the caret on that cell, or failing that says where it is.
    pub fn point(&self, problem: Problem, spot: Spot) -> Problem {
        match self.place_of(spot) {
            Some(place) => problem.at(place),
            None => problem.at(self.place.clone()).label(format!(
                "row {}, cell {}",
                spot.row + 1,
                spot.column + 1
            )),
        }
    }

    pub fn place_of(&self, spot: Spot) -> Option<Place> {
        let start = (*self.starts.get(spot.row)?)?;
        let Place::Text(source, _) = &self.place else {
            return None;
        };
        let (offset, sign) = source.text[start..].char_indices().nth(spot.column)?;
        Some(source.at(start + offset..start + offset + sign.len_utf8()))
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let columns = self.columns;
        (0..self.cells.len()).map(move |index| Spot {
            row: index / columns,
            column: index % columns,
        })
    }

    pub fn index(&self, spot: Spot) -> usize {
        spot.row * self.columns + spot.column
    }

    pub fn at(&self, spot: Spot) -> PlanCell {
        self.cells[self.index(spot)]
    }

    pub fn beside(&self, spot: Spot, side: Compass) -> Option<Spot> {
        let (across, down) = side.step();
        let row = spot.row.checked_add_signed(down)?;
        let column = spot.column.checked_add_signed(across)?;
        (row < self.rows && column < self.columns).then_some(Spot { row, column })
    }

    /// The neighbour that one can walk to on that side. Two rooms that touch have a wall between
    /// them.
    pub fn way(&self, spot: Spot, side: Compass) -> Option<Spot> {
        self.beside(spot, side)
            .filter(|next| match (self.at(spot), self.at(*next)) {
                (PlanCell::Room(here), PlanCell::Room(there)) => here == there,
                (here, there) => here.opens(side) && there.opens(side.turned(2)),
            })
    }

    pub fn is_exit(&self, spot: Spot, side: Compass) -> bool {
        self.at(spot).points(side) && self.beside(spot, side).is_none()
    }

    pub fn centre(&self, spot: Spot) -> (f32, f32) {
        (
            (spot.column as f32 + 0.5) * self.cell.width,
            (spot.row as f32 + 0.5) * self.cell.height,
        )
    }

    /// The middle of the cell's edge on that side, moved `beyond` millimetres further.
    pub fn edge(&self, spot: Spot, side: Compass, beyond: f32) -> (f32, f32) {
        let (x, y) = self.centre(spot);
        let (across, down) = side.step();
        (
            x + across as f32 * (self.cell.width / 2.0 + beyond),
            y + down as f32 * (self.cell.height / 2.0 + beyond),
        )
    }
}

fn starts(lines: &[&str], place: &Place) -> Vec<Option<usize>> {
    let Place::Text(source, span) = place else {
        return Vec::new();
    };
    let mut from = span.start;
    let find = |line: &&str| {
        let start = from + source.text[from..span.end].find(line)?;
        from = start + line.len();
        Some(start)
    };
    lines.iter().map(find).collect()
}

/// Millimetres, short enough to read in an SVG file.
pub(super) fn number(mm: f32) -> Value {
    let mm = rounded(mm, 3);
    if mm.fract() == 0.0 {
        (mm as i64).into()
    } else {
        mm.into()
    }
}
