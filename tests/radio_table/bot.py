"""A board program that plays at random: the radio game without its screens."""

from random import choice, randrange

from microbit import sleep

from moves import BETS, DECLINE
from packets import SEATS_TAKEN
from radio_link import node, seat, service
from settings import RULES_TEXT

print("boot game=radio")
print("rules " + RULES_TEXT)
seat.restake()
node.next_round()
while True:
    service()
    while seat.behind():
        seat.step()
    if seat.history.over or (node.lost() and not seat.idle()):
        seat.restake()
        node.next_round()
    alone = not node.latest or node.latest[SEATS_TAKEN] == 1
    if randrange(10) < (1 if alone else 7):  # the shared rounds are the ones that we are after
        if seat.may_bet():
            seat.place(choice(BETS))
        elif seat.may_move():
            seat.play(choice([n for n in range(DECLINE + 1) if seat.history.table.allows(n)]))
    sleep(100)
