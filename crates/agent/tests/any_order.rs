//! Whatever order a person decides, revokes, stops, reconnects and restarts in, the gate keeps its promises.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use signoff_agent::Agent;
use signoff_gate::Journal;
use signoff_protocol::api::{Choice, SendPrompt};
use signoff_protocol::{CallStatus, Decision, Event, Grant, GrantQuestion, Id, Mode, Seq, Transcript};
use signoff_store::{Account, Store};
use signoff_tools::{GrantAsker, Services};

#[derive(Debug, Clone)]
enum Move {
    /// A message with this many writes.
    Send(usize),
    /// Each bit allows one action of the card. It is submitted twice at once.
    Decide(u8),
    Grant,
    Revoke,
    Stop,
    Disconnect,
    Reconnect,
    Pause(u64),
    /// Ends every task where it stands, as a crash does.
    Restart,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        5 => (1..4usize).prop_map(Move::Send),
        6 => prop_oneof![Just(u8::MAX), any::<u8>()].prop_map(Move::Decide),
        5 => (0..12u64).prop_map(Move::Pause),
        7 => prop::sample::select(vec![Move::Grant, Move::Revoke, Move::Stop, Move::Disconnect, Move::Reconnect, Move::Restart, Move::Restart]),
    ];
    prop::collection::vec(one, 10..40)
}

/// The person's browser, which outlives the server.
#[derive(Default)]
struct Browser {
    has_grant: bool,
    is_away: bool,
    /// Goes up with each revocation and disconnection.
    era: usize,
    eras_in_which_it_granted: HashSet<usize>,
    /// The era in which each write was asked for, by its title.
    asked: Vec<(String, usize)>,
    allowed: HashSet<Seq>,
    /// Allowed on a card, with the server's acknowledgement, and not stopped since.
    promised: HashSet<Seq>,
    screen: Transcript,
}

struct Asker(Arc<Mutex<Browser>>);

#[async_trait::async_trait]
impl GrantAsker for Asker {
    async fn ask(&self, _: Id, _: &str, _: GrantQuestion) -> Option<Grant> {
        let mut browser = self.0.lock();
        let era = browser.era;
        (browser.has_grant && !browser.is_away)
            .then(|| browser.eras_in_which_it_granted.insert(era))
            .map(|_| Grant::Always)
    }
}

struct Server {
    account: Account,
    agent: Agent,
    browser: Arc<Mutex<Browser>>,
}

const CONVERSATION: Id = 1;

impl Server {
    async fn start(folder: &std::path::Path, browser: Arc<Mutex<Browser>>) -> anyhow::Result<Self> {
        let store = Store::open(&signoff_store::Location::in_folder(folder)).await?;
        let account = store.owner().await?;
        if account.conversations("").await?.is_empty() {
            account.create_conversation("Any order", &[]).await?;
        }
        let agent = Agent::new(Arc::new(Services::new(Default::default(), Arc::new(Asker(browser.clone())))), None);
        agent.recover(&store, None).await?;
        Ok(Self { account, agent, browser })
    }

