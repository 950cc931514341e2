"""The one error that users see."""

from importlib.util import find_spec


class UserError(Exception):
    """An expected failure. Its text is one line that names the cause and the cure."""


def require_extra(extra: str, *modules: str) -> None:
    """Say how to install `extra` if any of its `modules` is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise UserError(
                f"this needs {module}, which is not installed: "
                f"run pip install '.[{extra}]' in the bitjack folder"
            )


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
