//! The evidence of a count on a board.

use std::collections::BTreeMap;

use bachet_core::exact::IBig;
use bachet_library::board::workings::{Kind, Term};

use crate::prelude::*;

pub(crate) type Classes = BTreeMap<&'static str, Printed<UBig>>;

pub(crate) fn classes(kinds: &[Kind]) -> Classes {
    kinds.iter().map(|kind| (kind.name, Printed(kind.classes.clone()))).collect()
}

/// A count
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Counts {
    /// In full
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Printed<UBig>>,
    /// The count modulo `mod`, if only that was worked out
    #[serde(skip_serializing_if = "Option::is_none")]
    residue: Option<Printed<UBig>>,
    /// With --distinct, the classes whose members have each kind of symmetry and no more, where that
    /// is soon known
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Classes>,
    /// For a very long strip, the recurrence that gave the count
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrence: Option<Followed>,
}

#[derive(Serialize, JsonSchema)]
struct Followed {
    /// c1 to cd in a(n) = c1·a(n−1) + … + cd·a(n−d). With `mod`, it need hold only modulo that
    coefficients: Vec<Printed<IBig>>,
    /// It holds from this length on
    from: usize,
}

impl Counts {
    /// With a modulus, the count is only its residue.
    pub fn of(count: &UBig, modulus: Option<u64>) -> Self {
        let number = |is_it: bool| is_it.then(|| Printed(count.clone()));
        Self {
            count: number(modulus.is_none()),
            residue: number(modulus.is_some()),
            ..Self::default()
        }
    }

    pub fn with_kinds(self, kinds: Option<&[Kind]>) -> Self {
        Self { classes: kinds.map(classes), ..self }
    }

    pub fn with_strip(self, strip: Option<&Term>) -> Self {
        let recurrence =
            strip.and_then(|term| term.recurrence.as_ref()).map(|(proved, _)| Followed {
                coefficients: proved.recurrence.coefficients.iter().cloned().map(Printed).collect(),
                from: proved.recurrence.first_terms.len(),
            });
        Self { recurrence, ..self }
    }
}

/// How a strip gave its count.
pub(crate) fn explain_strip(term: &Term) -> String {
    let sweep = format!(
        "The board is crossed slice by slice, and all that matters of the part behind is the state of its \
         frontier. Between two slices there {} {}, whatever the length, so each slice is one step by the \
         same matrix.",
        if term.states == 1 { "is" } else { "are" },
        counted(term.states, "such state")
    );
    match &term.recurrence {
        None => sweep,
        Some((proved, _)) => format!(
            "{sweep} The counts obey a recurrence of order {}, which is proved from that matrix. Halving the \
             length again and again leads to a far term (Bostan and Mori).",
            proved.recurrence.coefficients.len()
        ),
    }
}

/// A count on a board that is too large to hold, or to draw.
pub(crate) struct Unseen {
    pub summary: String,
    pub explanation: String,
}

impl Story for Unseen {
    fn summary(&self) -> String {
        self.summary.clone()
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs([self.explanation.clone()])
    }
}

/// Sends the counts for some lengths in batches, until one is not to be had.
pub(crate) fn stream_counts(
    lengths: impl Iterator<Item = u64>,
    take: bachet_core::Visitor<'_, Vec<UBig>>,
    count: &mut dyn FnMut(u64) -> Option<UBig>,
) {
    const LONGEST_WAIT: std::time::Duration = std::time::Duration::from_millis(50);
    let mut batch = Vec::new();
    let mut sent = bachet_core::clock::Instant::now();
    for count in lengths.map_while(count) {
        batch.push(count);
        if sent.elapsed() > LONGEST_WAIT {
            if take(std::mem::take(&mut batch)).is_break() {
                return;
            }
            sent = bachet_core::clock::Instant::now();
        }
    }
    let _ = take(batch);
}
