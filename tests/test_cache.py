"""The cache gives back just what a stage returned, and stands aside when anything is wrong."""

import multiprocessing
import os
import random
import subprocess
import sys

import pytest

from bitjack import cache
from bitjack.build import build, two_cores
from bitjack.build.compile import tree
from bitjack.source.settings import Settings


class Stage:
    """Each call is as if from a new process."""

    def __init__(self):
        self.runs = 0

    def __call__(self, seed=1):
        def noise(seed, names):
            self.runs += 1
            return random.Random(seed).randbytes(50_000)  # so large that it gets a file to itself

        cache._in_memory.clear()
        return cache.cached(noise)(seed, {"a", "b"})


@pytest.fixture
def stage(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(cache, "_in_memory", {})
    return Stage()


def test_an_unchanged_stage_runs_once(stage):
    assert stage() == stage()
    assert stage.runs == 1


def test_other_arguments_or_other_code_make_a_new_entry(stage, monkeypatch):
    assert stage() != stage(2)
    monkeypatch.setattr(cache, "_code_behind", lambda module: "edited")
    stage()
    assert stage.runs == 3


def test_the_fingerprint_covers_inner_folders(tmp_path):
    (source := tmp_path / "passes/fold.py").parent.mkdir()
    source.write_text("")
    before = cache.fingerprint.__wrapped__(tmp_path)
    source.write_text("edited = True")
    assert cache.fingerprint.__wrapped__(tmp_path) != before


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-2], lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:]]
)
def test_a_damaged_entry_is_made_again(stage, damage):
    right = stage()
    (entry,) = cache.folder().rglob("*.val")
    entry.write_bytes(damage(entry.read_bytes()))
    assert stage() == stage() == right
    assert stage.runs == 2


@pytest.mark.parametrize("name", ["results", "results/cache.db"])
def test_a_cache_that_cannot_be_opened(stage, name):
    (path := cache.folder() / name).parent.mkdir(exist_ok=True)
    path.write_text("something else is in the way")
    assert stage() == stage()
    assert stage.runs == 2


def test_a_web_page_uses_no_disk(stage, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "ON_A_PAGE", True)
    assert stage() == stage()
    assert not list(tmp_path.iterdir())


def test_only_the_compiled_code_that_was_used_lately_is_kept(tmp_path):
    (tmp_path / "bitjack-lab-notes").mkdir()
    names = [f"{number:016x}" for number in range(cache.MOST_CODE_FOLDERS + 1)]
    for age, name in enumerate(names[:-1]):
        os.utime(cache.code_folder(tmp_path, name), (age, age))
    cache.code_folder(tmp_path, names[0])
    cache.code_folder(tmp_path, names[-1])
    kept = {path.name.removeprefix("bitjack-lab-") for path in tmp_path.iterdir()}
    assert kept == {"notes", *names} - {names[1]}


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
    written = {entry: entry.stat().st_ino for entry in tmp_path.rglob("*.val")}
    assert written and start(2).wait() == 0
    assert {entry: entry.stat().st_ino for entry in tmp_path.rglob("*.val")} == written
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
