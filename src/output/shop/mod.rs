//! The `mpc` and `tgc` targets: pictures of the exact size that a print shop asks for, and a list
//! of counts.

mod autofill;
mod catalogue;

use self::autofill::OrderedCard;
use self::catalogue::Product;
pub(crate) use self::catalogue::{MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use super::plan::{FileContent, Member, Pieces, PlannedFile};
use super::png::{Png, PngFace, Turn};
use crate::base::geometry::Shape;
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::base::units::{Size, rounded};
use crate::model::game::{Kind, Role, Set};
use crate::render::PixelGrid;

pub(crate) const DPI: u32 = 300;
/// How many millimetres a side may differ from the shop's: half of it is lost or gained at each
/// edge.
const TOLERANCE: f32 = 1.0;
/// A difference below this is only a matter of rounding inches.
const ROUNDING: f32 = 0.3;

/// A product that is out by more than this share of a piece's length is not worth suggesting.
const FAR: f32 = 0.2;

/// What to ask a shop for, to get one set.
pub(crate) struct Order {
    product: &'static Product,
    /// A deck that takes the same pictures, in a shape that no `[[deck]]` can have.
    as_cards: Option<&'static Product>,
    /// The most cards in one of MPC Autofill's order files, if it can order this product.
    autofill: Option<usize>,
    /// Whether the shop wants the pieces on their side.
    is_sideways: bool,
    /// By how many millimetres the further side is out.
    misfit: f32,
}

impl Shop {
    /// The product that suits the set, or a warning that says why none does.
    pub fn order(&self, set: &Set) -> Result<Order, Problem> {
        let left_out = |what: String| {
            let message = format!(
                "`{}` is left out: cardpress cannot export {what} for {}",
                set.id, self.name
            );
            Problem::warning(Code::NotSold, message).at(set.place.clone())
        };
        let at_home = hint![
            "print it at home with ",
            Advice::command(format!("build --set {}", set.id))
        ];
        let what = match (&set.kind, set.shape) {
            (Kind::Standees { .. } | Kind::Dice { .. }, _) => {
                return Err(left_out(set.kind.name().into()).help(at_home));
            }
            (Kind::Rules { .. }, _) => return Err(left_out("booklets".into()).help(at_home)),
            (_, Shape::Round) => "round pieces".into(),
            (_, Shape::Hex) => "hexagonal pieces".into(),
            (kind, Shape::Square) => format!("{}s", kind.noun()),
        };
        let thick = match set.kind {
            Kind::Deck => &[],
            _ => self.others,
        };
        // Of two products of one size, the first is taken.
        let products = thick.iter().chain(self.decks);
        let alike = products.filter(|product| product.shape == set.shape);
        let orders = alike.flat_map(|product| {
            [false, true].map(|is_sideways| Order::new(product, is_sideways, set))
        });
        match orders.min_by(|a, b| a.misfit.total_cmp(&b.misfit)) {
            Some(order) if order.misfit <= TOLERANCE + 0.01 => Ok(Order {
                as_cards: self.shaped_deck_like(order.product),
                autofill: self
                    .most_cards
                    .filter(|_| self.autofilled.contains(&order.product.name)),
                ..order
            }),
            Some(order) if order.misfit > FAR * set.size.width.max(set.size.height) => {
                Err(left_out(format!("{what} of {}", set.size)).help(at_home))
            }
            Some(order) => Err(left_out(format!("{what} of {}", set.size))
                .about(order.size().to_string())
                .help(hint![
                    format!(
                        "the nearest is its {}, for which write `size = \"{}\"`; or ",
                        order.product.name,
                        order.size()
                    ),
                    at_home
                ])),
            None => Err(left_out(what).help(at_home)),
        }
    }

    fn shaped_deck_like(&self, product: &Product) -> Option<&'static Product> {
        self.decks.iter().find(|deck| {
            deck.shape != Shape::Square
                && deck.name != product.name
                && (deck.shape, deck.pixels) == (product.shape, product.pixels)
        })
    }

    /// The warning for a set that has more copies than the shop takes as one deck.
    pub fn too_many(&self, set: &Set) -> Option<Problem> {
        let copies = set.copies();
        let most = self.most_cards.filter(|most| copies > *most)?;
        let message = format!(
            "`{}` has {}, and {} takes at most {most} in one deck",
            set.id,
            counted(copies, set.kind.noun()),
            self.name
        );
        let hint = format!(
            "order it as {} decks, and share the rows of counts.csv between them",
            copies.div_ceil(most)
        );
        Some(
            Problem::warning(Code::NotSold, message)
                .at(set.place.clone())
                .help(hint),
        )
    }
}