    async fn play(&self, next: &Move) -> anyhow::Result<()> {
        let conversation = self.agent.conversation(&self.account, CONVERSATION).await?;
        let log = conversation.bench.log.clone();
        match *next {
            Move::Send(count) if !log.read(Transcript::is_in_a_turn) => {
                let commands = (0..count).map(|_| {
                    let mut browser = self.browser.lock();
                    let (title, era) = (format!("T{}", browser.asked.len()), browser.era);
                    browser.asked.push((title.clone(), era));
                    format!("/create_test_case {title}\nOpen /\n")
                });
                let prompt = SendPrompt {
                    conversation: Some(CONVERSATION),
                    text: commands.collect(),
                    mode: Mode::Agent,
                    browser: "b".into(),
                    replacing: None,
                    attachments: Vec::new(),
                };
                self.agent.send(&self.account, prompt).await?;
            }
            Move::Decide(bits) if let Some(card) = log.read(Transcript::waiting_card) => {
                let calls: Vec<Seq> = log.read(|transcript| {
                    transcript.last_round().filter(|call| call.is_waiting()).map(|call| call.id).collect()
                });
                let allowed: Vec<Seq> =
                    calls.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(call, _)| *call).collect();
                let decision = |call| if allowed.contains(call) { Decision::Allowed } else { Decision::Denied };
                let choices: Vec<Choice> = calls
                    .iter()
                    .map(|call| Choice { call: *call, decision: decision(call), edits: Default::default(), note: None })
                    .collect();
                self.browser.lock().allowed.extend(&allowed);
                tokio::try_join!(
                    conversation.clone().decide(card, &choices),
                    conversation.clone().decide(card, &choices)
                )?;
                self.browser.lock().promised.extend(allowed);
            }
            Move::Stop => {
                conversation.stop().await?;
                let is_done = |call: &Seq| {
                    log.read(|transcript| transcript.call(*call).and_then(|call| call.status()))
                        == Some(CallStatus::Done)
                };
                self.browser.lock().promised.retain(is_done);
            }
            Move::Pause(milliseconds) => tokio::time::sleep(Duration::from_millis(milliseconds)).await,
            _ => {
                let mut browser = self.browser.lock();
                browser.era += usize::from(matches!(next, Move::Revoke | Move::Disconnect));
                browser.has_grant = matches!(next, Move::Grant) || browser.has_grant && !matches!(next, Move::Revoke);
                browser.is_away =
                    matches!(next, Move::Disconnect) || browser.is_away && !matches!(next, Move::Reconnect);
            }
        }
        let mut browser = self.browser.lock();
        if !browser.is_away {
            // A tab that reconnects may be sent some entries again.
            let from = browser.screen.last_seq - 2;
            log.entries(|entries| {
                entries.iter().filter(|entry| entry.seq > from).for_each(|entry| drop(browser.screen.apply(entry)))
            });
        }
        Ok(())
    }

    async fn check(&self) -> anyhow::Result<()> {
        let log = self.account.log(CONVERSATION).await?;
        while log.read(|transcript| transcript.is_in_a_turn() && transcript.waiting_card().is_none()) {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        // Recovery has run what was approved, so all that is left to stop is a card that waits.
        let promised = self.browser.lock().promised.clone();
        self.play(&Move::Stop).await?;
        self.play(&Move::Reconnect).await?;
        let entries = self.account.log(CONVERSATION).await?.entries(<[_]>::to_vec);
        let stored = self.account.records().all_test_cases(&Default::default()).await?;
        let (transcript, browser) = (Transcript::of(&entries), self.browser.lock());
        assert_eq!(
            browser.screen.rows().collect::<Vec<_>>(),
            transcript.rows().collect::<Vec<_>>(),
            "the tab has lost or doubled something"
        );
        assert!(
            stored.iter().all(|case| transcript.calls().any(|call| call.request.input["title"] == case.content.title))
        );
        for call in transcript.calls() {
            let (title, era) = browser
                .asked
                .iter()
                .find(|(title, _)| call.request.input["title"] == *title)
                .expect("it was asked for");
            let results = entries
                .iter()
                .filter(|entry| matches!(entry.event, Event::Finished { call: id, .. } if id == call.id))
                .count();
            let writes = stored.iter().filter(|case| case.content.title == *title).count();
            let is_permitted = match call.decision {
                Some(Decision::Granted(_)) => browser.eras_in_which_it_granted.iter().any(|granted| granted >= era),
                _ => browser.allowed.contains(&call.id),
            };
            assert_eq!(results, 1, "{title} has {results} results");
            assert_eq!(
                writes,
                usize::from(call.status() == Some(CallStatus::Done)),
                "{title} was written {writes} times: {call:?}"
            );
            assert!(writes == 0 || is_permitted, "{title} was written without a permit");
            assert!(writes == 1 || !promised.contains(&call.id), "{title} was approved, and lost: {call:?}");
        }
        Ok(())
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 60, ..Config::default() })]

    #[test]
    fn no_write_without_a_permit_none_twice_and_one_result_a_call(moves in moves()) {
        let (folder, browser) = (tempfile::tempdir().unwrap(), Arc::<Mutex<Browser>>::default());
        let lives = moves.split(|next| matches!(next, Move::Restart)).map(Some).chain([None]);
        for life in lives {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(async {
                let server = Server::start(folder.path(), browser.clone()).await?;
                for next in life.unwrap_or_default() {
                    server.play(next).await?;
                }
                if life.is_none() { server.check().await } else { Ok(()) }
            }).unwrap();
            drop(runtime);
            // SQLite's threads outlive their runtime by a moment, which those of a killed process would not.
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}
