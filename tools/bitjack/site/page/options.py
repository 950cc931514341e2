"""The page sends its choices as the command line's options, so the two cannot disagree."""

import argparse
from collections.abc import Sequence

from bitjack.source import settings


def to_settings(options: Sequence[str]) -> settings.Settings:
    parser = argparse.ArgumentParser()
    settings.add_arguments(parser)
    return settings.from_args(parser.parse_args(options))
