//! One person's part of a list: `2. Ann Lee <ann@example.org> !Bob`.

use bachet_core::read::folded;
use bachet_core::{Error, excerpt, refuse};

/// A telephone number has at least so many digits.
const FEWEST_DIALLED: usize = 6;

#[derive(Default)]
pub(super) struct Entry {
    pub line: usize,
    pub name: String,
    pub addresses: Vec<String>,
    /// Lists of those whom this person may not draw.
    pub excluded: Vec<String>,
    /// Lists of those who may not draw this person either.
    pub partners: Vec<String>,
    /// No two people of one household draw each other.
    pub household: Option<String>,
    /// Headings, with this person's cells in the columns that are not read.
    pub unread: Vec<(String, String)>,
}

impl Entry {
    pub fn may_have_rules(&self) -> bool {
        self.excluded.len() + self.partners.len() + self.unread.len() > 0
            || self.household.is_some()
    }

    pub fn read(line: usize, text: &str) -> Result<Self, Error> {
        let mut entry = Self { line, ..Self::default() };
        // A line end within a name is kept, to be refused: it may come of a stray quote.
        let uncommented = text.split_once(" # ").map_or(text, |(before, _)| before);
        let unquoted = uncommented.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        let words = unquoted
            .unwrap_or(uncommented)
            .split(|sign: char| sign.is_whitespace() && sign != '\n');
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if words.len() > 1 && is_bullet(words[0]) {
            words.remove(0);
        }
        let mut name: Vec<&str> = Vec::new();
        for word in words {
            match (word.strip_prefix('!'), entry.excluded.last_mut()) {
                (Some(excluded), _) => entry.excluded.push(excluded.to_owned()),
                (None, Some(excluded)) => excluded.extend([" ", word]),
                (None, None) if is_email(word) => {
                    entry.addresses.push(bare_address(word).to_owned())
                }
                (None, None) => name.push(word),
            }
        }
        let name = name.join(" ");
        entry.name = match entry.addresses.first() {
            Some(address) if name.is_empty() => address.clone(),
            Some(_) => name.trim_end_matches([' ', '-', '–', ':']).trim_matches('"').to_owned(),
            None => name,
        };
        let is_sum =
            matches!(folded(&entry.name).split(' ').next(), Some("total" | "totals" | "budget"));
        if is_sum || entry.name.starts_with('{') {
            refuse!("line {line}: `{}` seems to be no person: remove it", excerpt(text));
        }
        if holds_rule(&entry.name) {
            refuse!(
                "line {line}: `{}` seems to hold a rule: write `Ann !Bob` if Ann may not draw Bob",
                excerpt(text)
            );
        }
        Ok(entry)
    }
}

fn is_bullet(word: &str) -> bool {
    let is_numbered = word.strip_suffix(['.', ')']).is_some_and(is_index);
    is_numbered || matches!(word, "-" | "*" | "•" | "–")
}

pub(super) fn is_index(cell: &str) -> bool {
    cell.trim_start_matches('#').parse::<u32>().is_ok()
}

fn is_email(word: &str) -> bool {
    word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

fn bare_address(word: &str) -> &str {
    word.trim_matches(['<', '>', '(', ')', '[', ']'])
}

/// Whether a whole cell is an e-mail address or a telephone number.
pub(super) fn is_address(cell: &str) -> bool {
    let is_dialled = cell.chars().all(|sign| sign.is_ascii_digit() || " +-()./".contains(sign))
        && cell.matches(char::is_numeric).count() >= FEWEST_DIALLED;
    is_dialled || is_email(cell) && !cell.contains(char::is_whitespace)
}

/// As in `Ann =Bob`, `Ann -> Bob` and `Ann (not Bob)`, which other programs read.
fn holds_rule(name: &str) -> bool {
    let name = folded(name);
    let words: Vec<&str> = name.split([' ', '(', '[']).collect();
    let is_rule = |word: &&str| {
        matches!(
            *word,
            "not"
                | "except"
                | "exclude"
                | "excludes"
                | "cannot"
                | "can't"
                | "can’t"
                | "doesn't"
                | "mustn't"
        )
    };
    let has_inner_bang = name.trim_end_matches('!').contains('!');
    name.contains(['=', '→', '≠'])
        || name.contains("->")
        || has_inner_bang
        || words[1..].iter().any(is_rule)
}
