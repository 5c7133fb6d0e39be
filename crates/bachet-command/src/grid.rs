//! The answers for several ranges, as a table for a person. The last range runs across.

use bachet_catalogue::words::{grouped, table};
use bachet_catalogue::{Answer, Headline, Status};

/// A table is printed when it has so many entries, and another is begun.
const MOST_ENTRIES: usize = 10_000;

#[derive(Default)]
pub(super) struct Grid {
    /// The values of the last range.
    columns: Vec<u64>,
    /// The values of the others, and the entries.
    rows: Vec<(Vec<u64>, Vec<String>)>,
    has_doubt: bool,
    modulus: Option<u64>,
}

impl Grid {
    /// Returns what is to be printed now.
    pub fn add(&mut self, answer: &Answer) -> String {
        let Some((&column, others)) = answer.range_values.split_last() else {
            return String::new();
        };
        let is_new_row = self.rows.last().is_none_or(|row| row.0 != others);
        let is_full = is_new_row && self.rows.len() * self.columns.len() > MOST_ENTRIES;
        let text = if is_full { std::mem::take(self).text() } else { String::new() };
        if is_new_row {
            self.rows.push((others.to_vec(), Vec::new()));
        }
        if self.rows.len() == 1 {
            self.columns.push(column);
        }
        let status = answer.reply.status;
        self.has_doubt |= !matches!(status, Status::Proved | Status::Impossible);
        self.modulus = answer.modulus.or(self.modulus);
        let entry = match (status, &answer.reply.headline) {
            (Status::Proved, Headline::Count(_) | Headline::Digits(_)) => {
                grouped(answer.headline())
            }
            (Status::Proved, _) => answer.headline().to_string(),
            (Status::Found, _) => format!("{} (found)", answer.headline()),
            _ => status.name().into(),
        };
        self.rows.last_mut().expect("one was made").1.push(entry);
        text
    }

    pub fn text(self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let head =
            [String::new()].into_iter().chain(self.columns.iter().map(u64::to_string)).collect();
        let row = |(values, entries): (Vec<u64>, Vec<String>)| {
            let name = values.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
            [name].into_iter().chain(entries).collect()
        };
        let rows: Vec<Vec<String>> =
            [head].into_iter().chain(self.rows.into_iter().map(row)).collect();
        let modulo = self.modulus.map_or(String::new(), |modulus| format!(", modulo {modulus}"));
        let sure = if self.has_doubt { "proved where nothing else is said" } else { "all proved" };
        format!("{}the last range runs across{modulo}; {sure}\n", table(&rows))
    }
}
