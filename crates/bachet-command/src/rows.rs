//! `--csv`: a header, and then a row for each answer, or the rows of an answer that is a table.

use bachet_catalogue::Answer;
use serde_json::Value;

/// A spreadsheet takes a text that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Default)]
pub(super) struct Rows {
    /// How many ranges there are, and whether a listing may give several answers to one item.
    pub ranges: usize,
    pub has_listings: bool,
    /// The names of the first answer's labels, once the header is written.
    labels: Option<Vec<&'static str>>,
}

impl Rows {
    /// The answer's row, after the header if it is the first.
    pub fn row(&mut self, answer: &Answer, headline: String) -> String {
        let reply = &answer.reply;
        let is_first = self.labels.is_none();
        let names =
            self.labels.get_or_insert_with(|| reply.labels.iter().map(|label| label.0).collect());
        if let Some(records) = reply.story.records() {
            let headings = records.headings.iter().map(|&heading| heading.into());
            return written(is_first.then(|| headings.collect()), records.rows);
        }
        let label = |&name: &&'static str| {
            (name, reply.labels.iter().find(|label| label.0 == name).map(|label| label.1.clone()))
        };
        let stat = |name: &'static str| match reply.stats.get(name) {
            Some(Value::String(text)) => (name, Some(text.clone())),
            other => (
                name,
                other
                    .and_then(Value::as_f64)
                    .map(|number| format!("{}", (number * 1e6).round() / 1e6)),
            ),
        };
        let mut fields: Vec<(&str, Option<String>)> = names.iter().map(label).collect();
        let name =
            |place: usize| if self.ranges == 1 { "n".into() } else { format!("n{}", place + 1) };
        let range_names: Vec<String> = (0..self.ranges).map(name).collect();
        for (place, name) in range_names.iter().enumerate() {
            fields.push((name, answer.range_values.get(place).map(u64::to_string)));
        }
        // The items of a file are told apart by their lines.
        if self.has_listings && names.last() != Some(&"line") {
            fields.push(("index", reply.index.map(|index| index.to_string())));
        }
        fields.push(("status", Some(reply.status.name().into())));
        fields.extend([("value", Some(headline)), stat("seconds"), stat("nodes")]);

        let header = is_first.then(|| fields.iter().map(|field| field.0.to_owned()).collect());
        let row = fields.into_iter().map(|field| field.1.unwrap_or_default()).collect();
        written(header, [row].into_iter())
    }
}

fn written(header: Option<Vec<String>>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in header.into_iter().chain(rows.map(|row| row.into_iter().map(inert).collect())) {
        writer.write_record(record).expect("memory takes every write");
    }
    String::from_utf8(writer.into_inner().expect("as above")).expect("the fields are texts")
}

/// A field that no spreadsheet will run.
fn inert(field: String) -> String {
    let is_formula = field.trim_start_matches(' ').starts_with(FORMULA_SIGNS);
    let is_number = field.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number { format!("'{field}") } else { field }
}
