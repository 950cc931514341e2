"""The page's choices: what its address may hold, what its form offers, and what they come to.

The command line's own parser checks them, so the page and `bitjack build` cannot disagree.
They travel as `Values`, with a name for each of the form's fields: {"rule-decks": "2"}.
"""

import argparse
import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import parse_qsl, urlencode

from bitjack.build.gather import examples
from bitjack.errors import UserError
from bitjack.source import settings
from bitjack.source.rules import CHOICES, split_pairs

Values = Mapping[str, str]

RULE = "rule-"
BLACKJACKS = ("blackjack", "radio")
GAMES = [*BLACKJACKS, *examples()]
# A field that is not here takes a number.
OPTIONS: dict[str, Sequence[str]] = {
    "game": GAMES,
    "boards": ("2", "3", "4"),
    "panel": list(settings.COLUMN_OFFSETS),
    "mute": ("no", "yes"),
    **{RULE + key: list(values) for key, values in CHOICES.items()},
}
LABELS = {
    "game": "Game",
    "boards": "Boards at the table",
    "bank": "Starting chips",
    "ride": "Ride number, if any",
    "panel": "OLED panel",
    "mute": "Sound",
    "rule-decks": "Packs in the shoe",
    "rule-cut": "Shuffle after (% dealt)",
    "rule-dealer": "Dealer stands on",
    "rule-soft": "If that total is soft",
    "rule-payout": "Blackjack pays",
    "rule-double": "Double on",
    "rule-das": "Double after a split",
    "rule-hands": "Most hands, by splitting",
    "rule-resplit_aces": "Split aces again",
    "rule-surrender": "Surrender",
    "rule-peek": "Dealer peeks for blackjack",
    "rule-bet": "When you bet",
}
OPTION_LABELS = {
    "game": {game: game.capitalize() for game in GAMES} | {"radio": "Radio table"},
    "boards": {count: f"{count} boards" for count in OPTIONS["boards"]},
    "panel": {"ssd1306": "SSD1306 (0.96 inch)", "sh1106": "SH1106 (1.3 inch)"},
    "mute": {"no": "on", "yes": "off"},
    "rule-bet": {"before": "before the deal", "first": "after your first card"},
}
ADDED_BY_TRACKERS = re.compile(r"^utm_|clid$|^authuser$")
LONGEST_ADDRESS = 2000


def to_settings(options: Sequence[str]) -> settings.Settings:
    """Make's Rules box gives a second --rules, which adds to the house rules."""
    texts = (option.removeprefix("--rules=") for option in options if option.startswith("--rules="))
    rules = {key: value for text in texts for key, value in split_pairs(text).items()}
    options = [*options, "--rules=" + ",".join(map("=".join, rules.items()))]
    parser = argparse.ArgumentParser(exit_on_error=False)
    settings.add_arguments(parser, stack=True)
    try:
        return settings.from_args(parser.parse_args(options))
    except argparse.ArgumentError as error:  # only Make's Ride box comes here unchecked
        raise UserError("a ride's number has four digits, such as 1234") from error


def read(address: str) -> dict[str, object]:
    """The choices in an address. Whatever is refused is left out, and `leftOut` says why."""
    given: dict[str, list[str]] = {}
    for name, text in parse_qsl(address[:LONGEST_ADDRESS].removeprefix("?")):
        if not ADDED_BY_TRACKERS.search(name):
            given.setdefault(name, []).append(text)
    values: dict[str, str] = {}
    left_out = []
    for name, texts in given.items():
        text = ",".join(dict.fromkeys(texts))
        try:
            if name == "rules":
                to_settings([f"--rules={text}"])
                values |= {RULE + key: value for key, value in split_pairs(text).items()}
            else:
                _check({name: text})
                values[name] = text
        except UserError as error:
            left_out.append(str(error))
    idle = values.keys() - _offered(values)
    left_out += [f"{_label(name)} would do nothing" for name in idle & _unusual(values).keys()]
    return change(values) | {"leftOut": left_out}


