//! Starts Chromium and speaks the DevTools protocol to it over a pipe.

use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Generous, as it only ends a test that has failed already.
pub const PATIENCE: Duration = Duration::from_secs(60);

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-extensions --disable-dev-shm-usage";
/// Chromium reads commands from descriptor 3 and answers on 4.
const WITH_PIPES: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

/// `CHROMIUM` if it is set, or else the first on the `PATH`.
pub fn chromium() -> String {
    let starts = |name: &&str| Command::new(name).arg("--version").output().is_ok();
    let found = || PROGRAMS.into_iter().find(starts).unwrap_or(PROGRAMS[0]).to_owned();
    env::var("CHROMIUM").unwrap_or_else(|_| found())
}

/// A browser with one tab.
pub struct DevTools {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    home: TempDir,
    /// What the tab has announced and nobody has taken yet.
    pub events: Vec<Value>,
}

impl DevTools {
    pub fn start(program: &str) -> Self {
        let home = TempDir::new().unwrap();
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        let mut process = Command::new("sh")
            .args(["-c", WITH_PIPES, "sh"])
            .arg(program)
            .args(FLAGS.split(' '))
            // Chromium refuses to start its sandbox as root.
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", home.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(home.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let output = BufReader::new(process.stdout.take().unwrap());
        thread::spawn(move || {
            let texts = output.split(0).map_while(Result::ok);
            let mut parsed = texts.map_while(|text| serde_json::from_slice(&text).ok());
            parsed.all(|message| sender.send(message).is_ok())
        });

        let mut tools = Self { process, messages, session: None, calls: 0, home, events: vec![] };
        let tab = tools.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        tools.session = Some(tools.call("Target.attachToTarget", attach)["sessionId"].take());
        tools
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut command = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        // If Chromium has died, waiting for the answer will say why.
        let _ = self.process.stdin.as_ref().unwrap().write_all(format!("{command}\0").as_bytes());
        loop {
            let mut message = self.receive(method);
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{command}: {}", message["error"]);
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn wait_for_event(&mut self, method: &str) {
        while !self.events.iter().any(|event| event["method"] == method) {
            let message = self.receive(method);
            self.events.push(message);
        }
    }

    fn receive(&self, awaited: &str) -> Value {
        self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| {
            let log = fs::read_to_string(self.home.path().join("log")).unwrap_or_default();
            panic!("no {awaited} from Chromium: {error}\n{log}")
        })
    }
}

impl Drop for DevTools {
    fn drop(&mut self) {
        // Closing the pipe lets Chromium end its own helpers; it is killed only if it hangs.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
