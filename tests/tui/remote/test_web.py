"""What a browser is given, and what anything else that calls at its port is not."""

import asyncio
import contextlib
import random
import re

import aiohttp
import pytest
from yarl import URL

from istanbul.tui.present.words.table_news import table_notice
from istanbul.tui.remote import port, screens, web
from istanbul.tui.remote.guestbook import guests_folder
from istanbul.tui.remote.limits import LINGER, MAX_COLUMNS, MAX_MESSAGE, MAX_ROWS, MAX_SCREENS
from tests.helpers.guests import DOWN, ENTER, Served, eventually, screens_of
from tests.helpers.sessions import finish, play_turn


async def game_of_two(table, name="Zoé"):
    """The guest is to move."""
    guest = await (await table.socket()).sit(name)
    table.host.controls.move_seat(1, 0)
    table.host.controls.start()
    await guest.until("Your turn")
    return guest


async def test_a_guest_reads_their_browsers_language_and_is_remembered_at_the_next_table():
    french = {"headers": {"Accept-Language": "de-CH, fr;q=0.9, en;q=0.8"}}
    async with Served() as table:
        guest = await table.socket(**french)
        await guest.until("Votre nom")
        await guest.press(f"Zoé{DOWN * 3}{ENTER}", "Your name")
        await guest.press(f"{DOWN}{ENTER}", "seated as Zoé")
    async with Served() as table:
        again = await table.socket(guest.secret, **french)
        await again.until("Your name")
        await again.press(ENTER, "seated as Zoé")


async def test_an_absent_guest_is_away_and_comes_back_to_a_half_played_turn():
    async with Served() as table:
        guest = await game_of_two(table)
        await guest.press("d", "Fill up")
        await guest.close()
        await table.presence(0, "quiet", "gone")
        back = await table.socket(guest.secret)
        await back.until("Fill up")
        await table.presence(0, "here")
        await back.press(ENTER, "End turn")
        await back.type("e")
        await eventually(lambda: table.host.can_play)


async def test_a_guest_who_returns_sends_their_stand_in_away():
    async with Served() as table:
        guest = await game_of_two(table)
        await guest.close()
        await table.presence(0, "gone")
        table.host.controls.stand_in(0)
        await eventually(lambda: table.host.can_play)
        back = await table.socket(guest.secret)
        await eventually(lambda: not table.host.table.seats[0].stand_in)
        await play_turn(table.host)
        await back.until("Your turn")


async def test_a_link_that_falls_silent_is_closed_and_its_guest_is_away(monkeypatch):
    async with Served() as table:
        guest = await game_of_two(table)
        monkeypatch.setattr(web, "SILENCE", 0.2)
        await guest.send("beat")
        guest.reader.cancel()
        await table.presence(0, "quiet")


async def test_a_name_takes_no_seat():
    async with Served() as table:
        guest = await game_of_two(table)
        owner = table.host.table.seats[0].key
        await guest.close()
        await table.presence(0, "quiet")
        impostor = await table.socket()
        await impostor.until("I am Zoé")
        await impostor.press(DOWN + ENTER, "Deck")
        assert table.host.table.seats[0].key == owner and "Cards in hand" not in impostor.text

        [waiting] = table.host.table.waiting
        table.host.controls.give_seat(0, waiting.key)
        await impostor.until("Your turn, Zoé!")


async def test_a_seat_is_offered_only_when_one_could_be_given_and_then_to_a_spectator_too():
    async with Served() as table:
        player = await game_of_two(table)
        fan = await table.socket()
        await fan.until("Every seat at this table is taken")
        assert "Ask for a seat" not in fan.text
        await fan.press("Wes" + ENTER, "Watching")
        await player.close()
        await fan.press("m", "Ask for a seat")
        await fan.press("a", "I am Zoé")
        await fan.type(ENTER)
        await eventually(lambda: table.host.table.waiting)
        assert table_notice(table.host) == "Wes would like to play · m: give them a seat"


async def test_the_newest_tab_has_the_screen_and_an_older_one_does_not_take_it_back_unasked():
    async with Served() as table:
        first = await (await table.socket(tab="1")).sit("Zoé")
        second = await table.socket(first.secret, tab="2")
        await second.until("seated as Zoé")
        assert await first.ended() == "elsewhere"
        retry = await table.socket(first.secret, tab="1", claim="false")
        assert await retry.ended() == "elsewhere"
        own_retry = await table.socket(first.secret, tab="2", claim="false")
        await own_retry.until("seated as Zoé")
        assert table.names == ["Ada", "Zoé"] and len(screens_of()) == 1


