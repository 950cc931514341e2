"""Users' text comes out as they typed it, however their computer saved it."""

import pytest

from bitjack.files import NotText, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["\n", "print('×')\n", "# €\n", "t = '20°'\n", "Zoë’s chart,,\n"])
def test_even_a_short_text_is_read_exactly(tmp_path, text, encoding):
    (tmp_path / "file").write_text(text, encoding, newline="\r\n")
    assert read_text(tmp_path / "file", 100) == text


@pytest.mark.parametrize("data", [bytes(range(256)), "no mark".encode("utf-16-le")])
def test_anything_else_is_refused_with_the_cure(tmp_path, data, capsys):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(NotText, match="save it as UTF-8"):
        read_text(tmp_path / "file", 1000)
    assert not capsys.readouterr().err
