//! `--draw`: gathers the answers' figures, and writes them as one file, whole or not at all.

use std::path::{Path, PathBuf};

use bachet_core::files::Output;
use bachet_core::{Error, Job, Run, Stop, refuse};

use super::output::warn;
use crate::catalogue::{Panels, View};

/// The most shapes in all the frames of an animation.
const MOST_ANIMATED_SHAPES: usize = 600_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Svg,
    Png,
    Tikz,
    Gif,
}

pub(crate) struct Sheet {
    path: PathBuf,
    output: Output,
    kind: Kind,
    pub panels: Panels,
}

impl Sheet {
    pub const ROLE: &str = "the picture";

    /// Refuses a file that can't be written now, and not after the search.
    pub fn new(path: &Path, unsolved: bool) -> Result<Self, Error> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let kind = match &*ending {
            "svg" => Kind::Svg,
            "png" => Kind::Png,
            "tex" => Kind::Tikz,
            "gif" => Kind::Gif,
            _ => refuse!(
                "can't draw {}: its name must end in .svg, .png, .tex or .gif",
                path.display()
            ),
        };
        let view = match kind {
            _ if unsolved => View::Unsolved,
            Kind::Gif => View::Animated,
            _ => View::Solved,
        };
        let output = Output::open(path, Self::ROLE)?;
        Ok(Self { path: path.into(), output, kind, panels: Panels::new(view) })
    }

    /// Returns false if Ctrl-C came first.
    pub fn write(mut self, run: &Run) -> Result<bool, Error> {
        let closed = self.panels.close();
        if !closed.map_err(|error| error.at(format!("{} was not drawn", self.path.display())))? {
            warn(&format!("{} was not drawn: no answer has a picture", self.path.display()));
            return Ok(true);
        }
        let failed = |error: bachet_draw::DrawError| Error::new(error.to_string());
        let bytes = match self.kind {
            Kind::Svg => bachet_draw::svg(&self.panels.scene(0.0)).into_bytes(),
            Kind::Tikz => bachet_draw::tikz(&self.panels.scene(0.0)).map_err(failed)?.into_bytes(),
            Kind::Png => bachet_draw::png(&self.panels.scene(0.0)).map_err(failed)?,
            Kind::Gif => {
                let (times, job) = (self.times()?, Job::start(run));
                let goes_on = || job.check() != Err(Stop::Interrupt);
                let frames =
                    (0..).zip(&times).take_while(|_| goes_on()).map(|(frame, &(time, delay))| {
                        job.progress("drawing", frame, Some(times.len() as u64));
                        (self.panels.scene(time), delay)
                    });
                let file = bachet_draw::gif(frames);
                if !goes_on() {
                    warn(&format!("{} was not drawn: stopped on request", self.path.display()));
                    return Ok(false);
                }
                file.map_err(failed)?
            }
        };
        self.output.write(&bytes).map(|()| true)
    }

    /// The time of each frame, and its delay. Pieces glide if there is room for the frames.
    fn times(&self) -> Result<Vec<(f32, u16)>, Error> {
        const FRAMES_TO_GLIDE: usize = 4;
        let moves = self.panels.moves();
        if moves * self.panels.shapes > MOST_ANIMATED_SHAPES {
            refuse!(
                "the animation is past the limit of {MOST_ANIMATED_SHAPES} shapes in all its frames: draw a .png"
            );
        }
        let parts =
            if moves <= 120 && moves * self.panels.shapes <= 20_000 { FRAMES_TO_GLIDE } else { 1 };
        let delay = |frame: usize| match frame {
            0 => 120,
            _ if frame == moves * parts => 300,
            _ if parts == 1 => 10,
            _ if frame.is_multiple_of(parts) => 22,
            _ => 4,
        };
        Ok((0..=moves * parts).map(|frame| (frame as f32 / parts as f32, delay(frame))).collect())
    }
}
