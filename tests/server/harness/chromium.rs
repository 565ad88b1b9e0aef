//! Headless Chromium, driven through chromedriver.

use std::{env, net::SocketAddr, path::PathBuf, process::Command};

use fantoccini::{Client, ClientBuilder, Locator, elements::Element};
use hyper_util::client::legacy::connect::HttpConnector;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{json, process::Process, wait_for};

const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    // No name resolves, so nothing that Chromium does on its own can leave the machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

fn browser_on_path() -> PathBuf {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let mut places = ["chromium", "chromium-browser"]
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    places.find(|place| place.is_file()).expect("chromium on PATH")
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

pub struct Chromium {
    client: Client,
    runtime: Runtime,
    _driver: Process,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let command = |listen: SocketAddr| {
            let mut command = Command::new("chromedriver");
            command.arg(format!("--port={}", listen.port()));
            command
        };
        let (driver, listen) =
            Process::listening(command, |driver, _| driver.stdout().contains("started successfully"));
        let profile = TempDir::new().unwrap();
        let mut flags = FLAGS.map(str::to_owned).to_vec();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        // As root, Chromium does not start with its sandbox.
        flags.extend(is_root().then(|| "--no-sandbox".to_owned()));
        let options = json!({"binary": browser_on_path(), "args": flags});
        let runtime = Runtime::new().unwrap();
        let client = runtime.block_on(async {
            let mut builder = ClientBuilder::new(HttpConnector::new());
            builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
            builder.connect(&format!("http://{listen}")).await.expect("a Chromium session")
        });
        Self { client, runtime, _driver: driver, _profile: profile }
    }

    pub fn open(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    #[track_caller]
    pub fn sign_in(&self, link: &str) {
        self.open(link);
        self.press("Sign in");
    }

    /// Clicks the button or link with exactly this label, and waits for the page that it leads to.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let target = self.find(Locator::XPath(&format!("(//button|//a)[normalize-space()=\"{label}\"]")));
        self.runtime.block_on(self.client.execute("window.isOldPage = true", Vec::new())).unwrap();
        self.runtime.block_on(target.click()).unwrap();
        let script = "return !window.isOldPage && document.readyState === 'complete'";
        wait_for(&format!("the page after {label:?}"), || {
            self.runtime
                .block_on(self.client.execute(script, Vec::new()))
                .ok()
                .filter(|is_new| is_new == true)
        });
    }

    #[track_caller]
    pub fn choose(&self, name: &str, value: &str) {
        let list = self.find(Locator::Css(&format!("select[name={name:?}]")));
        self.runtime.block_on(list.select_by_value(value)).unwrap();
    }

    #[track_caller]
    pub fn type_in(&self, name: &str, text: &str) {
        let field = self.find(Locator::Css(&format!("[name={name:?}]:not([type=hidden])")));
        self.runtime.block_on(field.send_keys(text)).unwrap();
    }

    /// The words that a reader sees.
    #[track_caller]
    pub fn text(&self) -> String {
        self.runtime.block_on(self.find(Locator::Css("body")).text()).unwrap()
    }

    #[track_caller]
    fn find(&self, locator: Locator<'_>) -> Element {
        wait_for(&format!("{locator:?}"), || self.runtime.block_on(self.client.find(locator)).ok())
    }
}

impl Drop for Chromium {
    /// Killing the driver alone would leave the browser running.
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
