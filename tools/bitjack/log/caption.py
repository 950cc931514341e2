"""Says in plain words what the game is showing. It knows only what the serial log has told it."""

import re

from bitjack.log.events import Event
from bitjack.log.state import RIDE_SCENE_WORDS, GameState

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
RECORDS = {"bank": "Best bank yet", "streak": "Best streak yet"}


def caption(state: GameState) -> list[list[str]]:
    """What is on show, then the money and the buttons, as phrases best kept unbroken."""
    if state.game not in CARD_GAMES:
        return []
    scene, prompt = _screen(state)
    status = []
    if not scene:
        scene = state.hands.phrases() or ["No cards yet"]
        status = [_seat(state.seat), *_money(state), _outcome(state), _news(state.remark)]
        if state.ride.aboard:
            scene, status = scene + state.ride.looks, [state.ride.progress(), *status]
    if state.asleep:
        prompt = "Asleep: any button wakes it"
    return [scene, [phrase for phrase in (*status, prompt) if phrase]]


def _screen(state: GameState) -> tuple[list[str], str]:
    """What is on show in place of the table, if anything is, and what the buttons do."""
    scene = state.scene
    if scene.word == "ask":
        return _question(state, scene.text("what"))
    if scene.word == "wait":
        return [], AWAITED.get(scene.text("for"), "Waiting")
    if scene.word == "auto":
        progress = [f"Autoplay: round {scene.text('round')}", f"Chips {scene.text('chips')}"]
        return progress, "A or B stop"
    return state.ride.news if scene.word in RIDE_SCENE_WORDS else [], ""


def _question(state: GameState, what: str) -> tuple[list[str], str]:
    offer = state.offer
    if question := state.ride.question(what, offer):
        return question
    if what == "bet" and state.board != "v1":
        return [], BUTTONS[what] + "  A+B menu"
    if what in BUTTONS:
        return [], BUTTONS[what]
    if what == "more":
        return [], f"{_words(offer.text('move'))}?  {LIST_BUTTONS}"
    if what == "again":
        summary = f"{_gain(offer.text('net'))} in {offer.text('rounds')} rounds"
        return ["Autoplay", summary], "A again  B done"
    item = ": ".join(_words(part) for part in map(offer.text, ("item", "value")) if part)
    buttons = FIGURE_BUTTONS if what == "stats" and offer.text("value") else LIST_BUTTONS
    return [f"{LISTS.get(what, _words(what))} ▶ {item}"], buttons


def _seat(table: Event) -> str:
    if not table.word:
        return ""
    players = table.text("players")
    return f"Seat {table.text('seat')}, " + ("alone" if players == "1" else f"{players} playing")


def _money(state: GameState) -> list[str]:
    purse = {"Chips": state.ride.chips} if state.ride.aboard else {"Bank": state.bank}
    amounts: dict[str, object] = {
        **purse,
        "Bet": state.stake * state.bets,
        "Insurance": state.stake // 2 * state.insured,
    }
    return [f"{label} {amount}" for label, amount in amounts.items() if amount]


def _outcome(state: GameState) -> str:
    words = _news(state.outcome)
    if state.outcome.word == "result" and state.played_stake not in (0, state.stake):
        return f"Last round: {words.lower()}"  # the bet beside it is not the one that was played
    return words


def _news(event: Event) -> str:
    return {
        "result": _gain(event.text("net")),
        "void": "Round void",
        "restake": "Out of chips: staked again",
        "hint": f"Hint: {event.text('move')}",
        "mistake": f"Best was {event.text('best')}",
        "record": RECORDS.get(event.text("what"), ""),
        "notice": NOTICES.get(event.text("what"), ""),
    }.get(event.word, "")


def _gain(net: str) -> str:
    if net == "0":
        return "Push"
    return f"Lost {net[1:]}" if net.startswith("-") else f"Won {net}"


def _words(value: str) -> str:
    """The log joins a phrase with hyphens, as in `best-bank`."""
    return re.sub(r"(?<=\w)-", " ", value).capitalize()
