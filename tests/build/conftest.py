import pytest

from bitjack.source.settings import Settings


@pytest.fixture
def own(tmp_path):
    """Saves a user's program, and any modules beside it. Returns the settings that build it."""

    def save(source, **modules):
        for name, text in {"mine": source, **modules}.items():
            (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
        return Settings(game=str(tmp_path / "mine.py"))

    return save