def change(values: Values) -> dict[str, object]:
    """Everything that the page shows of these choices. Those that would do nothing are ignored."""
    offered = _offered(values)
    chosen = {name: value for name, value in _unusual(values).items() if name in offered}
    checked = _check(chosen)
    spelled = _spell(checked) | {"boards": chosen.get("boards", USUAL["boards"])}
    chosen = _unusual({name: spelled[name] for name in chosen})
    pairs = _pairs(chosen)
    house = [_in_words(*pair) for pair in chosen.items() if pair[0] not in ("game", "boards")]
    return {
        "values": chosen,
        "address": "?" + urlencode(pairs, safe="=,:") if pairs else "",
        "options": _options(chosen),
        "game": checked.game,
        "boards": int(spelled["boards"]) if checked.game == "radio" else 1,
        "bank": checked.bank,
        "isBlackjack": checked.game in BLACKJACKS,
        "needsV2": checked.game == "radio" or "ride" in chosen,
        "house": ", ".join(house),
        "name": _file_name(checked.game, house),
        "fields": [_field(name, value, name in offered) for name, value in spelled.items()],
        "leftOut": [],
    }


def _spell(chosen: settings.Settings) -> dict[str, str]:
    return {
        "game": chosen.game,
        "boards": OPTIONS["boards"][0],
        "bank": str(chosen.bank),
        "ride": str(chosen.ride or ""),
        "panel": chosen.panel,
        "mute": "yes" if chosen.mute else "no",
        **{RULE + key: value for key, value in chosen.rules.as_dict().items()},
    }


USUAL = _spell(settings.Settings())


def _unusual(values: Values) -> dict[str, str]:
    return {name: values[name] for name, usual in USUAL.items() if values.get(name, usual) != usual}


def _offered(values: Values) -> set[str]:
    """The fields that make a difference, given the other choices."""
    chosen = USUAL | dict(values)
    if chosen["game"] not in BLACKJACKS:
        return {"game", "panel", "mute"}
    hands = int(chosen["rule-hands"])
    idle = {
        "boards": chosen["game"] != "radio",
        "ride": chosen["game"] != "blackjack",
        "rule-surrender": chosen["rule-peek"] == "no",
        "rule-das": hands < 2 or chosen["rule-double"] == "no",
        "rule-resplit_aces": hands < 3,
    }
    return {name for name in USUAL if not idle.get(name)}


def _check(values: Values) -> settings.Settings:
    for name, value in values.items():
        if name not in USUAL:
            raise UserError(f"there is no choice called {name[:40]}")
        if not (value in OPTIONS[name] if name in OPTIONS else re.fullmatch("[0-9]{1,9}", value)):
            raise UserError(f"{_label(name)} cannot be {value[:40] or 'empty'}")
    try:
        return to_settings(_options(values))
    except UserError as error:  # its words name options, and the page has fields
        raise UserError(re.sub(r"--(\w+)", lambda flag: _label(flag[1]), str(error))) from None


def _pairs(values: Values) -> dict[str, str]:
    """As the address and the command line have them, with all the rules in one."""
    pairs = {name: value for name, value in values.items() if not name.startswith(RULE)}
    rules = [f"{name.removeprefix(RULE)}={values[name]}" for name in values if name not in pairs]
    return pairs | {"rules": ",".join(rules)} if rules else pairs


def _options(values: Values) -> list[str]:
    switches = {"--mute=yes": "--mute", "--mute=no": "--no-mute"}
    options = [f"--{name}={value}" for name, value in _pairs(values).items() if name != "boards"]
    return [switches.get(option, option) for option in options]


def _label(name: str) -> str:
    return LABELS.get(name, name.removeprefix(RULE))


def _field(name: str, value: str, offered: bool) -> dict[str, object]:
    options = [(one, OPTION_LABELS.get(name, {}).get(one, one)) for one in OPTIONS.get(name, ())]
    return dict(name=name, label=_label(name), value=value, options=options, offered=offered)


def _in_words(name: str, value: str) -> str:
    words = {
        "bank": f"{value} chips",
        "ride": f"ride {value}",
        "panel": value,
        "mute": "silent" if value == "yes" else "sound",
    }
    return words.get(name, f"{name.removeprefix(RULE)}={value}")


def _file_name(game: str, house: Iterable[str]) -> str:
    """Such as blackjack-1000chips-payout_6to5. The usual game is bitjack."""
    words = "-".join([game, *house]).replace("=", "_").replace(":", "to").replace(" ", "")
    return "bitjack" if words == "blackjack" else words
