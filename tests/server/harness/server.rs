//! The program in a folder of its own, and a running server.

use std::{env, fs, net::SocketAddr, path::PathBuf, process::Command};

use tempfile::TempDir;

use super::{
    Api, Game, Mail, Mailbox, Page, Ran, Value, Visitor, address, http,
    process::{Process, wait_for},
};

/// An empty data folder and settings, with no server running.
pub struct Installation {
    folder: TempDir,
    settings: Vec<(String, String)>,
    /// Megabytes of memory, and seconds of processor time.
    cap: Option<(usize, u32)>,
}

impl Installation {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), settings: Vec::new(), cap: None }
    }

    pub fn set(mut self, variable: &str, value: &str) -> Self {
        self.settings.push((variable.to_owned(), value.to_owned()));
        self
    }

    /// The server, and each command beside it, is killed if it takes more.
    pub fn capped(self, megabytes: usize, seconds: u32) -> Self {
        Self { cap: Some((megabytes, seconds)), ..self }
    }

    /// Writes a file where commands find it by its bare name.
    pub fn path(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Process::spawn(&mut self.command(arguments)).finish()
    }

    pub fn pipe(&self, arguments: &[&str], input: &[u8]) -> Ran {
        Process::spawn_reading(&mut self.command(arguments), input).finish()
    }

    pub fn serve(self, flags: &[&str]) -> Server {
        let command = |listen: SocketAddr| {
            let mut command = self.command(&["serve"]);
            command.args(flags).env("ADJUTANT_LISTEN", listen.to_string());
            command
        };
        // It prints only once it has the port, so the answer that follows cannot be another server's.
        let (process, listen) = Process::listening(command, |process, _| !process.stdout().is_empty());
        let (url, client) = (format!("http://{listen}"), http().build().unwrap());
        wait_for("/healthz", || client.get(format!("{url}/healthz")).send().ok()?.error_for_status().ok());
        Server { process, installation: self.set("ADJUTANT_LISTEN", &listen.to_string()), url }
    }

    /// Starts a command, and does not wait for it.
    pub fn spawn(&self, arguments: &[&str]) -> Process {
        Process::spawn(&mut self.command(arguments))
    }

    /// Where commands find a file by its bare name.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn data(&self) -> PathBuf {
        self.file("data")
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_adjutant"));
        if let Some((megabytes, seconds)) = self.cap {
            let script = format!(
                "ulimit -c 0 && ulimit -d {} && ulimit -t {seconds} && exec \"$0\" \"$@\"",
                megabytes * 1024
            );
            let program = command.get_program().to_owned();
            command = Command::new("sh");
            // Each thread's stack counts as memory, so their number must not follow the machine's cores.
            command.args(["-c", &script]).arg(program).env("TOKIO_WORKER_THREADS", "2");
        }
        // A developer's own settings could send the tests' mail to a real relay.
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ADJUTANT_")) {
            command.env_remove(name);
        }
        command.args(arguments).current_dir(self.folder.path());
        command.env("ADJUTANT_DATA_DIR", self.data()).envs(self.settings.iter().cloned());
        command
    }
}

pub struct Server {
    pub process: Process,
    pub installation: Installation,
    pub url: String,
}

impl Server {
    pub fn start() -> Self {
        Installation::new().serve(&[])
    }

    /// Gives it no chance to tidy up. It comes back on another port.
    pub fn kill(self) -> Installation {
        drop(self.process);
        self.installation
    }

    /// Stops it as a service manager does.
    #[track_caller]
    pub fn stop(self) -> Installation {
        self.process.terminate();
        self.process.finish().ok();
        self.installation
    }

    /// What it printed as it started.
    pub fn greeting(&self) -> String {
        self.process.stdout()
    }

    /// Runs another command beside it, with the same settings.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.installation.run(arguments)
    }

    pub fn pipe(&self, arguments: &[&str], input: &[u8]) -> Ran {
        self.installation.pipe(arguments, input)
    }

    pub fn data(&self) -> PathBuf {
        self.installation.data()
    }

    /// Hands it a mail as a mail server would. The mail has been acted on when this returns.
    #[track_caller]
    pub fn take_mail(&self, raw: &str) {
        let ran = self.installation.pipe(&["take-mail"], raw.as_bytes());
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    }

    /// What it has written to standard error.
    pub fn log(&self) -> String {
        self.process.stderr()
    }

    /// A game's Mail page, as the administrator sees it.
    pub fn mail_page(&self, game: &Game) -> Page {
        self.visitor_by(&self.admin_link()).open(&format!("{}/mail", game.path())).ok()
    }

    /// The API as `name@example.test`, who is no administrator.
    pub fn api(&self, name: &str) -> Api {
        Api::new(&self.url, self.run(&["token", &address(name)]).ok().trim())
    }

    /// The API as the administrator, who moderates the games that tests make.
    pub fn admin(&self) -> Api {
        Api::new(&self.url, self.run(&["token", &address("moderator"), "--admin"]).ok().trim())
    }

    pub fn admin_link(&self) -> String {
        self.run(&["login", &address("moderator"), "--admin"]).ok().trim().to_owned()
    }

    pub fn game(&self, scenario: &Value) -> Game {
        Game::create(&self.admin(), scenario)
    }

    /// The API as a player, with paths that start inside the game.
    pub fn player(&self, game: &Game, name: &str) -> Api {
        self.api(name).under(&game.path())
    }

    /// A browser without JavaScript that nobody has signed in to.
    pub fn visitor(&self) -> Visitor {
        Visitor::new(&self.url)
    }

    /// The same, after the button on a sign-in link's page has been pressed.
    #[track_caller]
    pub fn visitor_by(&self, link: &str) -> Visitor {
        let visitor = self.visitor();
        visitor.sign_in(link);
        visitor
    }
}

/// The mail that a server with no SMTP setting has written to files.
impl Mailbox for Server {
    fn all_mail(&self) -> Vec<Mail> {
        let files = fs::read_dir(self.installation.data().join("mail")).into_iter().flatten();
        let mut files: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
        files.retain(|path| path.extension().is_some_and(|extension| extension == "eml"));
        files.sort_by_cached_key(|path| path.metadata().unwrap().modified().unwrap());
        files.iter().map(|path| Mail::parse(&fs::read(path).unwrap())).collect()
    }
}
