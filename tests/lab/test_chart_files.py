import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

from bitjack.errors import UserError
from bitjack.lab.charts.chart import ROWS, UP_CARDS, Chart, value_name
from bitjack.lab.charts.chart_file import from_text, read_file, to_csv
from bitjack.lab.exact.kept import STORED, chart_for
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules


def read_chart(path):
    return read_file(path).with_das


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
    "full-width letters": CLEAN.replace("DH", "\uff24\uff28").encode(),
    "decimals": CLEAN.replace("hard,12,", "hard,12.0,").encode(),
    "words": CLEAN.replace(",P", ",split").replace(",DH", ",D").encode(),
    "Markdown": "\n".join(
        f"| {line.replace(',', ' | ')} |" for line in [HEADER, ",".join([":-:"] * 12), *LINES]
    ).encode(),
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
        ("hard,6,H", "hard,6,SH", "line 3: unknown move 'SH'"),
        ("hard,12,H", "hard,12,H,H", "line 9 has 11 moves for 10 dealer's cards"),
        ("hard,12,H,", "hard,12,", "line 9: there is no move for hard 12 against A"),
        (LINES[7], "hard,12", "line 9: there is no move for hard 12 against 2"),
        ("hard,6,", "hard,05-Aug,", "made it a date"),
        ("hard,6,H", "hard,6,", "line 3: there is no move for hard 6 against 2"),
        ("hard,6,H", "hard,6,P", "line 3: hard 6 against 2 cannot be split"),
        ("hard,6,", "hard,,", "line 3: the row has no hand"),
        ("hard,6,", "hard,5,", "line 3: hard 5 is on line 2 too"),
        ("hard,6,", "hard,22,", "line 3: there is no hand 'hard 22'"),
        (",10,A", ",A", "line 1: the header needs one column 10"),
        (CLEAN, "my shopping\neggs,6", "there is no header row"),
        (CLEAN, "Hand,2-6,7-A\n12-16,stand,hit", "line 1: give each dealer's card in 2-6 a column"),
        ("hard,5,H", "hard,5,❶", "line 2: unknown move"),
        ("pair,2,", "pair,❷,P,P,P,P,P,P,H,H,H,H\npair,14,", "there is no hand 'pair ❷'"),
        (CLEAN, HEADER, "there are no rows"),
        (CLEAN, "H,H,H,H,H,H,H,H,H,H\n" * 30, "the rows have no names"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(UserError, match=message):
        from_text(CLEAN.replace(old, new, 1))


@pytest.mark.parametrize("name", STORED)
def test_a_stored_chart_is_what_its_file_says(name):
    assert chart_for(STORED[name]) == read_chart(FIRMWARE / f"charts/{name}.csv")


def test_what_the_lab_prints_is_a_chart(lab):
    Path("mine.txt").write_text(lab.text("chart"))
    assert read_chart(Path("mine.txt")) == CHART


def test_writing_a_chart_keeps_an_edited_one(lab, tmp_path):
    for edited in ("first", "second"):
        (tmp_path / "mine.csv").write_text(edited)
        assert "is kept as mine.old" in lab.run("chart --csv mine.csv").err
    lab.text("chart --csv mine.csv")
    assert [path.read_text() for path in sorted(tmp_path.glob("*.old*"))] == ["first", "second"]


@pytest.mark.slow
def test_a_written_chart_plays_as_basic_does_and_an_edit_counts(lab, tmp_path):
    lab.text("chart --csv mine.csv")
    path = tmp_path / "mine.csv"
    assert path.read_text().startswith("hand,value,2,3,4,5,6,7,8,9,10,A\nhard,5,H,")
    basic, mine = lab.json("sim --rounds 20000 --play basic --play mine.csv")
    assert basic["net"] == mine["net"]
    path.write_text(path.read_text().replace(",P", ",H"))
    assert lab.json("chart --play mine.csv")["edge_pct"] > lab.json("chart")["edge_pct"] + 0.3


# Charts as people write them

NAMES = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
LOW = list("23456789")
COLUMNS = [
    [*LOW, "10", "A"],
    [*LOW, "T", "11"],
    ["1", *LOW, "10"],
    [*"AKQJ", "10", *reversed(LOW)],
    [*NAMES[1:], "Jack", "Queen", "King", "Ace"],
]
VALUES = {name: value for value, name in enumerate(NAMES, 1)} | {"A": 1, "11": 1}
VALUES |= {str(value): value for value in range(1, 10)}
LABELS = {  # {n} is a total, and {c} is a pair's card or the one beside the ace
    "joined": ("{n}", "A{c}", "{c}{c}"),
    "commas": ("{n}", "A,{c}", "{c},{c}"),
    "dashes": ("{n}", "A-{c}", "{c}-{c}"),
    "letters": ("H{n}", "S{n}", "P{c},{c}"),
    "after": ("{n}H", "{n}S", "{c}s"),
    "words": ("Hard {n}", "Soft {n}", "Pair of {c}"),
    "headings": ("{n}", "{n}", "{c}"),
}
SPELLINGS = [
    {"DH": "D", "DS": "Ds", "RH": "Sr", "RS": "Rs", "RP": "Rp"},
    {"DH": "Dh", "DS": "D/S", "RH": "R/H", "P": "SP"},
    {"H": "Hit", "S": "Stand", "P": "Split", "DH": "double down/hit", "DS": "double down/stand"},
]


def random_chart(chance):
    """Only hard 13 to 16 are as usual, since a file with no header is understood by them."""
    choices = ["H", "S", "DH", "DS", "RH", "RS"]
    cells = {}
    for row in ROWS:
        usual = row in [("hard", 4), ("soft", 12), *(("hard", total) for total in range(13, 17))]
        for up in UP_CARDS:
            cell = chance.choice(choices + ["P", "P", "RP"] * (row[0] == "pair"))
            cells[row, up] = CHART.cells[row, up] if usual else cell
    return Chart(cells)


def written(chart, labels, chance):
    columns, spelling = chance.choice(COLUMNS), chance.choice(SPELLINGS)
    spaced = spelling is not SPELLINGS[2]
    delimiter = chance.choice([",", ";", "\t", " | "] + ["  "] * spaced)
    has_header = columns is COLUMNS[3] or chance.random() < 0.7
    quote = '"' if delimiter == "," and (not has_header or chance.random() < 0.5) else ""
    sections = []
    for kind, label in zip(("hard", "soft", "pair"), LABELS[labels], strict=True):
        lines = []
        for row, _ in chart.printed_rows():
            if row[0] == kind:
                name = label.format(n=row[1], c=value_name(row[1] - 11 * (kind == "soft")))
                cells = [chart.cells[row, VALUES.get(column, 10)] for column in columns]
                spelled = [spelling.get(cell, cell) for cell in cells]
                lines.append(delimiter.join([quote + name + quote, *spelled]))
        chance.shuffle(lines)
        sections.append([f"{kind.title()} hands"] * (labels == "headings") + lines)
    chance.shuffle(sections)
    lines = [line for section in sections for line in section]
    if labels != "headings":
        chance.shuffle(lines)
    header = delimiter.join([chance.choice(["Player", "Hand", ""]), *columns])
    return "\n".join([header] * has_header + lines)


@pytest.mark.parametrize("labels", LABELS)
def test_random_charts_in_each_layout_are_read_back(labels):
    for seed in range(25):
        chance = random.Random(f"{labels} {seed}")
        chart = random_chart(chance)
        text = written(chart, labels, chance)
        assert from_text(text).with_das == chart, text


SHORT = """\
My chart
,2,3,4,5,6,7,8,9,10,A
8 or less,H,H,H,H,H,H,H,H,H,H
9,H,D,D,D,D,H,H,H,H,H
10,D,D,D,D,D,D,D,D,H,H
11,D,D,D,D,D,D,D,D,D,H
12,H,H,S,S,S,H,H,H,H,H
13-14,S,S,S,S,S,H,H,H,H,H
15,S,S,S,S,S,H,H,H,X,H
16,S,S,S,S,S,H,H,X,X,X
17+,S,S,S,S,S,S,S,S,S,S
A2-A3,H,H,H,D,D,H,H,H,H,H
A4 to A5,H,H,D,D,D,H,H,H,H,H
A6,H,D,D,D,D,H,H,H,H,H
A7,S,Ds,Ds,Ds,Ds,S,S,H,H,H
22,Ph,Ph,P,P,P,P,H,H,H,H
33,Y/N,Y/N,Y,Y,Y,Y,N,N,N,N
44,H,H,H,Ph,Ph,H,H,H,H,H
66,Ph,P,P,P,P,H,H,H,H,H
77,P,P,P,P,P,P,H,H,H,H
88,P,P,P,P,P,P,P,P,P,P
99,P,P,P,P,P,S,P,P,S,S
11,P,P,P,P,P,P,P,P,P,P
"""


def test_a_short_chart_is_filled_in_and_every_decision_is_said():
    reading = from_text(SHORT)
    assert reading.with_das == CHART
    for said in (
        "22 as a pair",
        "the 11 on line 23 as a pair of aces",
        "X as surrender",
        "Ph as split if das=yes or else hit",
        "filled in soft 12 (hit), soft 19 to 21 (stand), pair 5 (not split), pair 10 (not split)",
        "skipped the text on line 1",
    ):
        assert said in reading.summary
    cells = reading.chart(Rules.parse("das=no")).cells
    assert [cells[("pair", value), 2] for value in (2, 3, 6, 7)] == ["H", "H", "H", "P"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("12,H", "12,X", "line 7: unknown move 'X' for hard 12 against 2"),
        ("15,S,S,S,S,S,H,H,H,X", "15,S,S,S,S,S,H,H,H,R", "line 10: unknown move 'X'"),
        ("88,P,P,P,P,P,P,P,P,P,P\n", "", "pair 8 is missing"),
        ("A6,H", "A6,H,H", "line 14 has 11 moves"),
        ("A6,", "17,", "line 14: hard 17 is on line 11 too"),
        (SHORT[SHORT.index("22,") :], "22" + ",S" * 10, "is 22 a total or a pair"),
    ],
)
def test_what_the_rest_of_the_file_cannot_decide_is_named(old, new, message):
    with pytest.raises(UserError, match=message):
        from_text(SHORT.replace(old, new, 1))


