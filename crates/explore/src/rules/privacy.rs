//! What is one person's cannot be read by a guest, or by somebody else.

use signoff_browser::Survey;
use signoff_steps::{Step, Subject, Value, literal};

use crate::ledger::Suspicion;
use crate::page::path_of;
use crate::script::{Script, expect, template, variable};
use crate::segment::{Own, Segment, Task, Who};
use crate::walk::Walk;
use crate::words;

fn is_private(walk: &Walk<'_>, pattern: &str, address: &str) -> bool {
    // An address with a long secret in it is meant to work for whoever has it.
    let has_a_key =
        path_of(address).split(['/', '?', '=', '&']).any(|part| part.len() >= 20 && part.contains(char::is_numeric));
    let progress = walk.explorer.progress.lock();
    // `/student/goals/7` is as private as the `/student/profile` beside it, if guests are shown nothing there.
    let is_beside = |other: &str| other.split('/').nth(1) == pattern.split('/').nth(1);
    let is_in_a_private_area = !progress.public_pages.iter().any(|other| is_beside(other))
        && progress.map.iter().any(|page| is_beside(&page.pattern) && words::PROFILE.are_in(&page.pattern));
    (words::PRIVATE.are_in(pattern) || is_in_a_private_area) && !has_a_key && !progress.public_pages.contains(pattern)
}

fn suspicion(pattern: &str, who: Who, steps: Vec<Step>) -> Suspicion {
    let reader = if who == Who::Guest { "without logging in" } else { "by another account" };
    let title = format!("{pattern} can be read {reader}");
    Suspicion::seen("private-data", &format!("{pattern} {reader}"), title, "A refusal, or the login page", steps)
        .untried()
        .with_its_lead()
}

/// For the pages that the crawl reached only once it was logged in.
pub(crate) fn of_the_map(walk: &Walk<'_>, pages: &[(String, Survey)]) {
    let Some(account) =
        walk.explorer.role_for(Who::Member).and_then(|role| walk.explorer.scope.accounts.get(role.account?))
    else {
        return;
    };
    let public = walk.explorer.progress.lock().public_text.clone();
    for (_, page) in pages {
        let pattern = page.url.parse().map(|url| walk.explorer.pattern_of(&url)).unwrap_or_default();
        let names_one =
            pattern.contains('*') || page.url.split_once('?').is_some_and(|(_, query)| query.contains("id="));
        let is_its_alone = |line: &&String| {
            **line != page.heading
                && pages.iter().all(|(_, other)| other.url == page.url || !other.lines.contains(line))
        };
        let address = Some(account.user.clone()).filter(|user| {
            user.contains('@') && page.lines.iter().any(|line| line.contains(user)) && !public.contains(user)
        });
        let own_lines = page
            .lines
            .iter()
            .filter(is_its_alone)
            .filter_map(|line| walk.player.steady_part(line, &[])?.as_literal().map(String::from));
        let telling = own_lines
            .filter(|text| names_one && text.len() >= 8 && !literal::contains(&public, text))
            .max_by_key(String::len);
        let Some(text) = address.or(telling).filter(|_| is_private(walk, &pattern, &page.url)) else { continue };
        // Staff may rightly see each other's records.
        let readers = [Who::Guest].into_iter().chain((names_one && !pattern.contains("admin")).then_some(Who::Other));
        for who in readers {
            let task = Task::Try(Suspicion {
                url: page.url.clone(),
                ..suspicion(&pattern, who, vec![expect(Value::literal(&text), false)])
            });
            let Task::Try(Suspicion { key, title, .. }) = task.clone() else { continue };
            walk.explorer.enqueue(Segment {
                key,
                title,
                page: pattern.clone(),
                rank: task.rank(),
                who,
                lead: Script(vec![walk.open(&page.url)]),
                task,
                own: None,
                takes_turns: false,
            });
        }
    }
}

/// For the open page, which is about a record that the explorer has made while logged in.
pub(crate) fn of_own_page(walk: &Walk<'_>, own: &Own) {
    let pattern = walk.pattern();
    // An error page may repeat an address that has the record's name in it.
    if walk.segment.who == Who::Guest
        || crate::page::looks_made_up(&walk.page.url)
        || !pattern.contains('*')
        || !is_private(walk, &pattern, &walk.page.url)
    {
        return;
    }
    let other = walk.explorer.role_for(Who::Other).filter(|other| {
        !pattern.contains("admin") && walk.explorer.role_for(walk.segment.who).is_some_and(|own| own.test != other.test)
    });
    // A newcomer's record is read by the member, who is somebody else too.
    let member = walk
        .explorer
        .role_for(Who::Member)
        .filter(|member| member.account.is_some() && !walk.is_on_a_given_account && !pattern.contains("admin"));
    let logins = [None].into_iter().chain(other.or(member).map(|role| Some(crate::script::run_test(&role.test))));
    for login in logins {
        let (who, mark) = (if login.is_some() { Who::Other } else { Who::Guest }, template(&own.mark));
        let arrive = [Step::RememberUrl("private".into()), Step::AsRole(Value::literal("somebody else"))]
            .into_iter()
            .chain(login)
            .chain([Step::Open(variable("private"))]);
        // A form shows its record in fields, whose values are not the page's text.
        let read = [
            expect(mark.clone(), false),
            Step::Send { method: "GET".into(), url: variable("private"), body: None },
            Step::ExpectText { subject: Subject::Response, text: mark, present: false },
        ];
        if walk.tidy.0.is_empty() {
            walk.suspect(suspicion(&pattern, who, arrive.chain(read).collect()));
        }
    }
}
