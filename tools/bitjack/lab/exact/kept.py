"""The best chart for any rules, kept between runs because it takes a second to calculate."""

from bitjack.cache import cached, fingerprint
from bitjack.lab.charts.chart import Chart
from bitjack.lab.exact.model import fresh_shoe, require_modelled
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules


def kept_chart(rules: Rules) -> Chart:
    require_modelled(rules)
    return _calculated(fresh_shoe(rules).text(), fingerprint(FIRMWARE))


@cached
def _calculated(rules: str, firmware: str) -> Chart:
    """`firmware` is only for the cache's key."""
    from bitjack.lab.exact.calculate import best_chart  # a build seldom needs NumPy

    return best_chart(Rules.parse(rules))
