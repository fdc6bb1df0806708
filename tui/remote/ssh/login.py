"""Who an ssh client is, and whether they may come in."""

import contextlib
from collections.abc import Callable
from typing import Any

import asyncssh

from ....net.protocol.text import MAX_NAME, clean
from ...i18n import LANGUAGES, N_, translated
from ..gate import TooManyTries
from ..guestbook import Entry, guest_id, new_code
from ..reception import Reception
from ..wire import Arrival

Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]
Opener = Callable[[object, str, Arrival], asyncssh.SSHServerSession[bytes] | bool]

# A client escapes any accent in these unless its locale is UTF-8, so translations avoid them.
_PASSWORD = N_("Password")
_WRONG = N_("That is not it.")
_CODE = N_("Your code, or just Enter for a new seat")


def _in_every_language(text: str) -> str:
    """A client gives its language only after it has logged in."""
    return " / ".join(translated(text, code) for code in LANGUAGES)


class Login(asyncssh.SSHServer):
    """Any key will do, and names its guest. Someone without one is known by a code instead.

    What it does not allow here, such as forwarding, asyncssh refuses.
    """

    def __init__(self, reception: Reception, open_session: Opener) -> None:
        self._reception, self._open_session = reception, open_session
        self._login = self._guest = self._code = ""
        self._offered = ""  # the guest whose key is being tried
        self._has_password = not reception.gate.is_guarded
        self._asked = ""
        self._has_session = self._was_wrong = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._ip: str = (conn.get_extra_info("peername") or [""])[0]
        succeed = conn.send_userauth_success

        # asyncssh has no way to ask for a password as well as a key, which the protocol allows.
        async def succeed_or_ask_more() -> None:
            self._guest, self._offered = self._guest or self._offered, ""
            if self._may_enter:
                await succeed()
            else:
                conn.send_userauth_failure(True)

        conn.send_userauth_success = succeed_or_ask_more  # type: ignore[method-assign]

    @property
    def _may_enter(self) -> bool:
        return bool(self._guest) and (
            self._has_password or self._reception.is_admitted(self._guest)
        )

    def begin_auth(self, username: str) -> bool:
        self._login = clean(username, MAX_NAME)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._guest

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = guest_id("key", key.get_fingerprint())
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        self._offered = ""  # it was never proved
        return self._next_question()

    async def validate_kbdint_response(self, username: str, responses: Any) -> Challenge:
        answer = responses[0] if responses else ""
        if self._asked == _PASSWORD:
            self._was_wrong = not await self._is_password(answer)
        else:
            self._was_wrong = bool(answer.strip()) and not await self._is_code(answer)
        if self._was_wrong:
            return False
        if not self._guest and self._asked == _CODE:
            self._take_code(new_code(6))
        return self._next_question()

    def password_auth_supported(self) -> bool:
        """For the clients that know no other way to ask."""
        return not self._has_password

    async def validate_password(self, username: str, password: str) -> bool:
        self._offered = ""
        if await self._is_password(password) and not self._guest:
            self._take_code(new_code(6))
        return self._has_password

    def _next_question(self) -> Challenge:
        if self._may_enter:
            return True
        if not self._has_password:
            self._asked = _PASSWORD
        elif any(entry.login == self._login for entry in self._keyless_players()):
            self._asked = _CODE
        else:
            self._take_code(new_code(6))
            return True
        complaint = _in_every_language(_WRONG) + "\n" if self._was_wrong else ""
        prompt = f"{complaint}{_in_every_language(self._asked)}: "
        return "", "", "", [(prompt, self._asked == _CODE)]

    def _keyless_players(self) -> list[Entry]:
        entries = self._reception.book.entries
        return [each for each in entries if each.login and self._reception.has_seat(each.guest)]

    def _take_code(self, code: str) -> None:
        self._code, self._guest = code, guest_id("code", code)

    async def _is_password(self, word: str) -> bool:
        with contextlib.suppress(TooManyTries):
            self._has_password = await self._reception.gate.admits(self._ip, word, password=True)
        return self._has_password

    async def _is_code(self, typed: str) -> bool:
        code = typed.strip().lower()

        async def is_known() -> bool:
            return self._reception.book.entry_of(guest_id("code", code)) is not None

        with contextlib.suppress(TooManyTries):
            if await self._reception.gate.judge(self._ip, is_known):
                self._take_code(code)
        return bool(self._guest)

    def session_requested(self) -> asyncssh.SSHServerSession[bytes] | bool:
        if self._has_session or not self._may_enter:
            return False
        self._has_session = True
        arrival = Arrival(login=self._login, code=self._code)
        return self._open_session(self._ssh.get_extra_info("peername"), self._guest, arrival)
