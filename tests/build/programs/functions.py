log = []


def noisy(value):
    log.append(value)
    return value


def minus(a, b=10, *, scale=1):
    return (a - b) * scale


def swapped(a, b):
    return b - a


def twice(x):
    return x + x


def ignores(a, b):
    return a


def gather(first, *rest, **named):
    return first, rest, sorted(named.items())


def remember(item, kept=[]):
    kept.append(item)
    return len(kept)


def factorial(n):
    return n * factorial(n - 1) if n else 1


def counter():
    count = 0

    def step():
        nonlocal count
        count += 1
        return count

    return step


def evens(limit):
    for n in range(limit):
        if n % 2 == 0:
            yield n


def doubled(function):
    return lambda *values: 2 * function(*values)


@doubled
def add(a, b):
    return a + b


def nothing():
    pass


def shadow(len, max=3):
    return len + max


print(minus(5), minus(b=1, a=5), minus(5, 2, scale=3))
print(swapped(noisy(1), noisy(2)), twice(noisy(3)), ignores(noisy(4), noisy(5)), log)
print(0 and twice(noisy(6)), noisy(7) or twice(noisy(8)), log)
print(gather(1, 2, 3, colour="red"), gather(*[4, 5], **{"suit": "hearts"}))
print(remember("a"), remember("b"), factorial(3), add(1, 2), nothing(), shadow(4))
one, other = counter(), counter()
print(one(), one(), other(), list(evens(5)))
late = [lambda: n for n in range(3)]
early = [lambda n=n: n for n in range(3)]
print([f() for f in late], [f() for f in early], sorted([3, -5, 4], key=abs, reverse=True))
