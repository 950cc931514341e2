"""`bitjack deck`: a pack from the firmware's own Deck, for people or for other programs."""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import drafting
from bitjack.source.cards import PACK
from bitjack.source.loader import load

MOST_PACKS = 100
SUITS = ("hearts", "spades", "diamonds", "clubs")
CARDS_A_LINE = 13
name = load("cards").name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--shuffle", action="store_true", help="shuffle it first")
    option("--seed", type=int, metavar="N", help="shuffle it the same way every time")
    option("--packs", type=int, default=1, metavar="N", help=f"1 to {MOST_PACKS} (default 1)")
    option("--jokers", action="store_true", help="add two jokers to each pack")
    option("--json", action="store_true", help="print JSON, with each card's value and picture")
    option("--images", type=Path, metavar="DIR", help="write a PNG of each card there")


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.packs <= MOST_PACKS:
        raise UserError(f"--packs {args.packs} is out of range: give 1 to {MOST_PACKS}")
    deck = load("main").Deck(args.packs, args.jokers)
    if args.shuffle or args.seed is not None:
        random.seed(args.seed)
        deck.shuffle()
    cards = [deck.draw() for _ in range(deck.size)]
    if args.images:
        write_pictures(args.images, set(cards))
    if args.json:
        folder = args.images or Path("cards")
        print(json.dumps({"cards": [describe(card, folder) for card in cards]}, indent=2))
    else:
        pack = deck.size // args.packs
        for start in range(0, deck.size, pack):
            print_in_rows(cards[start : start + pack])
    return 0


def print_in_rows(cards: Sequence[int]) -> None:
    for start in range(0, len(cards), CARDS_A_LINE):
        print(*map(name, cards[start : start + CARDS_A_LINE]))


def describe(card: int, folder: Path) -> dict[str, str | int]:
    img = picture_path(card, folder).as_posix()
    if card >= PACK:
        return {"suit": "joker", "card": name(card), "value": 0, "img": img}
    points = load("main").value(card)
    return {
        "suit": SUITS[card // 13],
        "card": name(card)[0].replace("T", "10"),
        "value": 11 if points == 1 else points,
        "img": img,
    }


def picture_path(card: int, folder: Path) -> Path:
    return folder / f"{name(card)}.png"


def write_pictures(folder: Path, cards: set[int]) -> None:
    from bitjack.play.card_pictures import card_pictures  # slow to import, and seldom wanted

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot make {folder}: {error.strerror}; choose another folder") from None
    pictures = card_pictures()
    for card in cards:
        with drafting(picture_path(card, folder)) as file:
            pictures[min(card, PACK)].save(file, "PNG")
