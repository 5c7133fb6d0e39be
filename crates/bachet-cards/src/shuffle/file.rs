//! A file of shuffles: one to a line, perhaps with labels and a title.

use bachet_core::Error;
use bachet_core::read::{Line, has_word, list, statements};

use super::notation::{Shuffle, Shuffles};

impl Shuffles {
    /// Reads a shuffle from each line, after any label such as `U =`.
    pub fn read_file(text: &str, cards: Option<u64>) -> Result<Self, Error> {
        let lines: Vec<Line<'_>> = statements(text).collect();
        let lines = &lines[usize::from(opens_with_title(&lines))..];
        let names = lines.iter().skip(usize::from(opens_with_count(lines))).map(unlabelled);
        Self::read(&names.collect::<Vec<_>>(), cards)
    }
}

fn unlabelled<'a>(line: &Line<'a>) -> &'a str {
    // `flip:3` is a shuffle, but `flip: 3 2 1` and `flip = 321` are packs with a label.
    let is_flip = |rest: &str| {
        let amount = rest.split('+').next().unwrap_or_default().trim_end_matches([',', ';']).trim();
        amount.parse::<u64>().is_ok()
            && list::permutation(amount).map_or(true, |pack| pack.len() < 3)
    };
    let is_label = |&(label, rest): &(&str, &str)| {
        let label = label.trim().to_lowercase();
        !(label.ends_with("cut") || label.ends_with("flip") && is_flip(rest))
    };
    let halves = line.text.split_once(['=', ':']).filter(is_label);
    let rest = halves.map(|(_, rest)| rest.trim_start_matches(['=', ' ', '\t']));
    rest.unwrap_or(line.text).trim_end_matches([',', ';'])
}

/// A line of words may be a shuffle that is not known, unless it is set off from the others.
fn opens_with_title(lines: &[Line<'_>]) -> bool {
    let [first, second, ..] = lines else { return false };
    let words: Vec<&str> = list::items(first.text).collect();
    let numbers = words.iter().filter(|word| word.parse::<u64>().is_ok()).count();
    let is_prose = words.len() > 1 && has_word(first.text) && 2 * numbers <= words.len();
    let is_shuffle = |text: &str| text.parse::<Shuffle>().is_ok();
    let names_a_shuffle = is_shuffle(unlabelled(first))
        || words.iter().any(|word| has_word(word) && is_shuffle(word));
    let is_set_off = second.number > first.number + 1
        || !lines[1..].iter().any(|line| has_word(unlabelled(line)));
    first.text.ends_with(':') || is_prose && is_set_off && !names_a_shuffle
}

/// A number alone above whole packs is their count or their size.
fn opens_with_count(lines: &[Line<'_>]) -> bool {
    let [first, packs @ ..] = lines else { return false };
    let size = |pack: &Line<'_>| list::items(unlabelled(pack)).count();
    let is_borne_out =
        |count: usize| count == packs.len() || packs.iter().all(|pack| size(pack) == count);
    !packs.is_empty()
        && packs.iter().all(|pack| size(pack) > 1)
        && first.text.parse().is_ok_and(is_borne_out)
}
