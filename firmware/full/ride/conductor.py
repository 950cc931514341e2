"""On the Ride, the dealer wears a conductor's cap."""

import sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

CAP = sprites.named("cap")


def picture(mood: int = sprites.CALM) -> "Picture":
    return sprites.get(CAP) + list(sprites.dealer(mood))[1:]
