"""From `cargo metadata` on standard input, the licences of the crates that a release is built from. Each text stands once."""
import json
import re
import sys
from pathlib import Path


def used(metadata: dict) -> set[str]:
    """Build dependencies count, since the fonts and the dictionary come from them."""
    nodes: dict[str, dict] = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    found: set[str] = set()
    waiting: list[str] = [metadata["resolve"]["root"]]
    while waiting:
        for dependency in nodes[waiting.pop()]["deps"]:
            if dependency["pkg"] not in found and any(kind["kind"] != "dev" for kind in dependency["dep_kinds"]):
                found.add(dependency["pkg"])
                waiting.append(dependency["pkg"])
    return found


def texts(package: dict) -> list[str]:
    files: list[Path] = sorted(Path(package["manifest_path"]).parent.iterdir())
    named: list[Path] = [path for path in files if path.is_file() and re.match("licen[cs]e|copying|notice", path.name, re.I)]
    stated: str = f"Under {package['license']}, by {', '.join(package['authors']) or 'its authors'}."
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in named] or [stated]


def main() -> None:
    metadata: dict = json.load(sys.stdin)
    wanted: set[str] = used(metadata)
    by_text: dict[str, list[str]] = {}
    for package in metadata["packages"]:
        for text in texts(package) if package["id"] in wanted else []:
            by_text.setdefault(text, []).append(f"{package['name']} {package['version']}")
    sys.stdout.reconfigure(encoding="utf-8")
    print("# Licences of the parts of Cardwright")
    for text, names in by_text.items():
        print(f"\n## {', '.join(names)}\n\n````text\n{text}\n````")


if __name__ == "__main__":
    main()
