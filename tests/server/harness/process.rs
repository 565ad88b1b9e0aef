//! Child processes, ports and waiting.

use std::{
    fs::{self, File},
    net::{SocketAddr, TcpListener},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

/// Only a failing test waits this long, so it can be generous to a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").and_then(|probe| probe.local_addr()).expect("a free port")
}

/// What a command left when it had run to its end.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Its standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// Its standard error.
    #[track_caller]
    pub fn failed(self, code: i32) -> String {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:#?}");
        self.stderr
    }
}

/// A child that is killed when it is dropped, and shows its log if the test has failed.
pub struct Process {
    child: Child,
    logs: TempDir,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self::spawn_reading(command, b"")
    }

    pub fn spawn_reading(command: &mut Command, input: &[u8]) -> Self {
        let logs = TempDir::new().unwrap();
        fs::write(logs.path().join("stdin"), input).unwrap();
        let input = File::open(logs.path().join("stdin")).unwrap();
        let log = |name| File::create(logs.path().join(name)).unwrap();
        let child = command.stdin(input).stdout(log("stdout")).stderr(log("stderr")).spawn();
        let program = command.get_program();
        Self {
            child: child.unwrap_or_else(|why| panic!("cannot run {program:?}; is it on PATH? {why}")),
            logs,
        }
    }

    /// Starts a server and waits until it is ready. Another program may take a free port before the
    /// child binds it, so a child that exits is started again on a new one.
    pub fn listening(
        command: impl Fn(SocketAddr) -> Command,
        is_ready: impl Fn(&Self, SocketAddr) -> bool,
    ) -> (Self, SocketAddr) {
        let mut complaint = String::new();
        for _ in 0..3 {
            let address = free_address();
            let mut process = Self::spawn(&mut command(address));
            let started = wait_for("a server to start", || match process.child.try_wait().unwrap() {
                Some(_) => Some(false),
                None => is_ready(&process, address).then_some(true),
            });
            if started {
                return (process, address);
            }
            complaint = process.stderr();
        }
        panic!("the server does not start:\n{complaint}");
    }

    pub fn finish(mut self) -> Ran {
        let status = wait_for("a command to end", || self.child.try_wait().unwrap());
        Ran { code: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }

    /// Sends it SIGTERM.
    pub fn terminate(&self) {
        Self::spawn(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.id())])).finish().ok();
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn stdout(&self) -> String {
        self.log("stdout")
    }

    pub fn stderr(&self) -> String {
        self.log("stderr")
    }

    fn log(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join(name)).unwrap_or_default()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            eprint!("{}", self.stderr());
        } else {
            super::assert_lacks(&self.stderr(), "heavy work holds the write lock");
        }
    }
}
