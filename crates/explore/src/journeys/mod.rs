//! The journeys that the explorer knows how to walk. Each may propose a test, and queue what follows from it.

mod account;
mod browse;
mod checkout;
mod create;
mod edit;
mod press;
mod scout;
mod shop;

use signoff_steps::Step;

use crate::guard::Candidate;
use crate::script::Script;
use crate::segment::Task;
use crate::walk::{Walk, Walked};

pub(crate) async fn walk(walk: &mut Walk<'_>) -> Walked<Option<Candidate>> {
    walk.begin().await?;
    match &walk.segment.task {
        Task::Crawl => crate::crawl::crawl(walk).await.map(|()| None),
        Task::Sweep(pages) => crate::crawl::sweep(walk, pages).await.map(|()| None),
        Task::LogIn { action, account } => account::log_in(walk, action, *account).await,
        Task::WrongPassword(action) => account::wrong_password(walk, action).await,
        Task::SignUp(action) => account::sign_up(walk, action).await,
        Task::ChangePassword(action) => account::change_password(walk, action).await,
        Task::LogOut => account::log_out(walk).await,
        Task::Search(action) => browse::search(walk, action).await,
        Task::Narrow(action, field, choice) => browse::narrow(walk, action, field, choice).await,
        Task::Follow(address) => browse::follow(walk, address).await,
        Task::Detail => browse::detail(walk).await,
        Task::Collect(action) => shop::collect(walk, action).await,
        Task::Quantity(action) => shop::quantity(walk, action).await,
        Task::Coupon(action) => shop::coupon(walk, action).await,
        Task::CheckOut(chooses) => checkout::check_out(walk, *chooses).await,
        Task::Reveal(action) => press::reveal(walk, action).await,
        Task::Create(action, _) => create::create(walk, action).await,
        Task::Edit(action) => edit::edit(walk, action).await,
        Task::Press(action) => press::press(walk, action).await,
        Task::Try(_) | Task::Proposed(_) => Ok(None),
    }
}

impl Walk<'_> {
    /// The steps so far as a test, which must fail without those at `key`.
    fn candidate(&self, key: std::ops::Range<usize>) -> Option<Candidate> {
        Some(Candidate { steps: self.steps.clone(), tidy: self.tidy.clone(), key, role: None })
    }

    /// The steps from a record's view to where the segment's lead has ended.
    fn way_back(&self) -> Script {
        let lead = &self.segment.lead.0;
        let arrival = lead
            .iter()
            .rposition(|step| matches!(step, Step::Open(_) | Step::RememberUrl(_)))
            .map_or(lead.len(), |index| index + 1);
        self.segment
            .own
            .as_ref()
            .map_or_else(|| self.segment.lead.clone(), |own| own.view.then(lead[arrival..].to_vec()))
    }

    /// The lines that the page has and `before` had not, as far as they would read the same on another run.
    fn new_lines(&self, before: &signoff_browser::Survey) -> Vec<signoff_steps::Value> {
        let old = before.lines.join("\n");
        let new =
            self.page.lines.iter().filter(|line| !self.page.messages.contains(line) && !before.lines.contains(line));
        let steady = new.filter_map(|line| self.player.steady_part(line, &[]));
        steady
            .filter(|text| {
                text.as_literal().is_none_or(|text| {
                    !signoff_steps::literal::contains(&old, text) && !crate::page::looks_made_up(text)
                })
            })
            .collect()
    }
}
