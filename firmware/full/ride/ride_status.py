"""Whether the save holds a ride. This stays in memory when the rest of the Ride is not loaded."""

import save_fields

ABOARD = 1  # 0 is no ride
IN_A_HAND = 2
PAUSED = 3
STATES = 4


def state() -> int:
    return save_fields.get(save_fields.RIDE) % STATES
