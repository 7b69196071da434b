//! Several forms share these rows, which set how cards look and how they are printed.

use super::dialog::form::{Form, FormRow};
use crate::card::Border;
use crate::jobs::printable::PrintOptions;
use crate::output::paper::Paper;
use crate::render::Theme;
use crate::workspace::{Settings, Workspace};

pub type PrintRow = FormRow<PrintOptions>;

pub fn looks<T: 'static>(workspace: &Workspace) -> [FormRow<T>; 2] {
    let settings = &workspace.settings;
    let theme_words =
        |name: &String| if name.is_empty() { "automatic".to_owned() } else { name.clone() };
    [
        FormRow::choice(
            "Card theme",
            workspace.theme_names("", &Theme::SHIPPED),
            settings.theme.clone().unwrap_or_default(),
            theme_words,
            |form, theme| form.change.theme = Some(theme),
        ),
        FormRow::choice(
            "Border",
            vec![Border::Black, Border::White],
            settings.border.unwrap_or_default(),
            |border| border.word().to_owned(),
            |form, border| form.change.border = Some(border),
        ),
    ]
}

pub fn resolution<T: 'static>(settings: &Settings) -> FormRow<T> {
    FormRow::scale("Dots per inch", [75, 100, 150, 300, 600, 1200], settings.dpi(), |form, dpi| {
        form.change.dpi = Some(dpi)
    })
}

/// Returns the lengths from `least` to 10 millimetres, in steps of a half.
fn millimetres(least: i8) -> impl Iterator<Item = f32> {
    (2 * least..=20).map(|halves| f32::from(halves) / 2.0)
}

/// Builds the form for printing. `own_rows` are the rows that only a deck or only a set has.
pub fn print(
    title: &str,
    workspace: &Workspace,
    options: PrintOptions,
    own_rows: Vec<PrintRow>,
) -> Form<PrintOptions> {
    let settings = &workspace.settings;
    let mut rows: Vec<PrintRow> = vec![
        FormRow::choice(
            "Paper",
            vec![Paper::A4, Paper::Letter],
            settings.paper.unwrap_or_default(),
            |paper| paper.word().to_owned(),
            |form, paper| form.change.paper = Some(paper),
        ),
        PrintRow::switch("Skip basic lands", false, |form, on| form.own.skip_basics = on),
        PrintRow::switch("Backs, for duplex", false, |form, on| form.own.backs = on),
        PrintRow::switch("Leave out crop marks", false, |form, on| form.own.no_marks = on),
        PrintRow::scale("Gap, in mm", millimetres(0), 0.0, |form, mm| form.own.gap = mm),
        PrintRow::scale("Bleed, in mm", millimetres(0), 0.0, |form, mm| form.own.bleed = mm),
    ];
    rows.extend(own_rows);
    rows.extend([
        PrintRow::switch("Add the tokens that they make", false, |form, on| form.own.tokens = on),
        PrintRow::scale("Move the backs right, in mm", millimetres(-10), 0.0, |form, mm| {
            form.own.back_shift.0 = mm
        }),
        PrintRow::scale("Move the backs up, in mm", millimetres(-10), 0.0, |form, mm| {
            form.own.back_shift.1 = mm
        }),
        resolution(settings),
    ]);
    rows.extend(looks(workspace));
    Form::of_a_job(title, settings, options, rows)
}
