import pytest

from bitjack.errors import UserError
from bitjack.game.loader import FIRMWARE
from bitjack.lab.chartfile import from_csv, read_chart, to_csv

CHART = read_chart(FIRMWARE / "charts/casino.csv")
CLEAN = to_csv(CHART)
HEADER, *LINES = CLEAN.splitlines()

SAVED = {
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "lower case": CLEAN.lower().encode(),
    "upper case": CLEAN.upper().encode(),
    "title row": f"Zoë's chart, version 2,,\n,,,\n{CLEAN}".encode("cp1252"),
    "empty rows": CLEAN.replace("\nsoft", "\n,,,,,,,,,,,\n\nsoft").encode(),
    "spare columns": "".join(f",{line},,\n" for line in [HEADER, *LINES]).encode(),
    "quotes": "".join(
        '"' + line.replace(",", '", "') + '"\n' for line in [HEADER, *LINES]
    ).encode(),
    "sorted": "\n".join([HEADER, *sorted(LINES)]).encode(),
    "decimals": CLEAN.replace("hard,12,", "hard,12.0,").encode(),
    "words": CLEAN.replace(",P", ",split").replace(",DH", ",D").encode(),
    "all at once": f"sep=;\nMy chart;;\n;;\n{CLEAN.replace(',', ';').lower()}".encode("utf-8-sig"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_chart_reads_the_same_however_it_was_saved(how, tmp_path):
    (tmp_path / "mine.csv").write_bytes(SAVED[how])
    assert read_chart(tmp_path / "mine.csv") == CHART


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (LINES[7] + "\n", "", "hard 12 is missing: add it after line 8"),
        ("hard,6,H", "hard,6,X", "line 3: unknown move 'X' for hard 6 against 2"),
        ("pair,8,P", "pair,8,SP", "line 34: unknown move 'SP'"),
        ("hard,6,H", "hard,6,", "line 3: there is no move for hard 6 against 2"),
        ("hard,6,H", "hard,6,P", "line 3: hard 6 against 2 cannot be split"),
        ("hard,6,", "hard,5,", "line 3: hard 5 is on line 2 too"),
        ("hard,6,", "hard,22,", "line 3: there is no hand 'hard 22'"),
        (",10,A", ",A", "line 1: the header needs one column 10"),
        (HEADER, "", "there is no header row"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(UserError, match=message):
        from_csv(CLEAN.replace(old, new, 1))


@pytest.mark.slow
def test_a_written_chart_plays_as_basic_does_and_an_edit_counts(lab, tmp_path):
    lab.text("chart --csv mine.csv")
    path = tmp_path / "mine.csv"
    assert path.read_text().startswith("hand,value,2,3,4,5,6,7,8,9,10,A\nhard,5,H,")
    basic, mine = lab.json("sim --rounds 20000 --play basic --play mine.csv")
    assert basic["net"] == mine["net"]
    path.write_text(path.read_text().replace(",P", ",H"))
    assert lab.json("chart --play mine.csv")["edge_pct"] > lab.json("chart")["edge_pct"] + 0.3
