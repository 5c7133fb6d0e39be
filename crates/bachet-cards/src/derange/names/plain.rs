//! People without a header: one to a line, or all on one line.

use bachet_core::Error;
use bachet_core::read::folded;
use bachet_core::read::table::Record;

use super::entry::{Entry, is_address, is_index};
use super::table;

/// No one has these in their name.
const TITLE_WORDS: &str =
    "secret exchange names participants people party gifts guests members report";
/// A person may have one of these, but hardly two, or one with a year.
const DOUBTFUL_WORDS: &str =
    "santa christmas xmas gift holiday family office team group list draw guest name my our";

pub(super) fn read(records: &[Record], passed_over: &mut Vec<String>) -> Result<Vec<Entry>, Error> {
    let mut rows: Vec<&Record> = Vec::new();
    for record in records {
        if rows.is_empty() && is_title(record) {
            passed_over.push(title(record));
        } else if text(record).ends_with(':') {
            return Err(record.refusal(
                "may open a household or a list of rules: write `Ann !Bob`, or a table with a \
                 column `household`",
            ));
        } else {
            rows.push(record);
        }
    }
    if let [only] = rows[..] {
        return one_line(only);
    }
    let entries = rows.iter().map(|row| one_person(row)).collect::<Result<Vec<Entry>, Error>>()?;
    if may_open_with_title(&rows, &entries) {
        return Err(rows[0].refusal(
            "may be a title or a name: start a title with #, or put a line `name` above the first name",
        ));
    }
    let is_bare_address = |entry: &Entry| entry.addresses.first() == Some(&entry.name);
    if let Some(at) = entries
        .iter()
        .position(is_bare_address)
        .filter(|&at| at > 0 && entries[at - 1].addresses.is_empty())
    {
        return Err(rows[at].refusal(
            "may be a person or the address of the one above: give each person one line",
        ));
    }
    if entries.iter().any(|entry| !entry.addresses.is_empty() && entry.name != entry.addresses[0]) {
        passed_over.push("the addresses".into());
    }
    Ok(entries)
}

fn text(record: &Record) -> String {
    record.filled().collect::<Vec<_>>().join(", ")
}

pub(super) fn title(record: &Record) -> String {
    format!("the title `{}`", bachet_core::excerpt(&text(record)))
}

fn count_among(words: &str, text: &str) -> usize {
    folded(text)
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| words.split(' ').any(|known| known == *word))
        .count()
}

/// Whether a line can be no one's name.
pub(super) fn is_title(record: &Record) -> bool {
    let text = text(record);
    let is_year = |word: &&str| matches!(word.parse(), Ok(1900..2200));
    let years = text.split([' ', ',']).filter(is_year).take(1).count();
    let is_marked =
        count_among(TITLE_WORDS, &text) > 0 || count_among(DOUBTFUL_WORDS, &text) + years > 1;
    let is_one_cell = record.filled().filter(|cell| !is_year(cell)).count() == 1;
    let has_address_or_rule = text.contains('@') || text.contains(" !") || text.contains(" #");
    text.ends_with(':') || is_marked && is_one_cell && !has_address_or_rule
}

/// Whether the first of the people stands out from the others, with nothing to show it a person.
fn may_open_with_title(rows: &[&Record], entries: &[Entry]) -> bool {
    let [first, rest @ ..] = entries else { return false };
    let surname = |entry: &Entry| Some(entry.name.rsplit_once(' ')?.1.to_owned());
    let is_kin = |entry: &Entry| surname(entry).is_some() && surname(entry) == surname(first);
    let names_first =
        |entry: &Entry| entry.excluded.iter().any(|name| folded(name) == folded(&first.name));
    let has_more = !first.addresses.is_empty() || !first.excluded.is_empty();
    if has_more || rest.iter().any(is_kin) || rest.iter().any(names_first) {
        return false;
    }
    let words = |entry: &Entry| entry.name.split(' ').count();
    let most_words = rest.iter().map(words).max().unwrap_or(0);
    // Empty lines may also stand between all the people, or between households.
    let has_the_only_gap = rows.len() > 2 && !rows[2..].iter().any(|row| row.is_set_apart);
    let has_digit = |entry: &Entry| entry.name.contains(char::is_numeric);
    let signs_of_a_title = [
        rows[1].is_set_apart && (has_the_only_gap || words(first) > most_words),
        words(first) > most_words + 1,
        count_among(DOUBTFUL_WORDS, &first.name) > 0,
        has_digit(first) && !rest.iter().any(has_digit),
        rest.iter().all(|entry| !entry.addresses.is_empty()),
    ];
    signs_of_a_title.contains(&true)
}

/// A name, perhaps with a number before it and with addresses and rules after it.
fn one_person(row: &Record) -> Result<Entry, Error> {
    let mut cells: Vec<&str> = row.filled().collect();
    if cells.len() > 1 && is_index(cells[0]) && !is_address(cells[0]) {
        cells.remove(0);
    }
    // A postal address runs on to the end of the line.
    let is_street = |cell: &&str| {
        cell.contains(' ')
            && cell.contains(char::is_numeric)
            && cell.contains(char::is_alphabetic)
            && !cell.contains(['!', '@'])
    };
    let street = cells.iter().skip(1).position(is_street).map(|at| cells.split_off(at + 1));
    let (rules, cells): (Vec<&str>, Vec<&str>) =
        cells.iter().partition(|cell| cell.starts_with('!'));
    let (addresses, names): (Vec<&str>, Vec<&str>) =
        cells.iter().partition(|cell| is_address(cell));
    let name = match (&names[..], &addresses[..]) {
        ([name], _) | ([], [name, ..]) => name,
        ([], []) => return Err(row.refusal("is a rule without a name: write `Ann !Bob`")),
        _ => {
            return Err(row.refusal(
                "has several fields: head the columns with `name` and perhaps `exclude`, or put a \
                 name that holds a comma in quotes",
            ));
        }
    };
    let mut entry = Entry::read(row.line, &[&[*name], &rules[..]].concat().join(" "))?;
    entry.addresses.extend(addresses.into_iter().map(str::to_owned));
    for part in street.unwrap_or_default() {
        match part.strip_prefix('!') {
            Some(excluded) => entry.excluded.push(excluded.to_owned()),
            None => entry.unread.push(("address".into(), part.to_owned())),
        }
    }
    Ok(entry)
}

/// `Ann, Bob and Carla`
pub(super) fn one_line(row: &Record) -> Result<Vec<Entry>, Error> {
    let mut cells: Vec<&str> = row.filled().collect();
    // After a label, as in `Names: Ann, Bob`.
    cells[0] = cells[0]
        .split_once(": ")
        .filter(|(label, _)| table::is_heading(label))
        .map_or(cells[0], |(_, name)| name);
    let addresses = cells.iter().filter(|cell| is_address(cell)).count();
    if (1..cells.len()).contains(&addresses) {
        return Err(row.refusal("mixes names and addresses: give each person a line"));
    }
    if matches!(cells[..], [only] if only.contains(' ')) {
        return Err(row.refusal("may be one person or several: put commas between the names"));
    }
    if let [_, .., last] = cells[..] {
        cells.pop();
        let last = last.strip_prefix("and ").unwrap_or(last);
        cells.extend(last.split(" and "));
    }
    cells.into_iter().map(|cell| Entry::read(row.line, cell)).collect()
}
