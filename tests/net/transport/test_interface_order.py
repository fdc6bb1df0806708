"""Which address friends are given, among the adapters that laptops really have."""

import ifaddr
import pytest

from istanbul.net.transport import interfaces

WIFI = "192.168.1.20"


@pytest.mark.parametrize(
    ("adapters", "default_route"),
    [
        ({"bridge100": "192.168.0.1", "en0": WIFI}, WIFI),
        ({"bridge100": "192.168.0.1", "en0": WIFI}, ""),
        ({"utun4": "10.8.0.2", "en0": WIFI}, "10.8.0.2"),
        ({"docker0": "172.17.0.1", "wlp2s0": WIFI}, ""),
        ({"Realtek PCIe": "10.0.0.5", "Hyper-V Virtual Ethernet Adapter": WIFI}, WIFI),
        ({"VirtualBox Host-Only": "192.168.0.1", "Intel(R) Wi-Fi 6": WIFI}, ""),
        ({"WireGuard Tunnel": "10.2.0.2", "Intel(R) Wi-Fi 6": WIFI}, "10.2.0.2"),
        ({"Bluetooth Device": "169.254.3.4", "Intel(R) Wi-Fi 6": WIFI}, ""),
    ],
)
def test_the_rooms_network_comes_first(monkeypatch, adapters, default_route):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(interfaces, "_is_up", lambda adapter: True)
    monkeypatch.setattr(interfaces, "_default_source", lambda: default_route)
    assert str(interfaces.interfaces()[0].ip) == WIFI
