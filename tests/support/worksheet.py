"""The runs that the Lab tab offers, which are the worksheet's."""

import json
import re
from urllib.parse import parse_qs

from bitjack.site.page import lab
from bitjack.site.toolchain import SOURCE

EXPERIMENTS = json.loads((SOURCE / "src/lab/experiments.json").read_text("utf-8"))
# Such as "2b", for the settings of the second run of the second experiment.
RUNS = {
    f"{number}{label[0]}": run
    for number, experiment in enumerate(EXPERIMENTS, 1)
    for label, run in experiment["runs"].items()
    if label[1] == "." and run != "tool=class"
}


def experiment_for(run):
    """As the page makes it, with the form's first choices where the run names none."""
    return lab.experiment_from({"play": ["basic"], "bet": ["flat"]} | parse_qs(run), {})


def shortened(run):
    run = re.sub(r"sittings=\d+", "sittings=4", run)
    return re.sub(r"rounds=\d{5,}", "rounds=2000", run)
