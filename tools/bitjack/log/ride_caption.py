"""The caption's words for the Ride: where the bus is, and the questions between the hands."""

from bitjack.log.events import Event
from bitjack.source.cards import NUMBERS, pretty
from bitjack.source.loader import load

perks, ride_rules = load("perks"), load("ride_rules")

# Each number as the log spells it. Looking it up here, unlike int(), cannot fail or go too high.
ROUTES = {str(route + 1): route for route in range(len(ride_rules.FARES))}
COUNTS = {str(count): count for count in range(ride_rules.STOPS + 1)}
BY_NAME = {perk[perks.NAME]: perk for perk in perks.PERKS + perks.INSPECTORS}
ENDINGS = {"won": "You made it!", "fare": "Put off", "quit": "Got off"}


class RideCaption:
    def __init__(self) -> None:
        self.aboard = False
        self.chips = ""
        self.looks: list[str] = []  # the cards that perks show, and then what perks paid
        self.news: list[str] = []  # of boarding, the last stop, or the end
        self._route = self._stop = self._hand = 0
        self._inspector = ""

    def read(self, event: Event) -> None:
        word, text = event.word, event.text
        if word == "ride":
            self.aboard = True
            self._route = ROUTES.get(text("route"), 0)
            self._stop, self._hand = (COUNTS.get(text(key), 0) for key in ("stop", "hand"))
            self._inspector = f"Inspector: {_words(text('inspector'))}"
            self.news = [_title(self._route), "All aboard!", self._inspector]
        elif word == "look":
            seen = [(key, text(key)) for key in ("hole", "next") if text(key) in NUMBERS]
            self.looks = [f"{key.capitalize()} {pretty(NUMBERS[card])}" for key, card in seen]
        elif word in ("ridebet", "rideact"):
            self.looks = []
        elif word == "rideresult":
            self._hand += 1
        elif word == "bonus":
            self.looks.append(f"{_words(text('name'))}: {event.maybe_number('net') or 0:+}")
        elif word == "stop":
            self._stop, self._hand = COUNTS.get(text("number"), 0), 0
            self.news = [f"Stop {text('number')}", f"Fare {text('fare')}"]
        elif word == "ridepause":
            self.aboard = False
        elif word == "rideover":
            self.aboard = False
            ending = ENDINGS.get(text("end"), "Over")
            self.news = [f"Ride {text('number')}", ending, f"Score {text('score')}"]
        if self.aboard:
            self.chips = text("chips") or self.chips

    def progress(self) -> str:
        if self._stop >= ride_rules.STOPS:
            return ""
        last_leg = self._stop == ride_rules.LAST_LEG
        to_go = ride_rules.HANDS + last_leg - self._hand
        when = f"in {to_go} hands" if to_go > 1 else "now"
        fare = f"Fare {ride_rules.FARES[self._route][self._stop]} {when}"
        return f"{fare}. {self._inspector}" if last_leg else fare

    def question(self, what: str, offer: Event) -> tuple[list[str], str] | None:
        """The scene and the buttons, if the question is one of the Ride's own."""
        if what == "ride":
            chosen = [f"Number {offer.text('number')}"] if offer.maybe_number("number") else []
            title = _title(ROUTES.get(offer.text("route"), 0)) + "?"
            return [title, *chosen], "A no  B board  A+B other rides"
        if what == "number":
            scene = [f"Ride number {offer.text('number')}", f"Digit {offer.text('digit')}"]
            return scene, "A change it  B next digit  A+B back"
        if what == "perk":
            a, b = (self._offer(offer.text(side)) for side in "ab")
            scene = ["Take a perk", f"Chips {self.chips}", self._inspector]
            return scene, f"A {a}  B {b}  A+B yours"
        return (self.news, "A done  B ride again") if what == "rideover" else None

    def _offer(self, name: str) -> str:
        stake = ride_rules.STAKES[min(self._stop, ride_rules.LAST_LEG)]
        gift = BY_NAME[name][perks.GIFT] * stake if name in BY_NAME else 0
        return _words(name) + f" (+{gift})" * (gift > 0)


def _words(name: str) -> str:
    return str(BY_NAME[name][perks.WORDS].replace("|", " ").lower()) if name in BY_NAME else name


def _title(route: int) -> str:
    return f"The {ride_rules.ROUTE_NAMES[route].capitalize()} ride"