def test_22_after_21_with_no_pairs_is_a_bust():
    totals = "\n".join(f"{total}" + f",{'HS'[total > 16]}" * 10 for total in range(2, 24))
    reading = from_text(",2,3,4,5,6,7,8,9,10,A\n" + totals)
    assert reading.with_das == Chart.hitting_below(17, 17)
    assert "left out 2, 3, 22, 23" in reading.summary


def test_a_key_explains_a_files_own_codes():
    coded = CLEAN.replace(",DS", ",B").replace(",P", ",3")
    assert from_text(coded + "B = double/stand, 3: split").with_das == CHART


def test_numbers_for_moves_need_a_key_even_with_no_header():
    rows = "".join(f"{total}{',0' * 5}{f',{int(total < 17)}' * 5}\n" for total in range(9, 18))
    with pytest.raises(UserError, match="the moves are numbers"):
        from_text(rows)
    cells = from_text(rows + "0 = stand, 1 = hit").with_das.cells
    assert [cells[("hard", 16), up] for up in (2, 6, 7, 1)] == ["S", "S", "H", "H"]


def test_picture_cards_must_agree_with_the_ten():
    lines = [f"{HEADER},K", *(f"{line},{line.split(',')[-2]}" for line in LINES)]
    assert from_text("\n".join(lines)).with_das == CHART
    with pytest.raises(UserError, match="line 2: hard 5 against 10 has two different moves"):
        from_text("\n".join([lines[0], lines[1][:-1] + "S", *lines[2:]]))


