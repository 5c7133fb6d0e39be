//! Lists: items apart by spaces, commas or semicolons, in any brackets and quotes.

use super::number;
use crate::{Error, excerpt, refuse};

/// Whether a sign only parts or wraps the items of a list.
pub fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || ",;[](){}\"'\u{feff}".contains(sign)
}

/// The items.
pub fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|item| !item.is_empty())
}

/// The items of a list of numbers, which may also be written as a sum: `3+4+5`. One with an offset,
/// such as `2^64+1`, stays whole.
pub fn summands(text: &str) -> Result<Vec<&str>, Error> {
    refuse_slips(text)?;
    let mut summands = Vec::new();
    for item in items(text) {
        let parts: Vec<&str> = item.split('+').filter(|part| !part.is_empty()).collect();
        match parts[..] {
            [power, offset] if number::is_power(power) && !number::is_power(offset) => {
                summands.push(item);
            }
            [_, _, ..] if number::is_power(item) => refuse!(
                "`{}` may be one number or several: put commas between several, or write the one \
                 in digits",
                excerpt(item)
            ),
            _ => summands.extend(parts),
        }
    }
    Ok(summands)
}

/// Refuses a list of numbers that lacks one, as `1,,2` does, or has `1,000`, which is not 1 and 0.
pub fn refuse_slips(text: &str) -> Result<(), Error> {
    let inside = text.trim_matches(is_gap);
    if inside.split([',', ';']).any(|item| item.trim().is_empty()) && !inside.is_empty() {
        refuse!("`{}` lacks a number between two separators", excerpt(text));
    }
    let is_group = |item: &str| item.len() == 3 && item.starts_with('0');
    // A list that starts with such a number, or has a hundred, may be padded to three digits.
    if items(text).next().is_some_and(is_group) || items(text).nth(99).is_some() {
        return Ok(());
    }
    match items(text).skip(1).find(|item| is_group(item)) {
        None => Ok(()),
        Some(item) => refuse!(
            "`{}` in `{}` looks like a group of thousands: write each number without separators",
            excerpt(item),
            excerpt(text)
        ),
    }
}

/// The items, as numbers.
pub fn numbers<T: TryFrom<u64>>(text: &str) -> Result<Vec<T>, Error> {
    refuse_slips(text)?;
    if text.trim_matches(is_gap).contains([')', ']', '}']) {
        refuse!("`{}` is several lists, where one is wanted", excerpt(text));
    }
    items(text).map(number::small).collect()
}

/// The same, but a lone number such as `3214` stands for its digits.
pub fn numbers_or_digits(text: &str) -> Result<Vec<u64>, Error> {
    let mut items = items(text);
    match (items.next(), items.next()) {
        (Some(lone), None) if lone.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(lone.bytes().map(|digit| u64::from(digit - b'0')).collect())
        }
        _ => numbers(text),
    }
}

/// Reads each of 1…n, or each of 0…n − 1, once. The result counts from 0.
pub fn permutation(text: &str) -> Result<Vec<u32>, Error> {
    let numbers = numbers_or_digits(text)?;
    let first = u64::from(!numbers.contains(&0));
    permutation_from(first, &numbers).map_err(|error| error.at(format!("`{}`", excerpt(text))))
}

/// Requires each of n numbers from `first` on once, and counts them from 0.
pub fn permutation_from(first: u64, numbers: &[u64]) -> Result<Vec<u32>, Error> {
    let mut seen = vec![false; numbers.len()];
    for (place, &number) in (1usize..).zip(numbers) {
        let index = usize::try_from(number.wrapping_sub(first)).unwrap_or(usize::MAX);
        let fault = match seen.get_mut(index) {
            Some(seen @ false) => {
                *seen = true;
                continue;
            }
            Some(_) => "comes twice",
            None => "is out of range",
        };
        let last = first + numbers.len() as u64 - 1;
        refuse!("{number}, at place {place}, {fault}: write each of {first} to {last} once");
    }
    Ok(numbers.iter().map(|&number| (number - first) as u32).collect())
}
