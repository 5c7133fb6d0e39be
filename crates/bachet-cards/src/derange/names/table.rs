//! People under a header, which says what each column holds.

use bachet_core::read::table::{MOST_OPENING_LINES, Record, heading};
use bachet_core::{Error, excerpt, refuse};

use super::entry::{Entry, is_address};
use super::plain;

/// In the order in which they are preferred.
const NAMES: &str = "name names fullname participant participants person people giver firstname \
    firstnames givenname forename first nickname member guest employee student player who members guests \
    employees students players attendee attendees staff friends colleagues vorname \
    teilnehmer nom prénom nombre nome naam namn navn imię имя 名前 氏名 姓名 名字";
const FIRST_NAMES: [&str; 7] =
    ["firstname", "firstnames", "givenname", "forename", "first", "name", "vorname"];
const LAST_NAMES: [&str; 5] = ["lastname", "surname", "familyname", "last", "nachname"];
const ADDRESSES: [&str; 4] = ["email", "emailaddress", "emails", "mail"];
const PARTNERS: [&str; 3] = ["partner", "spouse", "significantother"];
const HOUSEHOLDS: [&str; 3] = ["household", "family", "couple"];
/// A heading that starts with one of these lists those whom a person may not draw.
const EXCLUSIONS: [&str; 12] = [
    "exclu",
    "except",
    "forbid",
    "avoid",
    "cannot",
    "cant",
    "donot",
    "dont",
    "never",
    "blacklist",
    "blocklist",
    "lastyear",
];

pub(super) fn is_heading(cell: &str) -> bool {
    let heading = heading(cell);
    NAMES.split(' ').any(|name| name == heading) || asks_for_a_name(cell)
}

/// As a form does: `Employee name`, `What is your name?`
fn asks_for_a_name(cell: &str) -> bool {
    let is_last_word =
        cell.rsplit_once([' ', '_']).is_some_and(|(_, last)| heading(last) == "name");
    let heading = heading(cell);
    let is_anothers =
        starts_with_any(&heading, &HOUSEHOLDS) || starts_with_any(&heading, &PARTNERS);
    is_last_word && !is_anothers && !LAST_NAMES.contains(&heading.as_str())
}

fn name_column(header: &Record) -> Option<usize> {
    let asked = || header.cells.iter().position(|cell| asks_for_a_name(cell));
    header
        .column(&Vec::from_iter(NAMES.split(' ')))
        .or_else(asked)
        .or_else(|| header.column(&ADDRESSES))
}

fn starts_with_any(heading: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| heading.starts_with(start))
}

fn is_exclusion(heading: &str) -> bool {
    starts_with_any(heading, &EXCLUSIONS) || matches!(heading, "not" | "ban" | "bans")
}

/// Reads the records as a table, if one of them is a header.
pub(super) fn read(
    records: &[Record],
    passed_over: &mut Vec<String>,
) -> Result<Option<Vec<Entry>>, Error> {
    let is_header = |record: &Record| {
        // `Participants: Ann, Bob` and `Names:` above one line of names are no tables.
        let is_label = record.filled().count() == 1 && record.cells[0].ends_with(':');
        !is_label && name_column(record).is_some() && !record.filled().any(is_address)
    };
    let is_wide = |record: &Record| is_header(record) && record.filled().count() > 1;
    let top = || records.iter().take(MOST_OPENING_LINES);
    let found = top().position(is_wide).or_else(|| top().position(is_header));
    let Some((at, names)) = found.and_then(|at| Some((at, name_column(&records[at])?))) else {
        return Ok(None);
    };
    let header = &records[at];
    for record in &records[..at] {
        // `Guest` below a name may be one more person, as `Name` is not.
        let is_sure_header = header.is_set_apart || heading(&header.cells[names]).contains("name");
        let is_alone = at == 1 && is_sure_header && !record.filled().any(is_address);
        let is_narrower = record.filled().count() < header.filled().count();
        if !(is_alone || is_narrower || plain::is_title(record)) {
            let line = header.line;
            return Err(record.refusal(&format!(
                "may be a person, but stands above the header on line {line}: move it, or start it with #"
            )));
        }
        passed_over.push(plain::title(record));
    }
    if let ([_], [line]) = (&header.cells[..], &records[at + 1..]) {
        return plain::one_line(line).map(Some);
    }
    let is_person =
        |cell: &&str| records[at + 1..].iter().any(|record| record.cell(names) == Some(cell));
    if let Some(person) =
        header.filled().filter(|&cell| cell != header.cells[names]).find(is_person)
    {
        return Err(header.refusal(&format!(
            "has a column for `{}`: list those who may not be drawn in one column, `exclude`",
            excerpt(person)
        )));
    }
    let columns = Columns::of(header, names)?;
    passed_over.extend(columns.unread().map(|(_, cell)| format!("the column `{}`", excerpt(cell))));
    records[at + 1..].iter().map(|record| columns.entry(record)).collect::<Result<_, _>>().map(Some)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Name,
    LastName,
    Excluded,
    Partner,
    Household,
    Unread,
}

