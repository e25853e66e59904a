use super::open_sample;
use crate::browser::Browser;

fn phrase(page: &mut Browser) -> serde_json::Value {
    page.value("[...$('#phrase').children].map((part) => part.textContent).join('|')")
}

#[test]
fn the_walk_steps_plays_and_pauses_while_the_phrase_lights_up() {
    let Some((_scratch, mut page)) = open_sample("cases/noon.html") else { return };
    for _ in 0..5 {
        page.click("#forward");
    }
    assert_eq!(phrase(&mut page), "Noon, |n|o!");
    page.click("#back");
    assert_eq!(phrase(&mut page), "Noo|n|, no!");
    assert_eq!(page.text("#steps [aria-current]"), page.texts("#steps span")[3]);

    // At every step, the cursor stands on that letter in the picture.
    page.press("Escape");
    for letter in ["N", "O", "O", "N", "N", "O"] {
        page.press(".");
        let under_cursor = page.value(
            "shown('.letters text').filter((text) => {
                const [[x, y], [cx, cy]] = [middle(text), middle($('.cursor'))];
                return Math.hypot(x - cx, y - cy) < $('.cursor').getBoundingClientRect().width / 2;
            })[0].textContent",
        );
        assert_eq!(under_cursor, letter);
    }

    page.open("cases/woodchuck.html");
    page.pick("#speed", "1");
    page.click("#play");
    page.wait_until("$('#position').value >= 2");
    page.click("#play");
    assert_eq!(page.text("#play"), "Play");
    let paused = page.value("$('#position').value");
    let later = "new Promise((done) => setTimeout(() => done($('#position').value), 1200))";
    assert_eq!(page.value(later), paused);

    page.pick("#speed", "50");
    page.click("#play");
    page.wait_until("$('#play').textContent == 'Play'");
    assert_eq!(phrase(&mut page), "How much wood would a woodchuck chuc|k|?");
    page.click("#steps span");
    assert!(page.text("#status").starts_with("Step 1 of 31: H in "));
}