def test_a_line_for_each_cell():
    lines = [f"{kind},{value},{up},{cell}" for ((kind, value), up), cell in CHART.cells.items()]
    table = "\n".join(["kind,total,dealer,action", *lines])
    for text in table, f"My chart\n{table}\nMade by Ada, in May, for homework, alone":
        assert from_text(text).with_das == CHART
    assert from_text(f"Your hand, dealer's card, best move\n{CLEAN}").with_das == CHART


@pytest.mark.parametrize("delimiter", ",\t ")
def test_a_key_beside_the_table_is_read_and_so_are_its_rows(delimiter):
    edited = CLEAN.replace("hard,7,H", "hard,7,S")  # a row that would otherwise be filled in
    lines = edited.replace(",DH", ",B").replace(",", delimiter).splitlines()
    for place, entry in enumerate(["H = hit", "S: stand", "P = split", "B = double/hit"]):
        lines[place] += 2 * delimiter + entry
    assert from_text("\n".join(lines)).with_das == from_text(edited).with_das != CHART


def test_a_heading_may_explain_itself():
    rows = {kind: [f"{kind.title()} hands (see page 2)"] for kind in ("pair", "soft", "hard")}
    for kind, _, rest in (line.partition(",") for line in LINES):
        rows[kind].append(rest)
    lines = [HEADER.partition(",")[2], *(line for part in rows.values() for line in part)]
    assert from_text("\n".join(lines)).with_das == CHART


