"""What the page builds for a real board."""

from collections.abc import Mapping, Sequence

from page_link import progress

from bitjack.build import build
from bitjack.site.page.options import to_settings


def make_hex(options: Sequence[str], boards: Sequence[str], save: Mapping[str, str]) -> str:
    def starting(board: str) -> None:
        progress(f"Building for a {board.upper()}", (boards.index(board) + 0.5) / len(boards))

    files = {name: text.encode("latin-1") for name, text in save.items()}
    return build(to_settings(options), boards, files, starting=starting).hex


def make_script(options: Sequence[str]) -> str:
    from bitjack.build.pack.script import script

    progress("Making the script", 0.5)
    return script(to_settings(options))
