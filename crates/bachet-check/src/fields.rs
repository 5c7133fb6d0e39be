//! Typed access to the fields of a JSON object. A fault names the field, and `null` counts as
//! absent.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde_json::Value;

use crate::decimal::Decimal;
use crate::finding::{Fault, fail};

/// A type that a field may have.
pub(crate) trait Field<'a>: Sized {
    /// The type in words, to follow "must be".
    fn expected() -> String;

    fn read(value: &'a Value) -> Option<Self>;
}

impl<'a> Field<'a> for &'a str {
    fn expected() -> String {
        "a string".into()
    }

    fn read(value: &'a Value) -> Option<Self> {
        value.as_str()
    }
}

impl Field<'_> for u64 {
    fn expected() -> String {
        "a whole number".into()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_u64()
    }
}

impl Field<'_> for i64 {
    fn expected() -> String {
        "an integer".into()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_i64()
    }
}

impl Field<'_> for f64 {
    fn expected() -> String {
        "a number".into()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_f64()
    }
}

impl Field<'_> for bool {
    fn expected() -> String {
        "true or false".into()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_bool()
    }
}

impl<'a> Field<'a> for Decimal<'a> {
    fn expected() -> String {
        "a count in a string".into()
    }

    fn read(value: &'a Value) -> Option<Self> {
        Decimal::new(value.as_str()?)
    }
}

impl<'a, T: Field<'a>> Field<'a> for Vec<T> {
    fn expected() -> String {
        format!("a list in which each item is {}", T::expected())
    }

    fn read(value: &'a Value) -> Option<Self> {
        value.as_array()?.iter().map(T::read).collect()
    }
}

/// An object within a field. The caller names that field in a fault, by [`Fault::within`].
impl<'a> Field<'a> for Fields<'a> {
    fn expected() -> String {
        "an object".into()
    }

    fn read(value: &'a Value) -> Option<Self> {
        value.is_object().then(|| Self::new("", value))
    }
}

/// The names of the fields that were read from an object.
#[derive(Default)]
pub(crate) struct Reads(RefCell<BTreeSet<String>>);

impl Reads {
    pub fn has(&self, name: &str) -> bool {
        self.0.borrow().contains(name)
    }
}

/// One object of an answer line. An absent object has no fields.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    /// What goes before a field's name in a message, such as `input.`.
    prefix: &'static str,
    object: &'a Value,
    reads: Option<&'a Reads>,
}

impl<'a> Fields<'a> {
    pub fn new(prefix: &'static str, object: &'a Value) -> Self {
        Self { prefix, object, reads: None }
    }

    pub fn noting(self, reads: &'a Reads) -> Self {
        Self { reads: Some(reads), ..self }
    }

    /// Asking this does not count as reading the field.
    pub fn has(&self, name: &str) -> bool {
        !self.object[name].is_null()
    }

    pub fn optional<T: Field<'a>>(&self, name: &str) -> Result<Option<T>, Fault> {
        if let Some(reads) = self.reads {
            reads.0.borrow_mut().insert(name.to_owned());
        }
        match T::read(&self.object[name]) {
            None if self.has(name) => fail!("{} must be {}", self.path(name), T::expected()),
            field => Ok(field),
        }
    }

    pub fn get<T: Field<'a>>(&self, name: &str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| Fault(format!("{} is missing", self.path(name))))
    }

    /// A switch that is off unless given.
    pub fn flag(&self, name: &str) -> Result<bool, Fault> {
        Ok(self.optional(name)?.unwrap_or(false))
    }

    /// A list that is empty unless given.
    pub fn list<T: Field<'a>>(&self, name: &str) -> Result<Vec<T>, Fault> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// Requires a number to be the one that the checker worked out.
    pub fn expect(&self, name: &str, actual: u64) -> Result<(), Fault> {
        match self.get::<u64>(name)? {
            stated if stated == actual => Ok(()),
            stated => fail!("{} is {stated}, but should be {actual}", self.path(name)),
        }
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}
