//! This module tells when files change. It watches folders, since a save by rename ends a watch on a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode};

use super::links::{self, Link};
use super::scan::{is_output_name, is_scratch};
use super::{Workspace, files};

/// Changes are reported once none has come for this long, but no later than `LONGEST_WAIT` after the first.
const QUIET: Duration = Duration::from_millis(60);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// A watcher keeps watching until it is dropped.
pub struct Watcher {
    _backend: Box<dyn notify::Watcher + Send>,
    /// This is true if the folders are read again each second, because the system cannot notify or the settings say so.
    pub polling: bool,
}

impl Workspace {
    /// Calls `changed`, on a thread of its own, with each batch of paths. Returns None if not even polling works.
    pub fn watch(&self, changed: impl Fn(Vec<PathBuf>) + Send + 'static) -> Option<Watcher> {
        let root = files::resolved(&self.folder).ok()?;
        let mut folders = Vec::new();
        if self.paths.iter().any(|path| path.is_dir()) {
            folders.push((root.clone(), RecursiveMode::Recursive));
        }
        let pictures = ["Artwork", "Symbols"]
            .into_iter()
            .filter_map(|name| files::child_any_case(&root, name))
            .chain(self.settings.art.clone());
        let deep =
            pictures.chain(self.theme_folders()).map(|folder| (folder, RecursiveMode::Recursive));
        let named = self.catalog_files().unwrap_or_default().into_iter().chain(
            [PathBuf::from(self.settings.theme())].into_iter().filter(|theme| theme.is_file()),
        );
        let shallow = named
            .map(|file| files::folder_of(&file).to_owned())
            .chain([root.clone(), self.lists_folder()])
            .map(|folder| (folder, RecursiveMode::NonRecursive));
        for (folder, mode) in deep
            .chain(shallow)
            .filter_map(|(folder, mode)| Some((files::resolved(&folder).ok()?, mode)))
        {
            if !folders.iter().any(|(have, deep)| {
                *have == folder || (*deep == RecursiveMode::Recursive && folder.starts_with(have))
            }) {
                folders.push((folder, mode));
            }
        }
        let depth = |mode: RecursiveMode| {
            if mode == RecursiveMode::Recursive { usize::MAX } else { 1 }
        };
        let links: Vec<Link> =
            folders.iter().flat_map(|(folder, mode)| links::within(folder, depth(*mode))).collect();
        let (sender, events) = mpsc::channel();
        let start = |mut backend: Box<dyn notify::Watcher + Send>, polling: bool| {
            folders.iter().try_for_each(|(folder, mode)| backend.watch(folder, *mode)).ok()?;
            // If a link cannot be watched, the rest is still watched.
            for link in links
                .iter()
                .filter(|link| link.target == link.path || !is_watched(&folders, &link.target))
            {
                let is_below_the_root = link.target.is_dir() && !root.starts_with(&link.target);
                _ = backend.watch(
                    link.watched(),
                    if is_below_the_root {
                        RecursiveMode::Recursive
                    } else {
                        RecursiveMode::NonRecursive
                    },
                );
            }
            Some(Watcher { _backend: backend, polling })
        };
        let notified = || {
            start(
                Box::new(
                    <RecommendedWatcher as notify::Watcher>::new(
                        sender.clone(),
                        Config::default().with_follow_symlinks(false),
                    )
                    .ok()?,
                ),
                false,
            )
        };
        let polled = || {
            start(
                Box::new(
                    PollWatcher::new(
                        sender.clone(),
                        Config::default()
                            .with_poll_interval(POLL_INTERVAL)
                            .with_follow_symlinks(false),
                    )
                    .ok()?,
                ),
                true,
            )
        };
        let watcher =
            if self.settings.poll == Some(true) { polled() } else { notified().or_else(polled) }?;
        let out = std::path::absolute(self.deck_output())
            .ok()
            .map(|out| files::resolved(&out).unwrap_or(out))
            .filter(|out| !root.starts_with(out));
        let report = move |paths: Vec<PathBuf>| {
            let mut seen = Vec::new();
            for path in paths {
                let through_links: Vec<PathBuf> =
                    links.iter().filter_map(|link| link.seen_as(&path)).collect();
                if !through_links.is_empty() || is_watched(&folders, &path) {
                    seen.extend(through_links.into_iter().chain([path]));
                }
            }
            if !seen.is_empty() {
                changed(seen);
            }
        };
        std::thread::spawn(move || gather(&events, &root, out.as_deref(), &report));
        Some(watcher)
    }
}

fn is_watched(folders: &[(PathBuf, RecursiveMode)], path: &Path) -> bool {
    folders.iter().any(|(folder, mode)| match mode {
        RecursiveMode::Recursive => path.starts_with(folder),
        RecursiveMode::NonRecursive => path == folder || path.parent() == Some(folder),
    })
}

fn gather(
    events: &Receiver<notify::Result<Event>>,
    root: &Path,
    out: Option<&Path>,
    changed: &dyn Fn(Vec<PathBuf>),
) {
    let matters = |path: &PathBuf| {
        let in_output = path.strip_prefix(root).is_ok_and(|below| {
            below
                .iter()
                .any(|name| is_output_name(&name.to_string_lossy()) || is_scratch(Path::new(name)))
        });
        !in_output
            && (path == root || !is_scratch(path))
            && !out.is_some_and(|out| path.starts_with(out))
            && !matches!(files::suffix_of(path).as_str(), "log" | "pdf")
    };
    let paths_of = |event: notify::Result<Event>| match event {
        // After lost events anything may have changed.
        Ok(event) if event.need_rescan() => vec![root.to_owned()],
        Ok(event) if !matches!(event.kind, EventKind::Access(_)) => {
            event.paths.into_iter().filter(matters).collect()
        }
        _ => Vec::new(),
    };
    while let Ok(first) = events.recv() {
        let mut paths: BTreeSet<PathBuf> = paths_of(first).into_iter().collect();
        let began = Instant::now();
        while !paths.is_empty()
            && began.elapsed() < LONGEST_WAIT
            && let Ok(next) = events.recv_timeout(QUIET)
        {
            paths.extend(paths_of(next));
        }
        if !paths.is_empty() {
            changed(paths.into_iter().collect());
        }
    }
}
