"""The cache gives back just what a stage returned, and stands aside when anything is wrong."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from bitjack.build import build, cache, presets, two_cores
from bitjack.build.compile import tree
from bitjack.build.edition import Edition, compile_program
from bitjack.lab import cache as charts
from bitjack.lab.exact import calculate
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from support.built import one_file

PROGRAM = one_file("def half(n):\n    return n // 2\nprint(half(int(input())), open('font'))")


class Stage:
    """Each call is as if from a new process."""

    def __init__(self):
        self.runs = 0

    def __call__(self, program=PROGRAM):
        def stage(program) -> Edition:
            self.runs += 1
            return compile_program(program, "v1")

        cache._in_memory.clear()
        return cache.cached(stage)(program)


@pytest.fixture
def stage(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(cache, "_in_memory", {})
    compile_program(PROGRAM, "v1")  # so that the runtime's tables are known
    shutil.rmtree(cache.folder(), ignore_errors=True)
    return Stage()


def test_an_unchanged_stage_runs_once(stage):
    assert stage() == stage() == compile_program(PROGRAM, "v1")
    assert stage.runs == 1


def test_an_edit_to_the_program_or_the_build_is_a_new_entry(stage, monkeypatch):
    assert stage() != stage(one_file("print(1)"))
    monkeypatch.setattr(cache, "FINGERPRINT", "edited")
    stage()
    assert stage.runs == 3


def test_the_fingerprint_covers_the_passes(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(cache.__file__).parent, tmp_path / "build")
    monkeypatch.setattr(cache, "__file__", str(copy / "cache.py"))
    before = cache._fingerprint()
    (copy / "compile/passes/fold.py").write_text("")
    assert cache._fingerprint() != before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, key: b"",
        lambda data, key: data[:-2],
        lambda data, key: data[:99] + bytes([data[99] ^ 1]) + data[100:],
        lambda data, key: zlib.compress(zlib.decompress(data).replace(key.encode(), b"other")),
        lambda data, key: zlib.compress(json.dumps([key, [1, 2]]).encode()),
        lambda data, key: zlib.compress(b"[" * 100_000),
        lambda data, key: zlib.compress(bytes(2 * cache.LARGEST_ENTRY), 1),
    ],
)
def test_a_damaged_entry_is_made_again(stage, damage):
    right = stage()
    (entry,) = cache.folder().iterdir()
    entry.write_bytes(damage(entry.read_bytes(), entry.stem))
    assert stage() == stage() == right
    assert stage.runs == 2


def test_a_folder_that_cannot_be_written(stage):
    cache.folder().write_text("a file is in the way")
    assert stage() == stage()
    assert stage.runs == 2


def test_a_web_page_uses_no_disk(stage, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert stage() == compile_program(PROGRAM, "v1")
    assert not list(tmp_path.iterdir())


def test_the_least_used_entries_go_and_other_files_stay(stage, monkeypatch):
    stage()
    (used,) = cache.folder().iterdir()
    stale, notes = used.with_stem("0" * 40), used.with_name("notes.txt")
    for path in (stale, notes):
        path.write_bytes(bytes(5000))
    for age, path in enumerate((notes, used, stale)):
        os.utime(path, (age, age))
    stage()
    monkeypatch.setattr(cache, "MOST_BYTES", 5000)
    stage(one_file("print(1)"))
    assert (used.exists(), notes.exists(), stale.exists()) == (True, True, False)


def test_names_sort_alike_whatever_was_built_before(monkeypatch):
    monkeypatch.setattr(tree, "_serial_numbers", iter([999, 1000]))
    assert tree.new_local("n") < tree.new_local("n")


@pytest.mark.slow
def test_builds_that_share_a_folder_give_the_same_bytes(tmp_path):
    def start(number):
        command = [sys.executable, "-m", "bitjack", "build", "--game", "deck-demo", "--board", "v1"]
        environment = os.environ | {cache.FOLDER_VARIABLE: str(tmp_path)}
        return subprocess.Popen([*command, "-o", tmp_path / f"{number}.hex"], env=environment)

    assert [build.wait() for build in [start(0), start(1)]] == [0, 0]
    written = {entry: entry.stat().st_ino for entry in (tmp_path / "build").iterdir()}
    assert start(2).wait() == 0
    assert {entry: entry.stat().st_ino for entry in (tmp_path / "build").iterdir()} == written
    assert len({path.read_bytes() for path in tmp_path.glob("*.hex")}) == 1


@pytest.mark.slow
def test_a_second_process_compiles_the_lean_editions_once(stage, monkeypatch):
    started = []

    def process(**options):
        started.append(options)
        return multiprocessing.get_context("spawn").Process(**options)  # as on Windows and macOS

    monkeypatch.setattr(multiprocessing, "Process", process)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    two_cores.compile_ahead(Settings())
    cache._in_memory.clear()
    monkeypatch.setattr("bitjack.build.edition.optimised", None)  # so nothing more can be compiled
    two_cores.compile_ahead(Settings())
    assert list(build(Settings()).usage) == ["v1", "v2"]
    assert len(started) == 1


@pytest.mark.slow
def test_a_custom_tables_chart_is_calculated_once(tmp_path, monkeypatch):
    monkeypatch.setattr(charts, "folder", lambda: tmp_path)
    rules = Rules.parse("decks=2,soft=hit")
    first = presets.packed.__wrapped__(rules)
    monkeypatch.setattr(calculate, "best_chart", None)
    assert presets.packed.__wrapped__(rules) == first
