use skc_core::__private::Export;

pub use crate::files::replace as replace_file;
pub use crate::header::by_value::{obstacle_in_cuda, obstacle_to_passing_by_value};
pub use crate::header::constant::is_long_table;
use crate::header::record;
pub use crate::header::record::Signature;
pub use crate::header::stamps::{ModuleStamp, module_stamps};
pub use crate::kept::*;
pub use crate::model::*;
pub use crate::script::embedded_folder;
pub use crate::unit::{Definitions, LastModule, Spelled, UNREAD_MARKER, Unit};
use crate::{Error, Header, Sources};

/// A header's definitions, if it can be rendered.
pub fn model(header: &Header) -> Result<Model, Error> {
    header.model()
}

/// Whether a text is a header that skc generated.
pub fn is_generated(text: &str) -> bool {
    !matches!(record::read(text), Ok(None))
}

/// A header's roots.
pub fn exports(header: &Header) -> &[Export] {
    &header.exports
}

/// A header's text without its record, which a program then treats as any other C.
pub fn render_unrecorded(header: &Header, model: &Model) -> String {
    header.render_model(model)
}

/// The headers that were given as values, and not as text.
pub fn headers(sources: &Sources) -> &[Header] {
    &sources.headers
}
