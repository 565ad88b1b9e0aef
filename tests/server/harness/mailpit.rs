//! A real SMTP server, read through its JSON API.

use std::{cell::Cell, net::SocketAddr, process::Command};

use reqwest::blocking::{Client, Response};
use tempfile::TempDir;

use super::{
    Authority, Installation, Mail, Mailbox, Server, Value, each, free_address, http, json, process::Process,
};

pub struct Mailpit {
    _process: Process,
    _folder: TempDir,
    client: Client,
    api: String,
    pub smtp: SocketAddr,
}

impl Mailpit {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Wants STARTTLS and a password, and refuses with 550 any address outside `example.test`.
    pub fn secure(authority: &Authority) -> Self {
        Self::start_with(&[
            "--smtp-require-starttls",
            &format!("--smtp-tls-cert={}", authority.file("cert.pem")),
            &format!("--smtp-tls-key={}", authority.file("key.pem")),
            &format!("--smtp-auth-file={}", authority.file("passwords")),
            r"--smtp-allowed-recipients=@example\.test$",
        ])
    }

    fn start_with(flags: &[&str]) -> Self {
        let (folder, client, smtp) =
            (TempDir::new().unwrap(), http().build().unwrap(), Cell::new(free_address()));
        let command = |listen: SocketAddr| {
            smtp.set(free_address());
            let mut command = Command::new("mailpit");
            command.args(["--listen", &listen.to_string(), "--smtp", &smtp.get().to_string(), "--max", "0"]);
            command.args(["--disable-version-check", "--smtp-disable-rdns", "--enable-chaos"]).args(flags);
            command.arg("--database").arg(folder.path().join("mailpit.db"));
            command
        };
        let (process, listen) = Process::listening(command, |process, listen| {
            let has_spoken = (process.stdout() + &process.stderr()).contains("[smtpd] starting");
            has_spoken
                && client
                    .get(format!("http://{listen}/readyz"))
                    .send()
                    .is_ok_and(|answer| answer.status() == 200)
        });
        Self {
            _process: process,
            _folder: folder,
            client,
            api: format!("http://{listen}/api/v1"),
            smtp: smtp.get(),
        }
    }

    /// Starts an Adjutant that sends its mail here.
    pub fn server(&self) -> Server {
        Installation::new().set("ADJUTANT_SMTP_URL", &format!("smtp://{}", self.smtp)).serve(&[])
    }

    /// Refuses every recipient with this code, or with none, accepts them again.
    pub fn refuse_recipients(&self, code: Option<u16>) {
        let chaos =
            json!({"Recipient": {"ErrorCode": code.unwrap_or(451), "Probability": code.map_or(0, |_| 100)}});
        self.client
            .put(format!("{}/chaos", self.api))
            .json(&chaos)
            .send()
            .unwrap()
            .error_for_status()
            .unwrap();
    }

    fn get(&self, path: &str) -> Response {
        self.client.get(format!("{}{path}", self.api)).send().unwrap().error_for_status().unwrap()
    }
}

/// Mailpit adds a recipient who is only in the envelope as `Bcc`, so `recipients` has them all.
impl Mailbox for Mailpit {
    fn all_mail(&self) -> Vec<Mail> {
        let list: Value = self.get("/messages?limit=1000").json().unwrap();
        let read = |id| Mail::parse(&self.get(&format!("/message/{id}/raw")).bytes().unwrap());
        each(&list["messages"], "ID").into_iter().rev().map(read).collect()
    }
}
