"""What the two ways in share: who is known, who has a seat, and the screen that each is shown."""

import contextlib
from dataclasses import replace

from ...net.protocol.failures import Failure
from ...net.protocol.schema import to_data
from ...net.session import Session
from .gate import Gate
from .guestbook import Entry, Guestbook, write_guestbook
from .screens import Screens
from .viewer import Ending, Viewer


class Reception:
    def __init__(self, session: Session, book: Guestbook) -> None:
        self._session, self.book = session, book
        self.gate = Gate(session.secret, lambda: self.book.invitation)
        self.screens = Screens(self.has_seat, self._sat)
        self._shown: object = None
        self.follow_table()

    def follow_table(self) -> None:
        session = self._session
        if (now := (session.host_address, session.table)) != self._shown:
            self._shown = now
            address, table = now
            self.screens.show_table(str(address), session.secret, to_data(table))

    def is_admitted(self, guest: str) -> bool:
        """Without an invitation or the password."""
        return not self.gate.is_guarded or self.book.entry_of(guest) is not None

    def has_seat(self, guest: str) -> bool:
        entry = self.book.entry_of(guest)
        return entry is not None and entry.key in self._seated()

    def receive(self, guest: str, viewer: Viewer, *, claim: bool = True) -> None:
        """Shows someone who has been admitted their screen, or ends the viewer."""
        self.screens.attach(guest, viewer, claim=claim)
        if not (viewer.ending or self.book.entry_of(guest)):
            self._note(Entry(guest, login=viewer.arrival.login if viewer.arrival.code else ""))

    def renew_invitation(self) -> None:
        """Only those who have a seat stay. Raises `Failure` if that cannot be kept."""
        seated = tuple(entry for entry in self.book.entries if self.has_seat(entry.guest))
        book = replace(self.book, invitation=Guestbook().invitation, entries=seated)
        write_guestbook(self._session.table.id, book)
        self.book = book
        for guest in self.screens.guests:
            if not self.has_seat(guest):
                self.screens.close(guest, Ending.UNINVITED)

    def save(self) -> None:
        # The game's own save tells of a full disk. Without this, guests would only scan again.
        with contextlib.suppress(Failure):
            write_guestbook(self._session.table.id, self.book)

    def _seated(self) -> set[str]:
        return {seat.key for seat in self._session.table.seats if seat.key}

    def _sat(self, guest: str, key: str) -> None:
        entry = self.book.entry_of(guest) or Entry(guest)
        if entry.key != key:
            self._note(replace(entry, key=key))

    def _note(self, entry: Entry) -> None:
        self.book.note(entry, self._seated())
        self.save()
