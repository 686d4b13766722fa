//! A conversation's log of events, which is the gate's journal.

use std::sync::{Arc, Weak};

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use parking_lot::RwLock;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::sea_query::Expr;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder,
    QuerySelect,
};
use signoff_gate::Journal;
use signoff_protocol::{Entry, Event, Id, Outcome, Preview, Seq, Topic, Transcript};
use tokio::sync::watch;

use crate::entities::{conversation, event};
use crate::store::{Writing, rows};
use crate::undo::Reversal;
use crate::{Account, Change, Draft, now};

pub(crate) const WORKING: &str = "working";
pub(crate) const WAITING: &str = "waiting";
/// It waits for the person, but unlike a card its question needs the browser, and does not survive a restart.
pub(crate) const ASKING: &str = "asking";

pub struct Log {
    /// `None` for a person's own edit on a page, of which only the audit is kept.
    conversation: Option<Id>,
    pub(crate) account: Account,
    folded: RwLock<Folded>,
    last_seq: watch::Sender<Seq>,
    /// Held from reading the last number to folding the new entries.
    order: tokio::sync::Mutex<()>,
    this: Weak<Log>,
}

#[derive(Default)]
struct Folded {
    entries: Vec<Entry>,
    transcript: Transcript,
    /// The end of an answer, which the next append stores.
    unstored: String,
}

async fn entries_of(database: &impl ConnectionTrait, conversation: Id) -> Result<Vec<Entry>> {
    let rows =
        event::Entity::find().filter(event::Column::ConversationId.eq(conversation)).order_by_asc(event::Column::Seq);
    let rows = rows.select_only().columns([event::Column::Seq, event::Column::At, event::Column::Payload]);
    let rows: Vec<(i64, i64, String)> = rows.into_tuple().all(database).await?;
    rows.into_iter().map(|(seq, at, payload)| Ok(Entry { seq, at, event: serde_json::from_str(&payload)? })).collect()
}

impl Account {
    pub async fn log(&self, conversation: Id) -> Result<Arc<Log>> {
        self.conversation_row(conversation).await?;
        let mut logs = self.store.0.logs.lock().await;
        if let Some(log) = logs.get(&conversation).and_then(Weak::upgrade) {
            return Ok(log);
        }
        let log = Log::new(Some(conversation), self.clone(), entries_of(self.store.database(), conversation).await?);
        logs.retain(|_, log| log.strong_count() > 0);
        logs.insert(conversation, Arc::downgrade(&log));
        Ok(log)
    }

    /// A log for an edit that a person makes on a page.
    pub fn unkept_log(&self) -> Arc<Log> {
        Log::new(None, self.clone(), Vec::new())
    }
}

impl Log {
    fn new(conversation: Option<Id>, account: Account, entries: Vec<Entry>) -> Arc<Self> {
        let transcript = Transcript::of(&entries);
        let last_seq = watch::Sender::new(transcript.last_seq);
        Arc::new_cyclic(|this| Self {
            conversation,
            account,
            folded: RwLock::new(Folded { entries, transcript, unstored: String::new() }),
            order: Default::default(),
            last_seq,
            this: this.clone(),
        })
    }

    pub fn conversation(&self) -> Option<Id> {
        self.conversation
    }

    pub fn entries<T>(&self, look: impl FnOnce(&[Entry]) -> T) -> T {
        look(&self.folded.read().entries)
    }

    /// Readers get it at once, and the database with the next append.
    pub fn stream(&self, text: &str) {
        self.folded.write().unstored.push_str(text);
        self.last_seq.send_modify(|_| {});
    }

    pub fn entries_and_unstored<T>(&self, look: impl FnOnce(&[Entry], &str) -> T) -> T {
        let folded = self.folded.read();
        look(&folded.entries, &folded.unstored)
    }

    fn fold_anew(&self, entries: Vec<Entry>) {
        let mut folded = self.folded.write();
        (folded.transcript, folded.entries) = (Transcript::of(&entries), entries);
        self.last_seq.send_replace(folded.transcript.last_seq);
    }

    /// Where there are several servers: locks the conversation, takes in an erasure that another has made, and says
    /// whether this one holds its user's lease.
    async fn lock(&self, transaction: &DatabaseTransaction) -> Result<bool> {
        let store = &self.account.store;
        let Some(id) = self.conversation.filter(|_| store.is_shared()) else { return Ok(true) };
        let home = format!(
            "SELECT u.server_id FROM conversations c JOIN users u ON u.id = c.user_id WHERE c.id = {id} FOR NO KEY UPDATE OF c FOR SHARE OF u"
        );
        let is_at_home = rows::<Id>(transaction, home).await? == [store.server()];
        let last = format!("SELECT COALESCE(MAX(seq), 0) FROM events WHERE conversation_id = {id}");
        if rows::<Seq>(transaction, last).await? != [self.read(|transcript| transcript.last_seq)] {
            self.fold_anew(entries_of(transaction, id).await?);
        }
        Ok(is_at_home)
    }