async def test_a_guest_renames_themselves_during_the_game():
    async with Served() as table:
        guest = await game_of_two(table)
        await guest.press("m", "Settings")
        await guest.press("s", "Your name")
        await guest.press("n", "Confirm")
        await guest.press("ada" + ENTER, "Theme")
        await eventually(lambda: table.names == ["ada 2", "Ada"])


async def test_lines_of_chat_that_a_slow_link_delivers_together_are_each_said():
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        await guest.type("c")
        await guest.until("all read this")
        for line in ("un", "deux", "trois"):
            await guest.send("text", line)
            await guest.type(ENTER)
        await guest.until("Zoé trois")
        assert [said.text for said in table.host.chat] == ["un", "deux", "trois"]


async def test_a_guest_has_hints_the_result_its_review_and_a_rematch():
    async with Served() as table:
        guest = await game_of_two(table)
        await guest.press("i", "Hint")
        await guest.close()
        await table.presence(0, "gone")
        table.host.controls.stand_in(0, "easy")
        await finish(table.host)
        back = await table.socket(guest.secret)
        await back.until("Analyse the game")
        await back.press("v", "accuracy")
        table.host.controls.rematch()
        await back.until("The host is setting up another game")
        assert sorted(table.names) == ["Ada", "Zoé"]


async def test_a_host_without_a_screen_waits_for_a_player_who_has_not_seen_the_result():
    async with Served() as table:
        guest = await game_of_two(table)
        await guest.close()
        await table.presence(0, "gone")
        table.host.controls.stand_in(0, "easy")
        await finish(table.host)
        waiting = asyncio.create_task(table.server.wait_until_idle())
        back = await table.socket(guest.secret)
        await back.until("Analyse the game")
        assert not waiting.done()
        await back.close()
        await asyncio.wait_for(waiting, LINGER / 2)


async def test_a_screen_that_crashes_is_replaced_and_the_game_goes_on():
    async with Served() as table:
        guest = await game_of_two(table)
        [process] = screens_of()
        await guest.press("r", "Mosque tiles")
        process.kill()
        await guest.until("Where to?")
        await guest.press("d", "Fill up")
        assert table.names == ["Zoé", "Ada"] and not table.host.table.waiting


async def test_a_screen_that_keeps_crashing_is_given_up(monkeypatch):
    monkeypatch.setattr("istanbul.tui.remote.process._COMMAND", ("false",))
    async with Served() as table:
        assert await (await table.socket()).ended() == "broken"


async def test_a_reader_that_stalls_is_sent_little_and_then_the_whole_picture():
    async with Served(bots=["easy"] * 3) as table:
        stalled, other = await table.socket(), await table.socket()
        for guest in (stalled, other):
            await guest.until("Your name")
            await guest.press(f"Wes{DOWN}{ENTER}", "watching")
        stalled.is_reading = False
        table.host.controls.start()
        await other.until("Round 1")
        while len(other.output) < 3 * len(stalled.output):
            await play_turn(table.host)
            await other.press("r", "Topic")
            await other.press("q", "Ada is playing")
        for _ in range(4):
            await stalled.send("seen")
        stalled.is_reading = True
        await eventually(lambda: stalled.text == other.text, lambda: stalled.text + other.text)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://rebound.example.com", "Host": "rebound.example.com"},
    ],
)
async def test_another_site_cannot_open_the_socket(headers):
    async with Served() as table:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await table.socket(headers=headers)
        assert not screens_of()


async def test_only_the_pages_own_files_are_served_and_they_name_no_other_site():
    async with Served() as table:
        link = URL(table.server.link)
        async with table.client.get(link) as response:
            page = await response.text()
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert response.cookies["istanbul"]["httponly"]
        for path in re.findall(r'(?:src|href)="([^"]+)"', page):
            async with table.client.get(link.with_path(path)) as response:
                assert path.startswith("/page/") and response.status == 200
        for path in ("/page/x", "/page/../web.py", "/page/%2e%2e/web.py", "//etc/passwd", "/a/b"):
            async with table.client.get(URL(f"{link}{path}", encoded=True)) as response:
                assert response.status == 404, path
        assert not screens_of()


async def test_a_guarded_table_admits_its_invitation_and_never_takes_its_password_in_the_clear():
    async with Served(password="sesame") as table:
        bare = str(URL(table.server.link).origin())
        assert "sesame" not in table.server.link
        for link in (bare, f"{bare}/sesame"):
            assert await (await table.socket(link=link)).ended() == "uninvited"
        assert not screens_of() and not (guests_folder() / "homes").exists()
        await (await table.socket()).sit("Zoé")


