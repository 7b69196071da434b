//! A download hands over a reply as it arrives. Its own thread waits on the network, so a cancelled job never has to.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::{failure, host_of};
use crate::text::{Diagnostic, Outcome};

const PIECE_BYTES: usize = 64 << 10;
/// The network may run this many pieces ahead of the reader.
const MOST_PIECES_WAITING: usize = 64;
/// Any reply but a bulk file may be at most this large.
const MOST_REPLY_BYTES: usize = 20 << 20;
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(30);
const LONGEST_REASON: usize = 300;

enum Arrival {
    Piece(Vec<u8>),
    End,
    /// The server refused with this status, and perhaps gave a reason.
    Refusal(u16, Option<String>),
    Failure(ureq::Error),
}

pub struct Download {
    address: String,
    arrivals: Receiver<Arrival>,
    is_cancelled: Arc<AtomicBool>,
    has_ended: bool,
    /// This is true once the server has said that nothing is at the address.
    pub(super) is_gone: bool,
}

/// Sends the pieces of a reply until it ends or nobody listens. Returns how it ended.
fn receive(
    agent: &ureq::Agent,
    address: &str,
    out: &SyncSender<Arrival>,
) -> Result<Arrival, ureq::Error> {
    let mut reply = agent.get(address).call()?;
    if !reply.status().is_success() {
        let body = reply.body_mut().read_to_vec().unwrap_or_default();
        let error: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        let reason =
            error["details"].as_str().map(|reason| reason.chars().take(LONGEST_REASON).collect());
        return Ok(Arrival::Refusal(reply.status().as_u16(), reason));
    }
    let mut body = reply.into_body().into_reader();
    let mut piece = vec![0; PIECE_BYTES];
    loop {
        let length = body.read(&mut piece)?;
        if length == 0 || out.send(Arrival::Piece(piece[..length].to_vec())).is_err() {
            return Ok(Arrival::End);
        }
    }
}

fn refusal(address: &str, status: u16, reason: Option<String>) -> Diagnostic {
    let host = host_of(address);
    match (status, reason) {
        (429, _) => Diagnostic::error(format!("{host} has had too many requests"))
            .with_hint("wait a minute, then try again"),
        (_, Some(reason)) => Diagnostic::error(format!(
            "{host} answered with error {status}: {}",
            reason.trim_end_matches('.')
        )),
        (_, None) => Diagnostic::error(format!("{host} answered with error {status}"))
            .with_hint("try again later"),
    }
}

impl Download {
    pub(super) fn start(agent: ureq::Agent, address: &str, is_cancelled: Arc<AtomicBool>) -> Self {
        let (out, arrivals) = mpsc::sync_channel(MOST_PIECES_WAITING);
        let own_address = address.to_owned();
        // If no thread can be started, the channel closes, which the reader reports.
        _ = std::thread::Builder::new().name("download".to_owned()).spawn(move || {
            _ = out.send(receive(&agent, &own_address, &out).unwrap_or_else(Arrival::Failure));
        });
        Self {
            address: address.to_owned(),
            arrivals,
            is_cancelled,
            has_ended: false,
            is_gone: false,
        }
    }

    /// Waits for the next bytes. They are empty once the reply has ended.
    pub fn next_piece(&mut self) -> Outcome<Vec<u8>> {
        while !self.has_ended {
            if self.is_cancelled.load(Ordering::Relaxed) {
                return Err(Diagnostic::error("cancelled"));
            }
            match self.arrivals.recv_timeout(TIME_BETWEEN_LOOKS) {
                Ok(Arrival::Piece(piece)) => return Ok(piece),
                Ok(Arrival::End) => self.has_ended = true,
                Ok(Arrival::Refusal(status, reason)) => {
                    self.is_gone = matches!(status, 404 | 410);
                    return Err(refusal(&self.address, status, reason));
                }
                Ok(Arrival::Failure(error)) => return Err(failure(&self.address, error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Diagnostic::error("the download has stopped"));
                }
            }
        }
        Ok(Vec::new())
    }

    pub(super) fn whole(&mut self) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::new();
        while !self.has_ended {
            bytes.extend(self.next_piece()?);
            if bytes.len() > MOST_REPLY_BYTES {
                return Err(Diagnostic::error(format!(
                    "{} has sent more than 20 MB, the limit",
                    host_of(&self.address)
                )));
            }
        }
        Ok(bytes)
    }
}
