//! Shapes in PGF, the layer under TikZ, which TeX sets many times faster and in less memory.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::tex_text::escaped;
use crate::{Anchor, Colour, Point, Shape};

/// The words of TeX's main memory that a shape holds until its page is shipped: its nodes,
/// and a token for each character of its PDF code. Measured with pdfLaTeX, and rounded up.
pub fn words(shape: &Shape) -> usize {
    match shape {
        Shape::Rect { size, radius, .. } if is_disc(*size, *radius) => 420,
        Shape::Rect { radius, .. } if *radius > 0.0 => 170,
        Shape::Rect { .. } => 100,
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => 80 + 30 * points.len(),
        Shape::Text { text, .. } => 400 + 12 * text.len(),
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
            Shape::Rect { corner, size, radius, fill } if is_disc(*size, *radius) => {
                let centre = self.at([0, 1].map(|axis| corner[axis] + size[axis] / 2.0));
                let radius = size[0] / 2.0 * self.scale;
                self.fill(&format!("\\pgfpathcircle{centre}{{{radius:.2}pt}}"), *fill);
            }
            Shape::Rect { corner, size, radius, fill } if *radius > 0.0 => {
                self.rounded(*corner, *size, *radius, *fill);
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

    /// A smaller rectangle under a thick line with round joins. Arcs take far more time and memory.
    fn rounded(&mut self, corner: Point, size: Point, radius: f32, colour: Colour) {
        let radius = radius.min(size[0] / 2.0).min(size[1] / 2.0);
        let corner = self.at(corner.map(|along| along + radius));
        let size = self.by(size.map(|side| side - 2.0 * radius));
        let colour = self.colour(colour);
        let _ = writeln!(
            self.tex,
            "\\pgfsetcolor{colour}\\pgfsetlinewidth{{{:.2}pt}}\\pgfpathrectangle{corner}{size}\
             \\pgfusepath{{fill,stroke}}",
            2.0 * radius * self.scale
        );
    }
}

fn is_disc([width, height]: Point, radius: f32) -> bool {
    width.max(height) <= 2.0 * radius
}