def test_the_labs_own_second_choice_after_a_split_keeps_its_meaning():
    reading = from_text(CLEAN.replace("pair,2,P", "pair,2,PH"))
    assert reading.without_das.cells[("pair", 2), 2] == "PH" and "PH as split" in reading.summary


@pytest.mark.slow
def test_a_split_that_needs_doubling_after_it_follows_the_rules(lab, tmp_path):
    (tmp_path / "book.csv").write_text(SHORT)
    found = lab.json("chart --rules das=no --play book.csv")
    assert found["edge_pct"] == pytest.approx(0.4749, abs=0.0001) and not found["costliest"]
    assert f"book.csv: {found['read_as']}\n" in lab.text("chart --play book.csv")


PROSE = [
    "A chart for a six-deck shoe, if a dealer stands on a 17 and a hand is a 9 or a 10.",
    'H = "Hit", S = "Stand", D = "Double Down", P = "Split".',
    "- **H**: hit, **S**: stand",
    "16, against a 10, is the worst hand of all; I hit it",
    "12 is where a beginner goes wrong",
    '"Always split aces and eights, they say',
    "Against a 2, a 3, a 4, a 5, a 6 or a 7, 8, 9 or 10 I am never sure what to do",
    "# Basic strategy | by Zoë | 2nd try",
]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | ", "  "])
@pytest.mark.parametrize("prose", PROSE)
def test_prose_round_a_chart_changes_nothing(prose, delimiter):
    table = CLEAN.replace(",", delimiter)
    for text in (
        f"{prose}\n\n{table}",
        f"{table}\n{prose}",
        table.replace("\nsoft", f"\n{prose}\nsoft", 1),
    ):
        assert from_text(text).with_das == CHART


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A6,", "A:6,"),
        ("77,", "7:7,"),
        ("A2-A3", "A2 or A3"),
        ("A4 to A5", "A-4 / A-5"),
        ("13-14", '"13, 14"'),
        (
            "88,P,P,P,P,P,P,P,P,P,P\n99,P,P,P,P,P,S,P,P,S,S\n11,",
            '99,P,P,P,P,P,S,P,P,S,S\n"A,A or 8,8",',
        ),
    ],
)
def test_other_ways_to_name_hands(old, new):
    assert old in SHORT and from_text(SHORT.replace(old, new)).with_das == CHART


@pytest.mark.parametrize("aces", ["2", "22", "A"])
def test_pairs_may_go_by_their_totals(aces):
    text = re.sub(r"pair,(\d+)", lambda found: f"pair,{2 * int(found[1])}", CLEAN)
    reading = from_text(text.replace("pair,A", f"pair,{aces}"))
    assert reading.with_das == CHART and "numbers as totals" in reading.summary


def test_an_ambiguous_file_is_refused_for_its_true_reason():
    with pytest.raises(UserError, match="13 is on line 10 too.*put a heading such as Soft"):
        from_text(re.sub("hard,|soft,|pair,|value,", "", CLEAN))
    with pytest.raises(UserError, match="this is JSON"):
        from_text(json.dumps({"16": {"10": "H"}}, indent=1))


def workbook(path, sheets):
    book = openpyxl.Workbook()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(path)
    return book


def test_a_workbook_is_a_chart(tmp_path):
    path = tmp_path / "mine.xlsx"
    book = workbook(path, {"Notes": PROSE, "Mine": ["My chart", HEADER, *LINES]})
    book["Mine"].merge_cells("C3:L6")  # one H for hard 5 to 8
    book.save(path)
    assert read_chart(path) == CHART
    parts = {
        kind.title(): [
            line.partition(",")[2] for line in CLEAN.splitlines() if line.startswith((kind, "hand"))
        ]
        for kind in ("hard", "soft", "pair")
    }
    workbook(path, parts)
    assert read_chart(path) == CHART
    coded = [line.replace(",P", ",X").replace(",S", ",Z") for line in parts["Pair"]]
    coded = [re.sub(",[DH]+", ",", line) for line in coded]
    workbook(path, parts | {"Pair": coded})
    with pytest.raises(UserError, match="there is no move for pair 2 against 8"):
        read_file(path)
    workbook(path, {"Mine": CLEAN.replace(",DS", ",B").splitlines(), "Key": ["B,double/stand"]})
    assert read_chart(path) == CHART
    workbook(path, {"Old": [HEADER, *LINES], "New": [HEADER, *LINES]})
    with pytest.raises(UserError, match="the sheets Old and New each hold a chart"):
        read_file(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(UserError, match="mine.xlsx: this workbook is damaged"):
        read_file(path)
