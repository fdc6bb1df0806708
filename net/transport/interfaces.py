"""This machine's IPv4 interfaces."""

import ipaddress
import re

import ifaddr

# Containers, virtual machines and VPNs: seldom where the friends in the room are.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vbox|vmnet|tun|tap|wg|tailscale|virtual|vpn", re.I)


def interfaces() -> list[ipaddress.IPv4Interface]:
    """Without loopback, and the likeliest to reach a friend first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if ip.is_IPv4:
                interface = ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
                unlikely = interface.is_link_local, bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((*unlikely, not interface.is_private, interface))
    return [interface for *_, interface in sorted(ranked) if not interface.is_loopback]
