//! The server's settings: built-in defaults, then a file, then the environment.

use std::{
    net::SocketAddr,
    num::NonZeroU16,
    path::{Path, PathBuf},
    time::Duration,
};

use adjutant_rules::model::values::BadValue;
use anyhow::{Context, anyhow, bail};
use figment::{
    Figment,
    providers::{Env, Format},
};
use serde::{Deserialize, de::DeserializeOwned};
use url::Url;

use crate::{
    mail::{Relay, Replies, Webhook, mailbox::Mailbox},
    report::wording::Worded,
};

const DEFAULTS: &str = include_str!("../config/settings.toml");

const HOW_TO_WRITE: &str = r"Each line is a name, = and a value. Words go in straight quotes, and a path with \ in it goes in 'single' ones.";

/// figment's own would build a second TOML parser.
struct Toml;

impl Format for Toml {
    type Error = toml::de::Error;

    const NAME: &'static str = "TOML";

    fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, Self::Error> {
        toml::from_str(text)
    }
}

/// Gmail lets a personal account send about 500 mails a day, and its owner needs some of them.
const GMAIL_LIMITS: (u32, u32) = (20, 450);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    listen: String,
    base_url: Option<String>,
    data_dir: PathBuf,
    backup_dir: Option<PathBuf>,
    backups_kept: u16,
    smtp_url: Option<String>,
    mail_from: String,
    requests_per_minute: u32,
    log_format: LogFormat,
    mail_patience_seconds: NonZeroU16,
    mails_per_minute: Option<u32>,
    mails_per_day: Option<u32>,
    imap_url: Option<String>,
    imap_poll_seconds: NonZeroU16,
    piped_mail: bool,
    reply_to: Option<String>,
    plus_addressing: Option<bool>,
    webhook_url: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Text,
    Json,
}

pub struct Settings {
    pub listen: SocketAddr,
    /// Starts every link, and has no slash at its end.
    pub base_url: String,
    pub data_dir: PathBuf,
    pub backup_dir: PathBuf,
    /// How many daily backups; with 0 none is made.
    pub backups_kept: u16,
    pub relay: Option<Relay>,
    pub mail_from: lettre::message::Mailbox,
    pub requests_per_minute: u32,
    pub log_format: LogFormat,
    /// The most mails in a minute and in a day; 0 is no limit.
    pub mail_limits: (u32, u32),
    pub mailbox: Option<Mailbox>,
    pub imap_poll: Duration,
    pub replies: Replies,
    /// Whether anything reads what players send back.
    pub takes_replies: bool,
    pub webhook: Option<Webhook>,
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
            Some(key) => {
                anyhow!("{}: {}", name(key), BadValue(fault.kind.to_string()).words())
            }
            None => {
                anyhow!("the settings cannot be read: {}\n{HOW_TO_WRITE}", fault.kind.to_string().trim_end())
            }
        })?;
        let listen = written.listen.replace("localhost", "127.0.0.1").parse();
        let listen = listen.map_err(|_| {
            anyhow!(
                "{}: \"{}\" is not an address and port such as 127.0.0.1:8080",
                name("listen"),
                written.listen
            )
        })?;
        let seconds = |seconds: NonZeroU16| Duration::from_secs(seconds.get().into());
        let patience = seconds(written.mail_patience_seconds);
        let relay = written
            .smtp_url
            .map(|url| Relay::from_url(&url, patience))
            .transpose()
            .with_context(|| name("smtp_url"))?;
        let mailbox = written
            .imap_url
            .map(|url| Mailbox::from_url(&url, patience))
            .transpose()
            .with_context(|| name("imap_url"))?;
        let mail_from = sender("mail_from", &written.mail_from)?;
        let address = sender("reply_to", &written.reply_to.unwrap_or(written.mail_from))?.email;
        let lacks_plus =
            ["yahoo.", "ymail.", "aol."].iter().any(|provider| address.domain().starts_with(provider));
        let is_provider =
            relay.as_ref().is_some_and(|relay| relay.server.login.is_some() && !relay.server.is_local());
        let (a_minute, a_day) = if is_provider { GMAIL_LIMITS } else { (0, 0) };
        Ok(Self {
            listen,
            base_url: written
                .base_url
                .map_or_else(|| Ok(default_base_url(listen)), |url| base_url(&url))
                .with_context(|| name("base_url"))?,
            backup_dir: written.backup_dir.unwrap_or_else(|| written.data_dir.join("backups")),
            backups_kept: written.backups_kept,
            data_dir: written.data_dir,
            relay,
            mail_from,
            requests_per_minute: written.requests_per_minute,
            log_format: written.log_format,
            mail_limits: (
                written.mails_per_minute.unwrap_or(a_minute),
                written.mails_per_day.unwrap_or(a_day),
            ),
            takes_replies: mailbox.is_some() || written.piped_mail,
            mailbox,
            imap_poll: seconds(written.imap_poll_seconds),
            replies: Replies { address, plus_addressing: written.plus_addressing.unwrap_or(!lacks_plus) },
            webhook: written
                .webhook_url
                .as_deref()
                .map(Webhook::from_url)
                .transpose()
                .with_context(|| name("webhook_url"))?,
        })
    }

    /// With port 0 the system picks one, and the links must have that.
    pub fn bound_to(self, listen: SocketAddr) -> Self {
        let is_default = self.base_url == default_base_url(self.listen);
        Self { base_url: if is_default { default_base_url(listen) } else { self.base_url }, listen, ..self }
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

fn sender(key: &str, written: &str) -> anyhow::Result<lettre::message::Mailbox> {
    written.parse().map_err(|_| anyhow!("{}: \"{written}\" is not an email address", name(key)))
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
