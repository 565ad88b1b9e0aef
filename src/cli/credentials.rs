//! `adjutant login`, `adjutant token` and `adjutant revoke`

use adjutant_rules::model::text::count;
use clap::{Args, value_parser};

use super::print;
use crate::app::App;

#[derive(Args)]
pub struct Account {
    email: String,
    /// Make the account an administrator
    #[arg(long)]
    admin: bool,
}

#[derive(Args)]
pub struct Token {
    #[command(flatten)]
    account: Account,
    /// How long the token lasts
    #[arg(long, value_name = "N", default_value_t = 365, value_parser = value_parser!(u16).range(1..=3650))]
    days: u16,
}

pub async fn login(app: &App, Account { email, admin }: Account) -> anyhow::Result<()> {
    print(&app.accounts.console_link(&email, admin).await?)
}

pub async fn token(app: &App, Token { account, days }: Token) -> anyhow::Result<()> {
    print(&app.accounts.console_token(&account.email, account.admin, days).await?)
}

pub async fn revoke(app: &App, email: &str) -> anyhow::Result<()> {
    let revoked = app.accounts.console_revoke(email).await?;
    print(&format!(
        "Revoked {}, {} and {}.",
        count(revoked.tokens, "API token"),
        count(revoked.sessions, "sign-in"),
        count(revoked.links, "unused link")
    ))
}
