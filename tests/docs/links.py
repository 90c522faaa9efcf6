"""usage: links.py ROOT

Checks that each relative link in the docs leads to a file and a heading, and that each source file
or folder that they name exists. A guide may name a file by the end of its path, as in `x86/frame.c`.
"""
import fnmatch
import os
import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
SOURCE_FOLDERS = ("cpp", "cc1", "as", "ld", "driver", "binutils", "lib", "tests", "man", ".ci")
FULL_PATH = re.compile(rf"(?<![\w/.$-])(?:{'|'.join(map(re.escape, SOURCE_FOLDERS))})/[\w./*-]*[\w/*]")
SHORT_PATH = re.compile(r"`([\w*][\w./*-]*(?:\.(?:c|h|def|sh|py|js|cmake)|/))`")
# A name with a placeholder such as NAME in it, a part of an installation, or a build system's probe.
NOT_SOURCE = re.compile(r"[A-Z]{3}|^lib/mini\b|^(conftest|Check\w+)\.c$")


def source_paths():
    """Each with a slash in front. A folder is there twice, with and without a slash after it."""
    for top in SOURCE_FOLDERS:
        for folder, _, files in os.walk(ROOT / top):
            name = "/" + os.path.relpath(folder, ROOT)
            yield from (name, f"{name}/", *(f"{name}/{file}" for file in files))


def headings(page):
    """As GitHub spells them in links."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)}


def broken_links(page, text):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.S)
    for path, heading in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (heading and heading not in headings(target)):
            yield f"{path}#{heading}".rstrip("#")


def missing_paths(page, text, paths):
    patterns = {name: f"/{name}" for name in FULL_PATH.findall(text)}
    if page.parent.name == "internals":
        patterns = {name: f"*/{name}" for name in [*patterns, *SHORT_PATH.findall(text)]}
    for name, pattern in patterns.items():
        if not NOT_SOURCE.search(name) and not fnmatch.filter(paths, pattern):
            yield name


def main():
    paths = list(source_paths())
    faults = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("man/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        names = {*broken_links(page, text), *missing_paths(page, text, paths)}
        faults += [f"{page.relative_to(ROOT)}: there is no {name}" for name in sorted(names)]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
