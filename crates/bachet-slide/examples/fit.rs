//! Fits the scores that steer the beams, and writes them to `src/shorten/weights`.
//!
//! ```sh
//! cargo run --release --package bachet-slide --features fit --example fit
//! ```
//!
//! It takes about ten minutes on two cores. Threads race, so no two runs give the same weights.

use std::path::Path;
use std::sync::Mutex;

use bachet_slide::Metric;
use bachet_slide::fit::Course;

const REPORT_EVERY: usize = 1_000;

#[derive(Default)]
struct Tally {
    positions: usize,
    stuck: usize,
    /// Over the positions that were solved.
    moves: usize,
    distance: usize,
}

fn fit(course: &Course<'_>, file: &str) -> std::io::Result<String> {
    let tally = Mutex::new(Tally::default());
    let weights = course.run(|moves, distance| {
        let mut tally = tally.lock().expect("nothing panics while it is held");
        tally.positions += 1;
        tally.stuck += usize::from(moves.is_none());
        tally.moves += moves.unwrap_or(0);
        tally.distance += moves.map_or(0, |_| distance);
        if tally.positions == REPORT_EVERY {
            let Tally { stuck, moves, distance, .. } = std::mem::take(&mut *tally);
            let ratio = moves as f64 / distance as f64;
            println!("{file}: {ratio:.3} moves a step of distance; {stuck} beams got stuck");
        }
    });
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/shorten/weights");
    std::fs::write(folder.join(file), &weights)?;
    Ok(weights)
}

fn main() -> std::io::Result<()> {
    let first =
        Course { metric: Metric::Single, positions: 30_000, width: 300, rate: 0.012, start: None };
    let single = fit(&first, "single.txt")?;
    let second = Course {
        metric: Metric::Multi,
        positions: 3_000,
        rate: 0.006,
        start: Some(&single),
        ..first
    };
    fit(&second, "multi.txt").map(drop)
}
