"""Pictures of cards and chips, put together from the sprites."""

import sprites
from moves import BETS
from sprites import edged, stamp, stamp_centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

WIDTH = 18  # with the dark column that parts a card from the one beneath it
HEIGHT = 23
SIDEWAYS_WIDTH = HEIGHT + 1
NARROWEST_INDEX = 12  # what must show of an overlapped card, for a bold rank to fit
PILE_WIDTH = 21
FACE_DOWN = 255
RANKS = "A23456789@JQK"
JACK = 10
ACE_OF_SPADES = 13


def card(number: int, showing: int = WIDTH) -> "Picture":
    """A card, laid out to be read when only `showing` columns of it can be seen."""
    if number == FACE_DOWN:
        return edged(sprites.get(sprites.CARD_BACK))
    suit, rank = divmod(number, 13)
    small_suit = sprites.get(sprites.SMALL_SUIT + suit)
    if showing < NARROWEST_INDEX:
        paper = stamp_centred(sprites.panel(showing - 1, HEIGHT), 3, sprites.small(RANKS[rank]))
        return edged(stamp_centred(paper, 13, small_suit))
    paper = [bytearray(strip) for strip in sprites.get(sprites.BLANK_CARD)]
    stamp(paper, 2, 2, sprites.bold(RANKS[rank]))
    if showing < WIDTH:
        stamp(paper, 2, 14, small_suit)
    elif rank >= JACK:
        stamp(paper, 10, 3, small_suit)
        stamp(paper, 2, 12, sprites.get(sprites.COURT + rank - JACK))
    else:
        stamp(paper, 6, 12, sprites.get(sprites.SUIT + suit))
    return edged(paper)


def sideways(number: int) -> "Picture":
    """The card that a double brings."""
    paper = sprites.panel(HEIGHT, WIDTH - 1, 3)
    stamp(paper, 2, 7, sprites.bold(RANKS[number % 13]))
    stamp(paper, 12, 7, sprites.get(sprites.SUIT + number // 13))
    return edged(paper)


def squeezed(picture: "Picture", width: int) -> "Picture":
    """A card part of the way through turning over."""
    margin = bytes((WIDTH - width) // 2)
    columns = [1 + column * (WIDTH - 2) // (width - 1) for column in range(width)]
    return [margin + bytes([strip[column] for column in columns]) for strip in picture]


def pile(stake: int, chosen: bool = False, width: int = PILE_WIDTH) -> "Picture":
    """Chips, piled higher for a larger stake, over their value."""
    write = sprites.label if chosen else sprites.small
    size = len([bet for bet in BETS[1:] if bet <= stake])
    strips = sprites.get(sprites.PILE + size) + write(str(stake))
    return [sprites.padded(strip, width) for strip in strips]


def rack(bank: int, chosen: int) -> "Picture":
    """Every bet that the bankroll covers, side by side."""
    piles = [pile(bet, bet == chosen, min(25, 128 // len(BETS))) for bet in BETS if bet <= bank]
    return [b"".join(strips) for strips in zip(*piles)]