    pub(crate) async fn refresh(&self) -> Result<()> {
        let writing = self.account.store.write_aside().await?;
        let _in_order = self.order.lock().await;
        self.lock(&writing.transaction).await?;
        writing.commit().await
    }

    /// Changes whenever the log grows.
    pub fn growth(&self) -> watch::Receiver<Seq> {
        self.last_seq.subscribe()
    }

    /// Commits one of the writes of a call that goes on. Each is audited, and they are undone together.
    pub async fn commit_part(&self, draft: Draft, call: Seq, summary: String) -> Result<()> {
        self.store_events(draft.writing, vec![Event::Wrote { call, summary }], draft.reversals).await?;
        self.account.announce(Topic::Project);
        Ok(())
    }

    /// Runs to its end even if the caller is cancelled: the database and the fold must never disagree.
    pub(crate) async fn store_events(
        &self,
        writing: Writing,
        events: Vec<Event>,
        reversals: Vec<Reversal>,
    ) -> Result<()> {
        let log = self.this.upgrade().context("the conversation was closed")?;
        tokio::spawn(async move { log.store_events_now(writing, events, reversals).await }).await?
    }

    async fn store_events_now(
        &self,
        Writing { transaction, turn }: Writing,
        events: Vec<Event>,
        reversals: Vec<Reversal>,
    ) -> Result<()> {
        let _in_order = self.order.lock().await;
        ensure!(self.lock(&transaction).await?, "Another server has taken this conversation over. Reload the page.");
        let (secrets, streamed) = (self.account.redactor(), self.folded.read().unstored.clone());
        let events = (!streamed.is_empty()).then(|| Event::Text(streamed.clone())).into_iter().chain(events);
        let (first, state_before) = self.read(|transcript| (transcript.last_seq + 1, state_of(transcript)));
        let entry = |(mut event, seq): (Event, Seq)| {
            event.edit_texts(&|text| secrets.redact_in_place(text));
            Entry { seq, at: now(), event }
        };
        let entries: Vec<Entry> = events.zip(first..).map(entry).collect();
        let mut state = state_before;
        for entry in &entries {
            state = match &entry.event {
                Event::Prompt { .. } | Event::Continued { .. } | Event::Decided { .. } => WORKING,
                Event::Held { .. } => WAITING,
                Event::Asked(_) => ASKING,
                Event::Answered(_) => WORKING,
                Event::Ended(_) | Event::Cleared => IDLE,
                _ => state,
            };
            let audited = match &entry.event {
                Event::Finished { call, outcome } => Some((call, outcome.clone())),
                Event::Wrote { call, summary } => Some((call, Outcome::done(summary))),
                _ => None,
            };
            if let Some((call, outcome)) = audited
                && let Some(call) =
                    self.read(|transcript| transcript.call(*call).filter(|call| call.request.effect.writes()).cloned())
            {
                self.account.audit_call(&transaction, self.conversation, &call, &outcome, &reversals).await?;
            }
        }
        if let Some(id) = self.conversation {
            let answer_so_far = self.entries(|earlier| {
                earlier
                    .iter()
                    .rev()
                    .take_while(|entry| matches!(entry.event, Event::Text(_)))
                    .cloned()
                    .collect::<Vec<_>>()
            });
            let needs_it = entries.iter().any(|entry| matches!(entry.event, Event::Replied { .. }));
            let answer_so_far: Vec<Entry> = answer_so_far.into_iter().rev().filter(|_| needs_it).collect();
            // The unique index on (conversation, seq) refuses a writer that has fallen behind another.
            insert_entries(&transaction, id, &answer_so_far, &entries).await?;
            if state != state_before {
                conversation::ActiveModel {
                    id: Set(id),
                    state: Set(state.into()),
                    updated_at: Set(now()),
                    ..Default::default()
                }
                .update(&transaction)
                .await?;
            }
        }
        transaction.commit().await?;
        {
            let mut folded = self.folded.write();
            folded.unstored.drain(..streamed.len());
            for entry in entries {
                folded.transcript.apply(&entry);
                folded.entries.push(entry);
            }
            self.last_seq.send_replace(folded.transcript.last_seq);
        }
        drop(turn);
        if state != state_before {
            self.account.announce(Topic::Conversations);
        }
        Ok(())
    }

