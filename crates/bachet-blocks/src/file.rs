//! Files of layouts: grids, one to a line, or Fogleman's lines of Rush Hour.

use bachet_core::read::{list, picture};
use bachet_core::{Error, refuse};

use crate::Layout;
use crate::layout::is_rush_hour_string;

/// One item of a file. A bad item does not spoil the others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The layout, or what is wrong with it.
    pub layout: Result<Layout, Error>,
    /// The goal that the file gives it.
    pub goal: Option<Layout>,
}

/// The words of a line that are whole layouts, if the others are only numbers or a name in front.
fn whole_words(line: &str) -> Option<Vec<&str>> {
    let is_whole = |word: &str| {
        let is_wide = |rows: Vec<Vec<&str>>| rows.len() > 1 && rows[0].len() > 1;
        is_rush_hour_string(word) || word.contains('/') && picture::cells(word).is_ok_and(is_wide)
    };
    let words: Vec<&str> = list::items(line).skip_while(|word| !is_whole(word)).collect();
    let is_known = |word: &&str| is_whole(word) || word.replace(',', ".").parse::<f64>().is_ok();
    let whole: Vec<&str> = words.iter().copied().filter(|word| is_whole(word)).collect();
    (!line.contains('\n') && (1..=2).contains(&whole.len()) && words.iter().all(is_known))
        .then_some(whole)
}

/// Reads the layouts in the text of a file. It is an error if there are none.
///
/// A layout's goal stands beside it on its line, or under a title `Goal`: one for all, or one after
/// each.
pub fn layouts(text: &str) -> Result<Vec<Listed>, Error> {
    let items = picture::items(text, &|line| whole_words(line).is_some());
    let is_paired = items.chunks(2).all(|pair| matches!(pair, [a, b] if !a.is_goal && b.is_goal));
    let mut goals = Vec::new();
    let mut listed = Vec::new();
    for item in items {
        let line = item.line.number;
        let words = whole_words(&item.text).unwrap_or_else(|| vec![&item.text]);
        let layout = words[0].parse::<Layout>();
        if !item.is_goal {
            let goal = words.get(1).map(|goal| goal.parse()).transpose();
            listed.push(match goal {
                Ok(goal) => Listed { line, layout, goal },
                Err(error) => {
                    Listed { line, layout: Err(Error::at(error, "the goal")), goal: None }
                }
            });
        } else if goals.is_empty() || is_paired {
            goals.push(layout.map_err(|error| error.at(format!("line {line}, the goal")))?);
        } else {
            refuse!(
                "line {line}: this is a second goal: give one for all, or one after each layout"
            );
        }
    }
    for (item, goal) in listed.iter_mut().zip(goals.iter().cycle()) {
        item.goal.get_or_insert_with(|| goal.clone());
    }
    if listed.is_empty() {
        refuse!("there is no layout in it: write one to a line, as in AAB/..B");
    }
    Ok(listed)
}
