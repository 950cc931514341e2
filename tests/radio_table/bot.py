"""A board program that plays at random through link.py: the radio game without its screens."""

from random import choice, randrange

from microbit import sleep

from link import seat, service, station
from moves import BETS, DECLINE
from settings import RULES_TEXT

print("boot game=radio")
print("rules " + RULES_TEXT)
seat.restake()
station.next_round()
while True:
    service()
    while seat.behind():
        seat.step()
    if seat.story.over or (station.lost() and not seat.idle()):
        seat.restake()
        station.next_round()
    if randrange(10) < 7:
        if seat.may_bet():
            seat.place(choice(BETS))
        elif seat.may_move():
            seat.play(choice([n for n in range(DECLINE + 1) if seat.story.table.allows(n)]))
    sleep(100)
