"""A user's function gives what it gives in plain Python, whether or not the lab compiles it."""

import random
import sys
from pathlib import Path

import numpy as np
import pytest

from bitjack.lab import api
from bitjack.lab.simulation.user_functions import functions_in_file

pytestmark = pytest.mark.slow

SHORT = "sim --rounds 2000 --seed 1 --limit 100000"
HEAD = "import math\nTAGS = (0, 0, 1, 1, 2, 2, 1, 1, 0, 0, -2, -1)\ndef half(x): return x // 2\n"
COMPILED = [
    "return 10 * (seen.running_count % 7) + half(seen.last_net) - seen.running_count // -3",
    "c = 0\n    for v in range(2, 12):\n        c += TAGS[v] * seen.shown[v]\n    return 10 * c",
    "return math.floor(seen.true_count) * -10 + int(seen.true_count * 30) + TAGS[-2]",
    "return 10 * sum(seen.shown[2:7]) + max(seen.shown[-2:])",
    "return seen.bank * seen.bank % 970",  # past 64 bits
    "return 4294967296 * seen.unseen * 4294967296 % 970",
    "x = 10 if seen.last_net in (10, 20) else 25.5\n    return x * (2 + -(seen.last_net > 0))",
    "return 100 * (seen.last_net and 2 or 1) - 50 * (0 < seen.true_count < 2) + abs(seen.soft)",
]
PLAIN = [
    "return 160 * 2 ** min(seen.running_count, 0)",
    "return 1 << abs(seen.running_count) * 9 >> 60",
    "return round(seen.true_count * 100, -1)",
    "return 10 + 10 * (seen.last_net is not False)",
]


def without_numba(lab, monkeypatch, line):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "numba", None)
        return lab.run(line)


@pytest.mark.parametrize("body", COMPILED + PLAIN)
def test_a_bettor_bets_the_same_and_the_lab_says_when_it_is_plain(lab, monkeypatch, body):
    Path("mine.py").write_text(f"{HEAD}def bet(seen):\n    {body}")
    status, out, err = lab.run(f"{SHORT} --bet mine.py")
    assert (status, out) == without_numba(lab, monkeypatch, f"{SHORT} --bet mine.py")[:2]
    assert status == 0 and ("as plain Python" in err) == (body in PLAIN)


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("if seen.unseen > 300:\n        chips = 10\n    return chips", "UnboundLocalError"),
        ("for i in range(seen.unseen - 300):\n        pass\n    return i", "UnboundLocalError"),
        ("for i in range(seen.true_count):\n        pass\n    return 10", "TypeError"),
        ("return TAGS[seen.running_count]", "IndexError"),
        ("return 10 / (seen.true_count + seen.last_bet)", "ZeroDivisionError"),
        ("return math.sqrt(seen.true_count)", "ValueError"),
        ("assert seen.last_net < 20\n    return 10", "AssertionError"),
        ("if seen.last_net < 20:\n        return 10", "returned None"),
    ],
)
def test_a_bettor_fails_as_python_does(lab, body, error):
    Path("mine.py").write_text(f"{HEAD}def bet(seen):\n    {body}")
    assert error in lab.refusal(f"{SHORT} --bet mine.py")


def test_a_file_that_has_changed_since_it_was_read_is_not_what_gets_compiled(tmp_path):
    (path := tmp_path / "mine.py").write_text("def bet(seen): return 10")
    old = functions_in_file(path, "bet")["bet"]
    path.write_text("def bet(seen): return 20")
    assert functions_in_file(path, "bet")["bet"].machine_code and not old.machine_code


def test_the_users_process_is_left_alone():
    import numba

    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), dict(vars(numba.config))

    before = states()
    api.simulate(bet=lambda seen: random.choice([10, 20]) * np.random.randint(1, 3), rounds=100)
    assert states() == before and numba.config.LOOP_VECTORIZE
