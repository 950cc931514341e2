"""`bitjack play`: the game on a simulated board."""

import argparse
from pathlib import Path

from bitjack.play import options
from bitjack.play.programs import GameSource
from bitjack.play.runner import BoardSetup, run_boards
from bitjack.source import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    settings.add_arguments(parser, stack=True)
    options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    chosen = settings.from_args(args)
    game = GameSource.read(chosen)
    path = Path(chosen.game)
    setup = BoardSetup(
        name=path.name,
        read=lambda: GameSource.read(settings.from_args(args)),  # settings.py may have been edited
        engine=args.engine or "shim",
        path=path if path == Path(game.source.paths[game.source.entry]) else None,
        rigged=args.stack is not None or args.bank is not None,
    )
    return run_boards([setup], args)
