//! Where a message object keeps its struct and its bytes. [`Instance`] is the safe way in.
//!
//! Each file imports only from those above it:
//!
//! | File | Job |
//! |---|---|
//! | `loans` | Counts who shares a list's bytes, and says when they are due copies |
//! | `source` | Checked bytes, shared by reference count |
//! | `header` | The layout of an object, and what its slots hold |
//! | `sharing` | Enters objects in their source's loans, and gives out the copies |
//! | `collector` | Whether objects may be allocated without the garbage collector's knowledge |
//! | `memory` | An object's birth and death |
//! | `instance` | Safe access |
//!
//! # Invariants
//!
//! 1. An object's range of its source is a checked message of its class, and those bytes never
//!    change. Its class and its origin never change either.
//! 2. Whenever any object dies, another one may be moved to a copy of its bytes. Any call that can
//!    allocate, raise or run Python code can make objects die. So no reference to an object's
//!    source exists: the only way to its bytes is an [`Original`], which keeps them alive.
//! 3. A slot's span counts from the start of the message, so it is as good after such a move.
//! 4. Slots are uninitialised until the object is filled. From then on a slot is absent, a span, or
//!    *live*: it owns a Python object. The header's mask has a bit for just the live ones,
//!    and one for all those from the 64th on.
//! 5. A live slot stays live, and keeps its object until it is assigned, or cleared as garbage.
//! 6. An object that holds a container is tracked by the garbage collector.
//! 7. The header and the slots are read and written only under the object's lock, which is the GIL
//!    where there is one, and nothing that can run Python code is called meanwhile. An object that
//!    a slot gave up is released afterwards.
//! 8. Each object whose source has loans is entered there from its birth to its death. Only builds
//!    with a GIL have loans, and keeping them up calls nothing in Python.

mod collector;
mod header;
mod instance;
mod loans;
pub mod memory;
mod sharing;
mod source;

pub use collector::{check_collector, may_go_uncounted};
pub use header::{How, Origin};
pub use instance::{Content, Instance, Live};
pub use source::{Original, Source};
