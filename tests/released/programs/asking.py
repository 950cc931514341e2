"""The calls under "A row of large cards" and "Asking" in the kit's manual of 0.2.0."""

import kit, row
from buttons import A, B, BOTH

NAMES = {0: "none", A: "A", B: "B", BOTH: "both"}
hand = [0, 14, 28]

kit.connect()
print("kit", NAMES[kit.ask(what="first")], NAMES[kit.ask("second", ms=5000)])
print("kit", NAMES[kit.first_press(what="race", ms=5000)])
print("kit", kit.choose(title="Pick", options=["One", "Two", "Three"], place=1))
row.label(page=1, labels=["", "Wild", ""])
row.show(page=2, hand=hand, marked=[1])
print("kit", row.select(page=5, hand=hand, marked=[1], place=1), row.select(5, hand))
kit.ask("end")
