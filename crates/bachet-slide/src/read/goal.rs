//! The goals that a file gives its positions.

use std::collections::HashSet;

use bachet_core::read::grid::{self, Row};
use bachet_core::read::names_a_goal;
use bachet_core::{Error, refuse};

use super::file::Listed;

/// Gives the positions those among them that are headed as goals: one for all, or one after each.
pub(super) fn with_goals(listed: Vec<Listed>, rows: &[Row<'_>]) -> Result<Vec<Listed>, Error> {
    let is_headed_goal = |row: &Row<'_>| row.heading.is_some_and(|it| names_a_goal(it.text));
    let mut goal_lines = HashSet::new();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| is_headed_goal(row)) {
        // Below a size line, the position starts a row later.
        let after_size = rows.get(at + 1).filter(|_| grid::stated_sides(row).is_some());
        goal_lines.extend([row].into_iter().chain(after_size).map(|row| row.line.number));
    }
    let is_goal = |item: &Listed| goal_lines.contains(&item.line);
    let is_paired =
        listed.chunks(2).all(|pair| matches!(pair, [a, b] if !is_goal(a) && is_goal(b)));
    let (goals, mut starts): (Vec<Listed>, Vec<Listed>) = listed.into_iter().partition(is_goal);
    if let Some(second) = goals.get(1).filter(|_| !is_paired) {
        let line = second.line;
        refuse!("line {line}: this is a second goal: give one for all, or one after each position");
    }
    let written = |goal: Listed| match goal.position {
        Ok(position) => Ok(position.to_string()),
        Err(error) => Err(error.at(format!("line {}, the goal", goal.line))),
    };
    let goals = goals.into_iter().map(written).collect::<Result<Vec<String>, Error>>()?;
    for (start, goal) in starts.iter_mut().zip(goals.iter().cycle()) {
        start.goal = Some(goal.clone());
    }
    Ok(starts)
}
