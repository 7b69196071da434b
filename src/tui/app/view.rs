//! This module lays out the screen, and draws what all tabs share.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::shell::TabId;
use super::{App, footer};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Severity};
use crate::tui::dialog;
use crate::tui::keys::Context;
use crate::tui::pane::{Areas, Part};
use crate::tui::preview::{Pace, Role};
use crate::tui::widgets::{clipped, hanging, put, row, tail, wrapped};
use crate::worker::scan::OpenCatalog;
use crate::workspace::files;
use crate::workspace::settings::Preview;

const TABS: [(TabId, &str); 3] =
    [(TabId::Decks, " 1 Decks "), (TabId::Cards, " 2 Cards "), (TabId::Jobs, " 3 Jobs ")];
/// From the width `WIDE` on there is room for three panes, and from `NARROW` on there is room for two.
const WIDE: u16 = 118;
const NARROW: u16 = 64;

const MOST_MESSAGE_LINES: usize = 5;

/// Divides the screen into header, panes, status and footer. A long message shrinks the panes and covers nothing.
fn bands(app: &App, screen: Rect) -> [Rect; 4] {
    let status = status_lines(app, screen.width).len().max(1) as u16;
    Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(status),
        Constraint::Length(1),
    ])
    .areas(screen)
}

fn areas(app: &App, body: Rect) -> Areas {
    let in_main = app.pane().part() == Part::Main;
    let list = (body.width / 5).clamp(25, 44);
    let card = (body.height * 10 / 7).clamp(32, body.width.max(100) / 3);
    let all = Constraint::Fill(1);
    let none = Constraint::Length(0);
    let [list_width, card_width] = [list, card].map(Constraint::Length);
    // A real card is shown as text, unless its picture is asked for.
    let shows_a_picture =
        app.shell.is_swapped != (app.shell.real.shows_scans && body.width >= WIDE);
    let is_off = app.workspace.settings.preview == Some(Preview::Off);
    let widths = match (app.shell.tab.numbered(), in_main, app.shell.is_swapped) {
        _ if app.pane().context() == Context::Crop => [none, none, all],
        (TabId::Cards, false, _) if is_off && body.width >= NARROW => [all, all, none],
        (TabId::Cards | TabId::Decks, ..) if is_off && body.width >= NARROW => {
            [list_width, all, none]
        }
        (TabId::Cards, _, true) if body.width < NARROW && !is_off => [none, none, all],
        (_, true, _) if body.width < NARROW => [none, all, none],
        _ if body.width < NARROW => [all, none, none],
        (TabId::Decks, ..) if !shows_a_picture => [list_width, all, none],
        (TabId::Jobs, ..) => [Constraint::Percentage(42), all, none],
        (TabId::Cards, false, false) if body.width >= WIDE && app.shell.tab == TabId::Cards => {
            [all, none, card_width]
        }
        (TabId::Cards, false, _) if body.width >= WIDE => {
            [Constraint::Fill(4), Constraint::Fill(3), card_width]
        }
        _ if body.width >= WIDE => [list_width, all, card_width],
        (TabId::Decks, ..) | (TabId::Cards, true, false) => [none, all, card_width],
        (TabId::Cards, false, true) if app.shell.tab == TabId::Catalog => {
            [all, Constraint::Percentage(55), none]
        }
        (TabId::Cards, true, true) => [none, all, none],
        (TabId::Cards, false, false) => [all, none, Constraint::Length(card + 6)],
        _ => [list_width, all, none],
    };
    let [list, main, card] = Layout::horizontal(widths).areas(body);
    Areas { list, main, card }
}

pub fn tab_at(place: Position) -> Option<TabId> {
    TABS.get(usize::from(place.x) / TABS[0].1.len()).filter(|_| place.y == 0).map(|(tab, _)| *tab)
}

