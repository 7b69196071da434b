//! The `render` command draws a spoiler's cards, once or whenever they change.

use std::sync::mpsc;

use rustc_hash::FxHashSet;

use super::Ending;
use super::args::Render;
use super::console::{self, Console};
use super::flags::given;
use crate::jobs::render::{Images, Wanted};
use crate::render::Renderer;
use crate::text::{Diagnostic, Outcome};
use crate::workspace::spoiler_file::SpoilerFile;
use crate::workspace::themes::ThemeWish;
use crate::workspace::{Home, Settings, Workspace, files};

pub fn run(args: &Render, console: &mut Console) -> Outcome<Ending> {
    let flags = Settings {
        out: args.out.clone(),
        small: given(args.small),
        poll: given(args.poll),
        ..args.look.settings()?
    };
    let workspace = Workspace::open(std::slice::from_ref(&args.spoiler), flags, Home::find())?;
    let mut drawn = Drawn::default();
    if !args.watch {
        return draw(args, &workspace, &mut drawn, console).map(Ending::with_findings);
    }
    let (sender, changes) = mpsc::channel();
    let watch = || {
        let sender = sender.clone();
        workspace
            .watch(move |paths| _ = sender.send(paths))
            .ok_or_else(|| Diagnostic::error("cannot watch its folder").in_file(&args.spoiler))
    };
    let mut watcher = watch()?;
    draw(args, &workspace, &mut drawn, console)?;
    console.finish()?;
    console::tell(&Diagnostic::note(format!(
        "{} for changes; Ctrl-C stops",
        if watcher.polling { "polling" } else { "watching" }
    )));
    for paths in &changes {
        // The watch starts again, so that it covers a new Artwork folder.
        if paths.iter().any(|path| path.is_dir()) {
            watcher = watch()?;
        }
        let theme_changed = paths.iter().any(|path| {
            workspace.is_of_a_theme(path)
                && files::name_of(path) != crate::workspace::settings::FILE_NAME
        });
        if theme_changed {
            drawn = Drawn::default();
        }
        if let Err(error) = draw(args, &workspace, &mut drawn, console) {
            console::tell(&error);
        }
        console.finish()?;
    }
    drop(watcher);
    Ok(Ending::Clean)
}

/// A run with `--watch` remembers here what it has drawn so far.
#[derive(Default)]
struct Drawn {
    /// The renderer is kept with the theme that the set named when the renderer was made.
    renderer: Option<(ThemeWish, Renderer)>,
    stamps: FxHashSet<u64>,
}

/// Draws the cards whose stamps are not among those `drawn`. Returns whether there were problems.
fn draw(
    args: &Render,
    workspace: &Workspace,
    drawn: &mut Drawn,
    console: &mut Console,
) -> Outcome<bool> {
    let file = SpoilerFile::read_with_cards(&args.spoiler)?;
    let renderer = match drawn.renderer.take() {
        Some((theme, renderer)) if theme == file.theme() => renderer,
        _ => {
            drawn.stamps.clear();
            workspace.renderer(&file.theme())?
        }
    };
    let (_, renderer) = drawn.renderer.insert((file.theme(), renderer));
    let drawn = &mut drawn.stamps;
    let images = Images::new(
        workspace,
        &file,
        renderer,
        Wanted {
            sheet: args.sheet,
            rulings: args.rulings,
            number: args.number,
            all: args.all,
            upright: args.upright,
        },
    )?;
    let mut chosen = images.choose(&args.card)?;
    let stamps: FxHashSet<u64> =
        chosen.iter().filter(|_| args.watch).map(|&at| images.stamp(at)).collect();
    // Every card has its place on a sheet, so sheets are redrawn together.
    if args.watch && (args.sheet.is_none() || stamps == *drawn) {
        chosen.retain(|&at| !drawn.contains(&images.stamp(at)));
    }
    if chosen.is_empty() {
        return Ok(false);
    }
    let report = images.write(&chosen, &console::progress())?;
    *drawn = stamps;
    Ok(console.report(&report))
}
