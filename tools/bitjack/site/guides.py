"""Turns pages of docs/ into the site's guides, for readers who have no shell.

What lies between `<!-- shell -->` and `<!-- /shell -->` is left out, and what is written inside
`<!-- page: ... -->` is put in. A block of code that the editor can act on gets a button.
"""

import json
import re
import shlex
import shutil
from html import escape
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from markdown_it import MarkdownIt

from bitjack.source.loader import FIRMWARE

DOCS = FIRMWARE.parent / "docs"
# The start of each page's address. Those about making are shown beside the editor.
HOMES = dict.fromkeys(("play", "classroom", "worksheet", "lab"), "#guide?page=")
HOMES |= dict.fromkeys(("your-own-game", "kit", "changing-the-game"), "#make?guide=")
SECTIONS = {"put-it-on-a-microbit": "#put", "the-web-page": "#play", "make": "#make"}
# The flags of `bitjack play` that have a box under the editor, and the label of each.
BOXES = {"stack": "Deal first", "rules": "Rules", "ride": "Ride"}


class Change(NamedTuple):
    file: str
    old: str
    new: str


def write_guides(release: Path) -> None:
    guides = {}
    for name, home in HOMES.items():
        text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
        title = text.partition("\n")[0].removeprefix("# ")
        html = render(name, text)
        guides[name] = {"title": title, "address": home + name, "html": html}
        for image in re.findall(r'data-image="(.*?)"', html):
            shutil.copyfile(DOCS / "images" / image, release / image)
    (release / "guides.json").write_bytes(json.dumps(guides).encode())


def render(name: str, text: str) -> str:
    text = re.sub(r"<!-- shell -->.*?<!-- /shell -->", "", text, flags=re.DOTALL)
    text = re.sub(r"<!-- page:\s(.*?)-->", r"\1", text, flags=re.DOTALL)
    markdown = MarkdownIt().enable("table")
    tokens = markdown.parse(text)
    prose = ""
    for token, following in zip(tokens, tokens[1:] + tokens[:1], strict=True):
        if token.type == "inline":
            prose = token.content
        elif token.type == "heading_open":
            token.attrSet("data-anchor", anchor(following.content))
        elif token.type == "fence" and (html := _block(token.info, token.content, prose)):
            token.type, token.content = "html_block", html
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace('src="images/', 'data-image="')  # only the page knows the release's folder
    return re.sub(
        r'<a href="(.*?)">(.*?)</a>', lambda a: _link(name, *a.groups()), html, flags=re.S
    )


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def changes(diff: str) -> list[Change]:
    """What a recipe's `diff` block does: in each file, some whole lines become others."""
    found = []
    for part in re.split("^--- ", diff, flags=re.MULTILINE)[1:]:
        file, *lines = part.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        found.append(Change(file.strip(), old, new))
    return found


def _block(language: str, code: str, prose: str) -> str | None:
    if language == "diff":
        kinds = {"+": "ins", "-": "del"}
        lines = [
            (kinds.get(line[:1], "span") if not line.startswith("--- ") else "b", escape(line))
            for line in code.splitlines()
        ]
        shown = "".join(f"<{tag}>{line}\n</{tag}>" for tag, line in lines)
        return f"<pre>{shown}</pre>" + _button("Make this change", changes=changes(code))
    if language == "python" and (named := re.search(r"`(\w+\.py)`:$", prose)):
        button = _button("Open it in the editor", program={named[1]: code})
        return f"<pre>{escape(code)}</pre>{button}"
    if language == "sh":
        return _trial(code)
    return None


def _trial(commands: str) -> str:
    """The page's way to do what the first `bitjack play` with a rigged game does."""
    labels = BOXES | {"keys": "Then press"}
    for words in (shlex.split(line, comments=True) for line in commands.splitlines()):
        given = {
            name: words[words.index(f"--{name}") + 1] for name in labels if f"--{name}" in words
        }
        if words[:2] == ["bitjack", "play"] and given:
            steps = (f"{labels[name]}: <code>{escape(given[name])}</code>. " for name in given)
            button = _button("Try it", trial=given, isBlackjack="--game" not in words)
            return f"<p>{''.join(steps)}</p>{button}"
    return "\n"


def _button(label: str, **action: object) -> str:
    return f'<button type="button" data-action="{escape(json.dumps(action))}">{label}</button>\n'


def _link(page: str, target: str, words: str) -> str:
    """A link to something that the site does not have becomes plain words."""
    path, _, heading = target.partition("#")
    file = PurePosixPath(path or page)
    if target.startswith("https:") or re.match(r"#(lab|make|put|play)(\?|$)", target):
        return f'<a href="{target}">{words}</a>'
    if file.stem in HOMES:
        target = HOMES[file.stem] + file.stem + (heading and f"&amp;at={heading}")
    elif file.parent.name == "examples":
        target = f"#make?guide={page}&amp;program={file.name}"
    elif not (target := SECTIONS.get(heading, "")):
        return words
    return f'<a href="{target}">{words}</a>'
