//! This module turns the lines of a value into paragraphs.

use super::record::Habits;
use crate::card::keyword::is_whole_ability;
use crate::text::pattern;

/// This holds one line of a value, and whether that line is indented.
pub type ValueLine = (String, bool);

/// GenCard ends a paragraph at any line that is shorter than this.
const SHORT_LINE: usize = 16;

/// A list that wraps its lines lets them grow longer than this.
const NARROWEST_WRAP: usize = 45;

const KEYWORD: &str = concat!(
    "(?:flying|trample|first strike|double strike|haste|vigilance|reach|deathtouch|lifelink|defender|flash|fear|",
    "intimidate|menace|shroud|hexproof|indestructible|banding|bands|flanking|phasing|shadow|horsemanship|infect|wither|",
    "changeling|persist|undying|exalted|prowess|provoke|convoke|storm|unblockable|(?:snow |snow-covered |legendary |nonbasic )?",
    "(?:plains|island|swamp|mountain|forest|land)(?:walk|home)|(?:rampage:?|bushido|soulshift|modular|fading|vanishing|bloodthirst|",
    "graft|amplify|annihilator) [0-9X]+|protection from [a-z]+(?: and from [a-z]+)?|enchant (?:creature|land|artifact|permanent|player))"
);

/// Returns the length of the keywords that open `text`, such as `Flying, trample`.
fn opening_keywords(text: &str) -> usize {
    let keywords = pattern!(&format!(r"(?i-u)^{KEYWORD}(?:[,;] {KEYWORD})*\b"));
    if text.starts_with(char::is_uppercase) {
        keywords.find(text).map_or(0, |found| found.end())
    } else {
        0
    }
}

pub fn is_keyword_line(line: &str) -> bool {
    !line.is_empty() && opening_keywords(line) == line.trim_end_matches('.').len()
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches([')', ']', '"', '\'', '”', '’', '~'])
        .trim_end_matches("</i>")
        .trim_end_matches("<i>")
        .ends_with(['.', '!', '?'])
}

/// Says whether a line stops where no sentence could end.
fn is_cut_off(line: &str) -> bool {
    pattern!(r"(?:[,:;]|\b(?:a|an|the|of|to|from|with|and|or|by|on|for|if|is|named|target|[Ww]hen(?:ever)?|[Ss]acrifice|[Aa]dd|pays?))$").is_match(line)
}

fn is_attribution(line: &str) -> bool {
    line.starts_with(['-', '–', '—', '―'])
        && line
            .trim_start_matches(['-', '–', '—', '―', ' '])
            .starts_with(|c: char| !c.is_ascii_digit())
}

fn opens_band(line: &str) -> bool {
    pattern!(r"^(?:[\[|]?[-+−]?[0-9X]{1,2}[\]|]? ?:|[\[{]?(?:LEVEL|Level) [0-9]|•)").is_match(line)
}

/// Says whether a line is only a keyword and its cost, such as `Equip 2`, perhaps with a reminder.
fn is_keyword_with_cost(line: &str) -> bool {
    pattern!(r"^[A-Z][a-z]{3,} (?:[0-9WUBRGX]|\{[^{}]{1,5}\})+(?: \(.*)?$").is_match(line)
}

/// Joins lines by the manual's rules: a full stop or a short line ends a paragraph.
fn joined(
    lines: &[ValueLine],
    habits: Habits,
    starts_paragraph: impl Fn(&str) -> bool,
    is_cut_off: impl Fn(&str) -> bool,
) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut ended = true;
    let mut depth = 0_usize;
    let mut previous = "";
    for (line, indented) in lines.iter().filter(|(line, _)| !line.is_empty()) {
        let may_start = !line.starts_with(char::is_lowercase);
        let follows_whole_line = !is_cut_off(previous)
            && !line.starts_with('(')
            && (is_whole_ability(previous) || (!indented && previous.len() < NARROWEST_WRAP));
        let unwrapped = may_start && ((habits.unwrapped && !indented) || follows_whole_line);
        let is_reminder = line.starts_with('(') && !habits.gencard && !unwrapped;
        previous = line;
        match paragraphs.last_mut() {
            Some(last)
                if is_reminder
                    || !(ended || (depth == 0 && (unwrapped || starts_paragraph(line)))) =>
            {
                *last += &format!(" {line}")
            }
            _ => {
                paragraphs.push(line.clone());
                depth = 0;
            }
        }
        depth = (depth + line.matches('(').count()).saturating_sub(line.matches(')').count());
        let short = line.chars().count() < SHORT_LINE && !line.ends_with(',');
        ended = depth == 0 && (ends_sentence(line) || short || is_keyword_line(line));
    }
    paragraphs
}

