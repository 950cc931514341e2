"""Where the radio game starts. Only the full edition, on a V2, has room for it."""

from microbit import display

from settings import BOARD, FULL

if FULL:
    import title  # noqa: F401, I001  (it goes on show while the game loads)
    import radio_game

    radio_game.start()  # apart from run(), so that the board can free its code afterwards
    radio_game.run()
else:
    # A V2 runs the lean edition only if an editor has dropped part of the hex.
    message = "V2 ONLY" if BOARD == "v1" else "FLASH THE WHOLE HEX"
    print(message)
    display.scroll(message, loop=True)
