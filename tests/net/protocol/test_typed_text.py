import pytest

from istanbul.net.protocol.address import DEFAULT_PORT, Address, parse_address
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.text import MAX_CHAT, MAX_NAME, clean, clean_name


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.5", "192.168.1.5", DEFAULT_PORT),
        ("192.168.1.5:4000", "192.168.1.5", 4000),
        ("  192.168.1.5 : 4000\n", "192.168.1.5", 4000),
        ("192. 168. 1. 5\u00a0:4000", "192.168.1.5", 4000),
        ("\u200e192.168.1.5 4000", "192.168.1.5", 4000),
        ("１９２.１６８.１.５：４０００", "192.168.1.5", 4000),
        ("TCP://ada-laptop.local:4000/", "ada-laptop.local", 4000),
        ('"http://pc_de_zoé"', "pc_de_zoé", DEFAULT_PORT),
        (":4000", "localhost", 4000),
        ("::1", "::1", DEFAULT_PORT),
        ("[::1]", "::1", DEFAULT_PORT),
        ("[::1] 4000", "::1", 4000),
        ("tcp://[fe80::1%en0]:4000", "fe80::1%en0", 4000),
    ],
)
def test_an_address_is_read_as_it_was_meant(typed, host, port):
    address = parse_address(typed)
    assert address == Address(host, port) == parse_address(str(address))


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        "tcp://",
        "192.168.1",
        "192.168.1.256",
        "4000",
        "a b c",
        "a;b",
        "[::1",
        "ipc:///x",
        "1:2:3",
        "a..b",
        "x" * 10_000,
        "fe80::1%a;b",
        "*",
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Failure) as caught:
        parse_address(typed)
    assert caught.value.cause in (Cause.BAD_ADDRESS, Cause.BAD_PORT)
    assert caught.value.address == typed.strip()[:80]


@pytest.mark.parametrize("port", ["", "0", "65536", "-1", "abc", "4000x", "9" * 20])
def test_a_bad_port_is_named(port):
    with pytest.raises(Failure) as caught:
        parse_address(f"ada:{port}")
    assert (caught.value.cause, caught.value.detail) == (Cause.BAD_PORT, port)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\x1b]0;title\x07a", "]0;titlea"),
        ("a\x9b31m\x00\x7f", "a31m"),
        ("a\u202eb\u2066c\u200f\ufeff", "abc"),
        (" a\r\n\tb\u2028c ", "a b c"),
        ("a\udc80", "a"),
        ("z" + "\u0301" * 50, "z\u0301\u0301"),
        ("\u0301a", "a"),
        ("x[/] [b]Zoé 李 שלום", "x[/] [b]Zoé 李 שלום"),
    ],
)
def test_only_printable_text_is_kept(text, cleaned):
    assert clean(text) == clean(cleaned) == cleaned


def test_names_and_chat_are_bounded_and_a_name_is_never_empty():
    assert (len(clean("é" * 10_000)), len(clean_name("é" * 10_000))) == (MAX_CHAT, MAX_NAME)
    assert clean_name("\x1b \u200b") == "?"
    assert clean_name("Zoe\u0301") == "Zoé"
