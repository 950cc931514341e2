"""However a log was saved, it gives the same rounds."""

import io
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bitjack.log.reader import read_events
from bitjack.log.replay.checker import Checker
from bitjack.source.rules import Rules
from host_sim.lines import LONGEST_LINE, LineSplitter
from support.logs import as_bytes, findings, problems, random_log, rounds_in

LOG = random_log(6, "soft=hit,decks=2", seed=2)
TEXT = as_bytes(LOG).decode()


def story(log):
    return [(r.number, r.rules, r.hands, r.net, r.bank, r.problem) for r in rounds_in(log)]


def each_line(template):
    return as_bytes(template.format(line) for line in LOG)


SAME_LINES = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "cr cr lf": TEXT.replace("\n", "\r\r\n").encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16 unmarked": TEXT.encode("utf-16-le"),
    "utf-16 appended to utf-8": as_bytes(LOG[:20]) + as_bytes(LOG[20:]).decode().encode("utf-16"),
    "no last newline": TEXT.rstrip().encode(),
    "a V1's NUL": b"\0" + TEXT.encode(),
    "minicom": each_line("[2026-03-01 10:15:00.123] {}"),
    "arduino": each_line("10:15:00.123 -> {}"),
    "no space after the time": each_line("[10:15:00]{}"),
    "tab": each_line("1772360100.25\t{}"),
    "colour": each_line("\x1b[32m[10:15:00]\x1b[0m {}\x1b[0m"),
    "quoted": each_line('10:15:00,"{}"'),
    "time at the end": each_line("{}\t[10:15:00 AM]"),
    "an ellipsis": each_line("{} ..."),
    "padded": each_line("  {}  "),
}
MORE_LINES = {
    "blank lines": TEXT.replace("\n", "\n\n").encode(),
    "putty": f"=~=~=~=~= PuTTY log 2026.03.01 10:15:00 =~=~=~=~=\n{TEXT}".encode(),
    "noise": b"\xff\xfe\x80 junk\n" + TEXT.encode() + b"--- exit ---\n",
    "a very long line": as_bytes([*LOG[:8], "bet a=" * 1_000_000, *LOG[8:]]),
}


@pytest.mark.parametrize("name", SAME_LINES | MORE_LINES)
def test_saved_another_way(name):
    assert len(story(LOG)) == 6
    assert story((SAME_LINES | MORE_LINES)[name]) == story(LOG)


@pytest.mark.parametrize("name", SAME_LINES)
def test_line_numbers_are_the_editors(name):
    bets = [number for number, line in enumerate(LOG, 1) if line.startswith("bet")]
    assert [round_.bet.line for round_ in rounds_in(SAME_LINES[name])] == bets


def test_a_log_cut_at_any_byte_of_its_end():
    data = TEXT.encode()
    for end in range(data.index(b"bet round=6"), len(data) - 1):
        assert story(data[:end]) == story(LOG)[:5], data[:end][-30:]
        assert problems(data[:end]) == []


@pytest.mark.parametrize("rules", ["", "bet=first"])
def test_a_log_cut_at_any_byte_of_its_start(rules):
    log = random_log(3, rules)
    header, data = as_bytes(log[1:2]), as_bytes(log[2:])
    for start in range(data.index(b"result round=1") + 10):
        assert problems(header + data[start:]) == [], data[start:][:30]
        assert story(header + data[start:])[-2:] == story(log)[-2:]


def test_a_last_line_cut_in_a_key_and_then_ended_by_an_editor():
    data = TEXT[: TEXT.rindex(" bank=") + 3].encode() + b"\n"
    assert (story(data), problems(data)) == (story(LOG)[:5], [])


def test_a_wrong_last_line_is_not_mistaken_for_a_cut_one():
    assert len(problems(TEXT.rstrip().encode() + b"0")) == 1


def peak_memory(data):
    stream = io.BytesIO(data)
    tracemalloc.start()
    for _ in Checker(Rules()).follow(read_events(stream)):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.slow
def test_memory_does_not_grow_with_the_log():
    game = as_bytes(random_log(400))
    usual = peak_memory(game * 2)
    assert peak_memory(game * 6) < usual * 1.2
    assert peak_memory(b"x" * 20_000_000) < usual


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([b"a", b"b", b"\r", b"\n", b"\0"])), st.integers(1, 5))
def test_lines_do_not_depend_on_how_the_bytes_arrive(pieces, size):
    data = b"".join(pieces) + b"end\n"
    splitter = LineSplitter()
    lines = [line for n in range(0, len(data), size) for line in splitter.feed(data[n : n + size])]
    assert lines == LineSplitter().feed(data)


def test_a_long_line_comes_in_pieces_that_share_its_number():
    lines = LineSplitter().feed(b"x" * (LONGEST_LINE + 1) + b"\nok\n")
    assert [(len(line.data), line.number, line.too_long) for line in lines] == [
        (LONGEST_LINE, 1, True),
        (1, 1, True),
        (2, 2, False),
    ]


VALUES = st.sampled_from(["", "0", "1", "-1", "10", "AH", "split", "9" * 30, "٣", "=", "first"])


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(LOG) - 1), st.integers(1, 3), VALUES), max_size=6))
def test_no_damage_crashes_it(changes):
    log = [line.split() for line in LOG]
    for line, word, value in changes:
        word = min(word, len(log[line]) - 1)
        log[line][word] = f"{log[line][word].partition('=')[0]}={value}"
    assert len(findings([" ".join(words) for words in log])) >= 1
