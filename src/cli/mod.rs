//! This is the front end without a screen. Each command reads its arguments, runs a job and reports.

mod args;
mod cards;
mod catalog;
mod check;
mod console;
mod convert;
mod decks;
mod diff;
mod exchange;
mod fix;
mod flags;
mod print;
mod proofread;
mod proposals;
mod render;
mod search;
mod sets;
mod show;
mod stats;
mod stats_of_a_folder;
mod tune;
mod values;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use self::console::Console;
use crate::review::deck::Rules;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::{Home, Settings, Workspace, catalogs, demo, files, pipes};

pub enum Ending {
    /// The command finished and has nothing to report.
    Clean,
    /// The command finished, but it has findings or some files failed.
    Findings,
    /// The command could not run, and has said why.
    Failed,
    /// The screen is to be opened on this workspace.
    Screen(Box<Workspace>),
}

impl Ending {
    fn with_findings(any: bool) -> Self {
        if any { Self::Findings } else { Self::Clean }
    }
}

/// Runs the command line of this process.
pub fn run() -> Ending {
    // The shells of Windows leave wildcards to the program.
    let words: Vec<OsString> = wild::args_os().collect();
    pipes::allow(&words);
    let args = Args::parse_from(words);
    let mut console = Console::new();
    let is_for_the_screen = args.command.is_none();
    dispatch(args, &mut console)
        .and_then(|ending| console.finish().map(|()| ending))
        .unwrap_or_else(|error| {
            if is_for_the_screen {
                report_and_wait(&error)
            } else {
                report(&error)
            }
            Ending::Failed
        })
}

fn report(error: &Diagnostic) {
    console::tell(error);
}

/// Prints an error of the screen. On Windows it then waits for Enter, because a window that a double click opened would
/// close before anyone could read it.
pub fn report_and_wait(error: &Diagnostic) {
    report(error);
    if cfg!(windows) && std::io::stdin().is_terminal() && std::io::stderr().is_terminal() {
        console::tell(&Diagnostic::note("press Enter to close"));
        _ = std::io::stdin().read_line(&mut String::new());
    }
}

fn dispatch(args: Args, console: &mut Console) -> Outcome<Ending> {
    match args.command {
        None => {
            let mut ending =
                screen(args.path.unwrap_or_else(|| ".".into()), args.screen.settings()?, None)?;
            if let Ending::Screen(workspace) = &mut ending {
                for path in &args.more {
                    workspace.paths.push(
                        files::resolved(path)
                            .map_err(|error| Diagnostic::io("open", path, &error))?,
                    );
                }
            }
            Ok(ending)
        }
        Some(Command::Demo { dir, screen: flags }) => {
            demo::unpack(&dir)?;
            let unpacked = format!(
                "The demo is unpacked. Open it from a terminal, or try: cardwright check {}",
                dir.display()
            );
            let mut ending = screen(dir, flags.settings()?, Some((console, unpacked)))?;
            if let Ending::Screen(workspace) = &mut ending {
                workspace.is_the_demo = true;
            }
            Ok(ending)
        }
        Some(Command::Check(args)) => check::run(&args, console),
        Some(Command::Fix(args)) => fix::run(&args, console),
        Some(Command::Restore { folder }) => fix::restore(&folder, console),
        Some(Command::Search(args)) => search::run(&args, console),
        Some(Command::Cards(args)) => cards::run(&args, console),
        Some(Command::Diff(args)) => diff::run(&args, console),
        Some(Command::Replace(args)) => sets::replace(&args, console),
        Some(Command::Balance { set, catalog, json }) => {
            sets::balance(&set, &catalog, json, console)
        }
        Some(Command::Stats(args)) => stats::run(&args, console),
        Some(Command::Tune(args)) => tune::run(&args, console),
        Some(Command::Show(args)) => show::run(&args, console),
        Some(Command::Convert(args)) => convert::run(&args, console),
        Some(Command::Render(args)) => render::run(&args, console),
        Some(Command::Print(args)) => print::run(&args, console),
        Some(Command::Import(args)) => exchange::import(&args, console),
        Some(Command::Export(args)) => exchange::export(&args, console),
        Some(Command::Boosters(args)) => exchange::boosters(&args, console),
        Some(Command::Catalog(command)) => catalog::run(&command, console),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "cardwright", &mut script);
            console.bytes(&script);
            Ok(Ending::Clean)
        }
    }
}

