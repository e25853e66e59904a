use serde_json::json;

use super::open_sample;

const PAGES: [&str; 4] = ["index.html", "cases/k6.html", "cases/noon.html", "cases/broken.html"];

#[test]
fn buttons_keys_and_the_menu_lead_through_all_cases() {
    let Some((_scratch, mut page)) = open_sample("index.html") else { return };
    for title in ["k6", "path", "noon", "woodchuck", "broken", "Report"] {
        page.follow(|page| page.press("ArrowRight"));
        assert_eq!(page.text("h1"), title);
    }
    page.follow(|page| page.click("[rel=prev]"));
    assert!(page.text("#error").contains("broken.graphml"));
    page.follow(|page| page.pick("#menu", "cases/k6.html"));
    assert_eq!(page.value("$('#menu').selectedOptions[0].text"), "1. k6 · 3 crossings");
    page.follow(|page| page.click("[rel=next]"));
    assert_eq!(page.text("h1"), "path");

    // In a field, the arrows move the caret.
    page.fill("#search", "a");
    page.press("ArrowLeft");
    assert_eq!(page.value("navigation.transition ?? document.activeElement.id"), "search");
}

#[test]
fn the_theme_is_kept_and_snippets_are_copied() {
    let Some((_scratch, mut page)) = open_sample("index.html") else { return };
    let background = "getComputedStyle(document.body).backgroundColor";
    let first = page.value(background);
    page.click("#theme");
    let second = page.value(background);
    assert_ne!(first, second);
    page.open("cases/k6.html");
    assert_eq!(page.value(background), second);

    page.call(
        "Browser.grantPermissions",
        json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
    );
    for (label, part) in [
        ("Caption", "3 crossings"),
        ("Markdown", "](images/k6.svg)"),
        ("HTML", "<img src=\"images/k6.svg\""),
        ("LaTeX", "{images/k6.png}"),
    ] {
        page.click(&format!("[data-copy={label}]"));
        page.wait_until(&format!("$('#toast').textContent == '{label} copied'"));
        let copied = page.value("navigator.clipboard.readText()");
        assert!(copied.as_str().unwrap().contains(part), "{copied}");
    }
}

#[test]
fn pages_fit_a_phone_and_show_without_scripts() {
    let Some((_scratch, mut page)) = open_sample("index.html") else { return };
    page.resize(360, 700);
    for scripts_are_off in [false, true] {
        page.call("Emulation.setScriptExecutionDisabled", json!({"value": scripts_are_off}));
        for name in PAGES {
            page.open(name);
            assert!(page.number("document.documentElement.scrollWidth") <= 360.0, "{name}");
            assert_eq!(page.texts("#menu").is_empty(), scripts_are_off);
            assert_eq!(
                page.number(
                    "shown('img:not([alt]), [role=img]:not([aria-label], [role=img] *)').length"
                ),
                0.0
            );
        }
    }
    page.open("index.html");
    assert_eq!([page.texts(".gallery img").len(), page.texts("tbody tr").len()], [4, 5]);
    page.open("cases/k6.html");
    assert!(page.number("$('.links').getBoundingClientRect().width") > 100.0);
    assert_eq!(page.texts("#names tbody tr").len(), 7);
    page.follow(|page| page.click("[rel=next]"));
    assert_eq!(page.text("h1"), "path");
}
