//! How CDP messages travel.

use std::io;

use futures::future::BoxFuture;
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, StreamExt, TryStreamExt};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe;

use crate::websocket::{Message, Socket};

pub(crate) trait Transport: Send + 'static {
    fn split(self) -> (Box<dyn Incoming>, Box<dyn Outgoing>);
}

pub(crate) trait Incoming: Send {
    /// The next message, or `None` once the browser has gone.
    fn receive(&mut self) -> BoxFuture<'_, io::Result<Option<Vec<u8>>>>;
}

pub(crate) trait Outgoing: Send {
    fn send<'a>(&'a mut self, messages: &'a [String]) -> BoxFuture<'a, io::Result<()>>;
}

/// `--remote-debugging-pipe`: each message ends in a zero byte. Chromium exits when the pipe closes, which is what
/// keeps it from outliving Signoff.
pub(crate) struct Pipe {
    pub from_browser: pipe::Receiver,
    pub to_browser: pipe::Sender,
}

impl Transport for Pipe {
    fn split(self) -> (Box<dyn Incoming>, Box<dyn Outgoing>) {
        (Box::new(BufReader::with_capacity(1 << 16, self.from_browser)), Box::new(self.to_browser))
    }
}

impl Incoming for BufReader<pipe::Receiver> {
    fn receive(&mut self) -> BoxFuture<'_, io::Result<Option<Vec<u8>>>> {
        Box::pin(async {
            let mut message = Vec::new();
            self.read_until(0, &mut message).await?;
            Ok((message.pop() == Some(0)).then_some(message))
        })
    }
}

impl Outgoing for pipe::Sender {
    fn send<'a>(&'a mut self, messages: &'a [String]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async move { self.write_all((messages.join("\0") + "\0").as_bytes()).await })
    }
}

impl Transport for Socket {
    fn split(self) -> (Box<dyn Incoming>, Box<dyn Outgoing>) {
        let (sink, stream) = StreamExt::split(self);
        (Box::new(stream), Box::new(sink))
    }
}

impl Incoming for SplitStream<Socket> {
    fn receive(&mut self) -> BoxFuture<'_, io::Result<Option<Vec<u8>>>> {
        Box::pin(async {
            while let Some(message) = self.try_next().await.map_err(io::Error::other)? {
                if message.is_text() {
                    return Ok(Some(message.into_data().into()));
                }
            }
            Ok(None)
        })
    }
}

impl Outgoing for SplitSink<Socket, Message> {
    fn send<'a>(&'a mut self, messages: &'a [String]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async move {
            for message in messages {
                self.feed(Message::text(message)).await.map_err(io::Error::other)?;
            }
            self.flush().await.map_err(io::Error::other)
        })
    }
}
