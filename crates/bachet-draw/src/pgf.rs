//! Shapes in PGF, the layer under TikZ, which TeX sets many times faster and in less memory.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::tex_text::escaped;
use crate::{Anchor, Colour, Point, Shape};

/// The words of TeX's main memory that a shape holds until its page is shipped, as pdfLaTeX
/// reports them, rounded up.
pub fn words(shape: &Shape) -> usize {
    match shape {
        Shape::Rect { radius, .. } if *radius > 0.0 => 100,
        Shape::Rect { .. } => 25,
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => 30 + 8 * points.len(),
        Shape::Text { text, .. } => 230 + 12 * text.len(),
    }
}

/// Writes the shapes of one page, a line for each.
pub struct Pen {
    /// The y of the scene that is at the top of the page.
    top: f32,
    /// TeX's points to a pixel.
    scale: f32,
    colours: BTreeSet<String>,
    tex: String,
}

impl Pen {
    pub fn new(top: f32, scale: f32) -> Self {
        Self { top, scale, colours: BTreeSet::new(), tex: String::new() }
    }

    pub fn finish(self) -> String {
        let define = |hex: &String| format!("\\definecolor{{bachet{hex}}}{{HTML}}{{{hex}}}\n");
        self.colours.iter().map(define).collect::<String>() + &self.tex
    }

    pub fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Rect { corner, size, radius, fill } if *radius > 0.0 => {
                let path = self.rounded(*corner, *size, *radius);
                self.fill(&path, *fill);
            }
            Shape::Rect { corner, size, fill, .. } => {
                let path = format!("\\pgfpathrectangle{}{}", self.at(*corner), self.by(*size));
                self.fill(&path, *fill);
            }
            Shape::Polygon { points, fill } => self.fill(&self.path(points), *fill),
            Shape::Line { points, width, colour } => {
                // PGF takes quadratic time over one path. The round ends of its parts join up.
                const STEPS_IN_A_PATH: usize = 50;
                let colour = self.colour(*colour);
                let width = width * self.scale;
                let _ = write!(
                    self.tex,
                    "\\pgfsetstrokecolor{colour}\\pgfsetlinewidth{{{width:.2}pt}}"
                );
                for start in (0..points.len().saturating_sub(1)).step_by(STEPS_IN_A_PATH) {
                    let path =
                        self.path(&points[start..points.len().min(start + STEPS_IN_A_PATH + 1)]);
                    let _ = writeln!(self.tex, "{path}\\pgfusepath{{stroke}}");
                }
            }
            Shape::Text { at: [x, y], text, style } => {
                let side = match style.anchor {
                    Anchor::Start => ",left",
                    Anchor::Middle => "",
                    Anchor::End => ",right",
                };
                let colour = self.colour(style.colour);
                // Scaling one size keeps to fonts that every TeX has.
                let line = format!(
                    "{{\\pgftransformshift{}\\pgftransformscale{{{:.3}}}\\pgftext[base{side}]\
                     {{\\color{colour}\\fontsize{{10}}{{10}}\\sffamily{}{{}}{}}}}}\n",
                    self.at([*x, y + 0.34 * style.size]),
                    style.size * self.scale / 10.0,
                    if style.bold { "\\bfseries" } else { "" },
                    escaped(text)
                );
                self.tex += &line;
            }
        }
    }

    fn fill(&mut self, path: &str, colour: Colour) {
        let colour = self.colour(colour);
        let _ = writeln!(self.tex, "\\pgfsetfillcolor{colour}{path}\\pgfusepath{{fill}}");
    }

    fn colour(&mut self, colour: Colour) -> String {
        self.colours.insert(colour.hex());
        format!("{{bachet{}}}", colour.hex())
    }

    fn by(&self, [x, y]: Point) -> String {
        format!("{{\\pgfqpoint{{{:.2}pt}}{{{:.2}pt}}}}", x * self.scale, -y * self.scale)
    }

    fn at(&self, [x, y]: Point) -> String {
        self.by([x, y - self.top])
    }

    fn path(&self, points: &[Point]) -> String {
        // TeX reads a whole line into a buffer of fixed size.
        const POINTS_IN_A_LINE: usize = 100;
        let step = |(nth, &point): (usize, &Point)| match nth {
            0 => format!("\\pgfpathmoveto{}", self.at(point)),
            _ if nth % POINTS_IN_A_LINE == 0 => format!("\n\\pgfpathlineto{}", self.at(point)),
            _ => format!("\\pgfpathlineto{}", self.at(point)),
        };
        points.iter().enumerate().map(step).collect()
    }

    /// PGF's own rounded corners take milliseconds each.
    fn rounded(&self, [left, top]: Point, [width, height]: Point, radius: f32) -> String {
        /// How far from a corner the control points of its quarter circle lie, in radii.
        const CONTROL: f32 = 0.4477;
        let radius = radius.min(width / 2.0).min(height / 2.0);
        let [right, bottom] = [left + width, top + height];
        // Each corner, with the directions in which its two sides leave it.
        let corners = [
            ([left, top], [0.0, 1.0], [1.0, 0.0]),
            ([right, top], [-1.0, 0.0], [0.0, 1.0]),
            ([right, bottom], [0.0, -1.0], [-1.0, 0.0]),
            ([left, bottom], [1.0, 0.0], [0.0, -1.0]),
        ];
        let mut path = String::new();
        for ([x, y], before, after) in corners {
            let along = |[dx, dy]: Point, share: f32| {
                self.at([x + dx * share * radius, y + dy * share * radius])
            };
            let verb = if path.is_empty() { "move" } else { "line" };
            let controls = along(before, CONTROL) + &along(after, CONTROL);
            let [from, to] = [before, after].map(|side| along(side, 1.0));
            let _ = write!(path, "\\pgfpath{verb}to{from}\\pgfpathcurveto{controls}{to}");
        }
        path
    }
}