async def test_a_new_invitation_shuts_out_all_but_the_players():
    async with Served(password="sesame") as table:
        old = table.server.link
        player, lurker = await (await table.socket()).sit("Zoé"), await table.socket()
        await lurker.until("Your name")
        table.server.renew_invitation()
        assert await lurker.ended() == "uninvited"
        assert await (await table.socket(lurker.secret, old)).ended() == "uninvited"
        await (await table.socket(player.secret, old)).until("seated as Zoé")
        await (await table.socket(lurker.secret)).until("Your name")


async def test_past_the_limit_on_screens_only_a_player_gets_one(monkeypatch):
    assert MAX_SCREENS >= 12
    monkeypatch.setattr(screens, "MAX_SCREENS", 2)
    async with Served() as table:
        player = await game_of_two(table)
        await player.close()
        await table.presence(0, "quiet")
        screens_of()[0].kill()
        await eventually(lambda: not table.server._reception.screens.guests)
        first, second = await table.socket(), await table.socket()
        await second.until("Your name")
        assert await (await table.socket()).ended() == "full"
        await (await table.socket(player.secret)).until("Your turn")
        await first.close()
        await eventually(lambda: len(table.server._reception.screens.viewers) == 2)
        await (await table.socket()).until("Your name")


async def test_a_window_is_bounded_however_its_size_is_given():
    async with Served() as table:
        guest = await (await table.socket(size=(400, 120))).sit("Zoé")
        await guest.send("window", 10**9, 10**9, False)
        await guest.type("\x1b[48;119;399;1000;1000t")
        await guest.press("r", "Topic")
        rows = guest.screen.display
        assert "Topic" in rows[MAX_ROWS - 1] and not "".join(rows[MAX_ROWS:]).strip()
        assert max(int(x) for x in re.findall(rb"\[\d+;(\d+)H", guest.output)) <= MAX_COLUMNS


@pytest.mark.parametrize(
    "junk",
    ["{", "[" * 2000, '["input", 7]', '["window", 1.5, 2, true]', "x" * (MAX_MESSAGE + 1), b"\xff"],
    ids=lambda junk: repr(junk[:12]),
)
async def test_a_message_that_no_page_sends_closes_only_its_socket(junk):
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        await (guest.socket.send_bytes if isinstance(junk, bytes) else guest.socket.send_str)(junk)
        await guest.ended()
        await (await table.socket(guest.secret)).until("seated as Zoé")


async def test_a_flood_is_cut_off_and_keeps_its_seat():
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        with contextlib.suppress(ConnectionError):
            for _ in range(100):
                await guest.type("\x1b[<35;1;1M" * 200)
        await guest.ended()
        await (await table.socket(guest.secret)).until("seated as Zoé")


async def test_junk_typed_at_a_screen_leaves_it_running():
    rng = random.Random(1)
    pieces = ["\x1b", "[", "<", ";", "9" * 30, "M", "u", "t", "~", "\ud800", "\x00", "é", "O", "]"]
    pieces += ["\x1b[<0;0;0M", "\x1b[<0;999;999m", "\x1b[99999999u", "\x1b[<64;-1;-1M"]
    async with Served() as table:
        guest = await table.socket()
        await guest.until("Your name")
        [process] = screens_of()
        for _ in range(60):
            await guest.type("".join(rng.choices(pieces, k=8)))
        await guest.send("text", "\x1b[31m<b>\udc00[/]")
        await guest.type("\x1b[200~a paste with no end")
        back = await table.socket(guest.secret)
        await back.until("Your name")
        await back.send("text", "<b>x[/]")
        await back.press(ENTER, "seated as <b>x[/]")
        assert screens_of() == [process]


@pytest.mark.parametrize("way", ["web", "ssh"])
async def test_junk_and_idle_connections_do_not_keep_a_guest_out(way, monkeypatch, capfd):
    monkeypatch.setattr(port, "MAX_CONNECTIONS", 8)
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        number, callers = table.server._open[way].number, []
        for junk in (
            b"",
            b"GET / HT",
            b"SSH-2.0-x\r\n\xff\xff\xff\xff",
            random.Random(1).randbytes(999),
        ) * 6:
            callers.append(await asyncio.open_connection("127.0.0.1", number))
            callers[-1][1].write(junk)
        with contextlib.suppress(ConnectionError):
            await callers[0][0].read()
        await (await table.socket()).sit("Bob")
        await guest.until("Bob")
        assert len(table.server._open[way]._connections) <= 8
        for _reader, writer in callers:
            writer.close()
    assert capfd.readouterr() == ("", "")


async def test_closing_the_table_ends_every_screen_and_tells_its_guest():
    async with Served() as table:
        guest = await game_of_two(table)
        await table.host.close()
        assert await guest.ended() == "closed" and not screens_of()
