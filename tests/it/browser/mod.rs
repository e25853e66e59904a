//! Uses a report in a real Chromium, from disk, with mouse and keyboard.
//!
//! Any console error, request that leaves the report's folder, or dead link fails the test.

mod devtools;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::has_program;
use devtools::{DevTools, PATIENCE};

/// In scope in every expression that a test evaluates.
const SHORTHANDS: &str = "
    const $ = (selector) => document.querySelector(selector);
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility());
    const middle = (element) => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };";

pub struct Browser {
    tools: DevTools,
    folder: PathBuf,
}

impl Browser {
    /// `None` if there is no Chromium, which only CI refuses to go without.
    pub fn start(folder: &Path) -> Option<Self> {
        let program = devtools::chromium();
        if !has_program(&program) {
            return None;
        }
        let mut browser =
            Self { tools: DevTools::start(&program), folder: folder.canonicalize().unwrap() };
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.resize(1280, 800);
        Some(browser)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let result = self.tools.call(method, params);
        let faults: Vec<_> = self.tools.events.iter().filter(|event| is_fault(event)).collect();
        assert!(faults.is_empty(), "the page had faults: {faults:#?}");
        result
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn open(&mut self, page: &str) {
        let path = self.folder.join(page).display().to_string();
        let url = format!("file://{}", path.replace('%', "%25").replace('#', "%23"));
        self.follow(|browser| drop(browser.call("Page.navigate", json!({"url": url}))));
    }

    /// Does something that leads to another page, and checks that page's links.
    pub fn follow(&mut self, action: impl FnOnce(&mut Self)) {
        self.tools.events.retain(is_fault);
        action(self);
        self.tools.wait_for_event("Page.loadEventFired");
        let links = self.value(
            "[...document.querySelectorAll('[href], [src]')]
                .map((element) => element.getAttribute('href') ?? element.getAttribute('src'))
                .map((address) => new URL(address, location))
                .map((url) => [url.protocol, decodeURIComponent(url.pathname), url.hash.slice(1)])",
        );
        for link in serde_json::from_value::<Vec<[String; 3]>>(links).unwrap() {
            let [protocol, path, id] = &link;
            let is_ours = protocol == "file:" && Path::new(path).starts_with(&self.folder);
            assert!(is_ours && Path::new(path).is_file(), "dead link: {link:?}");
            let has_id = || fs::read_to_string(path).unwrap().contains(&format!("id=\"{id}\""));
            assert!(id.is_empty() || has_id(), "dead link: {link:?}");
        }
    }

    /// Evaluates JavaScript in the page.
    pub fn value(&mut self, expression: &str) -> Value {
        let expression = format!("{{ {SHORTHANDS} ({expression}) }}");
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer:#}");
        answer["result"]["value"].take()
    }

    pub fn number(&mut self, expression: &str) -> f64 {
        self.value(expression).as_f64().unwrap_or_else(|| panic!("not a number: {expression}"))
    }

    pub fn wait_until(&mut self, condition: &str) {
        let start = Instant::now();
        while self.value(condition) != true {
            assert!(start.elapsed() < PATIENCE, "never came true: {condition}");
            thread::sleep(Duration::from_millis(40));
        }
    }

    /// The text of each visible element that the selector finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = format!("shown({}).map((found) => found.textContent.trim())", json!(selector));
        serde_json::from_value(self.value(&texts)).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).into_iter().next().unwrap_or_else(|| panic!("no visible {selector}"))
    }

    /// Where the middle of an element is in the window.
    pub fn place(&mut self, selector: &str) -> [f64; 2] {
        serde_json::from_value(self.value(&format!("middle($({}))", json!(selector)))).unwrap()
    }

    pub fn mouse(&mut self, event: &str, [x, y]: [f64; 2], details: Value) {
        let mut params = details;
        for (key, value) in [("type", json!(event)), ("x", json!(x)), ("y", json!(y))] {
            params[key] = value;
        }
        self.call("Input.dispatchMouseEvent", params);
    }

    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        let button = json!({"button": "left", "clickCount": 1});
        self.mouse("mouseMoved", from, json!({}));
        self.mouse("mousePressed", from, button.clone());
        self.mouse("mouseMoved", to, json!({"button": "left", "buttons": 1}));
        self.mouse("mouseReleased", to, button);
    }

    pub fn click(&mut self, selector: &str) {
        self.value(&format!("$({}).scrollIntoView({{block: 'center'}})", json!(selector)));
        let place = self.place(selector);
        self.drag(place, place);
    }

    /// `key` is a character, or a name such as `ArrowLeft`.
    pub fn press(&mut self, key: &str) {
        let text = match key {
            "Enter" => "\r",
            _ if key.len() == 1 => key,
            _ => "",
        };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
    }

    /// Replaces the text of a field.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.value(&format!("[$({0}).focus(), $({0}).select()]", json!(selector)));
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Picks from a menu, whose list the protocol cannot click on.
    pub fn pick(&mut self, selector: &str, value: &str) {
        let menu = format!("Object.assign($({}), {{value: {}}})", json!(selector), json!(value));
        self.value(&format!("{menu}.dispatchEvent(new Event('change'))"));
    }
}

fn is_fault(event: &Value) -> bool {
    let params = &event["params"];
    let url = params["request"]["url"].as_str().unwrap_or_default();
    match event["method"].as_str().unwrap_or_default() {
        "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" => true,
        "Log.entryAdded" => params["entry"]["level"] == "error",
        "Network.requestWillBeSent" => !url.starts_with("file:") && !url.starts_with("data:"),
        // A script that is switched off fails to load without any error.
        "Network.loadingFailed" => params["canceled"] != true && params["errorText"] != "",
        _ => false,
    }
}

#[test]
fn each_kind_of_fault_fails_a_test() {
    // The only address that any of these tests asks for is this one of their own.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let scratch = crate::support::Scratch::new();
    let Some(mut browser) = Browser::start(&scratch.path("")) else { return };
    let mut complaint_about = |page: &str| {
        scratch.write("page.html", page);
        browser.tools.events.clear();
        let opened = catch_unwind(AssertUnwindSafe(|| browser.open("page.html")));
        browser.tools.wait_for_event("Page.loadEventFired");
        opened.err().map(|panic| *panic.downcast::<String>().unwrap())
    };
    assert_eq!(complaint_about("<p id=\"here\"><a href='#here'>fine</a>"), None);
    for (page, complaint) in [
        ("<a href='gone.html'>link</a>", "dead link"),
        ("<a href='#gone'>link</a>", "dead link"),
        ("<script>missing()</script>", "exceptionThrown"),
        ("<script>console.error('oops')</script>", "consoleAPICalled"),
        (&format!("<script>fetch('http://{address}')</script>"), "requestWillBeSent"),
    ] {
        assert!(complaint_about(page).is_some_and(|text| text.contains(complaint)), "{page}");
    }
}
