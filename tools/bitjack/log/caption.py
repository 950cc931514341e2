"""Says in plain words what the game is showing. It knows only what the serial log has told it."""

import re
from collections import defaultdict
from contextlib import suppress

from bitjack.errors import UserError
from bitjack.log.events import Event
from bitjack.log.hands import Hands
from bitjack.log.ride_caption import RideCaption
from bitjack.source.cards import NUMBERS
from bitjack.source.rules import Rules

CARD_GAMES = ("blackjack", "radio")
BUTTONS = {
    "bet": "A next bet  B deal",
    "insurance": "Insurance?  A take it  B decline",
    "move": "A hit  B stand  A+B more",
}
LIST_BUTTONS = "A next  B choose  A+B back"
FIGURE_BUTTONS = "A next  A+B back"  # a statistic cannot be chosen
LISTS = {
    "menu": "Menu",
    "table": "Tables",
    "stats": "Statistics",
    "reset": "Reset the statistics?",
    "auto": "Autoplay",
    "new": "New player?",
    "aboard": "Aboard",
}
AWAITED = {
    "table": "Looking for a table",
    "round": "You are in the next round",
    "bets": "Waiting for the others to bet",
    "players": "Waiting for the others to play",
}
NOTICES = {
    "slow": "Out of time",
    "full": "The table is full",
    "rules": "The table has other rules",
}
RIDE_HAND_WORDS = ("riderules", "ridebet", "ridecard", "rideact", "rideresult")
RECORDS = {"bank": "Best bank yet", "streak": "Best streak yet"}

Values = defaultdict[str, str]  # a key that the line lacks reads as ""


