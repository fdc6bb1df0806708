"""Addresses as people type them."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from .failures import Cause, Failure
from .text import clean

DEFAULT_PORT = 14530
LOOPBACK = "127.0.0.1"

_SCHEME = re.compile(r"^(?:tcp|istanbul|https?)://", re.IGNORECASE)
_BRACKETED = re.compile(r"\[ ?([^\] ]*) ?\](?:[: ](.*))?")
_HOST_NAME = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?")


class Address(NamedTuple):
    host: str  # an IP address or a name
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Reads `host`, `host:port`, `host port`, `:port`, `[::1]:port` or `tcp://host:port/`.

    Raises `Failure`: BAD_ADDRESS or BAD_PORT.
    """
    shown = clean(typed, 80)
    text = unicodedata.normalize("NFKC", clean(typed)).strip("\"'<> ")
    text = re.sub(r" ?([.:/]) ?", r"\1", text)
    host, port = _split(_SCHEME.sub("", text).rstrip("/"))
    if not _is_host(host):
        raise Failure(Cause.BAD_ADDRESS, address=shown)
    if port is None:
        return Address(host)
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise Failure(Cause.BAD_PORT, address=shown, detail=clean(port, 20))
    return Address(host, int(port))


def _split(text: str) -> tuple[str, str | None]:
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed[1], bracketed[2]
    if re.fullmatch(r"\S+ [0-9]+", text):
        host, port = text.split()
        return host, port
    if text.count(":") == 1:
        host, port = text.split(":")
        return host or "localhost", port
    return text, None


def _is_host(host: str) -> bool:
    if is_ip(host):
        return True
    # Digits and dots alone are a mistyped IP address, which a resolver might complete by guessing.
    return (
        len(host) < 254 and bool(_HOST_NAME.fullmatch(host)) and not re.fullmatch(r"[\d.]+", host)
    )


def is_ip(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return bool(re.fullmatch(r"[\w.:%-]+", host, re.ASCII))


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_ip(host) and ipaddress.ip_address(host).is_loopback)
