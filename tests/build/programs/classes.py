class Animal:
    legs = 4
    made = 0

    def __init__(self, name):
        self.name = name
        Animal.made += 1

    def speak(self):
        return self.name + " says " + self.sound()

    def sound(self):
        return "?"

    @staticmethod
    def kingdom():
        return "animals"

    @classmethod
    def stray(cls):
        return cls("stray")


class Bird(Animal):
    legs = 2

    def __init__(self, name, song="tweet"):
        super().__init__(name)
        self.song = song

    def sound(self):
        return self.song


class Money:
    def __init__(self, pence):
        self.pence = pence

    def __add__(self, other):
        return Money(self.pence + other.pence)

    def __eq__(self, other):
        return self.pence == other.pence

    def __str__(self):
        return "%dp" % self.pence

    def __len__(self):
        return self.pence


class Door:
    def __enter__(self):
        print("open")
        return self

    def __exit__(self, kind, error, trace):
        print("shut")
        return True


class Bust(Exception):
    pass


class Scoreboard:
    """There is only one, so the build flattens it."""

    def __init__(self, start):
        self.points = start
        self.history = []

    def add(self, points=1):
        self.history.append(self.points)
        self.points += points
        return self.points

    def count(self):
        return len(self.history)


class Label:
    def __init__(self):
        self.caption = "hello"


def award(board):
    return board.points + board.add(points=5)


bird = Bird("robin", song="cheep")
speak = bird.speak
print(speak(), Animal.stray().speak(), Bird.stray().legs, Animal.made, bird.kingdom())
print(isinstance(bird, Animal), Money(1) + Money(2), Money(1) == Money(1), len(Money(7)))
with Door():
    raise Bust("over")
try:
    raise Bust("again")
except Bust as error:
    print(error.args, repr(error)[:4])
board = Scoreboard(10)
adder = board.add
print(award(board), adder(), board.count(), [1, 1].count(1), board.history)
print(Label().caption)
