"""The real command on several machines: Linux network namespaces, joined only to each other."""

from tests.helpers.lan import lan as lan
from tests.helpers.printed_games import agree, await_events, events_of

BOT = ("--bot", "easy", "--pace", 0.03)


def test_tables_are_found_on_every_interface_but_not_those_bound_to_loopback(lan):
    lan.plug("cem", "10.88.0.3", "vpn")
    lan.plug("dia", "10.88.0.4", "vpn")
    lan.ip("cem", "route add default dev vpn0")
    offered = [lan.host(name)[1] for name in ("ada", "ada", "dia")]
    assert offered == ["10.77.0.1:14530", "10.77.0.1:14531", "10.88.0.4:14530"]
    lan.host("ben", "--bind", "127.0.0.1")
    seeker = lan.run("cem", "join")
    assert seeker.wait() == 0
    assert sorted(line.split("\t")[0] for line in seeker.out.splitlines()) == offered


def test_a_game_goes_on_after_a_partition_and_after_its_host_changes_address(lan):
    host, address = lan.host("ada", "--seats", 2)
    players = [lan.run(name, "join", address, *BOT) for name in ("ben", "cem")]
    await_events(players[0], 30)
    lan.isolate("ben")
    players[0].until(lambda: "not answering" in players[0].err)
    lan.isolate("ben", False)
    await_events(players[0], len(events_of(players[1])) + 30)
    lan.readdress("ada", "10.77.0.9")
    assert [process.wait() for process in (*players, host)] == [0, 0, 0]
    agree(lan.record("ada"), *players)


def test_a_player_takes_over_and_the_others_follow_without_discovery(lan):
    lan.discovery = "off"
    host, address = lan.host("ada", "--seats", 3, "--bots", "easy", "--password", "sesame")
    table = (address, "--password", "sesame")
    ben = lan.run("ben", "join", *table, *BOT, "--take-over")
    cem = lan.run("cem", "join", *table, *BOT)
    await_events(cem, 30)
    lan.isolate("ada")
    host.popen.kill()
    assert (cem.wait(), ben.wait()) == (0, 0)
    record = lan.record("ben")
    agree(record, ben, cem)
    redealt = {event.args[0] for event in record.events if event.verb == "hand"}
    assert all(record.headers[f"seat {seat}"] not in ("ben", "cem") for seat in redealt)


def test_players_and_a_spectator_get_in_when_three_packets_in_ten_are_lost(lan):
    _, address = lan.host("ada", "--seats", 3, "--bots", "easy")
    lan.plug("dia", "10.77.0.4")
    lan.lose("ada", 30)
    guests = [lan.run(name, "join", address, *BOT) for name in ("ben", "cem")]
    guests.append(lan.run("dia", "watch", address, "--plain"))
    for guest in guests:
        await_events(guest, 1)


def test_a_wrong_password_is_named_when_three_packets_in_ten_are_lost(lan):
    _, address = lan.host("ada", "--password", "sesame")
    lan.lose("ben", 30)
    guest = lan.run("ben", "join", address, "--password", "barley", *BOT)
    assert guest.wait() != 0
    assert "password" in guest.err