impl Order {
    fn new(product: &'static Product, is_sideways: bool, set: &Set) -> Self {
        let order = Self {
            product,
            as_cards: None,
            autofill: None,
            is_sideways,
            misfit: 0.0,
        };
        let size = order.size();
        Self {
            misfit: (size.width - set.size.width)
                .abs()
                .max((size.height - set.size.height).abs()),
            ..order
        }
    }

    /// The product's size, the way up that the set is drawn.
    fn size(&self) -> Size {
        if self.is_sideways {
            self.product.size.turned()
        } else {
            self.product.size
        }
    }

    /// What the user should know of a set that is not quite the product's size.
    pub fn remark(&self, set: &Set) -> Option<Problem> {
        let id = &set.id;
        let own = set.size;
        let product = self.product.name;
        let size = self.size();
        let note = Problem::note(
            Code::SizeAdjusted,
            format!("`{id}` is {own}, and will be cut to {size} as the shop's {product}"),
        );
        let shift = rounded(self.misfit / 2.0, 2);
        let hint = format!("nothing is stretched; each cut moves by up to {shift} mm");
        (self.misfit > ROUNDING).then(|| note.at(set.place.clone()).help(hint))
    }

    pub fn files(&self, pieces: Pieces) -> Vec<PlannedFile> {
        let set = pieces.set;
        let members = pieces.exported();
        let back_of = |member: &Member| member.face(Role::Back).map(|artwork| artwork.digest);
        let has_one_back = members
            .windows(2)
            .all(|pair| back_of(&pair[0]) == back_of(&pair[1]));
        let [front_turn, back_turn] = Turn::sides(self.is_sideways);
        let file = |name: &str, content| PlannedFile {
            name: format!("{}/{name}", set.id),
            content,
        };
        let picture = |member: &Member, role, turn| {
            let cell = PngFace {
                artwork: member.face_or_blank(role),
                grid: self.grid(set.size),
                turn,
            };
            FileContent::Png(Png {
                dpi: Some(DPI),
                ..Png::of(cell)
            })
        };
        // Without numbers, `a-front` and `a-back` would sort on different sides of `a-c`.
        let digits = set.pieces.len().to_string().len().max(3);
        let mut files = Vec::new();
        let mut rows = Vec::new();
        for member in &members {
            let stem = format!("{:0digits$}-{}", member.index + 1, member.stem);
            let front = format!("fronts/{stem}-front.png");
            let back = if has_one_back {
                "back.png".into()
            } else {
                format!("backs/{stem}-back.png")
            };
            files.push(file(&front, picture(member, Role::Front, front_turn)));
            if !has_one_back || rows.is_empty() {
                files.push(file(&back, picture(member, Role::Back, back_turn)));
            }
            rows.push(OrderedCard {
                name: member.piece.name.clone(),
                count: member.piece.count as usize,
                front,
                back,
            });
        }
        files.push(file("counts.csv", FileContent::Text(list(&rows))));
        let orders = self.autofill.map(|most| autofill::files(&rows, most));
        for (name, text) in orders.unwrap_or_default() {
            files.push(file(&name, FileContent::Text(text.into())));
        }
        files
    }

    /// The face at its true size, in the middle of the shop's pixels.
    fn grid(&self, size: Size) -> PixelGrid {
        let [width, height] = self.product.pixels;
        let (width, height) = if self.is_sideways {
            (height, width)
        } else {
            (width, height)
        };
        PixelGrid::at_dpi(size, DPI).centred_in(width, height)
    }
}

impl std::fmt::Display for Order {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.product.name, self.product.size)?;
        match self.as_cards {
            Some(deck) => write!(f, ", or on card as {}", deck.name),
            None => Ok(()),
        }
    }
}

/// CSV, with the byte order mark by which Excel knows UTF-8.
fn list(cards: &[OrderedCard]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    // Writing to memory cannot fail.
    let _ = writer.write_record(["name", "count", "front", "back"]);
    for card in cards {
        let name = as_text(&card.name);
        let _ = writer.write_record([&name, &card.count.to_string(), &card.front, &card.back]);
    }
    writer.into_inner().unwrap_or_default()
}

/// A cell that no spreadsheet takes for a formula, even one that splits cells at semicolons.
fn as_text(name: &str) -> String {
    let line = name.replace(char::is_control, " ");
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    line.trim().split_inclusive(';').map(guarded).collect()
}
