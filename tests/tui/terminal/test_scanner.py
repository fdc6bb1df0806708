import random

import pytest

from istanbul.tui.compat import InputParser
from istanbul.tui.terminal.scanner import (
    LONGEST_PASTE,
    PASTE_PATIENCE,
    CursorAt,
    Pasted,
    Scanner,
    Sequence,
    Typed,
)

ESCAPE = Sequence("\x1b")


def scanned(*pieces, encoding="utf-8"):
    """None stands for a short pause. Neighbouring texts are joined."""
    scanner, tokens = Scanner(encoding), []
    for piece in pieces:
        for token in scanner.pause(0) if piece is None else scanner.feed(piece, 0):
            if tokens and type(token) is type(tokens[-1]) is Typed:
                token = Typed(tokens.pop().text + token.text)
            tokens.append(token)
    return [(type(token), *token) for token in tokens]


def tokens(*wanted):
    return [(type(token), *token) for token in wanted]


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (b"a\xe9b\xff\xc3", [Typed("ab")]),
        ("é😀".encode(), [Typed("é😀")]),
        (b"\x1b[A\x1bOP\x1b[[A", [Sequence("\x1b[A"), Sequence("\x1bOP"), Sequence("\x1b[[A")]),
        (b"\x1b\x1b\r", [ESCAPE, ESCAPE, Typed("\r")]),
        (b"\x1b[12;\x1b[Bd", [Sequence("\x1b[B"), Typed("d")]),
        (b"\x1b[12\x03", [Typed("\x03")]),
        (b"\x1b[" + b"9;" * 3000 + b"ud", [Typed("d")]),
        (b"\x1b]11;rgb:0/0/0\x07d\x1bP" + b"e" * 999 + b"\x1b\\f", [Typed("df")]),
        (b"\x1b[M \xc8!\x1b[M#\xc8!", [Sequence("\x1b[<0;168;1M"), Sequence("\x1b[<0;168;1m")]),
        (b"d\x1b[1;3Re", [Typed("d"), CursorAt(2), Typed("e")]),
        (b"\x1b[200~a\x1b[A\0\r\xc3\xa9\xff\x1b[201~d", [Pasted("a\x1b[A\ré"), Typed("d")]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_input_means_the_same_however_it_is_split(data, wanted):
    assert scanned(data) == scanned(*(bytes([byte]) for byte in data)) == tokens(*wanted)


@pytest.mark.parametrize(
    ("encoding", "text"), [("iso8859-1", "é"), ("koi8-r", "да"), ("euc_jp", "東"), ("gbk", "衆")]
)
def test_bytes_are_the_letters_of_the_terminals_encoding(encoding, text):
    data = text.encode(encoding)
    assert scanned(data[:1], data[1:], encoding=encoding) == tokens(Typed(text))


def test_a_pause_makes_escape_a_key_and_drops_a_sequence_with_no_end():
    assert scanned(b"\x1b", None, b"[") == tokens(ESCAPE, Typed("["))
    for begun in (b"\x1b[12;", b"\x1b]2;x", b"\x1b[M ", b"\x1bO"):
        assert scanned(begun, None, b"d") == tokens(Typed("d"))


def test_a_report_torn_by_a_slow_link_is_no_keys():
    assert scanned(b"\x1b[", None, b"1;", None, b"3", None, b"Rd") == tokens(
        CursorAt(2), Typed("d")
    )


def test_a_paste_with_no_end_is_kept_and_keys_then_work_again_however_they_are_hammered():
    scanner = Scanner("utf-8")
    assert scanner.feed(b"\x1b[200~hello", 0) == scanner.feed(b"d", 0.9 * PASTE_PATIENCE) == []
    assert scanner.feed(b"e", PASTE_PATIENCE) == [Pasted("hellod"), Typed("e")]
    assert scanner.feed(b"\x1b[200~again", 10) == scanner.pause(10) == []
    assert scanner.pause(10 + PASTE_PATIENCE) == [Pasted("again")]


def test_a_huge_paste_is_cut_and_its_rest_is_no_keys():
    pieces = (b"\x1b[200~", *[b"d" * 4096] * 100, b"\x1b[201~")
    assert scanned(*pieces) == tokens(Pasted("d" * LONGEST_PASTE))


def test_no_junk_raises_or_keeps_the_next_key_out():
    rng, parser = random.Random(1), InputParser()
    pieces = [*(bytes([byte]) for byte in b"[<;:?$MmuRt~O]P\\0\0\x07\xe9\xff"), b"99999999"]
    pieces += [b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[M", b"\x1b[200~", b"\x1b[48;0;0;0;0t"]
    for _round in range(3000):
        scanner = Scanner("utf-8")
        for token in scanner.feed(b"".join(rng.choices(pieces, k=10)), 0) + scanner.pause(9):
            if isinstance(token, Typed | Sequence):
                parser.parse(token.text)
        [typed] = scanner.feed(b"d", 9)
        assert [event.key for event in parser.parse(typed.text)] == ["d"]
