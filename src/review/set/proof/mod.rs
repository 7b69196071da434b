//! Proofreading proposes fixes for a set's spelling and wording, and reports as violations what has no single fix.

mod across;
mod change;
mod clause;
mod dictionary;
pub mod fault;
mod flow;
mod form;
mod names;
mod omissions;
mod other_name;
mod parts;
mod reminders;
mod rules;
pub mod soundness;
mod spelling;
mod survey;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use rustc_hash::FxHashSet;

use self::fault::Fault;
use self::flow::Flow;
use self::rules::{RuleFile, SHIPPED, WordingRule};
use self::soundness::Violation;
use self::survey::Survey;
use super::{TextFix, TextKind};
use crate::catalog::Catalog;
use crate::parallel;
use crate::review::proposals::{Alternative, Confidence, Proposal};
use crate::spoiler::{Field, Listed, Place, Spoiler};
use crate::text::lines::{LineCounter, lines};
use crate::text::splice::{Edit, spliced};
use crate::text::wording::{capitalised, unknown_name};
use crate::text::{Diagnostic, Outcome, limits};

/// These checks can be switched off by name, as the rules of wording and the violations can.
const CHECKS: [&str; 7] =
    ["reminder", "type-order", "spelling", "flavor", "own-name", "mana-order", "full-stop"];
const MOST_IN_A_FIELD: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub fixes: Vec<TextFix>,
    pub violations: Vec<Violation>,
}

/// A proofreader applies the shipped rules and the user's own, with what it has learnt about one set.
#[derive(Default)]
pub struct Proofreader {
    own_rules: Vec<WordingRule>,
    /// The words are kept in lower case.
    words: FxHashSet<String>,
    off: FxHashSet<String>,
    survey: Survey,
}

/// The subject is the card face or keyword whose text is being read.
struct Subject<'a> {
    /// This is the name of the whole card, or of the keyword.
    owner: &'a str,
    /// This is the name of the face.
    name: &'a str,
    type_line: &'a str,
    rules: &'a str,
    place: Option<usize>,
}

/// A finding proposes new text for a span of a flow.
struct Finding {
    kind: TextKind,
    span: Range<usize>,
    new: String,
    reason: String,
    rule: String,
    confidence: Confidence,
    others: Vec<String>,
}

impl Finding {
    fn new(kind: TextKind, span: Range<usize>, new: String, reason: &str) -> Self {
        Self {
            kind,
            span,
            new,
            reason: reason.to_owned(),
            rule: String::new(),
            confidence: Confidence::Guess,
            others: Vec::new(),
        }
    }

    fn by(self, rule: &str, confidence: Confidence) -> Self {
        Self { rule: rule.to_owned(), confidence, ..self }
    }

