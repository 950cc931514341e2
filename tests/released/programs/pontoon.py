"""Blackjack of a user's own on our Table: A takes the first move allowed, and B stands."""

import buttons
import kit
import moves
import rules
import settings
from main import Deck, Table
from pontoon_words import say

house = bytearray(settings.RULES)
house[rules.PAYOUT] = 12
house[rules.DEALER_STANDS] = 16
table = Table(Deck(packs=house[rules.DECKS]), rules=bytes(house), bank=settings.BANK)
while True:
    kit.ask("deal")
    table.prepare()
    table.deal(bet=moves.BETS[1])
    while table.phase != moves.SHOWDOWN:
        move = moves.STAND if table.phase == moves.PLAYING else moves.DECLINE
        if kit.ask("move") == buttons.A:
            for move in (moves.INSURE, moves.SPLIT, moves.DOUBLE, moves.HIT):
                if table.allows(move):
                    break
        print("kit", moves.NAMES[move], table.turn, table.total(table.turn), table.soft(table.turn))
        table.act(move)
    table.play_dealer()
    table.settle()
    for place in range(table.noted):
        say(table.holders[place], table.journal[place])
    print("kit", table.score(moves.DEALER), table.gain(1), table.hands, table.net, table.bank)
