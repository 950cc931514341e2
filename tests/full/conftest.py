import pytest

from support.full import FullGame


@pytest.fixture
def start():
    """Starts games in the full edition, and closes them afterwards."""
    games = []

    def start(*args, **options):
        games.append(FullGame(*args, **options))
        return games[-1]

    yield start
    for game in games:
        game.board.close()
