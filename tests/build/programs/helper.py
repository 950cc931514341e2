GREETING = "hello there"
ticks = 0
print("loading", __name__)


def tick():
    global ticks
    ticks += 1


def describe():
    return GREETING.upper()


class Tally:
    def __init__(self, marks):
        self.marks = marks

    def double(self):
        return 2 * self.marks


if __name__ == "__main__":
    print("never")