    /// Turns the finding into a proposal, whose verdict is filed under `key`.
    fn proposal(
        self,
        (span, new): Edit,
        key: String,
        text: &str,
        place: &Place,
        subject: &Subject<'_>,
    ) -> TextFix {
        let start = text[..span.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let end = text[span.end..].find(['\n', '\r']).map_or(text.len(), |at| span.end + at);
        // The diff shows a value without its label.
        let value = place
            .fields
            .iter()
            .map(|(_, own)| own.start)
            .filter(|&own| own <= span.start)
            .max()
            .unwrap_or(0)
            .max(start);
        let shown =
            |part: &str| lines(part).map(|line| line.trimmed()).collect::<Vec<&str>>().join(" ");
        let after =
            spliced(&text[value..end], vec![(span.start - value..span.end - value, new.clone())]);
        let line = place.lines.start
            + lines(&text[place.span.start..span.start])
                .filter(|line| !line.ending.is_empty())
                .count();
        TextFix {
            confidence: self.confidence,
            card: Some(subject.owner.to_owned()),
            rule: Some(self.rule),
            place: subject.place,
            alternatives: self
                .others
                .into_iter()
                .map(|name| Alternative { name, id: None })
                .collect(),
            ..Proposal::new(
                self.kind,
                key,
                line,
                [shown(&text[value..end]), shown(&after)],
                self.reason,
            )
        }
        .making((span, new))
    }
}

impl Proofreader {
    /// Takes in a user's file of words and rules. Returns warnings about mistakes that do not make the file unusable.
    pub fn learn(&mut self, text: &str) -> Outcome<Vec<Diagnostic>> {
        let file = RuleFile::parse(text)?;
        let rules = file.rules(text)?;
        if let Some(rule) = rules.iter().find(|rule| !rule.compiles()) {
            return Err(Diagnostic::error(format!(
                "a pattern of the rule {} is too large",
                rule.name
            )));
        }
        self.own_rules.extend(rules);
        self.words.extend(
            file.words.iter().flat_map(|words| words.split_whitespace()).map(str::to_lowercase),
        );
        let known: Vec<&str> = SHIPPED
            .iter()
            .chain(&self.own_rules)
            .map(|rule| rule.name.as_str())
            .chain(CHECKS)
            .chain(<Fault as strum::VariantNames>::VARIANTS.iter().copied())
            .collect();
        let mut notes = Vec::new();
        for name in &file.off {
            let lower = name.get_ref().to_lowercase();
            if !known.iter().any(|own| own.eq_ignore_ascii_case(&lower)) && notes.len() < 20 {
                let unknown = unknown_name("rule", &lower, &known)
                    .at_line(LineCounter::new(text).line_at(name.span().start));
                notes.push(unknown.with_severity(crate::text::Severity::Warning));
            }
            self.off.insert(lower);
        }
        Ok(notes)
    }

    /// Learns a set's own names, keywords and words.
    pub fn survey(&mut self, spoiler: &Spoiler) {
        self.survey = Survey::of(spoiler);
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.off.is_empty() || !self.off.contains(&name.to_lowercase())
    }

    fn wording(
        &self,
        flow: &Flow<'_>,
        field: Field,
        subject: &Subject<'_>,
        spoiler: &Spoiler,
        findings: &mut Vec<Finding>,
    ) {
        let lower = flow.text.to_ascii_lowercase();
        let mut found = Vec::new();
        for rule in self.own_rules.iter().chain(SHIPPED.iter()).filter(|rule| {
            rule.field == field
                && if spoiler.style.is_set { !rule.is_for_old_lists } else { !rule.is_for_sets }
        }) {
            rule.find(flow, &lower, subject, &mut found);
        }
        if field == Field::Rules && !found.is_empty() {
            let names = names::spans(flow, subject.name, &self.survey);
            found
                .retain(|finding| names::are_kept(&names, &flow.text, &finding.span, &finding.new));
        }
        findings.append(&mut found);
    }

    fn findings(
        &self,
        flow: &Flow<'_>,
        field: Field,
        subject: &Subject<'_>,
        spoiler: &Spoiler,
    ) -> Vec<Finding> {
        let mut findings = Vec::new();
        match field {
            Field::Cost => form::mana_order(flow, [flow.text.as_str()].into_iter(), &mut findings),
            Field::Type => {
                self.wording(flow, field, subject, spoiler, &mut findings);
                self.spelling_of_types(flow, &mut findings);
                form::type_order(flow, &mut findings);
            }
            Field::Flavor if self.is_on("flavor") => self.spelling_of_flavor(flow, &mut findings),
            Field::Rules | Field::Reminder => {
                self.own_name(flow, subject, &mut findings);
                if field == Field::Rules && spoiler.style.is_set {
                    self.other_name(flow, subject, &mut findings);
                }
                self.wording(flow, Field::Rules, subject, spoiler, &mut findings);
                self.spelling_of_rules(flow, &mut findings);
                form::mana_order(flow, form::symbol_runs(flow), &mut findings);
                self.full_stops(flow, &mut findings);
            }
            _ => {}
        }
        findings.retain(|finding| self.is_on(&finding.rule));
        findings
    }

