use std::time::Duration;

use signoff_browser::Session;
use tokio::time::Instant;

use crate::Failure;

/// What is still not found after this long may be somewhere that takes more work to look into.
const USUAL_WAIT: Duration = Duration::from_millis(400);

/// Repeats an attempt, each time the page changes, until it succeeds, fails for good or runs out of time.
pub(crate) struct Retry {
    pub deadline: Instant,
    /// Known before the attempt, which then takes the trouble to explain a failure.
    pub is_last: bool,
    started: Instant,
}

impl Retry {
    pub fn until(deadline: Instant) -> Self {
        Self { deadline, is_last: false, started: Instant::now() }
    }

    /// `None` means "try again".
    pub async fn judge<T>(&mut self, session: &Session, attempt: Result<T, Failure>) -> Option<Result<T, Failure>> {
        if self.is_last || !attempt.as_ref().is_err_and(|failure| failure.temporary) {
            return Some(attempt);
        }
        if self.started.elapsed() > USUAL_WAIT
            && let Err(error) = session.reveal_declared_shadows().await
        {
            return Some(Err(error.into()));
        }
        session.next_change().await;
        self.is_last = Instant::now() >= self.deadline;
        None
    }
}
