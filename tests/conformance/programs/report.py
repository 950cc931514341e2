"""Prints one `label: outcome` line for each thing that a conformance program tries."""

from microbit import running_time


def kind(error):
    return repr(error).split("(")[0]  # a V1's classes have no __name__


def attempt(action):
    try:
        return repr(action())
    except Exception as error:
        return kind(error)


def check(label, action):
    """Print the result, or the type of the error."""
    print(label + ":", attempt(action))


def refusal(label, action):
    """Print the error with its message."""
    try:
        print(label + ":", "allowed", action())
    except Exception as error:
        print(label + ":", kind(error), error)


def timed(label, action):
    start = running_time()
    action()
    print(label + ":", running_time() - start, "ms")
