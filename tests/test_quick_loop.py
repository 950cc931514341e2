"""The tests stay quick, and leave the user's folders alone."""

import pytest

from bitjack import cache
from bitjack.build.hexfile import add_program
from host_sim.emulator import EmulatedBoard


@pytest.mark.parametrize("costly", [lambda: EmulatedBoard("", "v1"), lambda: add_program({})])
def test_a_quick_test_that_does_something_costly_is_told_what_to_do(costly):
    with pytest.raises(AssertionError, match="add @pytest.mark.slow"):
        costly()


def test_the_labs_cache_is_the_tests_own(pytestconfig):
    assert cache.folder().is_relative_to(pytestconfig.rootpath / "build")
