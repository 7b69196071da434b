//! This is the only code that opens a connection. It fetches bulk files and pictures from Scryfall.

mod download;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Deserialize;

pub use self::download::Download;
use crate::text::{Diagnostic, Outcome};

/// A unit test that says yes to the download by mistake reaches no server.
const API: &str = if cfg!(test) { "no server" } else { "https://api.scryfall.com" };
const API_VARIABLE: &str = "CARDWRIGHT_SCRYFALL";
const USER_AGENT: &str = concat!("Cardwright/", env!("CARGO_PKG_VERSION"));
/// A request fails once the service has been silent for this long.
const PATIENCE: Duration = Duration::from_secs(20);
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// A bulk file is one of the files that Scryfall makes each day.
#[derive(Deserialize)]
pub struct BulkFile {
    #[serde(rename = "type")]
    pub kind: String,
    pub updated_at: String,
    jsonl_download_uri: String,
    pub compressed_size: u64,
}

#[derive(Deserialize)]
struct BulkListing {
    data: Vec<serde_json::Value>,
}

pub struct Client {
    agent: ureq::Agent,
    is_cancelled: Arc<AtomicBool>,
}

fn host_of(address: &str) -> &str {
    address.split('/').nth(2).unwrap_or(address)
}

fn failure(address: &str, error: ureq::Error) -> Diagnostic {
    let host = host_of(address);
    match error {
        ureq::Error::Timeout(_) => {
            Diagnostic::error(format!("{host} has said nothing for {} seconds", PATIENCE.as_secs()))
                .with_hint("try again later")
        }
        ureq::Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Diagnostic::error(format!("the download from {host} was cut short"))
                .with_hint("try again")
        }
        other => Diagnostic::error(format!("cannot reach {host}: {other}"))
            .with_hint("check the connection, and your proxy and its certificate if you use one"),
    }
}

/// Refuses a proxy address that cannot be read, because ureq would ignore it and connect directly.
fn check_proxy() -> Outcome<()> {
    let stated = PROXY_VARIABLES
        .into_iter()
        .find_map(|name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?)));
    match stated {
        Some((name, address)) if ureq::Proxy::new(&address).is_err() => {
            Err(Diagnostic::error(format!("{name} is not the address of a proxy"))
                .with_hint("write it like http://host:port or socks5://host:port"))
        }
        _ => Ok(()),
    }
}

impl Client {
    /// Makes a client that follows the proxy settings of the environment, and trusts the system's certificates.
    pub fn new(is_cancelled: Arc<AtomicBool>) -> Outcome<Self> {
        check_proxy()?;
        let tls =
            ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier);
        #[cfg(windows)]
        let tls = tls.provider(ureq::tls::TlsProvider::NativeTls);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .user_agent(USER_AGENT)
            .accept("application/json;q=0.9,*/*;q=0.8")
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .timeout_per_write(Some(PATIENCE));

        #[cfg(not(windows))]
        #[expect(
            deprecated,
            reason = "it only lacks post-quantum key exchange, and all that is fetched is public"
        )]
        drop(rustls::crypto::ring::default_provider().install_default());
        Ok(Self { agent: config.build().into(), is_cancelled })
    }

    fn get(&self, address: &str) -> Download {
        Download::start(self.agent.clone(), address, Arc::clone(&self.is_cancelled))
    }

    /// Asks Scryfall, in one request, for the details of the bulk files of these kinds.
    pub fn bulk_files(&self, kinds: &[&str]) -> Outcome<Vec<BulkFile>> {
        let api = std::env::var(API_VARIABLE).ok().filter(|api| !api.is_empty());
        let address = format!("{}/bulk-data", api.as_deref().unwrap_or(API).trim_end_matches('/'));
        let reply = self.get(&address).whole()?;
        let listed = serde_json::from_slice::<BulkListing>(&reply)
            .map_or(Vec::new(), |listing| listing.data);
        let file = |kind: &&str| {
            let entry = listed.iter().find(|entry| entry["type"] == *kind);
            entry.and_then(|entry| BulkFile::deserialize(entry).ok()).ok_or_else(|| {
                Diagnostic::error(format!("the reply of {address} lists no file {kind}")).with_hint(
                    "a network that wants you to sign in answers so; else update Cardwright",
                )
            })
        };
        kinds.iter().map(file).collect()
    }

    pub fn open(&self, file: &BulkFile) -> Download {
        self.get(&file.jsonl_download_uri)
    }

    /// Downloads a picture, or returns None if there is none at that address any more.
    pub fn picture(&self, address: &str) -> Outcome<Option<Vec<u8>>> {
        let mut download = self.get(address);
        match download.whole() {
            Err(_) if download.is_gone => Ok(None),
            whole => whole.map(Some),
        }
    }
}
