from contextlib import ExitStack
from textwrap import dedent

import pytest

from bitjack.testing import Game


@pytest.fixture
def play(tmp_path):
    """Runs a few lines that use the kit, as far as their first question."""
    with ExitStack() as games:

        def play(source, **options):
            program = f"import draw, kit, row, scores\nkit.connect()\n{dedent(source)}\n"
            (tmp_path / "mine.py").write_text(program + "kit.ask('end')\n", encoding="utf-8")
            return games.enter_context(Game(tmp_path / "mine.py", **options))

        yield play
