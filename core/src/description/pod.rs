//! The check behind `#[skc(pod)]`.

use core::slice;

use super::message::Message;
use super::ty::holds;
use super::{Field, Kind, Placement, Repr, Type};

impl Type {
    /// Fails the build, naming each obstacle, unless all bytes are data and all bits are valid.
    #[track_caller]
    pub const fn pod(self) -> Self {
        if !self.has_padding() && !self.needs_validation() {
            return self;
        }
        let (item, repr, mut fields) = match &self.kind {
            Kind::Record(record) => (&record.item, record.repr, record.fields),
            Kind::Newtype(newtype) => {
                (&newtype.item, Repr::STRUCT, slice::from_ref(&newtype.field))
            }
            _ => panic!("only structs and unions can be `pod`"),
        };
        let mut message = Message::new();
        message.text(&["`", item.rust_name, "` cannot be `pod`:"]);
        let mut placement = Placement::new(repr);
        while let [Field { name, ty, .. }, tail @ ..] = fields {
            let end = placement.end();
            let offset = placement.place(ty.summary.size, ty.summary.align);
            hole(&mut message, offset.saturating_sub(end), "before", name);
            if ty.summary.holds & holds::PADDING != 0 {
                message.text(&["\n- `", name, "` has padding inside; make its type `pod` first"]);
            }
            if ty.summary.holds & holds::INVALID_BITS != 0 {
                message.text(&[
                    "\n- `",
                    name,
                    "` holds a `bool` or an enum; use `skc_bool` or a newtype",
                ]);
            }
            if repr.is_union || tail.is_empty() {
                let end = if repr.is_union { ty.summary.size } else { placement.end() };
                hole(&mut message, self.size() - end, "after", name);
            }
            fields = tail;
        }
        message.fail()
    }
}

const fn hole(message: &mut Message, size: usize, side: &str, field: &str) {
    if size > 0 {
        message.text(&["\n- padding ", side, " `", field, "`; fill it with `[skc_uchar; "]);
        message.number(size).text(&["]`"]);
    }
}