    /// Finds the fixes for one record. Of two that touch the same text, only the surer or else the first is offered.
    /// The other may follow once that one is made.
    fn fixes(
        &self,
        text: &str,
        spoiler: &Spoiler,
        place: &Place,
        subject: &Subject<'_>,
    ) -> Vec<TextFix> {
        let mut fixes: Vec<TextFix> = Vec::new();
        for (field, span) in
            place.fields.iter().filter(|(_, span)| span.len() <= limits::FIELD_CHARACTERS)
        {
            let name: &str = match field {
                Field::Rules | Field::Reminder | Field::Flavor => subject.name,
                Field::Cost | Field::Type => "",
                _ => continue,
            };
            let mut flow: Flow<'_> = Flow::new(text, span.clone(), name, spoiler.style);
            flow.is_a_reminder = *field == Field::Reminder;
            let mut findings: Vec<Finding> = self.findings(&flow, *field, subject, spoiler);
            findings.sort_by_cached_key(|finding| std::cmp::Reverse(finding.confidence));

            for finding in findings.into_iter().take(MOST_IN_A_FIELD) {
                let Some(edit) = flow.edit(finding.span.clone(), &finding.new) else {
                    continue;
                };
                if !fixes
                    .iter()
                    .flat_map(|fix| &fix.edits)
                    .any(|(taken, _)| taken.start <= edit.0.end && edit.0.start <= taken.end)
                {
                    // Repeats of the same words in a field share a verdict, so that fixing one cannot undo the
                    // rejection of another.
                    let key = format!(
                        "{}:{}:{}:{}",
                        subject.name,
                        field.label(),
                        &flow.text[finding.span.clone()],
                        finding.new
                    );
                    fixes.push(finding.proposal(edit, key, text, place, subject));
                }
            }
        }
        fixes.sort_by_cached_key(|fix| fix.edits[0].0.start);
        fixes
    }

    /// Proofreads one card without looking at the others. `spoiler` may be a part of the set that was surveyed.
    pub fn card(&self, text: &str, spoiler: &Spoiler, at: usize) -> Findings {
        let Listed { card, places } = &spoiler.cards[at];
        let mut fixes = Vec::new();
        for place in places {
            let written = place.span_of(Field::Name).map(|span| text[span].trim());
            let face = card
                .faces
                .iter()
                .find(|face| Some(face.name.as_str()) == written)
                .unwrap_or(card.front());
            fixes.extend(self.fixes(
                text,
                spoiler,
                place,
                &Subject {
                    owner: &card.name,
                    name: &face.name,
                    type_line: &face.type_line,
                    rules: face.rules.as_str(),
                    place: Some(at),
                },
            ));
        }
        Findings {
            fixes,
            violations: soundness::of_card(spoiler, at)
                .into_iter()
                .filter(|violation| self.is_on(violation.kind.into()))
                .collect(),
        }
    }

    /// Returns the fixes for the reminders of the set's keywords.
    pub fn keywords(&self, text: &str, spoiler: &Spoiler) -> Vec<TextFix> {
        let of_record = |place: &Place| {
            self.fixes(
                text,
                spoiler,
                place,
                &Subject {
                    owner: place.title(text),
                    name: "",
                    type_line: "",
                    rules: "",
                    place: None,
                },
            )
        };
        spoiler.others.iter().flat_map(of_record).collect()
    }

    /// Proofreads a whole set, and returns the findings in the order of the text. The catalog may be empty.
    pub fn set(&self, text: &str, spoiler: &Spoiler, catalog: &Catalog) -> Findings {
        let mut all = Findings {
            fixes: self.keywords(text, spoiler),
            violations: across::of_set(text, spoiler, catalog),
        };
        all.violations.retain(|violation| self.is_on(violation.kind.into()));
        if spoiler.style.is_set && self.is_on(Fault::MissingToken.into()) {
            all.fixes.extend(tokens::proposals(text, spoiler, catalog));
        }
        if self.is_on("reminder") {
            all.fixes.extend(reminders::proposals(text, spoiler, catalog));
        }
        for own in parallel::map(0..spoiler.cards.len(), |at| self.card(text, spoiler, at)) {
            all.fixes.extend(own.fixes);
            all.violations.extend(own.violations);
        }
        all.fixes.sort_by_cached_key(|fix| fix.line);
        all.violations.sort_by_cached_key(|violation| violation.line);
        all
    }
}