impl App {
    /// Works out all that depends on the screen's size, so that drawing does not have to change anything.
    pub fn prepare(&mut self, screen: Rect) {
        let [_, body, ..] = bands(self, screen);
        self.shell.areas = areas(self, body);
        if let Some(at) = self.shell.decks.selected() {
            self.open.decks.make_whole(at);
        }
        let areas = self.shell.areas;
        self.shell.shown_mut().scroll(&self.open, areas, &self.colors);
        if let Some(dialog) = &mut self.dialog {
            dialog.scroll(dialog::room(&**dialog, body), &self.colors);
        }
        if self.shell.tab == TabId::Cards {
            self.open.set.keep_proofread(&self.open.decks.rules.catalog);
            self.hand_over_requests();
        }
        let pace = if self.shell.tab == TabId::Cards && self.pane().part() == Part::Main {
            Pace::Typing
        } else {
            Pace::Moving
        };
        let role = match self.shell.cards.cropped_face() {
            _ if self.shell.tab != TabId::Cards => Role::Real,
            Some(face) => Role::Cropping(face),
            None => Role::Design,
        };
        let subject = self.shell.shown().previewed(&self.open).map(|(card, source)| {
            (self.shell.pictured(card, &self.open.decks.rules.catalog), source.to_owned())
        });
        if let Some(fit) = self.shell.preview.show(
            subject,
            self.shell.areas.card,
            self.workspace.settings.art.as_deref(),
            role,
            pace,
        ) {
            self.work(fit);
        }
        self.shell.preview.settle(self.shell.areas.card, &self.colors);
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        draw(self, frame);
    }

    /// Draws the card in the terminal's own graphics. A picture is sent only the first time that it is drawn.
    pub fn draw_picture(&self, frame: &mut Frame<'_>) {
        if self.dialog.is_none() {
            self.shell.preview.draw_pixels(frame, self.shell.areas.card);
        }
    }

    /// Returns the list that the arrow keys move in, unless a dialog has the keys.
    pub fn area_of_the_cursor(&self) -> Option<Rect> {
        self.dialog.is_none().then(|| self.pane().area_of_the_cursor(&self.open, self.shell.areas))
    }
}

fn draw(app: &App, frame: &mut Frame<'_>) {
    let screen = frame.area();
    let [header, body, status, footer] = bands(app, screen);
    frame.buffer_mut().set_style(screen, app.colors.base);
    draw_header(app, frame, header);
    app.pane().draw(&app.open, frame, app.shell.areas, &app.colors);
    app.shell.preview.draw(frame, app.shell.areas.card, &app.colors);
    put(frame, status, status_lines(app, status.width));
    let hints = app
        .dialog
        .as_ref()
        .map_or_else(|| footer::of_the_pane(&app.shell, &app.open), footer::of_a_dialog);
    put(frame, footer, vec![footer::line(hints, footer.width, &app.colors)]);
    if let Some(open) = &app.dialog {
        dialog::draw(&**open, frame, body, &app.colors);
    }
    // Whatever a file holds, no control code reaches the terminal.
    for cell in
        frame.buffer_mut().content.iter_mut().filter(|cell| {
            cell.symbol().len() != 1 || cell.symbol().as_bytes()[0].is_ascii_control()
        })
    {
        if crate::text::safe::printable(cell.symbol()) != cell.symbol() {
            cell.set_symbol("?");
        }
    }
}

/// Describes the catalog, with each file's name cut to `name_width`, and says whether files are watched.
fn facts(app: &App, name_width: usize) -> String {
    let OpenCatalog { catalog, files, .. } = &app.open.decks.catalog;
    let is_scanning = app.open.decks.scan.is_running;
    let watching = match &app.watcher {
        _ if is_scanning => "reading",
        Some(watcher) if watcher.polling => "polling",
        Some(_) => "watching",
        None => "not watching",
    };
    if !catalog.is_empty() {
        let names: Vec<String> =
            files.iter().map(|path| clipped(&files::stem_of(path), name_width)).collect();
        let mut cards = counted(catalog.len(), "card");
        match catalog.days_old() {
            Some(0) => cards += " of today",
            Some(days) => cards += &format!(", {} old", counted(days as usize, "day")),
            None => {}
        }
        if catalog.updated.is_some() && name_width < 60 && !is_scanning {
            return format!("{cards} ");
        }
        format!("{} · {cards} · {watching} ", names.join(" + "))
    } else if !is_scanning && app.shell.tab == TabId::Decks {
        format!("no catalog · {watching} ")
    } else {
        format!("{watching} ")
    }
}

