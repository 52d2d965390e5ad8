//! Keeps the commands on one memory object in order, when they come from several queues.
//!
//! A command is announced before it is queued and recorded after. The announcement makes its queue
//! wait, on the device, for every other queue that has used the object.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::commands::Queue;
use super::completion::{Completion, Status};
use crate::lock;

#[derive(Default)]
pub(crate) struct Usage {
    /// The queues that may still be using the object. There is one, unless threads are racing.
    users: Mutex<Vec<User>>,
    /// Counts the changes to the users. It is written only while they are locked.
    changes: AtomicU64,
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
        let users = &mut *lock(&self.users);
        for other in users.iter().filter(|user| !user.is(queue)) {
            self.count_change();
            let last = other.last.clone().map_or_else(|| other.queue.marker(), Ok)?;
            // A queue may only wait for a command that its own queue has been told to start.
            other.queue.flush()?;
            queue.wait_on_device(&last)?;
        }
        users.retain(|user| user.is(queue));
        Ok(self.note(users, queue, None))
    }

    #[inline]
    pub(crate) fn record(&self, ticket: Ticket, queue: &Arc<Queue>, command: Option<&Completion>) {
        // If another command came between, this one need not be the queue's last. The driver's own
        // lock on the queue orders this load after any marker that missed the command.
        let is_alone = || ticket.0 == self.changes.load(Ordering::Acquire);
        if command.is_some() || !is_alone() {
            let users = &mut *lock(&self.users);
            self.note(users, queue, command.filter(|_| is_alone()).cloned());
        }
    }

    fn note(&self, users: &mut Vec<User>, queue: &Arc<Queue>, last: Option<Completion>) -> Ticket {
        match users.iter_mut().find(|user| user.is(queue)) {
            Some(user) => user.last = last,
            None => users.push(User { queue: Arc::clone(queue), last }),
        }
        self.count_change()
    }

    fn count_change(&self) -> Ticket {
        let changes = self.changes.load(Ordering::Relaxed) + 1;
        self.changes.store(changes, Ordering::Release);
        Ticket(changes)
    }
}

impl User {
    fn is(&self, queue: &Queue) -> bool {
        self.queue.raw().get() == queue.raw().get()
    }
}
