//! Refuses an input field that the checker does not know, since it may change the question.
//!
//! A field is known if the check has read it. A check can end before it has read all, at a line that
//! was stopped or a board that is too large, and some fields, such as a seed, have no bearing on
//! what is true. Those that can go unread in these ways are listed here.

use serde_json::Value;

use crate::fields::Reads;
use crate::finding::{Fault, fail, quoted};

/// A check of a board that is too large ends after the board's size.
const ON_A_BOARD: [&str; 5] = ["pieces", "place", "queens count", "route", "tour"];
const OF_A_BOARD: &str = "without reserved";

/// The fields that the check of an ask may leave unread, apart by spaces.
fn may_go_unread(ask: &str) -> &'static str {
    match ask {
        "slide solve" => "heuristic",
        "slide scramble" => "count seed index",
        "hanoi solve" => "discs from to prove list limit",
        "hanoi census" => "discs pegs rule",
        "hanoi at" => "discs from to moves pegs rule",
        "rings solve" => "rings from to double list limit",
        "rings at" => "rings from to double steps",
        "queens count" => "fixed distinct shard",
        "queens find" => "seed",
        "queens list" => "limit",
        "queens superpose" => "count distinct",
        "place most" => "piece fixed count list distinct limit shard",
        "place fewest" => "piece independent protected fixed count list distinct limit shard",
        "place cover" => {
            "pieces pieces.piece pieces.number least fixed count list distinct limit shard"
        }
        "place no-three" => "fixed count list distinct limit shard",
        "place count" => "piece number fixed list distinct limit shard",
        "place check" => "pieces pieces.piece pieces.cells",
        "pieces check" => "pieces safe shard",
        "pieces apart" => "piece number shard",
        "pieces openings" => "shard",
        "tour find" => {
            "piece closed from to numbers method tie_break partial symmetric half_board magic seed"
        }
        "tour count" => {
            "piece closed from to numbers directed distinct half_board list limit shard"
        }
        "tour check" => "piece cells numbers",
        "tour stuck" => "piece from tie_break seed shard",
        "route count" => "self_avoiding shard",
        "route fewest" => "piece closed from to no_crossing revisit",
        "route longest" => "piece from moves",
        "route shortest" => "piece from to",
        "route swap" => "piece white black",
        "shuffle apply" => "shuffles cards times",
        "shuffle order" | "shuffle group" => "shuffles cards",
        "shuffle route" => "shuffles cards from to",
        "shuffle longest" => "cards",
        "trick piles" => "cards piles picks target deals face_down answers",
        "trick pairs" | "trick square" => "rows answers",
        "trick words" => "words answers find trios",
        "mousetrap play" => "deck",
        "mousetrap count" => "hits meet shard",
        "mousetrap decks" => "list limit shard",
        "treize" => "ranks suits calls",
        "derange chance" => "n at_least fixed",
        "derange word" => "word",
        "derange list" => "limit",
        "derange random" => "count seed index",
        "derange rank" => "order",
        "derange unrank" => "n rank",
        "bulgarian play" => "piles",
        "bulgarian census" | "bulgarian cycles" | "bulgarian eden" => "coins",
        "game solve" | "game grundy" => "position no_diagonals edges",
        "game moves" => "position no_diagonals edges count",
        "game count" => "n",
        "mechanics sail" => "sail_angle course resistance drag_angles best step",
        "mechanics ball" => {
            "preset speed angle aim height topspin sidespin rifle headwind crosswind air wall \
             bounces measure step"
        }
        "mechanics soar" => "glide cruise airspeed period step",
        "mechanics rope" => "boat crew stroke jerk ratio drag exponent step",
        "mechanics flow" => "inlet throat speed density pressure law disc gap step",
        "mechanics waves" => "lengths depth count step",
        _ => "",
    }
}

/// `reads` has the fields of the `input` that the check has read.
pub fn require_known(ask: &str, input: &Value, reads: &Reads) -> Result<(), Fault> {
    let is_on_a_board = ON_A_BOARD.iter().any(|start| ask.starts_with(start))
        && !["pieces openings", "route count"].contains(&ask);
    let listed = [may_go_unread(ask), if is_on_a_board { OF_A_BOARD } else { "" }];
    let is_known = |name: &String| {
        let mut listed = listed.iter().flat_map(|names| names.split_whitespace());
        reads.has(name) || listed.any(|known| known == name)
    };
    match names_in(input).into_iter().find(|name| !is_known(name)) {
        Some(name) => fail!("{ask} has no input field {}", quoted(&name)),
        None => Ok(()),
    }
}

/// The fields that are not null, with those of the objects in a list, as in `pieces.number`.
fn names_in(object: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for (name, field) in object.as_object().into_iter().flatten().filter(|it| !it.1.is_null()) {
        names.push(name.clone());
        let inner = field.as_array().into_iter().flatten().flat_map(names_in);
        names.extend(inner.map(|inner| format!("{name}.{inner}")));
    }
    names
}
