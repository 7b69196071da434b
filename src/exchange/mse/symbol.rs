//! This module turns MSE's set symbol into an SVG. Parts that cut away are drawn white, which counts as empty.

use maud::{PreEscaped, html};

use super::tree::{self, Keys};

const DEEPEST: usize = 6;

fn pair(text: &str) -> [f32; 2] {
    let mut numbers = text
        .split(['(', ',', ')'])
        .filter_map(|number| number.trim().parse::<f32>().ok())
        .filter(|number| number.is_finite());
    [(); 2].map(|()| numbers.next().unwrap_or(0.0) * 100.0)
}

fn outline(part: &Keys<'_>) -> String {
    let points: Vec<Keys<'_>> = part.all("point").map(tree::Node::keys).collect();
    let mut data = String::new();
    for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
        let [[x, y], [after_x, after_y], [to_x, to_y], [before_x, before_y]] = [
            from.text("position"),
            from.text("handle_after"),
            to.text("position"),
            to.text("handle_before"),
        ]
        .map(|text| pair(&text));
        if data.is_empty() {
            data = format!("M{x} {y}");
        }
        data += &match from.text("line_after").trim() {
            "curve" => format!(
                "C{} {} {} {} {to_x} {to_y}",
                x + after_x,
                y + after_y,
                to_x + before_x,
                to_y + before_y
            ),
            _ => format!("L{to_x} {to_y}"),
        };
    }
    data
}

/// The first part lies on top.
fn parts(group: &Keys<'_>, depth: usize) -> String {
    let mut drawn = Vec::new();
    for part in group.all("part").filter(|_| depth < DEEPEST).map(tree::Node::keys) {
        let inner = parts(&part, depth + 1);
        let [x, y] = pair(&part.text("center"));
        drawn.push(match (part.text("type").trim(), part.text("combine").trim()) {
            ("group", _) => inner,
            ("symmetry", _) => {
                let copies = part
                    .text("copies")
                    .trim()
                    .parse()
                    .unwrap_or(2)
                    .clamp(1, if depth == 0 { 16 } else { 2 });
                let [across, down] = pair(&part.text("handle"));
                let is_mirror = part.text("kind").trim() == "reflection";
                let axis = down.atan2(across).to_degrees();
                let copy = |at: u32| {
                    let mirrored = if is_mirror && at % 2 == 1 {
                        format!("rotate({axis}) scale(1 -1) rotate({})", -axis)
                    } else {
                        String::new()
                    };
                    let turn = 360 * (at - at % 2 * u32::from(is_mirror)) / copies;
                    let moves = format!(
                        "translate({x} {y}) rotate({turn}) {mirrored} translate({} {})",
                        -x, -y
                    );
                    html! { g transform=(moves) { (PreEscaped(&inner)) } }.0
                };
                (0..copies).map(copy).collect()
            }
            (_, "subtract" | "difference" | "border") => {
                html! { path fill="white" d={ (outline(&part)) "Z" } {} }.0
            }
            (_, "overlap") => {
                html! { path stroke="white" stroke-width="3" d={ (outline(&part)) "Z" } {} }.0
            }
            _ => html! { path d={ (outline(&part)) "Z" } {} }.0,
        });
    }
    drawn.reverse();
    drawn.join("\n")
}

pub fn as_svg(text: &str) -> Option<String> {
    let drawn = parts(&tree::parse(text), 0);
    let svg = html! { svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" { "\n" (PreEscaped(&drawn)) "\n" } "\n" };
    drawn.contains("d=\"M").then_some(svg.0)
}
