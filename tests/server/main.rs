//! Black-box tests of the real binary, each with its own port and data folder.
//!
//! `cargo test` needs nothing but Rust. `cargo test -- --ignored` needs `mailpit`, `chromium` and
//! `chromedriver` on PATH, and `npm ci` to have been run.

mod api;
mod browser;
mod command_line;
mod harness;
mod layers;
mod pages;
mod smtp;
