import json

import pytest

from bitjack import cli


class Lab:
    """Runs `bitjack lab` in this process, where the compiled code is loaded only once."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, line):
        try:
            status = cli.main(["lab", *line.split()])
        except SystemExit as exit:
            status = exit.code
        return status, *self.capsys.readouterr()

    def text(self, line):
        status, out, err = self.run(line)
        assert status == 0, err
        return out

    def json(self, line):
        return json.loads(self.text(line + " --json"))

    def refusal(self, line):
        status, out, err = self.run(line)
        assert status and not out
        assert err.startswith("bitjack: ") and err.count("\n") == 1
        return err


@pytest.fixture
def lab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lab(capsys)