/// Splits a paragraph at `<br>` and at the marks that other programs leave for a break.
fn broken(paragraph: &str, habits: Habits) -> Vec<String> {
    let mut text =
        pattern!(r"(?i-u) *(?:<br ?/?>|\x00+) *").replace_all(paragraph, "\n").into_owned();
    if habits.workstation {
        text = pattern!(r"([^ :,-])  +([A-Z0-9%|])").replace_all(&text, "$1\n$2").into_owned();
    }
    let text = pattern!(r#"([a-z0-9]{2}\.["”)]*|\.["”)]+|[a-z]\))([A-Z][a-z ,:]|[0-9\[{])"#)
        .replace_all(&text, "$1\n$2");
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<&str>>().join(" "))
        .filter(|line| !line.is_empty())
        .collect()
}

/// Gives keywords a line of their own, as in `Flying. When…`, or `Flying When…` from a list that lost its breaks.
fn keywords_apart(paragraph: &str, into: &mut Vec<String>) {
    let mut start = 0;
    let sentences = pattern!(r"\.\)? ").find_iter(paragraph).map(|found| found.end());
    let mut depth = 0_usize;
    let mut scanned = 0;
    for at in [0].into_iter().chain(sentences) {
        depth = (depth + paragraph[scanned..at].matches('(').count())
            .saturating_sub(paragraph[scanned..at].matches(')').count());
        scanned = at;
        let end = at + opening_keywords(&paragraph[at..]);
        if at < start || end == at || depth > 0 {
            continue;
        }
        let follower = pattern!(r"^(\.?(?: \([^()]*\))?)(?:$| [A-Z0-9{\[%~]| o[A-Zc0-9])")
            .captures(&paragraph[end..]);
        if let Some(follower) = follower {
            let end = end + follower[1].len();
            into.extend(
                [&paragraph[start..at], &paragraph[at..end]].map(|part| part.trim().to_owned()),
            );
            start = end;
        }
    }
    into.push(paragraph[start..].trim().to_owned());
}

/// Starts a paragraph at each cost that follows a sentence, in a list that lost its breaks.
fn abilities_apart(paragraph: &str) -> String {
    let cost = pattern!(
        r"(\.\)?) ((?:[-+][0-9X]{1,2}|(?:[0-9WUBRGTX]|o[A-Zc0-9]i?|\{[^{}]{1,5}\}|\[[^\[\]]{1,3}\])+(?:, [^.:()]{1,60})?) ?:)"
    );
    cost.replace_all(paragraph, "$1\n$2").into_owned()
}

pub fn of_rules(lines: &[ValueLine], habits: Habits) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for paragraph in joined(
        lines,
        habits,
        |line| {
            is_keyword_line(line)
                || is_keyword_with_cost(line)
                || opens_band(line)
                || is_whole_ability(line)
        },
        is_cut_off,
    ) {
        let paragraph = if habits.gencard { paragraph } else { abilities_apart(&paragraph) };
        for part in broken(&paragraph, habits).iter() {
            keywords_apart(part, &mut paragraphs);
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

pub fn of_prose(lines: &[ValueLine], habits: Habits) -> Vec<String> {
    let attribution = pattern!(
        r#"(["”]|[.!?]) *((?:--?|—|–|―) ?[A-Z"“~<][^.!?]{0,70}(?:\. [A-Z][^.!?]{0,30})?\.?)$"#
    );
    let prose = Habits { workstation: false, ..habits };
    let apart = |paragraph: &String| broken(&attribution.replace(paragraph, "$1\n$2"), prose);
    // A line of verse may stop anywhere.
    joined(lines, habits, is_attribution, |_| false).iter().flat_map(apart).collect()
}
