"""What the site makes of the manual and of the docstrings."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from bitjack.site import guides
from bitjack.site.reference import reference


def rendered(name):
    return guides.render(name, (guides.DOCS / f"{name}.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", guides.HOMES)
def test_a_guide_links_only_to_headings_that_the_site_has(name):
    html = rendered(name)
    for page, heading in re.findall(r'href="#\w+\?(?:page|guide)=([\w-]+)&amp;at=(.*?)"', html):
        assert f'data-anchor="{heading}"' in rendered(page)


def test_the_editor_has_help_for_every_call_of_the_kit():
    scopes = reference(Path(find_spec("microbit").origin).parents[1])
    page = (guides.DOCS / "kit.md").read_text(encoding="utf-8").partition("## Testing")[0]
    calls = re.findall(r"^\| `(\w+)\.(\w+)\(", page, re.MULTILINE)
    assert calls
    for owner, name in calls:
        assert scopes["Deck" if owner == "deck" else owner][name]["doc"], (owner, name)
    assert "pressed" in scopes[scopes[""]["button_a"]["scope"]]["was_pressed"]["doc"]
    assert "read_digital" in scopes[scopes[""]["pin0"]["scope"]]