fn draw_header(app: &App, frame: &mut Frame<'_>, area: Rect) {
    let tab = |&(tab, title): &(TabId, &'static str)| {
        Span::styled(
            title,
            if tab == app.shell.tab.numbered() {
                app.colors.accent.add_modifier(Modifier::REVERSED)
            } else {
                app.colors.base
            },
        )
    };
    let mut tabs: Vec<Span<'_>> = TABS.iter().map(tab).collect();
    tabs.push(Span::styled(app.shell.jobs.activity(), app.colors.warning));
    if let drafts @ 1.. = app.open.set.drafts.all().len() {
        tabs.push(Span::styled(format!(" {}", counted(drafts, "draft")), app.colors.warning));
    }
    let room =
        usize::from(area.width).saturating_sub(tabs.iter().map(Span::width).sum::<usize>() + 1);
    let facts = [60, 16, 12]
        .into_iter()
        .map(|name_width| facts(app, name_width))
        .find(|facts| facts.width() <= room)
        .unwrap_or_else(|| facts(app, 9));
    put(
        frame,
        area,
        vec![row(
            tabs,
            Span::raw(""),
            vec![Span::styled(tail(&facts, room).to_owned(), app.colors.faint)],
            area.width,
        )],
    );
}

/// Shortens a long message, such as a list of names, so that the hint after it fits in the few lines of the status.
fn with_room_for_hint(status: &Diagnostic, width: u16) -> String {
    let mut short = status.clone();
    if status.hint.is_some() {
        let excess = status.brief().width().saturating_sub(usize::from(width) * 10 / 3);
        let room = status.message.width().saturating_sub(excess);
        short.message = clipped(&status.message, room.max(60));
    }
    short.brief()
}

/// Returns the line that is being typed, or else the last message, or else the progress of the job.
fn status_lines(app: &App, width: u16) -> Vec<Line<'static>> {
    let colors = &app.colors;
    let typed = app
        .pane()
        .typed_line()
        .filter(|_| app.status.is_none() || app.context() != Context::Adding);
    if let Some((label, input)) = typed {
        return vec![Line::from(
            [vec![Span::styled(label, colors.accent)], input.spans(width.saturating_sub(8))]
                .concat(),
        )];
    }
    let Some(status) = &app.status else {
        let progress = app.shell.jobs.progress().or_else(|| app.pane().progress(&app.open));
        return vec![Line::styled(
            clipped(&format!(" {}", progress.unwrap_or_default()), width.into()),
            colors.faint,
        )];
    };
    let mark = match status.severity {
        Severity::Error => Span::styled(" ✗ ", colors.removed),
        Severity::Warning => Span::styled(" ! ", colors.warning),
        Severity::Note => Span::raw(" "),
    };
    // Paths inside the opened folder are shown relative to it.
    let folder = format!("{}{}", app.workspace.folder.display(), std::path::MAIN_SEPARATOR);
    let message = with_room_for_hint(status, width).replace(&folder, "");
    let mut lines =
        hanging(wrapped(&message, colors.base, width.saturating_sub(mark.width() as u16)), &mark);
    if lines.len() > MOST_MESSAGE_LINES {
        lines.truncate(MOST_MESSAGE_LINES - 1);
        lines.push(Line::styled("   … Press 3 for the whole of a job's report.", colors.faint));
    }
    lines
}
