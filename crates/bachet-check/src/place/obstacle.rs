//! The short reasons why a question has no placement at all.

use super::question::{Question, Rule};
use super::{collinear, methods};
use crate::board::Cell;
use crate::envelope::Answer;
use crate::finding::{Exit, Finding, Within, fail, quoted, require};

pub(super) fn examine(question: &Question, answer: &Answer) -> Result<Finding, Exit> {
    let result = answer.result;
    let Question { board, rule, .. } = question;
    let reason: &str = result.get("reason")?;
    let names: Vec<&str> = result.list("cells")?;
    let cells = board.open_cells_named(&names).within("result.cells")?;
    let require_cells = |due: usize, fixed: bool| {
        require!(cells.len() == due, "result.cells has length {}, not {due}", cells.len());
        match cells.iter().find(|cell| fixed && !question.kind().fixed.contains(cell)) {
            Some(&cell) => fail!("in result.cells, {} is not fixed", board.name(cell)),
            None => Ok(()),
        }
    };
    let reach = |cell: Cell| question.kind().piece.reach(board, cell, &mut answer.budget());
    match reason {
        "clash" if *rule == Rule::NoThree => {
            require_cells(3, true)?;
            let [first, second, third] = [0, 1, 2].map(|index| board.point(cells[index]));
            require!(collinear::in_line(first, second, third), "result.cells are not in line");
            Ok(Finding::checked(format!("the fixed points {} are in line", names.join(", "))))
        }
        "clash" if rule.is_independent() => {
            require_cells(2, true)?;
            // A piece of the same kind in between would be attacked instead.
            let reach = reach(cells[0])?;
            require!(reach.contains(&cells[1]), "{} does not attack {}", names[0], names[1]);
            Ok(Finding::checked(format!("the fixed pieces on {} clash", names.join(" and "))))
        }
        "isolated" if rule.protects() => {
            require_cells(1, false)?;
            let reach = reach(cells[0])?;
            if let Some(&attacker) = reach.first() {
                fail!("{} is not isolated: {} attacks it", names[0], board.name(attacker));
            }
            Ok(Finding::checked(format!("no open cell attacks {}", names[0])))
        }
        "none-symmetric" if question.symmetry.is_some() => {
            let best = methods::best_score(question, &mut answer.budget())?;
            require!(best.is_none(), "some placement has that symmetry");
            Ok(Finding::checked("a sweep or a search of the orbits also finds no placement"))
        }
        other => fail!("result.reason is {}, which is no obstacle to this question", quoted(other)),
    }
}
