"""Keeps a guest's journal up with its peer. A guest plays on even if that fails."""

import contextlib
from dataclasses import replace

from ..protocol.address import Address
from ..protocol.failures import Failure
from ..storage.journal import JournalWriter, Kind
from .peer import Peer
from .sides import Copy


class Keeper:
    def __init__(self, journal: JournalWriter, peer: Peer) -> None:
        self.is_behind = False
        self._journal = journal
        self._peer = peer

    def note_table(self, host: Address) -> None:
        ip, port = host
        self._journal.role = replace(self._journal.role, kind=Kind.GUEST, ip=ip, port=port)
        self.write()

    def write(self) -> None:
        peer, self.is_behind = self._peer, False
        if peer.table and self._is_a_seated_guest:
            with contextlib.suppress(Failure):  # the writer keeps the reason
                self._journal.write(peer.table, peer.log)

    def mend(self) -> None:
        game = self._peer if self._is_a_seated_guest else self._journal.saved
        if game and game.table:
            self._journal.mend(game.table, game.log)

    def write_draft(self) -> None:
        """Of the host's own player too."""
        if self._peer.seats and not self.is_behind:
            with contextlib.suppress(Failure):
                self._journal.write_draft(tuple(self._peer.draft), self._peer.is_submitted)

    def copy(self) -> Copy:
        """The peer's game, with every hand if this machine has dealt them."""
        peer, saved = self._peer, self._journal.saved
        assert peer.table and peer.log
        log = peer.log
        if saved and saved.log and saved.log.seen_by(peer.seats) == list(log.events):
            log = replace(saved.log, tally=log.tally)
        return Copy(peer.key, peer.table, log)

    @property
    def _is_a_seated_guest(self) -> bool:
        return bool(self._peer.seats) and self._journal.role.kind is Kind.GUEST
