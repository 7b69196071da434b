//! A card that was copied or renamed may still have the earlier name where it means itself.

use super::dictionary::is_english;
use super::flow::Flow;
use super::{Finding, Proofreader, Subject};
use crate::card::{short_name, types};
use crate::review::proposals::Confidence;
use crate::review::set::TextKind;
use crate::text::pattern;

impl Proofreader {
    pub(super) fn other_name(
        &self,
        flow: &Flow<'_>,
        subject: &Subject<'_>,
        findings: &mut Vec<Finding>,
    ) {
        let as_itself = pattern!(concat!(
            r"(?m)(?:^|[.:,] |When(?:ever)? |Sacrifice |counters? on )",
            r"([A-Z][a-z'-]+(?:,? (?:(?:of|the|to) )*[A-Z][a-z'-]+)*)",
            r"(?: (?:enters|dies|attacks|blocks|deals|gets|gains|has|can't|costs)(?-u:\b)|:|\.)"
        ));
        let own_short =
            short_name(subject.name).filter(|_| subject.type_line.contains("Legendary"));
        for found in as_itself.captures_iter(&flow.text) {
            let Some(run) = found.get(1) else { continue };
            let name = ["When ", "Whenever ", "Sacrifice "]
                .iter()
                .find_map(|lead| run.as_str().strip_prefix(lead))
                .unwrap_or(run.as_str());
            let is_placed = !found[0].ends_with([':', '.'])
                || found[0].contains("Sacrifice ")
                || found[0].starts_with("counter");
            let is_introduced = flow.text.matches(name).count() > 1
                && flow.text.contains(&format!("named {name}"))
                || flow.text.contains(&format!("reate {name}"))
                || flow.text.contains(&format!("with {name}"));
            let is_a_stranger =
                own_short.is_some() && !name.contains(' ') && !is_english(&name.to_lowercase());
            if is_placed
                && !is_introduced
                && !subject.name.contains(name)
                && !subject.owner.contains(name)
                && !types::is_known(name)
                && (self.survey.has_name(name) || is_a_stranger)
            {
                let new = own_short.filter(|_| is_a_stranger).unwrap_or("~").to_owned();
                let reason = "This is not the card's name, and stands where a card names itself.";
                findings.push(
                    Finding::new(TextKind::Name, run.end() - name.len()..run.end(), new, reason)
                        .by("own-name", Confidence::Guess),
                );
            }
        }
    }
}
