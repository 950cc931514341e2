"""Measure the default hex on each emulated board, and then all that runs on this computer."""

from bench import build_time, command, lab, ride, shim, web
from bench.figures import report
from bitjack.build import build
from bitjack.errors import UserError
from bitjack.source.settings import Settings

OPENINGS = 200
FEWEST_OPENINGS = 3


def main() -> bool:
    from bench import boards, parts

    parser = command.make_parser("bench", __doc__)
    parser.add_argument(
        "--openings", type=int, default=OPENINGS, help=f"of each part; default {OPENINGS}"
    )
    args = parser.parse_args()
    if args.openings < FEWEST_OPENINGS:
        raise UserError(f"--openings {args.openings} is too few: give {FEWEST_OPENINGS} or more")
    models = command.boards(args)
    made = build(Settings(), models)
    met = [
        report(f"micro:bit {model.upper()}", boards.measure(made, model, args.seed))
        for model in models
    ]
    if "v2" in models:
        met.append(report("A V2's parts", parts.measure(made.hex, args.seed, args.openings)))
    if not args.board:
        met += [report("The shim", shim.measure(args.seed))]
        met += [report("The build", build_time.measure()), lab.main(), ride.main(), web.main()]
    return all(met)


if __name__ == "__main__":
    command.exit_with(main)
