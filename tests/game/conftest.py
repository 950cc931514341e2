import pytest

from support.game import Game


@pytest.fixture
def lean():
    """Starts games in the lean edition, and closes them afterwards."""
    games = []

    def start(*args, **options):
        games.append(Game(*args, **options))
        return games[-1]

    yield start
    for game in games:
        game.board.close()


@pytest.fixture(params=["lean", "full"])
def start(request, lean):
    """Starts games in each edition in turn."""
    return lambda *args, **options: lean(*args, full=request.param == "full", **options)
