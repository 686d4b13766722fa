use signoff_browser::Session;
use tokio::time::Instant;

use crate::Failure;

/// Repeats an attempt, each time the page changes, until it succeeds, fails for good or runs out of time.
pub(crate) struct Retry {
    pub deadline: Instant,
    /// Known before the attempt, which then takes the trouble to explain a failure.
    pub is_last: bool,
}

impl Retry {
    pub fn until(deadline: Instant) -> Self {
        Self { deadline, is_last: false }
    }

    /// `None` means "try again".
    pub async fn judge<T>(&mut self, session: &Session, attempt: Result<T, Failure>) -> Option<Result<T, Failure>> {
        if self.is_last || !attempt.as_ref().is_err_and(|failure| failure.temporary) {
            return Some(attempt);
        }
        session.next_change().await;
        self.is_last = Instant::now() >= self.deadline;
        None
    }
}
