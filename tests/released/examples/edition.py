from bitjack.build.product import edition
from bitjack.settings import Settings

for piece in edition(Settings(), "v1", full=False, display="oled").pieces:
    print(piece.text)
