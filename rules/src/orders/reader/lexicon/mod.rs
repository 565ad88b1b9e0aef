//! The words of orders, as data.
//!
//! In each list `|` parts the phrases. Within a phrase, `a/b` is either word, `[a]` may be left out, `a*` takes any ending
//! of a verb, and `@name` is one of the `SETS` of `index`. The longest phrase that fits is taken, and of two as long, the first.

mod grammar;
mod ground;
mod index;
mod manners;
pub mod measures;
pub mod names;
pub mod spelling;
pub mod verbs;
mod word;

pub use index::{Entry, longest};
pub use word::*;
