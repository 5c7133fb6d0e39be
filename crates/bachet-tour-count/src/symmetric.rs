//! The tours that one symmetry keeps, and the classes of tours by the symmetries that they have.

use std::ops::ControlFlow;

use bachet_board::Symmetry;
use bachet_core::exact::UBig;
use bachet_core::symmetry::classes::{self, Kind, Subgroup};
use bachet_core::units::{self, Tally};
use bachet_core::{Error, Halt, Job, refuse};

use crate::count::{Counted, Fixed, admit_seconds, kept_by};
use crate::engine::{Context, total};
use crate::network::Network;
use crate::question::{Automorphism, Question};
use crate::{Method, list};

/// For a count of all classes, no more tours than these are listed to find those of two symmetries.
const MOST_LISTED: u32 = 200_000;

/// The tours that the member `keeper` of the group keeps, or their classes.
pub fn count(
    question: &Question<'_>,
    group: &[Automorphism],
    keeper: usize,
    distinct: bool,
    job: &Job,
) -> Result<Tally<Counted>, Error> {
    let aside = job.aside();
    let context = context(question, &aside);
    let kinds = std::sync::OnceLock::new();
    let tally = units::at_once(job, || {
        if !distinct {
            return kept(question, &group[keeper], &context);
        }
        let mut kept = |subgroup| match subgroup {
            Subgroup::Cyclic(place) => kept(question, &group[place], &context).map(Some),
            Subgroup::Dihedral(all) => {
                kept_by_all(question, group, keeper, &all, &context).map(Some)
            }
        };
        let Some(found) = classes::kinds(&symmetries(group), keeper, &mut kept)? else {
            refuse!("classes of symmetric tours are for a flat board: leave out --distinct");
        };
        Ok(kinds.get_or_init(|| found).iter().map(|kind| &kind.classes).sum())
    })?;
    Ok(tally
        .map(|count| Counted { kinds: kinds.into_inner(), ..Counted::by(Method::Quotient, count) }))
}

/// All the classes by kind, given what each symmetry keeps, unless that would take long.
pub fn kinds(
    question: &Question<'_>,
    group: &[Automorphism],
    fixed: &[Fixed],
    job: &Job,
) -> Option<Vec<Kind>> {
    let aside = job.aside();
    let context = context(question, &aside);
    let mut kept = |subgroup| match subgroup {
        Subgroup::Cyclic(place) => Ok(Some(fixed[place].tours.clone())),
        Subgroup::Dihedral(all) => {
            let rarest = all.iter().copied().min_by_key(|&place| &fixed[place].tours).unwrap_or(0);
            match u32::try_from(&fixed[rarest].tours) {
                Ok(0) => Ok(Some(UBig::ZERO)),
                Ok(..=MOST_LISTED) => {
                    kept_by_all(question, group, rarest, &all, &context).map(Some)
                }
                _ => Ok(None),
            }
        }
    };
    classes::kinds(&symmetries(group), 0, &mut kept).ok().flatten()
}

fn context<'a>(question: &Question<'_>, job: &'a Job) -> Context<'a> {
    Context::new(job, None, Network::bytes(question.graph.order(), question.graph.size() / 2))
}

fn symmetries(group: &[Automorphism]) -> Vec<Symmetry> {
    group.iter().map(|map| map.symmetry.clone()).collect()
}

fn kept(question: &Question<'_>, map: &Automorphism, context: &Context<'_>) -> Result<UBig, Halt> {
    let mut sum = UBig::ZERO;
    for engine in kept_by(question, map, context)? {
        admit_seconds(engine.outline().seconds)?;
        sum += total(&*engine, context)?;
    }
    Ok(sum << usize::from(question.goes_both_ways()))
}

/// Lists the tours that one member keeps, and counts those that all of some others keep too.
fn kept_by_all(
    question: &Question<'_>,
    group: &[Automorphism],
    listed: usize,
    members: &[usize],
    context: &Context<'_>,
) -> Result<UBig, Halt> {
    let mut count = 0u64;
    list::each(question, Some(&group[listed]), context, &mut |tour| {
        count += u64::from(members.iter().all(|&it| list::is_kept(question, &tour, &group[it])));
        ControlFlow::Continue(())
    })?;
    Ok(count.into())
}