class Caption:
    def __init__(self) -> None:
        self._boot(Values(str))

    def read(self, event: Event) -> None:
        word, values = event.word, Values(str, event.values)
        if word == "boot":
            self._boot(values)
        word = self._follow_ride(word, values)
        self._follow_prompt(word, values)
        self._follow_round(word, values)
        self._follow_remarks(word, values)

    def lines(self) -> list[list[str]]:
        """What is on show, then the money and the buttons, as phrases best kept unbroken."""
        if self._game not in CARD_GAMES:
            return []
        scene = self._aside or self._hands.phrases() or ["No cards yet"]
        status = [] if self._aside else [self._seat, *self._money(), self._outcome, self._remark]
        if self._ride.aboard and not self._aside:
            scene, status = scene + self._ride.looks, [self._ride.progress(), *status]
        return [scene, [phrase for phrase in (*status, self._prompt) if phrase]]

    def _boot(self, values: Values) -> None:
        self._game = values["game"]
        self._has_menu = values["board"] != "v1"
        self._rules = Rules()
        self._bank = self._seat = self._prompt = ""
        self._outcome = self._remark = self._correction = ""
        self._aside: list[str] = []  # a screen that takes the table's place, such as the menu
        self._offer = Values(str)
        self._bet = 0
        self._ride = RideCaption()
        self._clear_table()
        self._home = self._rules, self._hands  # the bankroll's table, while a ride has its place

    def _clear_table(self) -> None:
        self._hands = Hands(self._rules)
        self._over = False
        self._bets = 1  # a double or a split puts down one more
        self._insured = False

    def _follow_ride(self, word: str, values: Values) -> str:
        """A ride's hands are followed like any others, so this returns their usual words."""
        was_aboard = self._ride.aboard
        self._ride.read(word, values)
        if self._ride.aboard and not was_aboard:
            self._home = self._rules, Hands(self._rules) if self._over else self._hands
        elif was_aboard and not self._ride.aboard:
            self._clear_table()
            self._rules, self._hands = self._home
            self._outcome = self._remark = ""
        if word in ("ride", "stop", "rideover"):
            self._aside, self._prompt = self._ride.news, ""
        return word.removeprefix("ride") if word in RIDE_HAND_WORDS else word

    # What the buttons do

    def _follow_prompt(self, word: str, values: Values) -> None:
        if word == "offer":
            self._offer = values
        elif word == "ask":
            self._aside, self._prompt = self._question(values["what"])
        elif word in ("bet", "card", "act", "result", "void"):
            self._aside, self._prompt = [], ""
        elif word == "wait":
            self._aside, self._prompt = [], AWAITED.get(values["for"], "Waiting")
        elif word == "sleep":
            self._prompt = "Asleep: any button wakes it"
        elif word == "auto":
            self._aside = [f"Autoplay: round {values['round']}", f"Chips {values['chips']}"]
            self._prompt = "A or B stop"
        elif word == "autodone":
            self._prompt = ""

    def _question(self, what: str) -> tuple[list[str], str]:
        offer = self._offer
        if question := self._ride.question(what, offer):
            return question
        if what == "bet" and self._has_menu:
            return [], BUTTONS[what] + "  A+B menu"
        if what == "move" and self._ride.aboard and not self._ride.has_more_moves():
            return [], "A hit  B stand"
        if what in BUTTONS:
            return [], BUTTONS[what]
        if what == "more":
            return [], f"{_words(offer['move'])}?  {LIST_BUTTONS}"
        if what == "again":
            summary = f"{_outcome(offer['net'])} in {offer['rounds']} rounds"
            return ["Autoplay", summary], "A again  B done"
        item = ": ".join(_words(part) for part in (offer["item"], offer["value"]) if part)
        buttons = FIGURE_BUTTONS if what == "stats" and offer["value"] else LIST_BUTTONS
        return [f"{LISTS.get(what, _words(what))} ▶ {item}"], buttons

    # The cards and the chips

    def _follow_round(self, word: str, values: Values) -> None:
        self._bank = values["bank"] or self._bank
        if word in ("offer", "bet") and values["stake"]:
            self._bet = _number(values["stake"])
        if word in ("bet", "card") and self._over:  # the last round stays on show until now
            self._clear_table()
        if word == "rules":  # the player has moved to another table
            self._rules = _rules(values)
            self._clear_table()
        elif word == "card" and values["card"] in NUMBERS:
            self._hands.deal(_number(values["to"]), NUMBERS[values["card"]])
        elif word == "act":
            self._act(values["move"])
        elif word == "result":
            self._over, self._bets, self._insured = True, 1, False
        elif word == "void":
            self._clear_table()

    def _act(self, move: str) -> None:
        self._bets += move in ("double", "split")
        self._insured |= move == "insure"
        if move == "split":
            self._hands.split()

    def _money(self) -> list[str]:
        purse = {"Chips": self._ride.chips} if self._ride.aboard else {"Bank": self._bank}
        amounts: dict[str, object] = {
            **purse,
            "Bet": self._bet * self._bets,
            "Insurance": self._bet // 2 * self._insured,
        }
        return [f"{label} {amount}" for label, amount in amounts.items() if amount]

    # What there is to say about them

    def _follow_remarks(self, word: str, values: Values) -> None:
        if word in ("bet", "rules"):
            self._outcome = self._remark = self._correction = ""
        elif word == "result":
            self._outcome = _outcome(values["net"])
        elif word == "void":
            self._outcome = "Round void"
        elif word == "restake":
            self._outcome = "Out of chips: staked again"
        elif word == "hint":
            self._remark = f"Hint: {values['move']}"
        elif word == "mistake":  # logged just before its move, and still worth reading after it
            self._remark = self._correction = f"Best was {values['best']}"
        elif word == "act":
            self._remark, self._correction = self._correction, ""
        elif word == "record":
            self._remark = RECORDS.get(values["what"], "")
        elif word == "notice":
            self._remark = NOTICES.get(values["what"], "")
        elif word == "table":
            others = "alone" if values["players"] == "1" else f"{values['players']} playing"
            self._seat = f"Seat {values['seat']}, {others}"


def _rules(values: Values) -> Rules:
    """A key or a value that we don't know is skipped."""
    known: list[str] = []
    for key, value in values.items():
        with suppress(UserError):
            Rules.parse(f"{key}={value}")
            known.append(f"{key}={value}")
    with suppress(UserError):
        return Rules.parse(",".join(known))
    return Rules()


def _outcome(net: str) -> str:
    if net == "0":
        return "Push"
    return f"Lost {net[1:]}" if net.startswith("-") else f"Won {net}"


def _words(value: str) -> str:
    """The log joins a phrase with hyphens, as in `best-bank`."""
    return re.sub(r"(?<=\w)-", " ", value).capitalize()


def _number(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0
