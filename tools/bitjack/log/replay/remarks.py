"""What a replay finds, in words. A log gets the same ones alone, in a folder and on the page."""

from bitjack.log.events import Disagreement
from bitjack.log.replay import findings
from bitjack.log.replay.referee import Round
from bitjack.log.replay.totals import Totals


def remark_on(finding: findings.Finding) -> str:
    """Empty if the finding is nothing to remark on."""
    match finding:
        case findings.NotLogged(line, rounds):
            text = f"the log skips {count(rounds, 'round')}"
        case findings.Repeated(line, rounds):
            text = f"the log repeats {count(rounds, 'round')}, counted only the first time"
        case findings.Crashed(line, error):
            text = f"the board crashed: {error}"
        case findings.Damaged(line, rest):
            text = f"`{rest}` looks damaged, so its round is not checked"
        case findings.RulesUnknown(line):
            text = "this round is not counted: it needs other rules than the log has given"
        case findings.RideHand(Round(problem=Disagreement(line=line, reason=reason))):
            text = f"a ride's hand disagrees: {reason}"
        case Round(problem=Disagreement(line=line, reason=reason)):
            text = f"{round_name(finding)} disagrees: {reason}"
        case findings.Remark(line, text) | Disagreement(line=line, reason=text):
            pass
        case _:
            return ""
    return f"line {line}: {text}"


def trouble_in(totals: Totals) -> str:
    """What is wrong with a log, if anything is. The words follow its name."""
    troubles = {
        f"disagrees with the rules in {count(totals.disagreements, 'place')}": totals.disagreements,
        f"looks damaged in {count(totals.damaged, 'place')} (check the USB cable)": totals.damaged,
        f"lacks {count(totals.missing, 'round')}": totals.missing,
        f"repeats {count(totals.repeated, 'round')}": totals.repeated,
        "shows a crash": totals.crashes,
        "does not give its rules (try --rules)": totals.rules_unknown and not totals.rules_came,
    }
    return ", and ".join(words for words, applies in troubles.items() if applies)


def doubts_in(totals: Totals) -> str:
    """What could not be checked, in a log with no trouble."""
    unchecked = totals.unchecked_hands + totals.rules_unknown
    doubts = {
        f"{totals.unfinished} cut short": totals.unfinished,
        f"{unchecked} not checked": unchecked,
        count(totals.remarks, "remark"): totals.remarks,
    }
    return ", ".join(words for words, applies in doubts.items() if applies)


def verdict(totals: Totals) -> str:
    """For a log with no trouble. It claims no more than was checked."""
    cards_checked = totals.refereed or totals.ride_hands
    if not (cards_checked or totals.rounds):
        return "No round could be checked."
    if doubts := doubts_in(totals):
        return f"The log has gaps ({doubts}). Every other round agrees with the rules."
    return "Every round agrees with the rules." if cards_checked else "The chips add up."


def round_name(round_: Round) -> str:
    number = "?" if round_.number is None else round_.number
    return f"{'autoplay ' * round_.autoplayed}round {number}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
