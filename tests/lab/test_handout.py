"""The worksheet gives nothing away, and the figures and examples in the lab's pages are true."""

import re
import shlex
from pathlib import Path

import pytest

from bitjack.lab.api import simulate

DOCS = Path(__file__).parents[2] / "docs"
NUMBER = r"\d[\d,]*(?:\.\d+)?"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def experiments(name):
    parts = re.split(r"\n###? ", page(name))
    return {part.partition("\n")[0]: part for part in parts if part[0].isdigit()}


def transcripts(answer):
    """Each command, and the lines that it is said to print."""
    (block,) = re.findall(r"```console\n\$ (.*?)```", answer, re.DOTALL)
    return {command: lines for command, *lines in map(str.splitlines, block.split("\n$ "))}


def bold_figures(answer):
    return re.findall(rf"\*\*({NUMBER})(%?)\*\*", answer)


QUESTIONS, ANSWERS = experiments("worksheet.md"), experiments("classroom.md")


def test_every_command_on_the_worksheet_is_answered_elsewhere():
    assert list(QUESTIONS) == list(ANSWERS)
    for title, question in QUESTIONS.items():
        commands = re.findall("^bitjack .*", question, re.MULTILINE)
        assert set(commands) <= set(transcripts(ANSWERS[title]))
        for figure, percent in bold_figures(ANSWERS[title]):
            assert not (percent and f"{figure}%" in question)
    assert "![" not in page("worksheet.md") and "classroom" not in page("worksheet.md")


@pytest.mark.parametrize("title", ANSWERS)
def test_each_figure_in_an_answer_comes_from_the_output_above_it(title):
    shown = " ".join(line for lines in transcripts(ANSWERS[title]).values() for line in lines)
    assert bold_figures(ANSWERS[title])
    for figure, percent in bold_figures(ANSWERS[title]):
        places = len(figure.partition(".")[2])
        numbers = re.findall(f"({NUMBER}){percent}", shown)
        assert figure in {f"{float(one.replace(',', '')):,.{places}f}" for one in numbers}


@pytest.mark.slow
@pytest.mark.parametrize("title", ANSWERS)
def test_the_commands_print_what_the_answers_show(title, bitjack):
    for command, lines in transcripts(ANSWERS[title]).items():
        status, out, err = bitjack(*shlex.split(command.partition(" --plot")[0])[1:])
        assert status == 0, err
        printed = iter(out.splitlines())
        assert lines and all(line in printed for line in lines), out  # and in that order


@pytest.mark.slow
def test_the_references_python_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", page("lab.md"), re.DOTALL)
    exec(example, {"__name__": "__main__"})
    basic, careful, _, row, gains = capsys.readouterr().out.splitlines()
    assert float(basic.split()[1]) < float(careful.split()[1])
    assert row == str(["DH"] * 10) and gains.startswith("{'surrender': -0.5")


@pytest.mark.slow
def test_the_example_count_picks_out_shoes_that_are_rich_in_aces():
    counter, flat = simulate(bet=[DOCS / "lab-examples/counter.py", "flat"], seed=1)
    assert counter["sat_out"] / counter["rounds"] == pytest.approx(0.71, abs=0.02)
    assert counter["blackjack_pct"] > flat["blackjack_pct"] + 0.4
