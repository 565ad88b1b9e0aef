//! The URL of a mail server. It is read here, since lettre takes a misspelt parameter as leave to send in plain text.

use std::{fmt, net::IpAddr};

use anyhow::{Context, bail};
use percent_encoding::percent_decode_str;
use url::Url;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Security {
    Plain,
    StartTls,
    Tls,
}

#[derive(Clone)]
pub struct Endpoint {
    pub host: String,
    pub port: u16,
    pub security: Security,
    /// User and password.
    pub login: Option<(String, String)>,
    /// Without its leading slash.
    pub path: String,
}

impl Endpoint {
    /// `ports` are the usual ones for plain text, STARTTLS and TLS. No fault repeats the URL, which holds a password.
    pub fn from_url(written: &str, scheme: &str, ports: [u16; 3]) -> anyhow::Result<Self> {
        let escapes = "in a password, write / as %2F, ? as %3F and # as %23";
        let url = Url::parse(written)
            .with_context(|| format!("it is not a URL such as {scheme}s://user:password@host; {escapes}"))?;
        if url.fragment().is_some() || url.path().contains('@') {
            bail!("its host cannot be told from its password; {escapes}");
        }
        let (security, port) = match (url.scheme().strip_prefix(scheme), url.query()) {
            (Some(""), None) => (Security::Plain, ports[0]),
            (Some(""), Some("tls=required")) => (Security::StartTls, ports[1]),
            (Some("s"), None | Some("tls=required")) => (Security::Tls, ports[2]),
            (Some("" | "s"), Some(_)) => bail!("the only parameter that it takes is ?tls=required"),
            _ => bail!("it must start with {scheme}s:// or {scheme}://"),
        };
        let host = url
            .host_str()
            .filter(|host| !host.is_empty())
            .context("it names no host")?
            .trim_matches(['[', ']'])
            .to_owned();
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let login = url.password().map(|password| (decoded(url.username()), decoded(password)));
        if login.is_none() && !url.username().is_empty() {
            bail!("it has a user but no password");
        }
        let endpoint = Self {
            host,
            port: url.port().unwrap_or(port),
            security,
            login,
            path: decoded(url.path().trim_start_matches('/')),
        };
        if endpoint.login.is_some() && security == Security::Plain && !endpoint.is_local() {
            bail!("it would send the password unencrypted; add ?tls=required, or use {scheme}s://");
        }
        Ok(endpoint)
    }

    pub fn is_local(&self) -> bool {
        self.host == "localhost" || self.host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_url_gives_its_security_and_port() {
        let read = |url| {
            Endpoint::from_url(url, "smtp", [25, 587, 465]).map(|relay| (relay.security, relay.port)).ok()
        };
        assert_eq!(read("smtps://me%40club.test:p%2Fw@smtp.club.test"), Some((Security::Tls, 465)));
        assert_eq!(
            read("smtp://me@club.test:pw@smtp.club.test?tls=required"),
            Some((Security::StartTls, 587))
        );
        assert_eq!(read("smtp://mailpit:1025"), Some((Security::Plain, 1025)));
        for wrong in [
            "smtp://host?tls=requried",
            "smtp://host?tsl=required",
            "http://host",
            "host:25",
            "smtp://a:b@host",
            "smtps://a:1/b@host",
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
