//! A real IMAP server, whose one mailbox is filled through its Maildir.

use std::{
    cell::Cell,
    fs::{self, Permissions},
    net::{SocketAddr, TcpStream},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::Path,
    process::Command,
};

use tempfile::TempDir;

use super::{Authority, Reply, free_address, process::Process, wait_for};

pub struct Dovecot {
    process: Option<Process>,
    folder: TempDir,
    delivered: Cell<u32>,
    pub tls: SocketAddr,
    pub starttls: SocketAddr,
}

/// Under root, Dovecot reads the mail as another user.
fn share(path: &Path) {
    fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
}

fn user_and_group() -> [String; 2] {
    let own = ["-un", "-gn"]
        .map(|flag| Process::spawn(Command::new("id").arg(flag)).finish().ok().trim().to_owned());
    if own[0] == "root" { ["nobody", "nogroup"].map(str::to_owned) } else { own }
}

impl Dovecot {
    pub fn start(authority: &Authority) -> Self {
        let (folder, tls) = (TempDir::new().unwrap(), free_address());
        let starttls = wait_for("a second port", || Some(free_address()).filter(|&other| other != tls));
        for name in ["", "Maildir", "Maildir/new", "Maildir/cur", "Maildir/tmp"] {
            fs::create_dir_all(folder.path().join(name)).unwrap();
            share(&folder.path().join(name));
        }
        fs::copy(authority.file("passwords"), folder.path().join("passwords")).unwrap();
        share(&folder.path().join("passwords"));
        let [user, group] = user_and_group();
        let settings = include_str!("dovecot.conf")
            .replace("@FOLDER@", folder.path().to_str().unwrap())
            .replace("@CERT@", &authority.file("cert.pem"))
            .replace("@KEY@", &authority.file("key.pem"))
            .replace("@USER@", &user)
            .replace("@GROUP@", &group)
            .replace("@STARTTLS@", &starttls.port().to_string())
            .replace("@TLS@", &tls.port().to_string());
        fs::write(folder.path().join("dovecot.conf"), settings).unwrap();
        let mut dovecot = Self { process: None, folder, delivered: Cell::new(0), tls, starttls };
        dovecot.resume();
        dovecot
    }

    /// Starts it on the same ports, with the same mail.
    pub fn resume(&mut self) {
        let mut command = Command::new("dovecot");
        command.args(["-F", "-c"]).arg(self.folder.path().join("dovecot.conf")).process_group(0);
        let process = self.process.insert(Process::spawn(&mut command));
        wait_for("Dovecot to start", || process.stderr().contains("starting up").then_some(()));
    }

    /// Ends its whole process group, since its children would go on serving open connections.
    pub fn stop(&mut self) {
        if let Some(process) = self.process.take() {
            let _ = Command::new("sh").args(["-c", &format!("kill -s KILL -- -{}", process.id())]).status();
            drop(process);
            wait_for("Dovecot to stop", || TcpStream::connect(self.tls).err());
        }
    }

    pub fn deliver(&self, reply: &Reply) {
        self.file("", &reply.raw());
    }

    /// Into a folder, spelt as IMAP spells it, which is made if need be. The inbox has no name.
    pub fn file(&self, folder: &str, raw: &str) {
        let folder = self.folder.path().join(format!("Maildir/.{folder}"));
        for part in ["", "new", "cur", "tmp"] {
            fs::create_dir_all(folder.join(part)).unwrap();
            share(&folder.join(part));
        }
        let name = format!("{}.mail", self.delivered.replace(self.delivered.get() + 1));
        let [draft, new] = ["tmp", "new"].map(|part| folder.join(part).join(&name));
        fs::write(&draft, raw).unwrap();
        share(&draft);
        fs::rename(draft, new).unwrap();
    }

    /// Changes UIDVALIDITY and numbers the mail afresh, as when a mailbox is restored from a backup.
    pub fn renumber(&mut self) {
        self.stop();
        let list = self.folder.path().join("Maildir/dovecot-uidlist");
        fs::remove_file(&list).unwrap();
        fs::write(&list, "3 V7 N1\n").unwrap();
        share(&list);
        self.resume();
    }
}

impl Drop for Dovecot {
    fn drop(&mut self) {
        self.stop();
    }
}
