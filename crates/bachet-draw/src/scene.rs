//! Shapes on a white page. Lengths are in CSS pixels, and y runs downward.

/// x and y.
pub type Point = [f32; 2];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Text and firm lines.
    pub const INK: Self = Self(0x22, 0x2b, 0x38);
    /// Lesser text.
    pub const GREY: Self = Self(0x62, 0x6c, 0x7a);
    /// Guide lines and empty ground.
    pub const MIST: Self = Self(0xee, 0xf0, 0xf3);
    /// A piece.
    pub const SAND: Self = Self(0xf5, 0xd9, 0xa3);
    /// A piece that is where it belongs.
    pub const SAGE: Self = Self(0xbf, 0xdd, 0xc4);
    /// Data.
    pub const BLUE: Self = Self(0x3b, 0x6e, 0xa8);
    /// The page.
    pub const WHITE: Self = Self(0xff, 0xff, 0xff);
    /// An obstacle.
    pub const RED: Self = Self(0xb2, 0x2f, 0x2a);

    pub(crate) fn hex(self) -> String {
        format!("{:02X}{:02X}{:02X}", self.0, self.1, self.2)
    }
}

/// Which part of a text stands on its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The left end.
    Start,
    /// The middle.
    Middle,
    /// The right end.
    End,
}

/// How a text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The font size.
    pub size: f32,
    /// Which part of the text stands on its point.
    pub anchor: Anchor,
    /// The colour.
    pub colour: Colour,
    /// Whether it is bold.
    pub bold: bool,
}

impl Style {
    /// A note under a picture.
    pub const NOTE: Self =
        Self { size: 12.0, anchor: Anchor::Start, colour: Colour::GREY, bold: false };
    /// The first line of a caption.
    pub const HEADING: Self = Self { size: 14.0, colour: Colour::INK, bold: true, ..Self::NOTE };
}

/// One thing to draw.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Shape {
    /// A filled rectangle with rounded corners.
    Rect { corner: Point, size: Point, radius: f32, fill: Colour },
    /// A line through the points, with round ends.
    Line { points: Vec<Point>, width: f32, colour: Colour },
    /// A filled polygon.
    Polygon { points: Vec<Point>, fill: Colour },
    /// One line of text, centred on the height of its point. It is never read as markup.
    Text { at: Point, text: String, style: Style },
}

impl Shape {
    /// How many points it takes to place it.
    pub fn points(&self) -> usize {
        match self {
            Self::Line { points, .. } | Self::Polygon { points, .. } => points.len(),
            Self::Rect { .. } | Self::Text { .. } => 1,
        }
    }
}

/// Shapes in the order of painting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The width and height of the page.
    pub size: Point,
    /// The shapes.
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// An empty page.
    pub fn new(size: Point) -> Self {
        Self { size, shapes: Vec::new() }
    }

    /// Adds a rectangle.
    pub fn rect(&mut self, corner: Point, size: Point, radius: f32, fill: Colour) {
        self.shapes.push(Shape::Rect { corner, size, radius, fill });
    }

    /// Adds a line.
    pub fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points: points.to_vec(), width, colour });
    }

    /// Adds a disc.
    pub fn disc(&mut self, centre: Point, radius: f32, fill: Colour) {
        self.rect(centre.map(|along| along - radius), [2.0 * radius; 2], radius, fill);
    }

    /// Adds a polygon.
    pub fn polygon(&mut self, points: &[Point], fill: Colour) {
        self.shapes.push(Shape::Polygon { points: points.to_vec(), fill });
    }

    /// Adds a text.
    pub fn text(&mut self, at: Point, text: impl Into<String>, style: Style) {
        self.shapes.push(Shape::Text { at, text: text.into(), style });
    }
}
