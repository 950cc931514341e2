"""The caption's words for the Ride: where the bus is, and the questions between the hands."""

from bitjack.log.events import Event
from bitjack.source.cards import NUMBERS, pretty
from bitjack.source.loader import load

ride_rules = load("ride_rules")

# Each number as the log spells it. Looking it up here, unlike int(), cannot fail or go too high.
ROUTES = {str(route + 1): route for route in range(len(ride_rules.ROUTES))}
COUNTS = {str(count): count for count in range(max(ride_rules.STOPS, ride_rules.HANDS) + 1)}
PERKS = {
    "next": "see the next card",
    "hole": "see the hole card",
    "first": "bet on the first card",
    "dealer": "dealer stands on 15",
    "double": "double your bet",
    "payout": "blackjack pays 3:2",
    "split": "split a pair",
    "surrender": "surrender for half",
}
MOVE_PERKS = {"double", "split", "surrender"}
ENDINGS = {"won": "You made it!", "fare": "Put off", "broke": "Out of chips", "quit": "Got off"}


class RideCaption:
    def __init__(self) -> None:
        self.aboard = False
        self.chips = ""
        self.looks: list[str] = []  # the cards that perks show
        self.news: list[str] = []  # of boarding, the last stop, or the end
        self._route = self._stop = self._hand = 0
        self._perks: set[str] = set()

    def read(self, event: Event) -> None:
        word, text = event.word, event.text
        if word == "ride":
            self.aboard = True
            self._route = ROUTES.get(text("route"), 0)
            self._stop, self._hand = (COUNTS.get(text(key), 0) for key in ("stop", "hand"))
            self._perks = set(text("perks").split(","))
            self.news = [_title(self._route), "All aboard!"]
            if text("cut") == "yes":
                self.news[1] = "The hand cut short is lost"
        elif word == "look":
            seen = [(key, text(key)) for key in ("hole", "next") if text(key) in NUMBERS]
            self.looks = [f"{key.capitalize()} {pretty(NUMBERS[card])}" for key, card in seen]
        elif word == "rideact":
            self.looks = []
        elif word == "rideresult":
            self._hand += 1
        elif word == "stop":
            self._stop, self._hand = COUNTS.get(text("number"), 0), 0
            self.news = [f"Stop {text('number')}", f"Fare {text('fare')}"]
        elif word == "perk":
            self._perks.add(text("name"))
        elif word == "ridepause":
            self.aboard = False
        elif word == "rideover":
            self.aboard = False
            ending = ENDINGS.get(text("end"), "Over")
            self.news = [_title(self._route), ending, f"Score {text('score')}"]
        if self.aboard:
            self.chips = text("chips") or self.chips

    def progress(self) -> str:
        if self._stop >= ride_rules.STOPS:
            return ""
        fare = ride_rules.ROUTES[self._route][self._stop]
        to_go = ride_rules.HANDS - self._hand
        return f"Fare {fare} " + (f"in {to_go} hand{'s' * (to_go > 1)}" if to_go > 0 else "due")

    def has_more_moves(self) -> bool:
        return bool(self._perks & MOVE_PERKS)

    def question(self, what: str, offer: Event) -> tuple[list[str], str] | None:
        """The scene and the buttons, if the question is one of the Ride's own."""
        if what == "ride":
            buttons = "A no  B board" + "  A+B route" * (offer.text("choices") != "1")
            return [_title(ROUTES.get(offer.text("route"), 0)) + "?"], buttons
        if what == "perk":
            a, b = (PERKS.get(offer.text(side), offer.text(side)) for side in "ab")
            return [f"Stop {self._stop}: take a perk", f"Chips {self.chips}"], f"A {a}  B {b}"
        return (self.news, "B done") if what == "rideover" else None


def _title(route: int) -> str:
    return f"The {ride_rules.ROUTE_NAMES[route].capitalize()} ride"
