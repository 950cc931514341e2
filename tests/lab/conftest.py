import json

import pytest


class Lab:
    """Runs `bitjack lab` in this process, where the compiled code is loaded only once."""

    def __init__(self, bitjack):
        self._bitjack = bitjack

    def run(self, line):
        return self._bitjack("lab", *line.split())

    def text(self, line):
        status, out, err = self.run(line)
        assert status == 0, err
        return out

    def json(self, line):
        return json.loads(self.text(line + " --json"))

    def refusal(self, line):
        outcome = self.run(line)
        assert outcome.refused() and not outcome.out, outcome
        return outcome.err


@pytest.fixture
def lab(bitjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lab(bitjack)
