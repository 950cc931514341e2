"""Answers the calls that the page lists in tools/web/src/python/calls.ts, in JSON."""

import json
from importlib import import_module

from bitjack.errors import UserError
from bitjack.site.page import workspace


def answer(name: str, arguments: str) -> str:
    """`name` is like "boards.tick". Its module is imported late, after the user's edits are in."""
    module, function = name.split(".")
    try:
        call = getattr(import_module(f"{__package__}.{module}"), function)
        return json.dumps({"value": call(**json.loads(arguments))})
    except ModuleNotFoundError as error:  # the page fetches its pack, and calls again
        return json.dumps({"lacks": (error.name or "").partition(".")[0]})
    except UserError as error:
        return json.dumps({"problem": workspace.problem(error)})
