//! Posting to a Discord or Slack channel.

use std::time::Duration;

use anyhow::{anyhow, ensure};
use serde_json::{Value, json};
use ureq::{
    Agent,
    tls::{Certificate, RootCerts, TlsConfig},
};
use url::Url;

use super::tls;

#[derive(Clone)]
pub struct Webhook(Url);

impl Webhook {
    /// No fault repeats the URL, since whoever has it can post.
    pub fn from_url(written: &str) -> anyhow::Result<Self> {
        let url = Url::parse(written).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        url.map(Self).ok_or_else(|| anyhow!("it must be the https:// address that Discord or Slack gave you"))
    }

    /// A game's name must not be able to call everybody in the channel.
    fn body(&self, text: &str) -> Value {
        let for_slack = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let for_discord: String = text
            .chars()
            .flat_map(|c| "\\*_~`|[<".contains(c).then_some('\\').into_iter().chain([c]))
            .collect();
        if self.0.host_str().is_some_and(|host| host.ends_with("slack.com"))
            || self.0.path().ends_with("/slack")
        {
            json!({"text": for_slack, "mrkdwn": false})
        } else {
            json!({"content": for_discord, "allowed_mentions": {"parse": []}, "text": for_slack})
        }
    }

    /// It blocks until the service has answered.
    pub fn post(&self, text: &str) -> anyhow::Result<()> {
        let roots: Vec<Certificate<'static>> =
            tls::ROOTS.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::new_with_certs(&roots))
            .unversioned_rustls_crypto_provider(tls::provider());
        let agent: Agent = Agent::config_builder()
            .tls_config(tls.build())
            .max_redirects(0)
            .timeout_global(Some(Duration::from_secs(20)))
            .build()
            .into();
        let answer =
            agent.post(self.0.as_str()).content_type("application/json").send(self.body(text).to_string())?;
        ensure!(answer.status().is_success(), "it answered {}", answer.status());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_mentions_nobody_at_either_service() {
        let body = |url| Webhook::from_url(url).unwrap().body("<!channel> @everyone");
        assert_eq!(
            body("https://hooks.slack.com/services/x"),
            json!({"text": "&lt;!channel&gt; @everyone", "mrkdwn": false})
        );
        assert_eq!(body("https://discord.com/api/webhooks/x")["allowed_mentions"], json!({"parse": []}));
    }
}
