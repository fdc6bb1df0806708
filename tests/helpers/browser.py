"""A guest's page in real Chromium, read and tapped cell by cell.

with chromium() as browser:
    phone = Tab(browser, UPRIGHT_PHONE).open(link)  # from `istanbul host --headless --web 0`
    phone.sit("Zoé")
    phone.page.screenshot(path="phone.png")
"""

import contextlib
import shutil
import time

from playwright.sync_api import sync_playwright
from rich.cells import cell_len

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SMALL_PHONE, UPRIGHT_PHONE, LOW_PHONE, LAPTOP = (360, 640), (390, 664), (844, 340), (1366, 680)
LIMIT = 60  # seconds for anything at all, on a loaded machine
_GLANCE = 0.55  # seconds; a screen takes quicker taps for one burst

_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_ROWS = """() => {
    const terminal = document.getElementById("terminal")?.terminal;
    const row = (_, y) =>
        terminal.buffer.active.getLine(y).translateToString(false, 0, terminal.cols);
    return terminal ? Array.from({length: terminal.rows}, row) : [];
}"""


@contextlib.contextmanager
def chromium(scale=2):
    with sync_playwright() as playwright:
        # Without this, an emulated phone's widget is drawn at the wrong size.
        arguments = [*_QUIET, f"--force-device-scale-factor={scale}"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        browser.scale = scale
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    def __init__(self, browser, size=UPRIGHT_PHONE, language="en-GB", *, beside=None):
        """A browser of its own, unless it is another tab `beside` one."""
        is_phone = size != LAPTOP
        self.context = (
            beside.context
            if beside
            else browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                device_scale_factor=browser.scale,
                is_mobile=is_phone,
                has_touch=is_phone,
                locale=language,
            )
        )
        self.is_phone, self.page = is_phone, self.context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, link):
        self.page.goto(link, wait_until="commit")
        return self

    @property
    def rows(self):
        return [row.replace("\ufe0e", "").replace("\xa0", " ") for row in self.page.evaluate(_ROWS)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def notice(self):
        """What the page itself says, if anything."""
        notice = self.page.locator("#sentence")
        return notice.text_content() if notice.is_visible() else ""

    @property
    def awaits_second_tap(self):
        return "tap again" in self.text or "Tap it again" in self.text

    def until(self, condition):
        """Waits for a text to show, or for a function to return true."""

        def holds():
            return condition() if callable(condition) else condition in " ".join(self.text.split())

        deadline = time.monotonic() + LIMIT
        while not (found := holds()):
            assert time.monotonic() < deadline, (
                f"never came: {condition}\n{self.notice}\n{self.text}"
            )
            self.page.wait_for_timeout(15)
        return found

    def find(self, text, *, first=False):
        """The lowest cell where this text begins, or the highest, or None."""
        for y, row in list(enumerate(self.rows))[:: 1 if first else -1]:
            if text in row:
                return cell_len(row[: row.index(text)]), y
        return None

    def pixel(self, x, y):
        box, rows = self.page.locator("#screen").bounding_box(), self.rows
        width, height = box["width"] / cell_len(rows[0]), box["height"] / len(rows)
        return box["x"] + (x + 0.5) * width, box["y"] + (y + 0.5) * height

    def tap(self, where, *, at_once=False):
        """On a cell or a text, once the screen has been still for a glance. A laptop clicks."""
        seen, since = None, 0

        def target():
            nonlocal seen, since
            if (rows := self.rows) != seen:
                seen, since = rows, time.monotonic()
            cell = self.find(where) if isinstance(where, str) else where
            return (at_once or time.monotonic() > since + _GLANCE) and cell

        cell = self.until(target)
        (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(*self.pixel(*cell))
        return cell

    def play(self, where):
        """A tap to preview it, and a second to play it."""
        cell = self.tap(where)
        self.until(lambda: self.awaits_second_tap)
        self.confirm(cell)

    def confirm(self, cell):
        self.tap(cell, at_once=True)
        self.until(lambda: not self.awaits_second_tap)

    def drag(self, cell, rows):
        """Moves a finger down by so many rows, or up, and rests before lifting it."""
        (x, start), (_x, end) = self.pixel(*cell), self.pixel(cell[0], cell[1] + rows)
        device = self.context.new_cdp_session(self.page)
        gesture = {"x": x, "y": start, "yDistance": end - start, "gestureSourceType": "touch"}
        device.send("Input.synthesizeScrollGesture", {**gesture, "speed": 400})

    def write(self, text):
        """Into the screen's field, as this device's keyboard would."""
        if self.is_phone:
            self.page.locator("#field").tap()
            self.page.locator("#field").fill(text)
        else:
            self.page.keyboard.type(text)

    def sit(self, name, choice="Take a seat"):
        self.until(choice)
        self.write(name)
        self.until(name)
        self.tap(choice)
        self.until(lambda: choice not in self.text)
        return self

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
