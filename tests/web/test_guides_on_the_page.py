"""The web page shows the guides, to readers who have no shell."""

import re

import pytest

from bitjack.site import guides


@pytest.mark.parametrize("name", guides.HOMES)
def test_a_guide_on_the_page_names_no_flag(name):
    html = guides.render(name, (guides.DOCS / f"{name}.md").read_text(encoding="utf-8"))
    assert not re.findall(r"<code>[^<]*--[a-z][^<]*", html)
    assert "<code>bitjack " not in html or guides.HOMES[name].startswith("#guide")
