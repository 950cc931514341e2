import pytest

from support.full import FullGame
from support.ride import saved


@pytest.fixture
def aboard():
    """Starts a board that has a saved ride, and closes it afterwards."""
    games = []

    def aboard(stack="", oled=True, rules="", files=None, **ride):
        games.append(FullGame(stack, rules, files=files or saved(**ride), oled=oled))
        return games[-1]

    yield aboard
    for game in games:
        game.board.close()
    # After a crash the board restarts and the ride resumes, so a test might not notice.
    assert not any(game.events("Traceback") for game in games)
