//! Command queues: queueing, waiting, and keeping several in order.

mod commands;
mod completion;
mod usage;

pub(crate) use commands::Queue;
pub(crate) use completion::{Completion, Status};
pub(crate) use usage::{Ticket, Usage};
