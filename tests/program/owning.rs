//! Only the job that made a file may replace or remove it, and a record reaches for no other file.

use crate::sandbox::Sandbox;

const SET: &str = "Format: 2\n\nCard Name: Zap\nType: Instant\n";
const UNFIXED: &str = "4 lightning bolt\n56 Mountain\n";

fn survives(sandbox: &Sandbox, bytes: &[u8]) -> bool {
    sandbox
        .files("")
        .iter()
        .any(|name| sandbox.bytes(name) == bytes)
}

#[test]
fn one_job_never_loses_what_another_made_of_the_same_deck() {
    let convert = "convert Burn.txt --to arena";
    for (first, second) in [
        (convert, "fix Burn.txt"),
        (convert, "fix Burn.txt --flat"),
        ("fix Burn.txt --flat", convert),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("Burn.txt", UNFIXED);
        sandbox.run(first);
        let made = sandbox.bytes("cardwright-out/Burn.txt");
        sandbox.run(second);
        assert!(survives(&sandbox, &made), "{first}, then {second}");
    }
}

#[cfg(unix)]
#[test]
fn a_record_is_never_written_through_a_link() {
    for link in ["ln -s mine.txt", "ln mine.txt", "ln -s absent.txt"] {
        let sandbox = Sandbox::empty();
        sandbox.write("s.txt", SET);
        sandbox.write("mine.txt", "precious");
        sandbox
            .shell(&format!(
                "{link} .cardwright-files && $0 render s.txt --dpi 20"
            ))
            .exits(0);
        assert_eq!(sandbox.read("mine.txt"), "precious");
        assert!(!sandbox.path("absent.txt").exists());
    }
}