/// Asks for the screen. Without a terminal it prints `instead` if that is given, or else points to the other commands.
fn screen(
    path: PathBuf,
    flags: Settings,
    instead: Option<(&mut Console, String)>,
) -> Outcome<Ending> {
    let workspace =
        Workspace::open_existing(&path, flags, Home::find()).map_err(|error| {
            match path.to_str().filter(|_| !path.exists()) {
                Some(word) if !word.contains(['.', '/', '\\']) => {
                    let commands: Vec<String> = Args::command()
                        .get_subcommands()
                        .map(|command| command.get_name().to_owned())
                        .collect();
                    crate::text::wording::unknown_name("command, folder or file", word, &commands)
                }
                _ => error,
            }
        })?;
    match instead {
        _ if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() => {
            Ok(Ending::Screen(Box::new(workspace)))
        }
        Some((console, message)) => {
            console.line(&message);
            Ok(Ending::Clean)
        }
        None => Err(Diagnostic::error("the screen needs a terminal")
            .with_hint("without one, use check, fix and the other commands in --help")),
    }
}

/// Loads the catalog and lists of a workspace. It prints the messages about them, and returns those too.
fn rules(workspace: &Workspace) -> Outcome<(Rules, Vec<Diagnostic>)> {
    rules_of(workspace, workspace.catalog()?)
}

/// Works like [`rules`], but fails if there is no catalog to check the decks against.
fn rules_with_catalog(workspace: &Workspace) -> Outcome<(Rules, Vec<Diagnostic>)> {
    if workspace.home.fetched().is_some()
        && workspace.own_catalog_files()?.is_empty()
        && has_only_playdecks(workspace)
    {
        return Err(Diagnostic::error(
            "no catalog of the game was found, and Manalink's decks need its ids",
        )
        .with_hint("name its Manalink.csv with --cards"));
    }
    let opened = workspace.catalog()?;
    if opened.catalog.is_empty() {
        for path in workspace.paths.iter().filter(|path| !pipes::is_pipe(path)) {
            path.metadata().map_err(|error| Diagnostic::io("read", path, &error))?;
        }
        return Err(catalogs::none_found());
    }
    rules_of(workspace, opened)
}

fn has_only_playdecks(workspace: &Workspace) -> bool {
    let is_playdeck = |found: &crate::workspace::deck_file::Found| {
        let head = crate::workspace::files::head(&found.path);
        head.is_ok_and(|head| crate::text::pattern!(r"(?m)^\.[0-9]+\s").is_match(&head))
    };
    let (found, _) = workspace.scan();
    let mut decks = found.iter().filter(|found| found.claimed).peekable();
    decks.peek().is_some() && decks.all(is_playdeck)
}

/// The program ends with its command, and freeing every card first would take a fifth of a short run.
fn kept_to_the_end(catalog: crate::catalog::Catalog) -> Arc<crate::catalog::Catalog> {
    let catalog = Arc::new(catalog);
    std::mem::forget(Arc::clone(&catalog));
    catalog
}

fn rules_of(workspace: &Workspace, opened: catalogs::Opened) -> Outcome<(Rules, Vec<Diagnostic>)> {
    let mut notes: Vec<Diagnostic> = opened.diagnostics().collect();
    let (rules, more) = workspace.rules(kept_to_the_end(opened.catalog))?;
    notes.extend(more);
    console::tell_all(&notes);
    Ok((rules, notes))
}
