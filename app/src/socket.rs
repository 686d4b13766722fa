//! The tab's one WebSocket, which reconnects by itself.

use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::mpsc;
use futures::{SinkExt, StreamExt};
use gloo_net::websocket::Message;
use gloo_net::websocket::futures::WebSocket;
use leptos::prelude::*;
use signoff_protocol::{FromTab, ToTab, Topic};

use crate::state::app;
use crate::{grants, storage};

const RECONNECT_DELAY_MS: u32 = 500;

type Listener = Rc<dyn Fn(ToTab)>;

thread_local! {
    static OUTGOING: RefCell<Option<mpsc::UnboundedSender<FromTab>>> = RefCell::default();
    /// The open conversation. It hears of each new connection, and then asks for what it has missed.
    static LISTENER: RefCell<Option<Listener>> = RefCell::default();
}

/// Dropped while there is no connection: what matters is sent again on the next `Welcome`.
pub fn send(message: FromTab) {
    OUTGOING.with_borrow(|outgoing| outgoing.as_ref().and_then(|outgoing| outgoing.unbounded_send(message).ok()));
}

/// Listens until the current component goes.
pub fn listen(listener: impl Fn(ToTab) + 'static) {
    let listener: Listener = Rc::new(listener);
    let identity = Rc::as_ptr(&listener).addr();
    LISTENER.set(Some(listener));
    on_cleanup(move || {
        if LISTENER
            .with_borrow_mut(|current| current.take_if(|current| Rc::as_ptr(current).addr() == identity))
            .is_some()
        {
            send(FromTab::Unwatch);
        }
    });
}

pub async fn stay_connected() {
    while !app().is_signed_out.get_untracked() {
        if let Ok(socket) = WebSocket::open(&crate::api::own_address("/api/socket").replacen("http", "ws", 1)) {
            converse(socket).await;
        }
        OUTGOING.set(None);
        app().is_offline.set(true);
        gloo_timers::future::TimeoutFuture::new(RECONNECT_DELAY_MS).await;
    }
}

async fn converse(socket: WebSocket) {
    let (mut sink, mut incoming) = socket.split();
    let (outgoing, mut queue) = mpsc::unbounded();
    OUTGOING.set(Some(outgoing));
    send(FromTab::Hello { token: storage::token(), browser: storage::browser_id() });
    let writing = async {
        while let Some(Ok(text)) = queue.next().await.map(|message| serde_json::to_string(&message)) {
            if sink.send(Message::Text(text)).await.is_err() {
                break;
            }
        }
    };
    let reading = async {
        while let Some(Ok(Message::Text(text))) = incoming.next().await {
            match serde_json::from_str(&text) {
                Ok(message) => receive(message),
                Err(_) => app().complain("The server has been updated. Reload the page."),
            }
        }
    };
    futures::future::select(std::pin::pin!(writing), std::pin::pin!(reading)).await;
}

fn receive(message: ToTab) {
    let app = app();
    match &message {
        ToTab::Welcome if app.is_offline.get_untracked() => {
            app.is_offline.set(false);
            Topic::ALL.into_iter().for_each(|topic| app.changed(topic));
        }
        ToTab::SignedOut => app.is_signed_out.set(true),
        ToTab::Changed(topic) => app.changed(*topic),
        ToTab::GrantQuestion(question) => {
            send(FromTab::GrantAnswer { question: question.question, grant: grants::answer(question) })
        }
        _ => {}
    }
    if let Some(listener) = LISTENER.with_borrow(Clone::clone) {
        listener(message);
    }
}
