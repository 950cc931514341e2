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


EDITIONS = {"v1": {}, "lean-on-v2": {"display": "either"}, "full": {"full": True}}


@pytest.fixture(params=EDITIONS)
def start(request, lean):
    """Starts games in each edition in turn."""
    return lambda *args, **options: lean(*args, **EDITIONS[request.param], **options)
