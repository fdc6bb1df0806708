"""The promise that players are given, kept across all branches and with no help from the tallies:
a confirmed decision of a seat's owner is in the game that goes on, or was set aside by a choice
and is still a listed save."""

from typing import NamedTuple

NEVER_DROPPED = "owners' play is never dropped unasked"
STILL_LISTED = "what is set aside is a listed save"


class Broken(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


def demand(holds, promise, detail):
    if not holds:
        raise Broken(promise, detail)


def public(log):
    return tuple(log.seen_by(())) if log else ()


class Play(NamedTuple):
    """One submission that a host has confirmed."""

    story: tuple  # all events as far as its own, as the public sees them
    decisions: int

    def is_in(self, story):
        size = len(self.story)
        return story[size - 1 : size] == self.story[-1:] and story[:size] == self.story


class Ledger:
    def __init__(self):
        self.plays = []
        self.chosen = []  # stories that a person has given up
        self.yielded = []  # those that a program has, for one with more play
        self.destroyed = []  # those whose file someone has overwritten
        self.overruled = False  # a person has played on in spite of a rival
        self.torn = False  # a crash may have left a play on disk that was never confirmed
        self._by_bots = []  # logs, each with its length before a bot moved
        self._hosts, self._peers = {}, {}  # by machine: each, with its log when last seen

    def stepped(self, machine):
        host, peer = machine.host, machine.peer
        earlier, before = self._hosts.get(machine, (None, None))
        self._hosts[machine] = host, host and host.log
        if host and host is earlier and before and host.log is not before:
            if host.log and machine.is_presiding:
                self._by_bots.append((len(before.events), host.log))
            elif host.log:
                added = host.log.events[len(before.events) :]
                self.plays.append(Play(public(host.log), sum(not e.is_chance for e in added)))
        elif earlier and not host and not machine.is_person:
            self.yielded.append(public(before))
        earlier, before, game = self._peers.get(machine, (None, None, None))
        self._peers[machine] = peer, peer.seats and peer.log, peer.table and peer.table.game
        replaced = peer is earlier and before and peer.log is not before
        if replaced and game == peer.table.game and not _extends(peer.log, before):
            self._check_move(machine, public(before), public(peer.log))

    def _check_move(self, machine, before, after):
        dropped = [play for play in self.plays if play.is_in(before) and not play.is_in(after)]
        unchosen = [play for play in dropped if not any(map(play.is_in, self.chosen))]
        if all(map(self._was_echoed, unchosen)):
            return
        detail = f"{machine} went from {len(before)} events to {len(after)}"
        gained = [play for play in self.plays if play.is_in(after) and not play.is_in(before)]
        more = sum(play.decisions for play in gained) >= sum(play.decisions for play in dropped)
        unsure = self.overruled or self.chosen or self.torn
        demand(not machine.is_person and (more or unsure), NEVER_DROPPED, detail)
        self.yielded.append(before)

    def _was_echoed(self, play):
        """A bot on another branch ended on the same event, so a log may have it from there."""
        size = len(play.story)
        logs = (log for start, log in self._by_bots if start < size <= len(log.events))
        return any(play.is_in(public(log)) for log in logs)

    def check(self, final, machines):
        """Returns how many plays were set aside."""
        story = public(final)
        missing = [play for play in self.plays if not play.is_in(story)]
        listed = [public(log) for m in machines for log in m.disk.listed()] if missing else []
        for play in missing:
            detail = f"the play that ended at event {len(play.story)}"
            if any(map(play.is_in, listed)):
                demand(any(map(play.is_in, (*self.chosen, *self.yielded))), NEVER_DROPPED, detail)
            else:
                demand(any(map(play.is_in, self.destroyed)), STILL_LISTED, detail)
        return len(missing)


def _extends(log, earlier):
    return log and log.events[: len(earlier.events)] == earlier.events
