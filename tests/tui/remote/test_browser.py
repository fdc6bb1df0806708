"""The page, in real Chromium."""

import psutil
import pytest
from yarl import URL

from tests.helpers.browser import LAPTOP, LOW_PHONE, SMALL_PHONE, UPRIGHT_PHONE, Tab
from tests.helpers.friends import SERVING
from tests.helpers.guests import screens_of
from tests.helpers.relay import Relay

SPIES = """
    window.vibrations = 0;
    navigator.vibrate = () => ++window.vibrations;
"""


@pytest.fixture
def ada(friend):
    return friend("Ada")


@pytest.fixture
def link(ada):
    """Of a table that starts as soon as one guest sits down with its bot."""
    ada.host("--seats", 2, "--bots", "easy", *SERVING)
    return ada.ways_in()[0]


@pytest.fixture
def lobby(ada):
    ada.host("--seats", 5, *SERVING)
    return ada.ways_in()[0]


def fruit_warehouse(phone):
    """On the board, whatever the log beside it says."""
    return 2, next(y for y, row in enumerate(phone.rows) if row.startswith("4 Fruit "))


def begin_a_turn(phone):
    """Walks to the Fruit Warehouse, and leaves the rest of the turn to be played."""
    phone.until("Your turn")
    phone.play(fruit_warehouse(phone))
    phone.until(lambda: is_half_played(phone))


def is_half_played(phone):
    return "End turn" in phone.text and not phone.notice


def seat_is_kept(phone, ada):
    phone.until(lambda: is_half_played(phone))
    assert "Cards in hand" in phone.text
    phone.tap("Undo")
    phone.until("Where to?")
    [saved] = ada.saves()
    assert sorted(seat.name for seat in saved.table.seats) == ["Ayla", "Zoé"]


def test_reloading_and_closing_the_tab_keep_a_half_played_turn(browser, ada, link):
    phone = Tab(browser).open(link).sit("Zoé")
    begin_a_turn(phone)
    phone.page.reload()
    phone.until(lambda: is_half_played(phone))
    phone.page.close()
    seat_is_kept(Tab(browser, beside=phone).open(link), ada)


def test_the_page_comes_back_by_itself_after_a_cut_and_plays_no_stale_tap(browser, ada, link):
    with Relay(URL(link).port) as relay:
        phone = Tab(browser).open(f"http://127.0.0.1:{relay.port}").sit("Zoé")
        begin_a_turn(phone)
        with relay.cut():
            phone.until(lambda: "reconnecting" in phone.notice)
            phone.tap("Undo")
            ada.says("Zoé has gone quiet")
        seat_is_kept(phone, ada)


def test_open_pages_return_unaided_after_the_host_is_killed_and_resumed(browser, ada):
    ada.host("--seats", 2, "--bots", "easy", "--password", "sesame", *SERVING)
    ways = ada.ways_in()
    phone = Tab(browser).open(ways[0]).sit("Zoé")
    begin_a_turn(phone)
    screens = screens_of(ada.process.popen.pid)
    ada.kill()
    phone.until(lambda: "reconnecting" in phone.notice)
    assert screens and phone.until(lambda: not any(map(is_running, screens)))
    ada.resume()
    assert ada.ways_in() == ways
    seat_is_kept(phone, ada)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_second_tab_takes_the_seat_and_a_tap_takes_it_back(browser, lobby):
    first = Tab(browser).open(lobby).sit("Zoé")
    second = Tab(browser, beside=first).open(lobby)
    second.until("seated as Zoé")
    first.until(lambda: "another window" in first.notice)
    first.page.get_by_text("Back to the table").tap()
    second.until(lambda: "another window" in second.notice)
    assert first.until(lambda: not first.notice)


def test_your_turn_is_in_the_title_and_vibrates(browser, link):
    phone = Tab(browser, language="fr-FR")
    phone.page.add_init_script(SPIES)
    phone.open(link).sit("Zoé", "Prendre place")
    phone.until(lambda: phone.page.title().endswith(" Votre tour · Istanbul"))
    assert phone.until(lambda: phone.page.evaluate("vibrations")) == 1


