def find(items, wanted):
    for place, item in enumerate(items):
        if item == wanted:
            return place
    return -1


def find_pair(total):
    for a in range(4):
        for b in range(4):
            if a * b == total:
                return a, b
    return None


def first_odd(items):
    for item in items:
        if item % 2:
            break
    else:
        return "none"
    return item


def guarded(text):
    try:
        return int(text)
    except ValueError:
        return "bad"
    finally:
        print("tried", text)


def divide(a, b):
    try:
        result = a // b
    except ZeroDivisionError as error:
        print(type(error) is ZeroDivisionError)
        return 0
    else:
        print("fine")
    return result


def fails():
    raise KeyError("key")


def grade(n):
    if n > 8:
        return "high"
    if n > 4:
        if n == 6:
            return "six"
        print("middling")
    return "low"


def countdown(n):
    while True:
        n -= 1
        if n % 2:
            continue
        if n < 3:
            return n


kept = "old"
try:
    kept = fails()
except KeyError:
    print(kept)
for wanted in (2, 7):
    print(find([1, 2], wanted), find_pair(wanted), first_odd([2, wanted]))
    print(guarded("x" * (wanted - 2) + "1"), divide(8, wanted - 2))
for n in (9, 6, 5, 1):
    print(grade(n))
n = 9
while countdown(n) < n:
    n -= 3
    if n < 0:
        break
else:
    print("never")
print(n)
for check in (lambda: [1][n + 9], lambda: 1 // 0):
    try:
        check()
    except (IndexError, ZeroDivisionError):
        print("raised")
try:
    assert n > 0, "negative"
except AssertionError as error:
    print(error)
