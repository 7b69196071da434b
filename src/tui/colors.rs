//! The screen takes its colours from an interface theme, and fits them to what the terminal can show.

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

use crate::card::color::ColorGroup;
use crate::card::{self, ManaSymbol};
use crate::render::geometry::Rgb;
use crate::render::theme::shipped_text;
use crate::text::toml_keys::locate;
use crate::text::{Diagnostic, Outcome, pattern};
use crate::workspace::Workspace;
use crate::workspace::themes::INTERFACE;

pub const SHIPPED: [&str; 3] = ["terminal", "dark", "light"];
const VERSION: i64 = 1;
/// A terminal numbers its own colours in this order.
pub const NAMED: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    /// The terminal has the eight colours that have names.
    Basic,
    /// The terminal has xterm's 256 colours, which are all that can be counted on over SSH.
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Named(Color);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scheme {
    text: Named,
    background: Named,
    faint: Named,
    accent: Named,
    added: Named,
    removed: Named,
    warning: Named,
    symbol: Named,
}

#[derive(Clone, Debug)]
pub struct ScreenColors {
    pub depth: Depth,
    pub base: Style,
    pub faint: Style,
    pub accent: Style,
    pub added: Style,
    pub removed: Style,
    pub warning: Style,
    pub symbol: Style,
}

impl TryFrom<String> for Named {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map(Self).map_err(|_| {
            format!("\"{name}\" is not a colour such as \"cyan\", \"#5fafd7\" or \"reset\"")
        })
    }
}

impl Depth {
    pub fn detect() -> Self {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        match Self::of_terminal(&variable("TERM"), &variable("COLORTERM")) {
            _ if !variable("NO_COLOR").is_empty() => Self::None,
            Self::Indexed if cfg!(windows) => Self::True,
            depth => depth,
        }
    }

    /// A terminal whose name says nothing is taken to have 256 colours, as nearly all have.
    fn of_terminal(name: &str, claim: &str) -> Self {
        match () {
            () if pattern!(r"^(?:vt[0-9]+|dumb)|-(?:mono|m)$").is_match(name) => Self::None,
            () if matches!(claim, "truecolor" | "24bit")
                || pattern!("direct|kitty|ghostty|alacritty|foot|wezterm").is_match(name) =>
            {
                Self::True
            }
            () if pattern!(
                r"^(?:linux|ansi|cons25|xterm|screen|tmux|rxvt|putty)(?:-(?:8|16)?color)?$"
            )
            .is_match(name) =>
            {
                Self::Basic
            }
            () => Self::Indexed,
        }
    }

