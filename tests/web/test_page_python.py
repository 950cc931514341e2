"""The Python of the page that needs no browser."""

import base64
import io
from zipfile import ZipFile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bitjack.errors import UserError
from bitjack.site.page import choices, uploads, workspace
from bitjack.site.page.held_buttons import SHORTEST_MS, HeldButtons
from bitjack.site.page.lab_class import ClassExperiment
from host_sim.devices import Buttons
from host_sim.tracebacks import Crash
from support.worksheet import experiment_for


def upload(name, data):
    return uploads.read(name, base64.b64encode(data).decode())


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def levels(holds):
    """Each state of the buttons and how long it lasts, when all of `holds` come at once."""
    held = HeldButtons(buttons := Buttons())
    for names in holds:
        held.hold(names)
    seen = []
    for now_ms in range(5000):
        held.update(now_ms)
        state = "A" * buttons.a + "B" * buttons.b
        if not seen or seen[-1][0] != state:
            seen.append([state, 0])
        seen[-1][1] += 1
    return seen


def test_instant_taps_become_presses_that_a_board_notices():
    *presses, last = levels(["A", "", "A", "AB", "B", ""])
    assert presses == [["A", SHORTEST_MS], ["", SHORTEST_MS], ["AB", SHORTEST_MS]]
    assert last[0] == ""


def test_no_button_stays_down_after_a_flood_of_taps():
    assert levels(["B", *["A", ""] * 100])[-1][0] == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_program_opens_however_it_was_saved(encoding):
    assert upload("My game (1).py.txt", "# é\r\n".encode(encoding)) == {
        "name": "My_game.py",
        "main": "My game (1).py.txt",
        "files": {"My game (1).py.txt": "# é\n"},
        "leftOut": [],
    }


def test_a_zip_gives_only_the_games_files():
    files = {"work/firmware/settings.py": "BANK = 20", "firmware/../../x.py": "", "notes.txt": ""}
    opened = upload("work.ZIP", zipped(files))
    assert opened["files"] == {"firmware/settings.py": "BANK = 20", "edited-from.txt": ""}
    assert [why.split()[0] for why in opened["leftOut"]] == ["x.py", "notes.txt"]


def test_every_file_in_a_zip_is_kept_or_named_unless_it_is_junk():
    kept = {"My Game.PY": "", "long words.txt": "a", "level.json": "{}", "Zoë": "", ".notes": ""}
    junk = dict.fromkeys(("x/", ".DS_Store", "x/Thumbs.db", "__pycache__/a.pyc", ".git/HEAD"), "")
    opened = upload("work.zip", zipped(kept | junk | {"cat.png": "\0", "big.txt": "a" * 300_000}))
    assert (opened["name"], opened["files"]) == ("My_Game.py", kept)
    assert opened["leftOut"] == [
        "cat.png is not a text file",
        "big.txt is over the limit of 200,000 bytes",
    ]


STEMS = st.sampled_from(["main", "dice", "dice_2"]) | st.from_regex(
    r"(?a)[a-zA-Z]\w{0,9}", fullmatch=True
)
NAMES = st.builds(str.__add__, STEMS, st.sampled_from([".py", ".txt", ".csv"]))
TEXTS = st.text(st.characters(exclude_categories=["C"], include_characters="\n\t"))


@settings(derandomize=True, deadline=None, database=None)
@given(STEMS, TEXTS, st.dictionaries(NAMES, TEXTS), st.sampled_from(["{}", "{} (1)", "Ada's work"]))
@example("dice", "", {"main.py": "import dice"}, "Ada's work")
@example("main", ":)", {}, "{} (1)")
def test_whatever_save_writes_opens_as_the_same_program(stem, text, others, saved_as):
    """The browser's tests check that Save writes what this does."""
    main = f"{stem}.py"
    files = others | {main: text}
    if len(files) > 1:
        opened = upload(f"{saved_as.format(stem)}.zip", zipped(files | {uploads.STARTS_WITH: main}))
    else:
        opened = upload(main, text.encode())
    assert opened == {"name": main, "main": main, "files": files, "leftOut": []}


def test_a_zip_of_a_program_starts_at_the_file_that_nothing_imports():
    files = {"x/dice.py": "import rolls", "x/rolls.py": "", "__MACOSX/x/._dice.py": "\0"}
    opened = upload("Archive (2).zip", zipped(files))
    assert (opened["main"], set(opened["files"])) == ("dice.py", {"dice.py", "rolls.py"})


@pytest.mark.parametrize("name", ["dice.zip", "dice (1).zip", "dice(2).zip", "dice-2.zip"])
def test_a_saved_program_opens_though_the_browser_numbered_it(name):
    files = {"dice.py": "", "not_imported_yet.py": "", uploads.STARTS_WITH: "dice.py"}
    assert upload(name, zipped(files))["main"] == "dice.py"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.py", b"\x89PNG\0\0\x81", "a.py is not a text file"),
        ("a.py", b"#" * 300_000, "a.py is over the limit"),
        ("a.py", b":00000001FF", "not a Python program"),
        ("a.zip", b"PK", "damaged"),
        ("a.zip", zipped({"b.py": "", "c.py": ""}), "no one program"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused(name, data, words):
    with pytest.raises(UserError, match=words):
        upload(name, data)


def test_a_ride_that_is_no_number_is_refused():
    with pytest.raises(UserError, match="four digits"):
        choices.to_settings(["--ride=bus"])


def test_a_message_names_no_flag_since_the_page_has_no_shell():
    with pytest.raises(UserError, match="over the limit of 20") as raised:
        experiment_for("tool=sim&rule-bet=first&bet=first-card:A=100&limit=20")
    assert "--" not in workspace.problem(raised.value)["message"]


def test_a_crash_is_placed_in_the_editors_file():
    found = workspace.crash_problem(Crash("KeyError: (a)", "program.py", 3), {"program": "snap.py"})
    assert found == {"message": "snap.py, line 3: KeyError: (a)", "file": "snap.py", "line": 3}


@pytest.mark.parametrize(
    ("typed", "players", "net"),
    [
        ("chart: 0,120,-40", 3, 80),
        ("martingale: 20,150,-300", 3, -130),
        ("chart: +1,250, \u2013345; 60", 3, 965),
        ("Year 8 chart: -610,480\n\u221215", 3, -145),
    ],
)
def test_every_number_that_a_class_types_is_counted(typed, players, net):
    (row,) = ClassExperiment(typed, {}).data()
    assert (row["players"], row["net"]) == (players, net)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("chart: 120 60; dealer: -610", "a line of its own"),
        ("+120 -345 dealer: -610", "a line of its own"),
        ("martingale: 20,150", "one number or two"),
        ("chart: 123", "not what a run of autoplay wins"),
    ],
)
def test_what_a_class_types_is_refused_if_it_is_unclear(typed, cause):
    with pytest.raises(UserError, match=cause):
        ClassExperiment(typed, {})
