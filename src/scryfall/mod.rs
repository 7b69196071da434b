//! The only code that opens a connection: to Scryfall, for its bulk files and its pictures.

use std::io::{self, Read};
use std::time::Duration;

use serde::Deserialize;

use crate::text::{Diagnostic, Outcome};

const API: &str = "https://api.scryfall.com";
/// Replaces the address of the API.
const API_VARIABLE: &str = "CARDWRIGHT_SCRYFALL";
const USER_AGENT: &str = concat!("Cardwright/", env!("CARGO_PKG_VERSION"));
/// How long the service may say nothing.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_REPLY_BYTES: u64 = 20 << 20;

/// One of the files that Scryfall makes each day.
#[derive(Deserialize)]
pub struct BulkFile {
    #[serde(rename = "type")]
    pub kind: String,
    pub updated_at: String,
    jsonl_download_uri: String,
    pub compressed_size: u64,
}

#[derive(Deserialize)]
struct Listing {
    data: Vec<serde_json::Value>,
}

pub struct Client(ureq::Agent);

fn failure(address: &str, error: ureq::Error) -> Diagnostic {
    let host = address.split('/').nth(2).unwrap_or(address);
    match error {
        ureq::Error::StatusCode(429) => {
            Diagnostic::error(format!("{host} has had too many requests"))
                .with_hint("wait a minute, then try again")
        }
        ureq::Error::StatusCode(status) => {
            Diagnostic::error(format!("{host} answered with error {status}"))
                .with_hint("try again later")
        }
        ureq::Error::Timeout(_) => Diagnostic::error(format!(
            "{host} has said nothing for {} seconds",
            PATIENCE.as_secs()
        ))
        .with_hint("try again later"),
        ureq::Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Diagnostic::error(format!("the download from {host} was cut short"))
                .with_hint("try again")
        }
        other => Diagnostic::error(format!("cannot reach {host}: {other}"))
            .with_hint("check the connection, and HTTPS_PROXY if you use one"),
    }
}

impl Client {
    /// It follows the proxy settings of the environment.
    pub fn new() -> Self {
        let config = ureq::Agent::config_builder()
            .user_agent(USER_AGENT)
            .accept("application/json;q=0.9,*/*;q=0.8")
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .timeout_per_write(Some(PATIENCE));
        #[cfg(windows)]
        let config = config.tls_config(
            ureq::tls::TlsConfig::builder()
                .provider(ureq::tls::TlsProvider::NativeTls)
                .root_certs(ureq::tls::RootCerts::PlatformVerifier)
                .build(),
        );
        #[cfg(not(windows))]
        #[expect(
            deprecated,
            reason = "it only lacks post-quantum key exchange, and all that is fetched is public"
        )]
        drop(rustls::crypto::ring::default_provider().install_default());
        Self(config.build().into())
    }

    fn whole(&self, address: &str) -> Result<Vec<u8>, ureq::Error> {
        self.0
            .get(address)
            .call()?
            .body_mut()
            .with_config()
            .limit(MOST_REPLY_BYTES)
            .read_to_vec()
    }

    /// What it says of the files of these types, in one request.
    pub fn bulk_files(&self, kinds: &[&str]) -> Outcome<Vec<BulkFile>> {
        let api = std::env::var(API_VARIABLE)
            .ok()
            .filter(|api| !api.is_empty());
        let address = format!(
            "{}/bulk-data",
            api.as_deref().unwrap_or(API).trim_end_matches('/')
        );
        let reply = self
            .whole(&address)
            .map_err(|error| failure(&address, error))?;
        let listed =
            serde_json::from_slice::<Listing>(&reply).map_or(Vec::new(), |listing| listing.data);
        let file = |kind: &&str| {
            let entry = listed.iter().find(|entry| entry["type"] == *kind);
            entry.and_then(|entry| BulkFile::deserialize(entry).ok()).ok_or_else(|| {
                Diagnostic::error(format!("the reply of {address} lists no file {kind}"))
                    .with_hint("a network that wants you to sign in answers so; else update Cardwright")
            })
        };
        kinds.iter().map(file).collect()
    }

    /// The file as it arrives.
    pub fn open<'a>(&self, file: &'a BulkFile) -> Outcome<Download<'a, impl Read + use<>>> {
        let address = &file.jsonl_download_uri;
        let reply = self
            .0
            .get(address)
            .call()
            .map_err(|error| failure(address, error))?;
        Ok(Download {
            address,
            body: reply.into_body().into_reader(),
        })
    }

    /// None if there is none at that address any more.
    pub fn picture(&self, address: &str) -> Outcome<Option<Vec<u8>>> {
        match self.whole(address) {
            Ok(picture) => Ok(Some(picture)),
            Err(ureq::Error::StatusCode(404 | 410)) => Ok(None),
            Err(error) => Err(failure(address, error)),
        }
    }
}

pub struct Download<'a, R> {
    address: &'a str,
    body: R,
}

impl<R: Read> Download<'_, R> {
    /// As [`Read::read`].
    pub fn more(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        self.body
            .read(buffer)
            .map_err(|error| failure(self.address, error.into()))
    }
}
