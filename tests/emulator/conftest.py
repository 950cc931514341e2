import pytest

from support.emulated import MODELS, bare_board


@pytest.fixture(params=MODELS)
def model(request):
    return request.param


@pytest.fixture
def board(model):
    with bare_board(model) as board:
        yield board
