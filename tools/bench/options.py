"""Build hexes with random options, and see that each starts and plays with heap taken away."""

import random
from collections.abc import Iterator
from contextlib import suppress

from bench import command
from bench.figures import Figure, report
from bitjack.build import build
from bitjack.build.gather import examples
from bitjack.errors import UserError
from bitjack.source import cards
from bitjack.source.rules import CHOICES, Rules
from bitjack.source.settings import (
    COLUMN_OFFSETS,
    LARGEST_BANK,
    SMALLEST_BANK,
    Settings,
    read_settings_file,
)
from host_sim.board import Hardware, SimError
from host_sim.driver import Driver

SETS = 200
GAMES = ["blackjack", "radio", *examples()]
HEAP_TAKEN = {"v1": 256, "v2": 3072}
LONGEST_STACK = 12
MOST_PRESSES = 8  # enough to finish a round by standing
TROUBLE = ("Traceback", "MemoryError")


def random_settings(game: str, seed: int) -> Settings:
    chance = random.Random(f"{game} {seed}")
    stack = chance.sample(range(cards.PACK), chance.randint(1, LONGEST_STACK))
    return Settings(
        rules=_random_rules(chance),
        bank=chance.choice([SMALLEST_BANK, chance.randint(SMALLEST_BANK, 999), LARGEST_BANK]),
        stack=chance.choice([b"", bytes(stack)]),
        panel=chance.choice(list(COLUMN_OFFSETS)),
        mute=chance.random() < 0.3,
        game=game,
        table=chance.randint(1, read_settings_file().TABLES) if game == "radio" else 1,
    )


def _random_rules(chance: random.Random) -> Rules:
    while True:
        changed = chance.sample(list(CHOICES), chance.randint(0, len(CHOICES)))
        with suppress(UserError):  # some rules cannot go together
            return Rules().changed({key: chance.choice(list(CHOICES[key])) for key in changed})


def as_command(settings: Settings) -> str:
    stack = " ".join(cards.NAMES[card] for card in settings.stack)
    words = [
        f"bitjack build --game {settings.game} --rules {settings.rules.text()}",
        f"--bank {settings.bank} --panel {settings.panel}",
        "--mute" * settings.mute,
        f"--table {settings.table}" * (settings.game == "radio"),
        f'--stack "{stack}"' * bool(stack),
    ]
    return " ".join(filter(None, words))


def start_and_play(settings: Settings, model: str, oled: bool = True) -> Driver:
    """Press B through a round, or an example's first turns. Raises SimError if the game fails."""
    from host_sim.emulator import EmulatedBoard  # only once unicorn is known to be installed

    hardware = Hardware.create(oled, seed=1, panel=settings.panel)
    # A stack is for tests, and spends some of a V1's margin.
    taken = 0 if settings.stack and model == "v1" else HEAP_TAKEN[model]
    driver = Driver(EmulatedBoard(build(settings, [model]).hex, model, hardware, heap_taken=taken))
    if (settings.game, model) == ("radio", "v1"):
        driver.wait_for("V2 ONLY")
        return driver
    has_rounds = settings.game in ("blackjack", "radio")
    for presses in range(MOST_PRESSES):
        if driver.wait_for(("ask", *TROUBLE)).startswith(TROUBLE):
            driver.run(100)
            raise SimError(" | ".join(driver.lines[-3:]))
        if any(line.startswith("result") for line in driver.lines) if has_rounds else presses == 2:
            return driver
        driver.press("B", rest_ms=0)
    raise SimError(f"no round was finished: {' | '.join(driver.lines[-3:])}")


def measure(sets: int, seed: int, models: tuple[str, ...]) -> Iterator[Figure]:
    """Blackjack and the radio game, which are the fullest, get four sets in five."""
    for game in GAMES:
        examples = len(GAMES) - 2
        share = sets * 2 // 5 if game in GAMES[:2] else (sets - sets * 2 // 5 * 2) // examples
        share, failures = max(1, share), 0
        for number in range(share):
            settings, oled = random_settings(game, seed + number), number % 4 != 3
            for model in models:
                try:
                    start_and_play(settings, model, oled).board.close()
                except (SimError, UserError) as error:
                    failures += 1
                    print(f"  {as_command(settings)}\n    {model}, oled={oled}: {error}")
        yield Figure(f"{game}: failures in {share} sets", failures, at_most=0)


def main() -> bool:
    parser = command.make_parser("bench.options", __doc__)
    parser.add_argument("--sets", type=int, default=SETS, help=f"default {SETS}")
    args = parser.parse_args()
    if args.sets < 10:
        raise UserError(f"--sets {args.sets} is too few to try each game: give 10 or more")
    return report("Random options", measure(args.sets, args.seed, command.boards(args)))


if __name__ == "__main__":
    command.exit_with(main)
