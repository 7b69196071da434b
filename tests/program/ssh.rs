//! These tests reach the screen through a real sshd, which listens on the loopback address and has its own keys.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::sandbox::{PROGRAM, Sandbox, wait_until};
use crate::screen::review_a_deck;
use crate::terminal::{Terminal, command};

struct Server {
    sshd: Child,
    port: u16,
    keys: Sandbox,
}

impl Server {
    fn start() -> Self {
        let keys = Sandbox::empty();
        keys.shell(
            "ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f user",
        )
        .exits(0);
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let root = keys.root().display();
        keys.write(
            "config",
            format!("ListenAddress 127.0.0.1:{port}\nHostKey {root}/host\nAuthorizedKeysFile {root}/user.pub\nPidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"),
        );
        keys.write("known", format!("[127.0.0.1]:{port} {}", keys.read("host.pub")));
        let sshd = keys
            .command_of("/usr/sbin/sshd")
            .args(["-D", "-f"])
            .arg(keys.path("config"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        Self { sshd, port, keys }
    }

    fn connect(&self, sandbox: &Sandbox) -> Terminal {
        let client = format!(
            "ssh -t -F none -p {} -i user -o IdentitiesOnly=yes -o BatchMode=yes -o UserKnownHostsFile=known 127.0.0.1",
            self.port
        );
        let remote = format!(
            "cd '{}' && echo $$ > .pid && LANG=C.UTF-8 XDG_CONFIG_HOME=$PWD/.config CARDWRIGHT_SCRYFALL=none exec '{PROGRAM}'",
            sandbox.root().display()
        );
        Terminal::start(
            command(
                self.keys.root(),
                &client.split(' ').chain([remote.as_str()]).collect::<Vec<_>>(),
            ),
            (80, 24),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.sshd.kill();
        _ = self.sshd.wait();
    }
}

#[test]
#[ignore = "needs OpenSSH's server and client; .ci/run installs them"]
fn a_deck_is_reviewed_and_a_card_edited_over_ssh_and_a_dropped_connection_loses_nothing() {
    let server = Server::start();
    let sandbox = Sandbox::demo();
    sandbox.write(".config/cardwright/download-offered", "");
    let source = sandbox.read("Lanternfall.txt");
    let mut terminal = server.connect(&sandbox);
    review_a_deck(&mut terminal, &sandbox);
    terminal.shows("2", "Beacon Warden");
    terminal.shows("\r\x1b[F Æther\x13", "Saved");
    assert_eq!(sandbox.read("Lanternfall.txt"), source.replacen("Warden", "Warden Æther", 1));

    terminal.shows("wing", "Ætherwing");
    drop(terminal);
    let state = format!("/proc/{}/cmdline", sandbox.read(".pid").trim());
    wait_until(|| std::fs::read(&state).unwrap_or_default().is_empty());

    let mut terminal = server.connect(&sandbox);
    terminal.shows("", "unsaved text");
    terminal.shows("2", "restore it");
    terminal.shows("y\x13", "Saved");
    assert_eq!(sandbox.read("Lanternfall.txt"), source.replacen("Warden", "Warden Ætherwing", 1));
    terminal.shows("1\r", "✓ likely");
}
