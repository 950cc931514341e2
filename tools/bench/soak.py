"""Play thousands of rounds of random presses on each emulated board, and check for wear."""

from rich.console import Console
from rich.progress import track

from bench import command
from bench.figures import report
from bitjack.build import build
from bitjack.errors import UserError
from bitjack.source.settings import Settings

ROUNDS = 2000
FEWEST_ROUNDS = 8  # two in each quarter


def main() -> bool:
    from bench.endurance import Soak  # only once unicorn is known to be installed

    parser = command.make_parser("bench.soak", __doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"default {ROUNDS}")
    args = parser.parse_args()
    if args.rounds < FEWEST_ROUNDS:
        raise UserError(f"--rounds {args.rounds} is too few: give {FEWEST_ROUNDS} or more")
    made = build(Settings(), command.boards(args))
    met = True
    for model in command.boards(args):
        title = f"micro:bit {model.upper()}"
        soak = Soak(made.hex, model, args.seed)
        try:
            for _ in track(range(args.rounds), title, console=Console(stderr=True), transient=True):
                soak.play_round()
        except KeyboardInterrupt:
            if soak.rounds >= FEWEST_ROUNDS:
                report(f"{title}, stopped early", soak.figures())
            raise
        met &= report(title, soak.figures())
    return met


if __name__ == "__main__":
    command.exit_with(main)
