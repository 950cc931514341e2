"""The web page shows the guides to making a game, to readers who have no shell."""

import re

import pytest

from bitjack.site import guides


@pytest.mark.parametrize("name", ["your-own-game", "kit", "changing-the-game"])
def test_a_guide_on_the_page_names_no_command_or_flag(name):
    html = guides.render(name, (guides.DOCS / f"{name}.md").read_text(encoding="utf-8"))
    assert not re.findall(r"<code>(?:--[a-z]|bitjack )[^<]*", html)
