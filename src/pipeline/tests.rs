use super::*;
use uncross_model::{About, Case, Kind, Phrase, Puzzle};

/// Runs `count` short phrases, whose ids are their indices.
fn run<T: Send + Default>(
    count: usize,
    deliver: impl Fn(&Outcome) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let task = |index: usize| {
        let about = About::new(&index.to_string(), Kind::Piper, String::new());
        let text = &"abcd"[..1 + index % 4];
        Task::from(Case { about, puzzle: Phrase::new(text).map(Puzzle::Phrase) })
    };
    let pipeline = Pipeline {
        budget: Budget::default(),
        arrangement: Default::default(),
        look: &Look::default(),
        leaves_room: true,
        writes_files: false,
        progress: &(),
    };
    pipeline.run((0..count).map(task).collect(), |_, outcome| deliver(outcome), |_, _| T::default())
}

#[test]
fn keeps_the_order_of_the_input_across_batches() {
    let count = 2 * BATCH_CASES + 1;
    let ids = run(count, |outcome| Ok(outcome.about.id.parse::<usize>().unwrap()));
    assert_eq!(ids.unwrap(), Vec::from_iter(0..count));
}

#[test]
fn a_panic_fails_its_case_alone() {
    let errors = run(3, |outcome| {
        assert!(outcome.about.id != "1" || outcome.solution.is_err(), "out of ink");
        Ok(outcome.solution.as_ref().err().map(Error::to_string))
    });
    let errors = errors.unwrap();
    assert_eq!((&errors[0], &errors[2]), (&None, &None));
    assert!(errors[1].as_ref().unwrap().contains("out of ink"));
}

#[test]
fn a_second_panic_fails_its_case_alone_too() {
    let delivered = run(3, |outcome| {
        assert!(outcome.about.id != "1", "out of ink");
        Ok(true)
    });
    assert_eq!(delivered.unwrap(), [true, false, true]);
}

#[test]
fn an_output_that_cannot_be_written_ends_the_run() {
    let full = Error::new("the disk is full");
    assert_eq!(run(5, |_| Err::<(), _>(full.clone())), Err(full));
}
