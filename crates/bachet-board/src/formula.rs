//! A chance on n×n cells as a ratio of polynomials in n, in factors.

use std::fmt;

use bachet_core::exact::{Gcd, IBig, UBig, superscript};
use bachet_core::{Fraction, polynomial};

/// Roots p/q are looked for with p and q up to this.
const LARGEST_ROOT: i64 = 12;

/// Whole coefficients, the constant first.
type Polynomial = Vec<IBig>;

/// It prints as in `2(2n-1)/(3n(n+1))`.
#[derive(Clone, Debug)]
pub struct Formula {
    /// It holds from this n up.
    pub first: usize,
    scale: Fraction,
    above: Vec<Polynomial>,
    below: Vec<Polynomial>,
}

impl Formula {
    /// The favourable ways to put `men` different men on the board must be a polynomial in n from
    /// `first` up, of a degree less than the number of its values that are given.
    pub fn of_chance(first: usize, favourable: Vec<UBig>, men: usize) -> Option<Self> {
        let values = favourable.into_iter().map(IBig::from).collect();
        let fitted = polynomial::Polynomial::through(first as u64, 1, values);
        let mut rest = fitted.numerators;
        let denominator = fitted.denominator;
        let lead = UBig::try_from(rest.last()?.clone()).ok()?;
        let content = rest.iter().fold(lead, |common, term| IBig::from(common).gcd(term));
        rest.iter_mut().for_each(|term| *term /= IBig::from(content.clone()));
        let mut above = Vec::new();
        for slope in 1..=LARGEST_ROOT {
            for root in (0..=LARGEST_ROOT).flat_map(|size| [size, -size]) {
                while let Some(quotient) = divided(&rest, slope, root) {
                    above.push(linear(slope, root));
                    rest = quotient;
                }
            }
        }
        above.extend((rest.len() > 1).then_some(rest));
        let less = |taken: usize| vec![-IBig::from(taken), IBig::ZERO, IBig::ONE];
        let below = [linear(1, 0), linear(1, 0)].into_iter().chain((1..men).map(less)).collect();
        Some(Self { first, scale: Fraction::new(content, denominator), above, below })
    }

    /// For two men: cancels what it can.
    pub(crate) fn reduced(mut self) -> Self {
        self.below = [0, 0, 1, -1].map(|root| linear(1, root)).into();
        self.below.retain(|factor| {
            let same = self.above.iter().position(|other| other == factor);
            same.map(|index| self.above.remove(index)).is_none()
        });
        self
    }
}

fn linear(slope: i64, root: i64) -> Polynomial {
    vec![IBig::from(-root), slope.into()]
}

/// The quotient by slope·n − root, if it is exact.
fn divided(polynomial: &Polynomial, slope: i64, root: i64) -> Option<Polynomial> {
    let mut quotient = Vec::new();
    let mut carry = IBig::ZERO;
    for term in polynomial[1..].iter().rev() {
        let top = term + carry;
        (&top % slope == 0).then_some(())?;
        carry = &top / slope * root;
        quotient.insert(0, top / slope);
    }
    (&polynomial[0] + carry).is_zero().then_some(quotient)
}

fn product(scale: &UBig, factors: &[Polynomial]) -> Vec<String> {
    let raised = |base: String, power: usize| match power {
        0 => String::new(),
        1 => base,
        _ => base + &superscript(power),
    };
    let term = |(power, times): (usize, &IBig)| match (power, i8::try_from(times)) {
        (_, Ok(0)) => String::new(),
        (1.., Ok(1)) => format!("+{}", raised("n".into(), power)),
        (1.., Ok(-1)) => format!("-{}", raised("n".into(), power)),
        _ => format!("{times:+}{}", raised("n".into(), power)),
    };
    let factors = factors.chunk_by(PartialEq::eq).map(|same| {
        let sum: String = same[0].iter().enumerate().rev().map(term).collect();
        raised(if sum == "+n" { "n".into() } else { format!("({})", &sum[1..]) }, same.len())
    });
    let has_scale = !scale.is_one() || factors.clone().next().is_none();
    has_scale.then(|| scale.to_string()).into_iter().chain(factors).collect()
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let above = product(&self.scale.numerator().0, &self.above).concat();
        match &product(&self.scale.denominator().0, &self.below)[..] {
            [alone] => write!(f, "{above}/{alone}"),
            below => write!(f, "{above}/({})", below.concat()),
        }
    }
}
