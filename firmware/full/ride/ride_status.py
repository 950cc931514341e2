"""Whether the save holds a ride. This stays in memory when the rest of the Ride is not loaded."""

import save_fields

ABOARD = 1  # 0 is no ride. Release 0.2.0 saved 2 in the middle of a hand, which is aboard too
PAUSED = 3
STATES = 4


def state() -> int:
    return save_fields.get(save_fields.RIDE) % STATES