def test_each_window_gets_legible_text_and_cells_enough_for_its_layout(browser, lobby):
    needs = {SMALL_PHONE: (44, 36), (640, 360): (90, 18), (360, 560): (44, 36)}
    needs |= {UPRIGHT_PHONE: (44, 36), LOW_PHONE: (90, 18), (768, 1024): (44, 36)}
    phone = Tab(browser).open(lobby)
    for size, (columns, rows) in needs.items():
        phone.turn(size)
        phone.until(lambda size=size: fills(phone, size) and "Take a seat" in phone.text)
        font = phone.page.evaluate("terminal.terminal.options.fontSize")
        assert len(phone.rows) >= rows and len(phone.rows[0]) >= columns and font >= 12, size
    laptop = Tab(browser, LAPTOP).open(lobby)
    laptop.until("Enter Choose")
    assert len(laptop.rows) >= 38 and len(laptop.rows[0]) >= 120
    assert not phone.errors and all(url.startswith(lobby) for url in phone.requests)


def fills(tab, size):
    box = tab.page.locator("#screen").bounding_box()
    return box and all(
        0.93 * n <= box[side] <= n for side, n in zip(("width", "height"), size, strict=True)
    )


def test_turning_the_phone_keeps_a_preview(browser, link):
    phone = Tab(browser).open(link).sit("Zoé")
    phone.until("Your turn")
    phone.tap(fruit_warehouse(phone))
    phone.until(lambda: phone.awaits_second_tap)
    phone.turn(LOW_PHONE)
    phone.until(lambda: len(phone.rows) < 20 and "Menu" in phone.rows[-1])
    phone.tap(fruit_warehouse(phone))
    phone.until(lambda: is_half_played(phone))


def test_the_keyboard_is_only_for_text_and_never_hides_its_field(browser, lobby):
    phone = Tab(browser).open(lobby).sit("<img src=x>")

    def focus():
        return phone.page.evaluate("document.activeElement.id || document.activeElement.tagName")

    phone.until(lambda: focus() == "BODY")
    phone.tap((1, 0))
    phone.tap("Rules")
    phone.tap("Back")
    phone.until("seated as <img src=x>")
    assert focus() == "BODY" and not phone.page.locator("img").count()

    phone.tap("Chat")
    phone.until(lambda: focus() == "field")
    rows = len(phone.rows)
    phone.turn((UPRIGHT_PHONE[0], 300))  # as a keyboard does
    field = phone.page.locator("#field")
    phone.until(lambda: 0 <= (box := field.bounding_box())["y"] <= 300 - box["height"])
    device = phone.context.new_cdp_session(phone.page)
    device.send("Input.imeSetComposition", {"text": "de", "selectionStart": 2, "selectionEnd": 2})
    device.send("Input.insertText", {"text": "déjà là ?"})
    phone.page.keyboard.press("Enter")
    phone.until(lambda: not field.input_value())
    phone.until("<img src=x> déjà là ?")
    assert len(phone.rows) == rows


def test_long_text_scrolls_by_finger(browser, lobby):
    phone = Tab(browser).open(lobby).sit("Zoé")
    phone.tap("Rules")
    phone.tap("Places")
    phone.until("1 Wainwright")
    _x, before = phone.until(lambda: phone.find("Post Office"))
    phone.drag((20, 20), -10)
    phone.until(lambda: 9 <= before - phone.find("Post Office")[1] <= 11)


def test_a_stranger_at_a_guarded_table_is_told_what_to_ask_for(browser, ada):
    ada.host("--password", "sesame", *SERVING)
    stranger = Tab(browser, language="fr").open(str(URL(ada.ways_in()[0]).origin()))
    assert stranger.until(lambda: "Cette table est privée" in stranger.notice)
