//! The preview shows the card beside the text, in real pixels if the terminal can show them, and otherwise in cells.

mod cell_text;
mod cells;
mod pixels;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Message;
use super::colors::ScreenColors;
use super::probe::Graphics;
use super::widgets::{hanging, put, wrapped};
use crate::card::{Card, Layout};
use crate::render::{Canvas, Renderer};
use crate::text::Diagnostic;
use crate::worker::Request;
use crate::worker::lane::Lane;
use crate::worker::preview::{Easel, Fit};
use crate::workspace::pictures::Folders;

/// Typing, or moving through a list, must pause this long before a picture is drawn and sent.
const TYPING_PAUSE: Duration = Duration::from_millis(300);
const MOVING_PAUSE: Duration = super::pacing::PAUSE;
/// This many lines below the card are kept for saying how well its text fits.
const CAPTION: u16 = 2;

/// The pace is what the user is doing, and it decides how long a new picture waits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Typing,
    Moving,
}

/// This says why a card is shown, which decides how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A real card is shown as text or as its scan. It gets no invented picture.
    Real,
    /// A designer's card is shown as it will be printed, with the size of its text.
    Design,
    /// Only the art of this face is shown, while it is cropped.
    Cropping(usize),
}

pub struct Picture {
    /// This is a hash of the pixels and of the terminal's graphics, so that an equal picture is not sent again.
    fingerprint: u64,
    content: PreviewContent,
    warnings: Vec<Diagnostic>,
}

enum PreviewContent {
    /// The card has no art or scan, so its text is all that is shown.
    Nothing,
    Art(Canvas),
    Pixels(ratatui_image::protocol::Protocol),
}

/// A wish holds everything that a picture depends on, besides files and the theme.
#[derive(Clone, PartialEq)]
struct Wish {
    card: Card,
    side: usize,
    /// The card's art lies beside this spoiler or deck.
    source: PathBuf,
    room: (u16, u16),
    graphics: Graphics,
    role: Role,
}

pub struct Preview {
    lane: Lane,
    sender: Sender<Message>,
    pub graphics: Graphics,
    renderer: Option<Arc<Renderer>>,
    wish: Option<Wish>,
    stale: bool,
    turned: bool,
    generation: u64,
    fit: Fit,
    picture: Option<Picture>,
    steady: cells::Steady,
}

fn card_room(pane: Rect) -> Rect {
    Rect { height: pane.height.saturating_sub(CAPTION), ..pane }
}

impl Preview {
    pub fn new(lane: Lane, sender: Sender<Message>) -> Self {
        Self {
            lane,
            sender,
            graphics: Graphics::default(),
            renderer: None,
            wish: None,
            stale: false,
            turned: false,
            generation: 0,
            fit: Fit::default(),
            picture: None,
            steady: cells::Steady::default(),
        }
    }

    pub fn set_renderer(&mut self, renderer: Arc<Renderer>) {
        self.renderer = Some(renderer);
        self.forget();
    }

    /// Marks the card to be drawn again, since a file that it uses may have changed.
    pub fn forget(&mut self) {
        self.stale = true;
    }

    pub fn turn(&mut self) {
        self.turned = !self.turned;
    }

    pub fn turn_to(&mut self, side: usize) {
        self.turned = side > 0;
    }

    pub fn shows_pixels(&self) -> bool {
        self.graphics.protocol.is_some()
    }

    pub fn on_fit(&mut self, generation: u64, fit: Fit) {
        if generation == self.generation {
            self.fit = fit;
        }
    }

    pub fn on_picture(&mut self, generation: u64, picture: Picture) {
        if generation != self.generation {
            return;
        }
        self.steady = cells::Steady::default();
        match &mut self.picture {
            Some(shown) if shown.fingerprint == picture.fingerprint => {
                shown.warnings = picture.warnings
            }
            shown => *shown = Some(picture),
        }
    }

    /// Draws everything except real pixels, which must be drawn last.
    pub fn draw(&self, frame: &mut Frame<'_>, pane: Rect, colors: &ScreenColors) {
        let (Some(wish), Some(_)) = (&self.wish, &self.renderer) else {
            return;
        };
        let content = self.picture.as_ref().map(|picture| &picture.content);
        let art = if let Some(PreviewContent::Art(art)) = content { Some(art) } else { None };
        let room = card_room(pane);
        let height = match (content, wish.role) {
            (Some(PreviewContent::Pixels(picture)), _) => picture.size().height.min(room.height),
            (_, Role::Cropping(_)) => return cells::draw_window(frame, room, art, colors),
            (_, Role::Design) if self.shows_pixels() => return,
            (_, role) => {
                cells::draw(frame, room, (&wish.card, wish.side), role, art, &self.steady, colors)
            }
        };
        let below = Rect {
            x: pane.x + 1,
            y: pane.y + height,
            width: pane.width.saturating_sub(1),
            height: pane.height.saturating_sub(height),
        };
        let turn = if wish.card.layout == Layout::TwoFaced {
            [" · front of two", " · back of two"][wish.side]
        } else {
            ""
        };
        let mut lines = vec![Line::styled(
            format!(
                "{}text at {:.1} pt{turn}",
                if self.fit.template == "normal" || !turn.is_empty() {
                    String::new()
                } else {
                    format!("{} · ", self.fit.template)
                },
                self.fit.points
            ),
            colors.faint,
        )];
        let warnings = self
            .fit
            .warnings
            .iter()
            .chain(self.picture.iter().flat_map(|picture| &picture.warnings));
        let warnings: Vec<Line<'_>> = warnings
            .flat_map(|warning| {
                hanging(
                    wrapped(&warning.message, colors.base, below.width.saturating_sub(2)),
                    &Span::styled("! ", colors.warning),
                )
            })
            .collect();
        lines.truncate(usize::from(
            warnings.len() < usize::from(below.height)
                && self.fit.points > 0.0
                && (wish.role == Role::Design || !turn.is_empty()),
        ));
        put(frame, below.intersection(pane), [lines, warnings].concat());
    }