    pub fn color(self, Rgb([red, green, blue]): Rgb) -> Color {
        const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
        let wanted = [red, green, blue].map(i32::from);
        let error = |have: [i32; 3]| {
            have.iter().zip(wanted).map(|(have, wanted)| (have - wanted).pow(2)).sum::<i32>()
        };
        let cube = wanted
            .map(|channel| (0..6).min_by_key(|&at| (LEVELS[at] - channel).abs()).unwrap_or(0));
        let grey = ((wanted.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
        match self {
            Self::None => Color::Reset,
            Self::Basic => basic([red, green, blue]),
            Self::True => Color::Rgb(red, green, blue),
            // A hue matters more than its exact lightness, so grey is chosen only if it is much the nearer.
            Self::Indexed if 3 * error([8 + 10 * grey; 3]) < error(cube.map(|at| LEVELS[at])) => {
                Color::Indexed(232 + grey as u8)
            }
            Self::Indexed => Color::Indexed((16 + 36 * cube[0] + 6 * cube[1] + cube[2]) as u8),
        }
    }
}

impl ScreenColors {
    pub fn load(workspace: &Workspace, depth: Depth) -> Outcome<Self> {
        let theme = workspace.theme_text(
            workspace.settings.colors.as_deref().unwrap_or(SHIPPED[0]),
            INTERFACE,
            &SHIPPED,
            None,
        )?;
        let scheme = || {
            let parse =
                |text: &str| text.parse::<toml::Table>().map_err(|error| locate(&error, text));
            let mut table = parse(shipped_text("interface/terminal").unwrap_or(""))?;
            table.extend(parse(&theme.text)?);
            if table
                .remove("version")
                .and_then(|version| version.as_integer())
                .is_some_and(|version| version > VERSION)
            {
                return Err(Diagnostic::error("the theme is for a newer Cardwright"));
            }
            table.try_into::<Scheme>().map_err(|error| locate(&error, &theme.text))
        };
        let scheme = scheme().map_err(|error| {
            theme.file.as_deref().map_or(error.clone(), |file| error.in_file(file))
        })?;
        let color = |Named(color): Named| match color {
            Color::Rgb(red, green, blue) => depth.color(Rgb([red, green, blue])),
            _ if depth == Depth::None => Color::Reset,
            Color::Indexed(8..) | Color::DarkGray if depth == Depth::Basic => Color::Reset,
            Color::Indexed(index) if depth == Depth::Basic => NAMED[usize::from(index)],
            named if depth == Depth::Basic => {
                NAMED.iter().position(|own| *own == named).map_or(named, |at| NAMED[at % 8])
            }
            named => named,
        };
        let ink = |named: Named| Style::new().fg(color(named));
        Ok(Self {
            depth,
            base: ink(scheme.text).bg(color(scheme.background)),
            faint: if color(scheme.faint) == Color::Reset {
                Style::new().add_modifier(Modifier::DIM)
            } else {
                ink(scheme.faint)
            },
            accent: ink(scheme.accent).add_modifier(Modifier::BOLD),
            added: ink(scheme.added),
            removed: ink(scheme.removed),
            warning: ink(scheme.warning),
            symbol: ink(scheme.symbol).add_modifier(Modifier::BOLD),
        })
    }

    #[cfg(test)]
    pub fn shipped(depth: Depth) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = crate::workspace::Home(folder.path().join("home"));
        Self::load(
            &Workspace::open_existing(folder.path(), Default::default(), home).unwrap(),
            depth,
        )
        .unwrap()
    }

    pub fn on(&self, ink: Rgb, ground: Rgb) -> Style {
        Style::new().fg(self.depth.color(ink)).bg(self.depth.color(ground))
    }

    /// Returns styles for dark letters on a symbol's first and last colour. They can be read on any background.
    pub fn mana(&self, symbol: ManaSymbol) -> [Style; 2] {
        [symbol.colors().next(), symbol.colors().last()]
            .map(|color| self.group(color.map_or(ColorGroup::Artifact, ColorGroup::Mono)))
    }

    pub fn group(&self, group: ColorGroup) -> Style {
        self.on(Rgb::BLACK, pale(group))
    }
}

fn pale(group: ColorGroup) -> Rgb {
    Rgb(match group {
        ColorGroup::Mono(card::Color::White) => [255, 255, 200],
        ColorGroup::Mono(card::Color::Blue) => [135, 205, 255],
        ColorGroup::Mono(card::Color::Black) => [175, 145, 180],
        ColorGroup::Mono(card::Color::Red) => [255, 140, 120],
        ColorGroup::Mono(card::Color::Green) => [135, 215, 145],
        ColorGroup::Gold => [230, 195, 90],
        ColorGroup::Artifact => [200, 200, 200],
        ColorGroup::Land => [205, 170, 130],
    })
}

/// Returns the one of eight colours that has the nearest hue.
fn basic(channels: [u8; 3]) -> Color {
    const GREYISH: u8 = 25;
    let [least, most] =
        [channels.iter().min(), channels.iter().max()].map(|end| end.copied().unwrap_or(0));
    let middle = if most - least < GREYISH { 127 } else { least.midpoint(most) };
    NAMED[channels
        .iter()
        .enumerate()
        .map(|(bit, &channel)| usize::from(channel > middle) << bit)
        .sum::<usize>()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_no_more_colours_than_its_name_promises() {
        let depths = ["vt100", "linux", "xterm", "screen-256color", "xterm-kitty"]
            .map(|name| Depth::of_terminal(name, ""));
        assert_eq!(depths, [Depth::None, Depth::Basic, Depth::Basic, Depth::Indexed, Depth::True]);
    }

    #[test]
    fn the_five_colours_of_mana_stay_apart_among_eight() {
        let grounds =
            card::Color::ALL.map(|color| Depth::Basic.color(pale(ColorGroup::Mono(color))));
        assert_eq!(grounds, [Color::Yellow, Color::Cyan, Color::Magenta, Color::Red, Color::Green]);
    }
}
