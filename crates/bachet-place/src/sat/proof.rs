//! A bound's formula and its refutation, as files for an outside checker.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bachet_board::{Ground, Piece};
use bachet_core::{Error, Halt, Job, refuse};
use bachet_search::sat::solve_traced;
use bachet_search::tree::Resources;

use super::better_than;
use crate::{Goal, Guard, Problem};

/// How long a proof is sought when the job has no timeout.
const PATIENCE: Duration = Duration::from_secs(50);
/// A longer proof is of little use, and its clauses would crowd the solver's memory.
const MOST_BYTES: u64 = 1 << 30;

/// The files of a proof that no placement is better than a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The formula, in DIMACS, with comments that say what its variables mean.
    pub cnf: PathBuf,
    /// Its refutation, in DRAT.
    pub drat: PathBuf,
}

/// Proves that no placement has a better score than `bound`, and writes the proof into `folder`.
pub fn write_proof(
    problem: &Problem,
    bound: usize,
    folder: &Path,
    job: &Job,
) -> Result<Option<Proof>, Halt> {
    if problem.is_symmetric() {
        refuse!("no proof is written for symmetric placements: leave out --symmetry or --proof");
    }
    let Some(formula) = better_than(problem, bound, Resources::all(job).bytes, job)? else {
        return Ok(None);
    };
    let unwritable = |error: io::Error| {
        Error::of_system(format!("can't write a proof into {}: {error}", folder.display()))
    };
    let (title, comments) = describe(problem, bound);
    // The comments state the whole question, so they tell its files from any other's.
    let mut hasher = DefaultHasher::new();
    comments.hash(&mut hasher);
    let name = format!("{title}-{}-{bound}-{:016x}", problem.board.size(), hasher.finish());
    let [cnf, drat] = ["cnf", "drat"].map(|end| folder.join(format!("{name}.{end}")));
    let proof = Proof { cnf, drat };

    job.files().create_folder(folder)?;
    let cnf = job.files().output(&proof.cnf, "the formula")?;
    let drat = job.files().output(&proof.drat, "the proof")?.draft()?;
    let room = job.memory().min(MOST_BYTES);
    let deadline = job.time_left().is_none().then(|| job.elapsed() + PATIENCE);
    let is_too_long = || drat.file().metadata().is_ok_and(|file| file.len() > room);
    let is_late = || deadline.is_some_and(|end| job.elapsed() > end);
    let gives_up = || job.check().is_err() || is_late() || is_too_long();
    job.progress("writing a proof", 0, None);
    match solve_traced(&formula, drat.path(), &gives_up).map_err(unwritable)? {
        Some(true) => refuse!("{bound} is no bound: the SAT solver found a better placement"),
        Some(false) => {
            let cnf = cnf.draft()?;
            formula.write_dimacs(&comments, cnf.file()).map_err(unwritable)?;
            cnf.commit()?;
            drat.commit()?;
            Ok(Some(proof))
        }
        None => Ok(job.check().map(|()| None)?),
    }
}

/// A word for the goal, and the question and its variables in full.
fn describe(problem: &Problem, bound: usize) -> (&'static str, Vec<String>) {
    let (title, claim) = match &problem.goal {
        Goal::Most(_) => ("most", format!("More than {bound} pieces stand unattacked")),
        Goal::Fewest(_, guard) => {
            let guard = match guard {
                Guard::Free => "",
                Guard::Independent => ", and none is attacked",
                Guard::Protected => ", and each is attacked",
            };
            ("fewest", format!("Fewer than {bound} pieces occupy or attack every cell{guard}"))
        }
        Goal::Cover { army, least } => {
            let numbers: Vec<String> = army.iter().map(|(it, n)| format!("{n} {it}")).collect();
            let numbers = numbers.join(", ");
            let than = if *least { "fewer" } else { "more" };
            ("cover", format!("The pieces ({numbers}) occupy or attack {than} than {bound} cells"))
        }
        Goal::NoThree => ("no-three", format!("More than {bound} have no three in line")),
    };
    let board = &problem.board;
    let mut comments = match board.edge_list() {
        Some(edges) => {
            let lines = edges.lines().map(str::to_owned);
            [format!("{claim}, on the graph with these edges:")].into_iter().chain(lines).collect()
        }
        None => vec![format!("{claim}, on the {} {}.", board.size(), board.glue().noun())],
    };
    let name = |cell: usize| board.name(board.cell(cell));
    for cell in 0..board.area() {
        match board.ground(cell) {
            Ground::Open => {}
            Ground::Reserved => comments.push(format!("{} is reserved.", name(cell))),
            Ground::Hole => comments.push(format!("{} is a hole.", name(cell))),
        }
    }
    let mut variables = 1..;
    for (kind, given) in problem.fixed.iter().enumerate() {
        let kind = problem.goal.kinds().get(kind).map_or("point".into(), Piece::to_string);
        for (cell, variable) in board.open().zip(&mut variables) {
            let given = if given.binary_search(&cell).is_ok() { " (given)" } else { "" };
            comments.push(format!("{variable}: {kind} on {}{given}", name(cell)));
        }
    }
    comments.push("Later variables are OR gates over earlier ones, and unary counters.".into());
    (title, comments)
}