    pub fn draw_pixels(&self, frame: &mut Frame<'_>, pane: Rect) {
        if let (Some(Picture { content: PreviewContent::Pixels(protocol), .. }), Some(_)) =
            (&self.picture, &self.wish)
        {
            pixels::draw(frame, card_room(pane), protocol);
        }
    }

    fn ask_for_picture(
        &mut self,
        wish: Wish,
        renderer: Arc<Renderer>,
        art: Option<PathBuf>,
        pause: Duration,
    ) {
        let sender = self.sender.clone();
        let generation = self.generation;
        let asked = Instant::now();
        self.lane.replace(move |cancel| {
            while asked.elapsed() < pause && !cancel.is_requested() {
                std::thread::sleep(Duration::from_millis(10));
            }
            if !cancel.is_requested()
                && let Some(picture) =
                    wish.draw(&renderer, &Folders::new(&wish.source, art.as_deref()))
            {
                _ = sender.send(Message::Picture(generation, Box::new(picture)));
            }
        });
    }
}

impl Wish {
    fn draw(&self, renderer: &Renderer, pictures: &Folders) -> Option<Picture> {
        let room = Rect::new(0, 0, self.room.0, self.room.1);
        let scan = self.card.scans.get(self.side);
        let trouble = scan.and_then(|address| crate::jobs::scans::fetch_one(address).err());
        let mut easel = Easel::new(renderer, &self.card, self.side, pictures);
        let in_pixels = self.graphics.protocol.map(|_| pixels::room(room, self.graphics));
        let canvas = match (self.role, in_pixels) {
            (Role::Cropping(face), _) => {
                let in_half_blocks = (room.width.into(), 2 * u32::from(room.height));
                easel.window(self.card.faces.get(face)?, in_pixels.unwrap_or(in_half_blocks))
            }
            (_, None) => easel.art(cells::art_size(room)),
            (Role::Design, Some(room)) => Some(easel.whole(room)),
            // A deck may hold a designer's card, which is drawn if it has art of its own.
            (Role::Real, Some(room)) => {
                easel.scan(room).or_else(|| easel.art((1, 1)).map(|_| easel.whole(room)))
            }
        };
        let mut hasher = DefaultHasher::new();
        (canvas.as_ref().map(Canvas::bytes), self.graphics).hash(&mut hasher);
        let content = match canvas {
            None => PreviewContent::Nothing,
            Some(canvas) if in_pixels.is_some() => {
                PreviewContent::Pixels(pixels::encode(&canvas, self.graphics)?)
            }
            Some(canvas) => PreviewContent::Art(canvas),
        };
        easel.warnings.extend(trouble);
        Some(Picture { fingerprint: hasher.finish(), content, warnings: easel.warnings })
    }
}

impl Preview {
    /// Starts on a new picture if the card or its room has changed, and then returns a request to measure its fit.
    pub fn show(
        &mut self,
        subject: Option<(Card, PathBuf)>,
        pane: Rect,
        art: Option<&Path>,
        role: Role,
        pace: Pace,
    ) -> Option<Request> {
        let room = card_room(pane);
        let wish =
            subject.filter(|_| room.width >= 8 && room.height >= 4).map(|(card, source)| Wish {
                side: usize::from(self.turned && card.layout == Layout::TwoFaced),
                card,
                source,
                room: (room.width, room.height),
                graphics: self.graphics,
                role,
            });
        if wish == self.wish && !self.stale {
            return None;
        }
        let pause = match pace {
            _ if cfg!(test) || self.wish.is_none() || self.picture.is_none() => Duration::ZERO,
            Pace::Typing => TYPING_PAUSE,
            Pace::Moving => MOVING_PAUSE,
        };
        self.wish.clone_from(&wish);
        self.stale = false;
        self.generation += 1;
        if pace == Pace::Moving {
            self.steady = cells::Steady::default();
        }
        let (wish, renderer) = wish.zip(self.renderer.clone())?;
        let fit = Request::Fit {
            generation: self.generation,
            renderer: Arc::clone(&renderer),
            card: Box::new(wish.card.clone()),
            side: wish.side,
        };
        self.ask_for_picture(wish, renderer, art.map(Path::to_owned), pause);
        Some(fit)
    }

    /// Settles the frame's colours and the art's height for a card drawn in cells. It is called before each drawing.
    pub fn settle(&mut self, pane: Rect, colors: &ScreenColors) {
        if let (Some(wish), Some(renderer)) = (&self.wish, &self.renderer) {
            self.steady.settle(card_room(pane), (&wish.card, wish.side), renderer, colors);
        }
    }
}
