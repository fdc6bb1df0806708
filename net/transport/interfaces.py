"""This machine's network interfaces, as they are now."""

import ipaddress
import re
import socket
import struct
import sys
from collections.abc import Iterator

import ifaddr

from ..protocol.address import is_loopback

# Seldom where the friends in the room are. A VPN often holds the default route all the same, but
# a virtual adapter that does is the way to the real network, as with Hyper-V.
_VIRTUAL = re.compile(r"docker|br-|bridge\d|veth|virbr|vbox|vmnet|vnic|virtual", re.I)
_TUNNEL = re.compile(r"tun|tap|wg|wireguard|tailscale|zerotier|ipsec|ppp|vpn", re.I)
_FAR_AWAY = ("203.0.113.1", 9)  # reserved for documentation, so only a default route leads there


def interfaces() -> list[ipaddress.IPv4Interface]:
    """The IPv4 ones that are up, without loopback, and the likeliest to reach a friend first."""
    ranked, usual = [], _default_source()
    for adapter, ip in _addresses():
        if ip.is_IPv4:
            interface = ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
            tunnel, virtual = (bool(kind.search(adapter.nice_name)) for kind in (_TUNNEL, _VIRTUAL))
            unlikely = interface.is_link_local, tunnel, ip.ip != usual, virtual
            ranked.append((*unlikely, not interface.is_private, interface))
    return [interface for *_, interface in sorted(ranked) if not interface.is_loopback]


def has_address(ip: str) -> bool:
    """Whether this IPv4 or IPv6 address is on an interface that is up."""
    wanted = ipaddress.ip_address(ip.partition("%")[0])
    wanted = getattr(wanted, "ipv4_mapped", None) or wanted
    return is_loopback(str(wanted)) or any(
        ipaddress.ip_address(own.ip if isinstance(own.ip, str) else own.ip[0]) == wanted
        for _, own in _addresses()
    )


def _addresses() -> Iterator[tuple[ifaddr.Adapter, ifaddr.IP]]:
    for adapter in ifaddr.get_adapters():
        if _is_up(adapter):
            yield from ((adapter, ip) for ip in adapter.ips)


def _default_source() -> str:
    """The address of the default route, if there is one. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return ""


if sys.platform == "linux" or sys.platform == "darwin":
    import fcntl

    _SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
    _IFREQ = struct.Struct("16sH22x")
    _UP_AND_RUNNING = 0x1 | 0x40

    def _is_up(adapter: ifaddr.Adapter) -> bool:
        """An interface can keep its address when it is switched off or its cable is pulled."""
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, _IFREQ.pack(adapter.name.encode(), 0))
        except OSError:
            return True
        flags: int = _IFREQ.unpack(answer)[1]
        return flags & _UP_AND_RUNNING == _UP_AND_RUNNING

else:

    def _is_up(adapter: ifaddr.Adapter) -> bool:
        """Windows lists the last address of an adapter that is down, but will not bind to it."""
        try:
            for ip in adapter.ips:
                if ip.is_IPv4:
                    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                        probe.bind((ip.ip, 0))
        except OSError:
            return False
        return True
