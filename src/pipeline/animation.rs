//! Refuses an animation that cannot be made before the search for it, which may take hours.

use super::task::Stage;
use super::{Destination, Encoder, Pipeline, Task};
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result, guarded};
use uncross_base::limits;
use uncross_model::Solution;

impl Pipeline<'_> {
    /// Fails the task if it could not be written to this file.
    pub(super) fn check_animation(&self, task: &mut Task, file: &Destination) {
        if let Err(error) = guarded(|| self.try_animation(task, file.format())).flatten() {
            task.stage = Stage::Done(Err(error.in_file(file.path.display())));
        }
    }

    fn try_animation(&self, task: &Task, format: &str) -> Result<()> {
        let check = |solution: &_| Encoder::new(solution, &task.about.id, self.look).check(format);
        match (&task.stage, format) {
            (Stage::Phrase(phrase), "svg") if self.look.style.animate => {
                limits::ANIMATED_LETTERS.check(phrase.letter_count())
            }
            (Stage::Phrase(phrase), "gif") => {
                limits::ANIMATED_LETTERS.check(phrase.letter_count())?;
                // How wide a GIF may be depends on the grid's shape, which a quick walk foretells.
                let (effort, stop) = (Effort::Fast, self.budget.stop.clone());
                let walk =
                    uncross_piper::solve(phrase, &Budget { effort, stop, ..Budget::default() })?;
                check(&Solution::Walk(walk))
            }
            (Stage::Done(Ok(solution)), _) => check(solution),
            (Stage::Network(_) | Stage::Stored { .. }, "gif") => {
                Err(Error::new("only the walk of a phrase can be animated, not a network"))
            }
            _ => Ok(()),
        }
    }
}