struct Columns<'a> {
    header: &'a Record,
    kinds: Vec<Column>,
    names: usize,
}

impl<'a> Columns<'a> {
    fn of(header: &'a Record, names: usize) -> Result<Self, Error> {
        let takes_last_name = FIRST_NAMES.contains(&heading(&header.cells[names]).as_str());
        let kind = |(column, cell): (usize, &String)| {
            Ok(match heading(cell).as_str() {
                _ if column == names => Column::Name,
                known if takes_last_name && LAST_NAMES.contains(&known) => Column::LastName,
                known if is_exclusion(known) => Column::Excluded,
                known if starts_with_any(known, &PARTNERS) => Column::Partner,
                known if starts_with_any(known, &HOUSEHOLDS) && !LAST_NAMES.contains(&known) => {
                    Column::Household
                }
                known if known.starts_with("group") => refuse!(
                    "line {}: the column `{cell}` may keep people apart or together: head it \
                     `household` to keep them apart, or remove it",
                    header.line
                ),
                _ => Column::Unread,
            })
        };
        let kinds = header.cells.iter().enumerate().map(kind).collect::<Result<_, Error>>()?;
        Ok(Self { header, kinds, names })
    }

    fn unread(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let columns = (0..self.kinds.len()).filter(|&column| self.kinds[column] == Column::Unread);
        columns.filter_map(|column| Some((column, self.header.cell(column)?)))
    }

    fn entry(&self, record: &Record) -> Result<Entry, Error> {
        let Some(name) = record.cell(self.names) else {
            return Err(
                record.refusal("has nothing in the column of names: fill it or remove the line")
            );
        };
        if heading(name) == heading(&self.header.cells[self.names]) {
            return Err(record.refusal("repeats the header: remove the line"));
        }
        let mut entry = Entry::read(record.line, name)?;
        // A list in the last column may have lost its quotes.
        let spills = self.kinds.last() == Some(&Column::Excluded);
        for (column, cell) in (0..record.cells.len()).filter_map(|at| Some((at, record.cell(at)?)))
        {
            match self.kinds.get(column) {
                Some(Column::Name) => {}
                Some(Column::LastName) => entry.name = [&entry.name, cell].join(" "),
                Some(Column::Excluded) => entry.excluded.push(cell.to_owned()),
                Some(Column::Partner) => entry.partners.push(cell.to_owned()),
                Some(Column::Household) => entry.household = Some(cell.to_owned()),
                Some(Column::Unread) if is_address(cell) && entry.addresses.is_empty() => {
                    entry.addresses.push(cell.to_owned());
                }
                Some(Column::Unread) => {
                    entry.unread.push((self.header.cells[column].clone(), cell.to_owned()));
                }
                None if spills => entry.excluded.push(cell.to_owned()),
                None => {
                    return Err(record.refusal(
                        "has more fields than the header: head every column, or put a field that \
                         holds a comma in quotes",
                    ));
                }
            }
        }
        Ok(entry)
    }
}
