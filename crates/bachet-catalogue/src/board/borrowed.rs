//! Evidence that borrows from its story, since it may name millions of cells.

use std::borrow::Cow;
use std::sync::Arc;

use bachet_library::board::Board;
use schemars::{Schema, SchemaGenerator};
use serde::Serializer;

use crate::prelude::*;

/// A story that holds its own evidence.
pub(crate) trait Witness: Story + Sync + Sized + 'static {
    type Evidence<'a>: Serialize + JsonSchema;

    fn evidence(&self) -> Self::Evidence<'_>;

    fn reply(self, status: Status, headline: Headline) -> Reply {
        let story = Arc::new(self);
        Reply::new(status, headline, Borrowed(Arc::clone(&story)), Borrowed(story))
    }
}

/// A [`Witness`], as the story or the evidence of a reply.
pub(crate) struct Borrowed<W>(pub Arc<W>);

impl<W: Witness> Serialize for Borrowed<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.evidence().serialize(serializer)
    }
}

impl<W: Witness> JsonSchema for Borrowed<W> {
    fn schema_name() -> Cow<'static, str> {
        W::Evidence::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        W::Evidence::json_schema(generator)
    }
}

impl<W: Witness> Story for Borrowed<W> {
    fn summary(&self) -> String {
        self.0.summary()
    }

    fn details(&self) -> String {
        self.0.details()
    }

    fn explain(&self, run: &Run) -> String {
        self.0.explain(run)
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        self.0.figure(view, run)
    }
}

#[derive(JsonSchema)]
#[schemars(with = "Vec<String>")]
pub(crate) struct CellNames<'a>(pub &'a Board, pub &'a [usize]);

impl Serialize for CellNames<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.names(self.1).map(Printed))
    }
}
