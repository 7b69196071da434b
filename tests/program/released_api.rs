//! A program written against the public API of release c7fcb1b. It must compile and pass as it stands.

use std::fmt::Debug;
use std::hash::Hash;

use cardwright::{Catalog, Confidence, Deck, Diagnostic, Format, Output, Severity, Spoiler};

fn catalog() -> Catalog {
    Catalog::read(&b"ID;Full Name\n9;Badlands\n213;Savannah Lions\nx;Broken\n"[..]).unwrap()
}

#[test]
fn the_types_keep_their_traits() {
    fn value<T: Clone + Debug + Send + Sync + 'static>() {}
    fn ordered<T: Copy + Ord + serde::Serialize>() {}
    fn key<T: Copy + Eq + Hash>() {}
    fn error<T: std::error::Error + Eq + serde::Serialize>() {}
    value::<(
        Catalog,
        Deck,
        Spoiler,
        Output,
        Diagnostic,
        Format,
        Confidence,
        Severity,
    )>();
    ordered::<(Confidence, Severity)>();
    key::<Format>();
    error::<Diagnostic>();
    let _: fn() -> std::process::ExitCode = cardwright::run;
    assert!(Confidence::Guess < Confidence::Likely && Confidence::Likely < Confidence::Sure);
    assert!(Severity::Note < Severity::Warning && Severity::Warning < Severity::Error);
    assert_eq!(
        serde_json::json!([Confidence::Likely, Severity::Note]).to_string(),
        r#"["likely","note"]"#
    );
}

#[test]
fn the_formats_keep_their_names_and_numbers() {
    use Format::*;
    let formats = [
        Manalink, Shandalar, MtgoBinary, Mtgo, Text, Arena, Apprentice, Mws, Forge, Xmage,
        Cockatrice, Csv,
    ];
    assert_eq!(
        formats.map(Format::name).join(" "),
        "manalink shandalar mtgo-binary mtgo text arena apprentice mws forge xmage cockatrice csv"
    );
    assert_eq!(
        formats.map(|format| format as usize),
        std::array::from_fn(|at| at)
    );
}

#[test]
fn a_deck_is_fixed_and_converted() {
    let catalog = catalog();
    assert_eq!(catalog.diagnostics()[0].line, Some(4));
    let deck = Deck::read(b"Cats\n.9\t4\tSavanah Lions\n", &catalog).unwrap();
    assert_eq!(deck.format(), Format::Shandalar);
    let fixed = |least| deck.fixed("Cats", &catalog, least).unwrap();
    assert_eq!(
        fixed(Confidence::Sure).bytes,
        b"Cats\n.9\t4\tSavanah Lions\n"
    );
    let Output {
        bytes, diagnostics, ..
    } = fixed(Confidence::Likely);
    assert_eq!(bytes, b"Cats\n.213\t4\tSavannah Lions\n");
    assert_eq!(diagnostics[0].severity, Severity::Note);
    let text = Deck::read(&bytes, &catalog)
        .unwrap()
        .converted(Format::Text, "Cats", &catalog);
    assert_eq!(text.unwrap().bytes, b"4 Savannah Lions\n");
}

#[test]
fn an_error_says_where_and_what_to_do() {
    let error = Deck::read(b"Cats\n.9\tmany\tBadlands\n", &Catalog::default()).unwrap_err();
    assert!(error.to_string().starts_with("line 2: error: "));
    let Diagnostic {
        severity,
        file,
        line,
        message,
        hint,
        ..
    } = error;
    assert_eq!(
        (severity, file, line),
        (Severity::Error, None::<std::path::PathBuf>, Some(2))
    );
    assert!(message.contains("many") && hint.is_some());
}

#[test]
fn a_spoiler_is_drawn() {
    let set = Spoiler::read(b"Card Name: Spark\nCost: R?\nType: Instant\n").unwrap();
    assert_eq!(set.diagnostics()[0].line, Some(2));
    let images: Result<Vec<(String, Output)>, Diagnostic> = set.images(20).unwrap().collect();
    let [(name, png)] = &images.unwrap()[..] else {
        panic!()
    };
    assert_eq!((name.as_str(), &png.bytes[1..4]), ("Spark", &b"PNG"[..]));
    assert!(set.images(5).is_err());
}
