import pytest

from support.emulated import MODELS


@pytest.fixture(params=MODELS)
def model(request):
    return request.param
