"""What a replay finds, in words. A log gets the same ones alone, in a folder and on the page."""

from bitjack.log.events import Disagreement
from bitjack.log.replay import findings
from bitjack.log.replay.referee import Round
from bitjack.log.replay.totals import Totals

REMARKS = {
    findings.NotLogged: "the log skips {rounds}",
    findings.Repeated: "the log repeats {rounds}, counted only the first time",
    findings.Crashed: "the board crashed: {text}",
    findings.Damaged: "`{text}` looks damaged, so its round is not checked",
    findings.RulesUnknown: "this round is not counted: it needs other rules than the log has given",
    findings.Remark: "{text}",
}
# Any of these makes the status 1.
TROUBLES = {
    Disagreement: "disagrees with the rules in {places}",
    findings.Damaged: "looks damaged in {places} (check the USB cable)",
    findings.NotLogged: "lacks {rounds}",
    findings.Repeated: "repeats {rounds}",
    findings.Crashed: "shows a crash",
}


def remark_on(finding: findings.Finding) -> str:
    """Empty if the finding is nothing to remark on."""
    match finding:
        case Disagreement():
            return str(finding)
        case Round(problem=Disagreement(line=line, reason=reason)):
            return f"line {line}: {finding.name} disagrees: {reason}"
        case findings.Note(line, number, text) if words := REMARKS.get(type(finding)):
            return f"line {line}: " + words.format(rounds=count(number, "round"), text=text)
    return ""


def trouble_in(totals: Totals) -> str:
    """What is wrong with a log, if anything is. The words follow its name."""
    troubles = [
        words.format(places=count(number, "place"), rounds=count(number, "round"))
        for kind, words in TROUBLES.items()
        if (number := totals.found[kind])
    ]
    if totals.found[findings.RulesUnknown] and not totals.found[findings.RulesGiven]:
        troubles.append("does not give its rules (try --rules)")
    return ", and ".join(troubles)


def doubts_in(totals: Totals) -> str:
    """What could not be checked, in a log with no trouble."""
    unfinished, remarks = totals.found[findings.Unfinished], totals.found[findings.Remark]
    unchecked = totals.found[findings.UncheckedHand] + totals.found[findings.RulesUnknown]
    doubts = {
        f"{unfinished} cut short": unfinished,
        f"{unchecked} not checked": unchecked,
        count(remarks, "remark"): remarks,
    }
    return ", ".join(words for words, applies in doubts.items() if applies)


def verdict(totals: Totals) -> str:
    """For a log with no trouble. It claims no more than was checked."""
    cards_checked = totals.refereed or totals.found[findings.RideHand]
    if not (cards_checked or totals.rounds):
        return "No round could be checked."
    if doubts := doubts_in(totals):
        rest = "Every other round agrees with the rules" if cards_checked else "The rest adds up"
        return f"The log has gaps ({doubts}). {rest}."
    return "Every round agrees with the rules." if cards_checked else "The chips add up."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
