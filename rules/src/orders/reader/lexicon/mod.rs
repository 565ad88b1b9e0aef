//! The words of orders, as data. In each list, `|` parts the phrases.

pub mod measures;
pub mod names;
pub mod phrases;
pub mod verbs;
