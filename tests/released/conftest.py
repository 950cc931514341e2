import io
import shlex
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from bitjack.cli import main

HERE = Path(__file__).parent

pytest.register_assert_rewrite("released.promise")


@pytest.fixture
def bitjack(tmp_path, monkeypatch):
    """Runs a command line, in a folder with copies of the users' files, and returns its output."""
    for folder in ("programs", "examples"):
        shutil.copytree(HERE / folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "share"))

    def run(line):
        monkeypatch.setattr(sys, "argv", ["bitjack", *shlex.split(line)])
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
            sys.exit(main())
        assert not stop.value.code, f"bitjack {line}\n{out.getvalue()}{err.getvalue()}"
        return out.getvalue()

    return run
