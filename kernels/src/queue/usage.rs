//! Keeps the commands on one memory object in order, when they come from several queues.
//!
//! A command is announced before it is queued and recorded after. The announcement makes its queue
//! wait, on the device, for every other queue that has used the object.

use std::sync::{Arc, Mutex};

use super::commands::Queue;
use super::completion::{Completion, Status};
use crate::lock;

#[derive(Default)]
pub(crate) struct Usage(Mutex<State>);

#[derive(Default)]
struct State {
    /// The queues that may still be using the object. There is one, unless threads are racing.
    users: Vec<User>,
    /// Counts announcements and records.
    changes: u64,
}

struct User {
    queue: Arc<Queue>,
    /// Its last command on the object. Without that, another queue waits for all of this one.
    last: Option<Completion>,
}

/// Tells whether another command was announced or recorded since this one was announced.
#[derive(Clone, Copy)]
pub(crate) struct Ticket(u64);

impl Usage {
    #[inline]
    pub(crate) fn announce(&self, queue: &Arc<Queue>) -> Status<Ticket> {
        let state = &mut *lock(&self.0);
        for other in state.users.iter().filter(|user| !user.is(queue)) {
            let last = other.last.clone().map_or_else(|| other.queue.marker(), Ok)?;
            // A queue may only wait for a command that its own queue has been told to start.
            other.queue.flush()?;
            queue.wait_on_device(&last)?;
        }
        state.users.retain(|user| user.is(queue));
        state.note(queue, None);
        Ok(Ticket(state.changes))
    }

    #[inline]
    pub(crate) fn record(&self, ticket: Ticket, queue: &Arc<Queue>, command: Option<&Completion>) {
        let state = &mut *lock(&self.0);
        // Otherwise this command need not be the queue's last.
        let is_alone = ticket.0 == state.changes;
        state.note(queue, command.filter(|_| is_alone).cloned());
    }
}

impl State {
    fn note(&mut self, queue: &Arc<Queue>, last: Option<Completion>) {
        self.changes += 1;
        match self.users.iter_mut().find(|user| user.is(queue)) {
            Some(user) => user.last = last,
            None => self.users.push(User { queue: Arc::clone(queue), last }),
        }
    }
}

impl User {
    fn is(&self, queue: &Queue) -> bool {
        self.queue.raw().get() == queue.raw().get()
    }
}
