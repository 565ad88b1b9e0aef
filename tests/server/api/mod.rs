//! The JSON API.

mod access;
mod answers;
mod conduct;
mod limits;
mod scenarios;
mod sealed;
mod secrecy;
mod turns;
mod worked_examples;
mod writing;