    /// Rewrites payloads in place. If any changed, `marker` is appended, which tells readers to start again.
    pub(crate) async fn revise(&self, marker: Event, edit: impl FnOnce(&mut [Entry])) -> Result<()> {
        let Writing { transaction, turn } = self.account.store.write().await?;
        let _in_order = self.order.lock().await;
        self.lock(&transaction).await?;
        let original = self.entries(<[Entry]>::to_vec);
        let mut entries = original.clone();
        edit(&mut entries);
        let Some(id) = self.conversation.filter(|_| entries != original) else { return Ok(()) };
        let words = searchable(&entries).into_iter().zip(searchable(&original));
        for ((entry, before), (words, words_before)) in entries.iter().zip(&original).zip(words) {
            if entry != before || words != words_before {
                let row = event::Entity::update_many()
                    .filter(event::Column::ConversationId.eq(id))
                    .filter(event::Column::Seq.eq(entry.seq));
                let row = row.col_expr(event::Column::Payload, Expr::value(serde_json::to_string(&entry.event)?));
                row.col_expr(event::Column::Words, Expr::value(words)).exec(&transaction).await?;
            }
        }
        let marker = Entry { seq: entries.last().map_or(1, |last| last.seq + 1), at: now(), event: marker };
        insert_entries(&transaction, id, &[], std::slice::from_ref(&marker)).await?;
        entries.push(marker);
        let transcript = Transcript::of(&entries);
        conversation::ActiveModel { id: Set(id), state: Set(state_of(&transcript).into()), ..Default::default() }
            .update(&transaction)
            .await?;
        transaction.commit().await?;
        self.fold_anew(entries);
        drop(turn);
        self.account.store.announce(Change::Revised { conversation: id });
        self.account.announce(Topic::Conversations);
        Ok(())
    }
}

const IDLE: &str = "idle";

pub(crate) fn state_of(transcript: &Transcript) -> &'static str {
    match transcript.waiting_card() {
        Some(_) => WAITING,
        None if transcript.question.is_some() => ASKING,
        None if transcript.is_in_a_turn() => WORKING,
        None => IDLE,
    }
}

/// For each entry, the words by which a search finds it. An answer's go with the entry that completes it.
fn searchable<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    let mut answer = String::new();
    let words = |entry: &Entry| match &entry.event {
        Event::Prompt { text, .. } => text.to_lowercase(),
        Event::Replied { .. } => std::mem::take(&mut answer).to_lowercase(),
        Event::Finished { outcome, .. } => outcome.summary.to_lowercase(),
        Event::Text(piece) => {
            answer.push_str(piece);
            String::new()
        }
        _ => String::new(),
    };
    // PostgreSQL takes no zero in a text.
    entries.into_iter().map(words).map(|words| words.replace('\0', "")).collect()
}

/// `earlier` is only read, for the start of an answer that `entries` completes.
pub(crate) async fn insert_entries(
    transaction: &DatabaseTransaction,
    conversation: Id,
    earlier: &[Entry],
    entries: &[Entry],
) -> Result<()> {
    let words = searchable(earlier.iter().chain(entries)).into_iter().skip(earlier.len());
    let row = |(entry, words): (&Entry, String)| {
        let payload = Set(serde_json::to_string(&entry.event)?);
        Ok(event::ActiveModel {
            id: NotSet,
            conversation_id: Set(conversation),
            seq: Set(entry.seq),
            at: Set(entry.at),
            payload,
            words: Set(words),
        })
    };
    let rows: Vec<event::ActiveModel> = entries.iter().zip(words).map(row).collect::<Result<_>>()?;
    for batch in rows.chunks(1000) {
        event::Entity::insert_many(batch.to_vec()).exec_without_returning(transaction).await?;
    }
    Ok(())
}

#[async_trait]
impl Journal for Log {
    type Draft = Draft;

    fn read<T>(&self, look: impl FnOnce(&Transcript) -> T) -> T {
        look(&self.folded.read().transcript)
    }

    async fn append(&self, events: Vec<Event>) -> Result<()> {
        self.store_events(self.account.store.write_aside().await?, events, Vec::new()).await
    }

    async fn begin(&self) -> Result<Draft> {
        let draft =
            Draft { account: self.account.clone(), writing: self.account.store.write().await?, reversals: Vec::new() };
        draft.take_back_unused_ids().await.map(|()| draft)
    }

    async fn commit(&self, draft: Draft, call: Seq, outcome: Outcome) -> Result<()> {
        let outcome = Outcome { can_undo: !draft.reversals.is_empty(), ..outcome };
        self.store_events(draft.writing, vec![Event::Finished { call, outcome }], draft.reversals).await?;
        self.account.announce(Topic::Project);
        Ok(())
    }

    fn as_stored(&self, mut preview: Preview) -> Preview {
        let secrets = self.account.redactor();
        preview.edit_texts(&|text| secrets.redact_in_place(text));
        preview
    }
}
