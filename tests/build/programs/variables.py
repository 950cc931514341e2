score = 0
LIMIT = 3
sizes = [1, 2]
alias = sizes
name = "score"


def bump():
    global score
    score += 1
    return score


def first_of(items):
    return items[0]


def grown(items):
    items += [9]
    return len(items)


def rotate(a, b, c):
    for _ in range(LIMIT + 1):
        a, b, c = b, c, a + 1
    return a, b, c


def carried():
    out = []
    for n in range(4):
        if n:
            out.append(last)
        spare = n * 10
        out.append(spare)
        last = n
    return out


def stale():
    before = score
    bump()
    return before, score


def popped():
    top = sizes[-1]
    sizes.pop()
    return top


def total_then_change():
    size = len(sizes)
    sizes.append(0)
    return size, len(sizes)


def set_later():
    global later
    later = 5


print(score + bump(), bump() + score, stale())
score += bump()
print(score, grown(alias), sizes, popped(), total_then_change(), first_of(sizes))
print(rotate(1, 2, 3), carried(), name)
set_later()
print(later)
table = [0, 0, 0]
place = 0
place = table[place] = 2
print(table)
head, *tail = range(3)
print(head, tail, {n: n * n for n in range(3)}[2], [n for n in tail if n > head])
print(-(2**2), (-2) ** 2, -7 // 2, -7 % 3, 1 << 40, 7 / 2, 1 < 2 < LIMIT, not LIMIT == 1)
print(True + True, "%d%%" % LIMIT, "ab" * 2, "{}-{n}".format(1, n=2), b"\x00\xff"[1], "a\tb\\'\"")
print(LIMIT and "yes", 0 or None, [] or (), score > 1 and True, 1 if sizes else 0)
del alias
print(sizes)
