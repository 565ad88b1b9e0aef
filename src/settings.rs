//! The server's settings: built-in defaults, then a file, then the environment.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use figment::{
    Figment,
    providers::{Env, Format, Toml},
};
use lettre::message::Mailbox;
use serde::Deserialize;
use url::Url;

use crate::mail::Relay;

const DEFAULTS: &str = include_str!("../config/settings.toml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    listen: String,
    base_url: Option<String>,
    data_dir: PathBuf,
    smtp_url: Option<String>,
    mail_from: String,
    requests_per_minute: u32,
}

pub struct Settings {
    pub listen: SocketAddr,
    /// Starts every link, and has no slash at its end.
    pub base_url: String,
    pub data_dir: PathBuf,
    pub relay: Option<Relay>,
    pub mail_from: Mailbox,
    pub requests_per_minute: u32,
}

impl Settings {
    pub fn load(file: Option<&Path>) -> anyhow::Result<Self> {
        let mut sources = Figment::from(Toml::string(DEFAULTS));
        if let Some(path) = file {
            let bytes = std::fs::read(path)
                .with_context(|| format!("cannot read the settings file {}", path.display()))?;
            sources = sources.merge(Toml::string(&crate::scenario::decode(&bytes)));
        }
        // Container files often pass an empty variable for one that is not set.
        let is_set = |key: &str| {
            std::env::var_os(format!("ADJUTANT_{}", key.to_uppercase())).is_none_or(|value| !value.is_empty())
        };
        Self::read(&sources.merge(Env::prefixed("ADJUTANT_").filter(move |key| is_set(key.as_str()))))
    }

    fn read(sources: &Figment) -> anyhow::Result<Self> {
        let written: Written = sources.extract().map_err(|fault| match fault.path.first() {
            Some(key) => anyhow!("{}: {}", name(key), fault.kind),
            None => anyhow!("the settings cannot be read: {}", fault.kind),
        })?;
        let listen = written.listen.replace("localhost", "127.0.0.1").parse();
        let listen = listen.map_err(|_| {
            anyhow!(
                "{}: \"{}\" is not an address and port such as 127.0.0.1:8080",
                name("listen"),
                written.listen
            )
        })?;
        let mail_from = written.mail_from.parse();
        Ok(Self {
            listen,
            base_url: written
                .base_url
                .map_or_else(|| Ok(default_base_url(listen)), |url| base_url(&url))
                .with_context(|| name("base_url"))?,
            data_dir: written.data_dir,
            relay: written
                .smtp_url
                .as_deref()
                .map(Relay::from_url)
                .transpose()
                .with_context(|| name("smtp_url"))?,
            mail_from: mail_from.map_err(|_| {
                anyhow!("{}: \"{}\" is not an email address", name("mail_from"), written.mail_from)
            })?,
            requests_per_minute: written.requests_per_minute,
        })
    }

    pub fn mail_dir(&self) -> PathBuf {
        self.data_dir.join("mail")
    }

    #[cfg(test)]
    pub fn with(toml: &str) -> anyhow::Result<Self> {
        Self::read(&Figment::from(Toml::string(DEFAULTS)).merge(Toml::string(toml)))
    }
}

fn name(key: &str) -> String {
    format!("the setting {key} (ADJUTANT_{})", key.to_uppercase())
}

fn default_base_url(listen: SocketAddr) -> String {
    if listen.ip().is_unspecified() {
        format!("http://localhost:{}", listen.port())
    } else {
        format!("http://{listen}")
    }
}

fn base_url(written: &str) -> anyhow::Result<String> {
    match Url::parse(written) {
        Ok(url)
            if ["http", "https"].contains(&url.scheme()) && url.path() == "/" && url.query().is_none() =>
        {
            Ok(url.origin().ascii_serialization())
        }
        _ => bail!("\"{written}\" is not the address of a whole site, such as https://games.example.org"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_setting_is_named() {
        let cases = [
            ("smpt_url = 'x'", "ADJUTANT_SMPT_URL"),
            ("listen = 'here'", "ADJUTANT_LISTEN"),
            ("base_url = 'games.example.org'", "ADJUTANT_BASE_URL"),
            ("mail_from = 'nobody'", "ADJUTANT_MAIL_FROM"),
            ("requests_per_minute = -1", "ADJUTANT_REQUESTS_PER_MINUTE"),
            ("smtp_url = 'smtp://host?tsl=required'", "ADJUTANT_SMTP_URL"),
        ];
        for (toml, name) in cases {
            let fault = format!("{:#}", Settings::with(toml).err().unwrap());
            assert!(fault.contains(name), "{fault}");
        }
    }

    #[test]
    fn links_start_with_the_listening_address_by_default() {
        assert_eq!(Settings::with("").unwrap().base_url, "http://127.0.0.1:8080");
        assert_eq!(
            Settings::with("base_url = 'https://club.example/'").unwrap().base_url,
            "https://club.example"
        );
    }
}
