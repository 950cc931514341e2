"""What the page builds for a real board."""

from collections.abc import Sequence

from page_link import progress

from bitjack.build import build
from bitjack.build.product import v1_problems
from bitjack.site.page.choices import to_settings
from bitjack.site.page.file_texts import Texts, from_texts
from bitjack.site.page.workspace import Problem, problem


def make_hex(options: Sequence[str], boards: Sequence[str], save: Texts) -> str:
    def starting(board: str) -> None:
        progress(f"Building for a {board.upper()}", (boards.index(board) + 0.5) / len(boards))

    return build(to_settings(options), boards, from_texts(save), starting=starting).hex


def make_script(options: Sequence[str]) -> str:
    from bitjack.build.pack.script import script

    progress("Making the script", 0.5)
    return script(to_settings(options))


def v1_problem(options: Sequence[str]) -> Problem | None:
    """The first thing that would stop the program on a V1, if it would run on a V2."""
    settings = to_settings(options)
    progress("Checking it for a V1", 0.1)
    if settings.game == "radio" or not (found := v1_problems(settings)):
        return None  # the radio game's hex itself tells a V1's owner
    build(settings, ["v2"])  # raises what is wrong for both boards
    return problem(found[0])
