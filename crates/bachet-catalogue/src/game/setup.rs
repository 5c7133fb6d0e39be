//! The arguments that name a game and a position.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bachet_core::files::Input;
use bachet_library::game::{Play, Player, Position, Rules};
use serde::{Deserializer, Serializer};
use serde_json::Value;

use super::case::Case;
use crate::Context;
use crate::prelude::*;

/// In `edges`, what stands between the texts of a sum's graphs.
pub(crate) const BETWEEN_GRAPHS: &str = "\n+\n";

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Setup {
    /// nim, take:1-3, take:2,5,7, an octal code such as 0.137, kayles, grundy, dynamic:K,
    /// thirty-one, empty-divide, wythoff, chomp, sos, graph:FILE, take:1,2/1,3 for Left and Right, or a
    /// sum such as nim+kayles
    rules: String,

    /// The last to move loses
    #[arg(long, alias = "misère")]
    #[serde(default)]
    misere: bool,
}

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Start {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,

    /// Heaps, as in 3,4,5; N or N,LIMIT for dynamic; the cards played; WxH or rows; nodes; for a sum, 3,4+7
    #[arg(allow_negative_numbers = true)]
    #[serde(default, serialize_with = "as_one_text", deserialize_with = "from_text_or_numbers")]
    #[schemars(with = "String")]
    position: Vec<String>,

    #[command(flatten)]
    #[serde(flatten)]
    variant: Variant,
}

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Variant {
    /// Who is to move, where the players have different moves [default: left]
    #[arg(long, ignore_case = true, value_parser = ["left", "right"])]
    player: Option<String>,

    /// In sos, count rows and columns only
    #[arg(long)]
    #[serde(default)]
    no_diagonals: bool,

    /// With the rules `graph`: the text of the graph, in place of a file. A line `+` divides those of a sum
    #[arg(skip)]
    edges: Option<String>,
}

pub(super) fn as_one_text<S: Serializer>(
    words: &[String],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.join(" "))
}

pub(super) fn from_text_or_numbers<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<String>, D::Error> {
    text_or_numbers(from).map(|text| vec![text])
}

/// A JSON number past 64 bits has lost digits, and is no whole number any more.
pub(super) fn text_or_numbers<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let is_whole = |number: &Value| number.is_u64() || number.is_i64();
    match Value::deserialize(from)? {
        Value::String(text) => Ok(text),
        Value::Array(list) if list.iter().all(is_whole) => Ok(Value::Array(list).to_string()),
        number if is_whole(&number) => Ok(number.to_string()),
        _ => Err(serde::de::Error::custom("give a position or a large number as a string")),
    }
}

/// The files of edges that a context has read, so that a range of nodes reads each once.
#[derive(Clone, Default)]
pub struct LastGraph(Arc<Mutex<Vec<(String, Rules)>>>);

fn graph_in(path: &str, context: &Context) -> Result<Rules, Error> {
    const MOST_KEPT: usize = 8;
    let mut last = context.last_graph.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, rules)) = last.iter().find(|(read, _)| read == path) {
        return Ok(rules.clone());
    }
    let rules = Input::open(Path::new(path), &context.run)?.parse(Rules::graph)?;
    last.insert(0, (path.into(), rules.clone()));
    last.truncate(MOST_KEPT);
    Ok(rules)
}

/// The path that follows `graph:`, if that is the game.
fn graph_path(game: &str) -> Option<&str> {
    let (name, path) = game.split_once(':').unwrap_or((game, ""));
    name.trim().eq_ignore_ascii_case("graph").then_some(path)
}

fn read_rules(text: &str, edges: Option<&str>, context: &Context) -> Result<Rules, Error> {
    let games = Rules::summands(text);
    let bare = games.iter().filter(|game| graph_path(game) == Some("")).count();
    let mut texts = edges.into_iter().flat_map(|edges| edges.splitn(bare, BETWEEN_GRAPHS));
    if edges.is_some() && bare == 0 {
        refuse!("`edges` goes with the rules `graph`, and no file");
    }
    let is_sum = games.len() > 1;
    let read = |game: &str| match graph_path(game) {
        Some("") => match texts.next() {
            Some(edges) => Rules::graph(edges),
            None => refuse!("graph needs its file of edges, as in graph:moves.txt"),
        },
        Some(path) => graph_in(if is_sum { path.trim() } else { path }, context),
        None => game.parse(),
    };
    Rules::sum(games.into_iter().map(read).collect::<Result<_, _>>()?)
}

impl Setup {
    /// The same game in misère play.
    pub fn in_misere(&self) -> Self {
        Self { rules: self.rules.clone(), misere: true }
    }

    /// The case, and its normal spelling.
    pub fn read(&self, edges: Option<&str>, context: &Context) -> Result<(Case, Self), Error> {
        let rules = read_rules(&self.rules, edges, context)?;
        let play = if self.misere { Play::Misere } else { Play::Normal };
        let setup = Self { rules: rules.to_string(), misere: self.misere };
        let case = Case { rules, play, player: Player::Left };
        if context.share.shard.is_some() {
            refuse!("a game has no --shard, since each value needs those before it");
        }
        if context.share.is_stored() && !case.rules.heaps("--checkpoint")?.has_values(play) {
            refuse!("--checkpoint keeps a table of Grundy values, and {case} is searched instead");
        }
        Ok((case, setup))
    }
}

impl Start {
    /// The case, and its normal spelling.
    pub(super) fn read_game(
        setup: &Setup,
        variant: &Variant,
        context: &Context,
    ) -> Result<(Case, Setup, Variant), Error> {
        let (mut case, setup) = setup.read(variant.edges.as_deref(), context)?;
        match &mut case.rules {
            Rules::Sos { diagonals } => *diagonals = !variant.no_diagonals,
            _ if variant.no_diagonals => refuse!("--no-diagonals is for sos"),
            _ => {}
        }
        case.player = variant.player.as_deref().map_or(Ok(Player::Left), str::parse)?;
        let player = case.rules.is_partisan().then(|| case.player.to_string().to_lowercase());
        let text =
            |game: &Rules| if let Rules::Graph(graph) = game { Some(graph.text()) } else { None };
        let texts: Vec<String> = case.rules.games().iter().filter_map(text).collect();
        // Each text has its own last line end.
        let edges = (!texts.is_empty()).then(|| texts.join(BETWEEN_GRAPHS.trim_start()));
        Ok((case, setup, Variant { player, edges, ..*variant }))
    }

    /// The case, its position, and their normal spelling.
    pub(super) fn read(&self, context: &Context) -> Result<(Case, Position, Self), Error> {
        let (case, setup, variant) = Self::read_game(&self.setup, &self.variant, context)?;
        let position = case.position(&self.position.join(" "))?;
        let start = Self { setup, position: vec![position.to_string()], variant };
        Ok((case, position, start))
    }
}
