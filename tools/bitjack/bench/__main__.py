"""Measure the default hex on each emulated board, then the shim, the Ride and the lab."""

from bitjack.bench import command, lab, ride, shim
from bitjack.bench.figures import report
from bitjack.build import build
from bitjack.settings import Settings


def main() -> bool:
    from bitjack.bench.boards import measure  # only once unicorn is known to be installed

    args = command.make_parser("bitjack.bench", __doc__).parse_args()
    made = build(Settings(), command.boards(args))
    met = [
        report(f"micro:bit {model.upper()}", measure(made, model, args.seed))
        for model in command.boards(args)
    ]
    if not args.board:
        met += [report("The shim", shim.measure(args.seed)), ride.main(), lab.main()]
    return all(met)


if __name__ == "__main__":
    command.exit_with(main)
