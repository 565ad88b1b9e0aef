//! The Caddy of the installation guide, in front of a server that is down.

use std::{fs, process::Command};

use crate::harness::*;

#[test]
#[ignore = "needs caddy"]
fn caddys_log_of_a_502_holds_no_link() {
    for earlier in ["", "# The club's own.\n{\n\tgrace_period 1s\n}\n"] {
        let (folder, site) = (tempfile::tempdir().unwrap(), free_address());
        let (file, name) = (folder.path().join("Caddyfile"), format!("http://{site}"));
        fs::write(&file, earlier).unwrap();
        // An upgrade runs it again.
        for _ in 0..2 {
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/add-to-caddyfile.sh");
            Process::spawn(Command::new("sh").arg(script).arg(&name).arg(&file)).finish().ok();
        }
        let written =
            fs::read_to_string(&file).unwrap().replace("127.0.0.1:8080", &free_address().to_string());
        let on_loopback = written.replacen("{\n", "{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1);
        fs::write(&file, on_loopback).unwrap();
        let mut command = Command::new("caddy");
        command.args(["run", "--config"]).arg(&file);
        command.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|variable| (variable, folder.path())));
        let caddy = Process::spawn(&mut command);

        let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
        let link = format!("{name}/link/zqsecret");
        let answer = wait_for("Caddy", || client.get(&link).header("referer", &link).send().ok());
        assert_eq!(answer.status(), 502);
        let log =
            wait_for("its log", || Some(caddy.stderr()).filter(|log| log.contains("connection refused")));
        assert_lacks(&log, "zqsecret");
    }
}
