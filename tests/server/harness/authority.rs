//! A test CA, with a certificate for loopback and the password of the mail servers' one user.

use std::{fs, process::Command};

use tempfile::TempDir;

use super::process::Process;

pub const PASSWORD: &str = "open-sesame";

pub struct Authority(TempDir);

impl Authority {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let request = |flags: &str| {
            let common = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
            let mut command = Command::new("openssl");
            command.current_dir(folder.path()).args(common.split(' ')).args(flags.split_whitespace());
            Process::spawn(&mut command).finish().ok();
        };
        request("-subj /CN=authority -keyout ca.key -out ca.pem");
        request(
            "-subj /CN=loopback -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE",
        );
        fs::write(folder.path().join("passwords"), format!("post:{PASSWORD}\n")).unwrap();
        Self(folder)
    }

    /// The path of `ca.pem`, `cert.pem`, `key.pem` or `passwords`.
    pub fn file(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }
}
