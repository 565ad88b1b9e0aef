//! The JSON API.

mod access;
mod answers;
mod conduct;
mod description;
mod hex_numbers;
mod returns;
mod routes;
mod scenarios;
mod sealed;
mod secrecy;
mod turns;
mod worked_examples;
mod writing;

pub use description::Description;
