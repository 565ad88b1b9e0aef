//! Black-box tests of the real binary, each with its own port and data folder.
//!
//! `cargo test` needs nothing but Rust. `cargo test -- --ignored` needs `mailpit`, `dovecot`,
//! `caddy`, `openssl`, `chromium` and `chromedriver` on PATH, `../shared`, and `npm ci` to have been run.

mod api;
mod browser;
mod by_mail;
mod command_line;
mod harness;
mod layers;
mod limits;
mod lookup;
mod mail_servers;
mod neighbours;
mod pages;
mod real_mail;
mod safety;
mod samples;
mod secrets;
mod smtp;
mod story;
