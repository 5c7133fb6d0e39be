//! The numbers, pairs and sizes in which positions are written.

use bachet_core::exact::UBig;
use bachet_core::read::{self, list::summands};
use bachet_core::{Error, excerpt, refuse};

const MOST_DIGITS: usize = 10_000;

/// Reads a number within the games' limit.
pub fn number(text: &str) -> Result<UBig, Error> {
    read::number::whole(text, MOST_DIGITS)
}

pub(crate) fn list(text: &str) -> Result<Vec<UBig>, Error> {
    summands(&text.replace(" - ", "-").replace(" + ", "+"))?.into_iter().map(number).collect()
}

/// Reads `M,N`.
pub(crate) fn pair(text: &str) -> Result<[UBig; 2], Error> {
    let refusal = |_| Error::new(format!("`{}` is not two numbers, as in 3,5", excerpt(text)));
    list(text)?.try_into().map_err(refusal)
}

/// Reads `WxH`, if the text has that form.
pub(crate) fn size(text: &str) -> Result<Option<[UBig; 2]>, Error> {
    let starts_with_digit = text.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
    let Some((width, height)) = text.split_once(['x', 'X', '×']).filter(|_| starts_with_digit)
    else {
        return Ok(None);
    };
    let size = [number(width)?, number(height)?];
    if size.contains(&UBig::ZERO) {
        refuse!("the board {} has no cells: each side must be 1 or more", excerpt(text));
    }
    Ok(Some(size))
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// The number, if it is at most `most`.
pub fn at_most(number: &UBig, most: usize) -> Option<usize> {
    usize::try_from(number).ok().filter(|&number| number <= most)
}

/// Each number from the first to the last.
pub(crate) fn from_to(first: UBig, last: UBig) -> impl Iterator<Item = UBig> {
    std::iter::successors(Some(first), |it| Some(it + 1u8)).take_while(move |it| *it <= last)
}

/// Their sum in binary, without carries.
pub fn nim_sum<'a>(values: impl IntoIterator<Item = &'a UBig>) -> UBig {
    values.into_iter().fold(UBig::ZERO, |total, value| total ^ value)
}
