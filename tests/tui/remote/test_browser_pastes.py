"""Pasting into the page, in real Chromium."""

import pytest

from tests.helpers.browser import LAPTOP, UPRIGHT_PHONE, Tab
from tests.helpers.friends import SERVING

PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    document.activeElement.dispatchEvent(paste);
}"""


@pytest.mark.parametrize("size", [UPRIGHT_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_huge_paste_of_many_lines_is_cut_to_the_field_and_ends_nothing(browser, friend, size):
    ada = friend("Ada")
    ada.host("--seats", 5, *SERVING)
    guest = Tab(browser, size).open(ada.ways_in()[0])
    guest.until("Take a seat")
    guest.write("")
    guest.page.evaluate(PASTE, "\r\n\x1b[1mone\r\ntwo\t" + "😀\n" * 300_000)
    guest.until("The text was cut")
    if guest.is_phone:
        guest.until(lambda: guest.page.locator("#field").input_value() == "one two " + "😀 " * 6)
    guest.page.keyboard.press("Enter")
    guest.until(
        lambda: [seat.name for seat in ada.saves()[0].table.seats] == ["one two" + " 😀" * 6]
    )
    assert not guest.errors
