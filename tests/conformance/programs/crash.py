"""Ends with an exception that nothing catches."""


def divide(chips):
    return chips // 0


def deal():
    divide(10)


deal()
