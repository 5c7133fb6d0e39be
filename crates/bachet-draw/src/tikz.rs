//! Scenes as TikZ.
//!
//! TeX holds a whole page in a memory of fixed size. So a scene that is too much for one page is
//! cut along empty bands, such as those between the rows of a sheet, into several.

use std::fmt::Write;

use crate::tex_text::{LETTER_MACRO, escaped};
use crate::{Anchor, Colour, DrawError, Point, Scene, Shape};

/// LaTeX makes `\@nodocument` mean `\relax` once a document has begun.
const OPENING: &str = r"% Compile this file alone, or \input it in a document that loads tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\bachetend{}\else
\documentclass[tikz]{standalone}\begin{document}\def\bachetend{\end{document}}\fi
";
/// TeX's lengths end at 16383 points.
const LONGEST_SIDE: f32 = 14_000.0;
/// TikZ takes quadratic time over one path, so a long line is drawn in parts.
const POINTS_IN_A_PATH: usize = 50;
/// Of TeX Live's 5 million words, LaTeX and TikZ take the rest.
const MOST_WORDS: usize = 2_900_000;
/// Within a document, a page is held until the next one is built.
const WORDS_IN_ONE_OF_SEVERAL: usize = 1_200_000;
/// A narrower gap may lie within one picture, as between a board and its caption.
const LEAST_GAP: f32 = 24.0;

/// A TeX file that compiles alone, and can also be `\input`.
pub fn tikz(scene: &Scene) -> Result<String, DrawError> {
    let pages: Vec<String> = pages(scene)?.iter().map(Page::picture).collect();
    Ok(format!("{OPENING}{}\\bachetend\n", pages.join("\\par\n")))
}

struct Page<'a> {
    top: f32,
    size: Point,
    shapes: Vec<&'a Shape>,
}

/// The words of TeX's main memory that a shape holds until its page is shipped, as pdfLaTeX
/// reports them, rounded up.
fn words(shape: &Shape) -> usize {
    match shape {
        Shape::Rect { radius, .. } if *radius > 0.0 => 125,
        Shape::Rect { .. } => 95,
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => 35 + 19 * points.len(),
        Shape::Text { text, .. } => 440 + 12 * text.len(),
    }
}

/// The least and the greatest y of a shape.
fn extent(shape: &Shape) -> [f32; 2] {
    match shape {
        Shape::Rect { corner, size, .. } => [corner[1], corner[1] + size[1]],
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => {
            let heights = || points.iter().map(|point| point[1]);
            [heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max)]
        }
        Shape::Text { at, style, .. } => [at[1] - style.size / 2.0, at[1] + style.size / 2.0],
    }
}

/// A stretch of the scene that no wide gap crosses.
struct Band {
    top: f32,
    words: usize,
}

fn bands(scene: &Scene) -> Vec<Band> {
    let mut shapes: Vec<_> = scene.shapes.iter().map(|it| (extent(it), words(it))).collect();
    shapes.sort_by(|(one, _), (other, _)| one[0].total_cmp(&other[0]));
    let mut bands: Vec<Band> = Vec::new();
    let mut reached = f32::MIN;
    for ([top, bottom], words) in shapes {
        match bands.last_mut() {
            Some(band) if top < reached + LEAST_GAP => band.words += words,
            _ => bands.push(Band { top: top - LEAST_GAP / 2.0, words }),
        }
        reached = reached.max(bottom);
    }
    bands
}

fn pages(scene: &Scene) -> Result<Vec<Page<'_>>, DrawError> {
    let is_too_much = scene.shapes.iter().map(words).sum::<usize>() > MOST_WORDS;
    let room = if is_too_much { WORDS_IN_ONE_OF_SEVERAL } else { MOST_WORDS };
    let mut tops = vec![0.0];
    let mut words = 0;
    for band in bands(scene) {
        if band.words > MOST_WORDS {
            return Err(DrawError::TooLargeForTex);
        }
        if words > 0 && words + band.words > room {
            tops.push(band.top);
            words = 0;
        }
        words += band.words;
    }
    let bottoms = tops[1..].iter().chain([&scene.size[1]]);
    let page = |(&top, bottom)| Page { top, size: [scene.size[0], bottom - top], shapes: vec![] };
    let mut pages: Vec<Page<'_>> = tops.iter().zip(bottoms).map(page).collect();
    for shape in &scene.shapes {
        let [top, _] = extent(shape);
        pages[tops[1..].partition_point(|&cut| cut <= top)].shapes.push(shape);
    }
    Ok(pages)
}

impl Page<'_> {
    fn picture(&self) -> String {
        let scale = 0.75f32.min(LONGEST_SIDE / self.size[0].max(self.size[1]));
        let offset = |[x, y]: Point| format!("({:.2},{:.2})", x * scale, y * scale);
        let point = |[x, y]: Point| offset([x, y - self.top]);
        let path =
            |points: &[Point]| Vec::from_iter(points.iter().copied().map(point)).join(" -- ");
        let colour = |Colour(r, g, b)| format!("{{rgb,255:red,{r};green,{g};blue,{b}}}");
        let mut tex = format!(
            "\\begin{{tikzpicture}}[x=1pt,y=-1pt,line cap=round,line join=round,inner sep=0]\n\
             {LETTER_MACRO}\\useasboundingbox (0,0) rectangle {};\n",
            offset(self.size)
        );
        for shape in &self.shapes {
            let _ = match shape {
                Shape::Rect { corner, size, radius, fill } => writeln!(
                    tex,
                    "\\path[fill={}{}] {} rectangle +{};",
                    colour(*fill),
                    match radius * scale {
                        0.0 => String::new(),
                        radius => format!(",rounded corners={radius:.2}pt"),
                    },
                    point(*corner),
                    offset(*size)
                ),
                Shape::Line { points, width, colour: ink } => {
                    let mut starts = (0..points.len().saturating_sub(1)).step_by(POINTS_IN_A_PATH);
                    starts.try_for_each(|start| {
                        writeln!(
                            tex,
                            "\\path[draw={},line width={:.2}pt] {};",
                            colour(*ink),
                            width * scale,
                            path(&points[start..points.len().min(start + POINTS_IN_A_PATH + 1)])
                        )
                    })
                }
                Shape::Polygon { points, fill } => {
                    let parts: Vec<String> = points.chunks(POINTS_IN_A_PATH).map(path).collect();
                    writeln!(
                        tex,
                        "\\path[fill={}] {} -- cycle;",
                        colour(*fill),
                        parts.join(" --\n")
                    )
                }
                Shape::Text { at: [x, y], text, style } => writeln!(
                    tex,
                    // Scaling one size keeps to fonts that every TeX has.
                    "\\node[anchor={},text={},scale={:.3},font=\\fontsize{{10}}{{10}}\\sffamily{}] at {} {{{}}};",
                    match style.anchor {
                        Anchor::Start => "base west",
                        Anchor::Middle => "base",
                        Anchor::End => "base east",
                    },
                    colour(style.colour),
                    style.size * scale / 10.0,
                    if style.bold { "\\bfseries" } else { "" },
                    point([*x, y + 0.34 * style.size]),
                    escaped(text)
                ),
            };
        }
        tex + "\\end{tikzpicture}%\n"
    }
}
