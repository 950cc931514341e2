"""A board's files as text, with a character for each byte, so that JSON can carry them."""

from collections.abc import Mapping

Texts = Mapping[str, str]


def to_texts(files: Mapping[str, bytes]) -> Texts:
    return {name: data.decode("latin-1") for name, data in files.items()}


def from_texts(texts: Texts) -> dict[str, bytes]:
    return {name: text.encode("latin-1", "replace") for name, text in texts.items()}
