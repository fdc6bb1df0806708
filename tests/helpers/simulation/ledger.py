"""The promise that players are given, kept across all branches and with no help from the tallies:
a confirmed decision of a seat's owner is in the game that goes on, or was set aside by a choice
and is still a listed save. Taking back is such a decision, so the moves never come back."""

from typing import NamedTuple

from istanbul.net.protocol.limits import TAKE_BACKS_KEPT
from istanbul.net.protocol.log import read_events

NEVER_DROPPED = "owners' play is never dropped unasked"
STILL_LISTED = "what is set aside is a listed save"


class Broken(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


def demand(holds, promise, detail):
    if not holds:
        raise Broken(promise, detail)


def public(game):
    """All that has happened in a host's, a peer's or a save's game, each take-back in its place."""
    events, later = game.log.seen_by(()) if game.log else [], []
    for each in reversed(game.table.taken_back if game.log else ()):
        later[:0] = [each.branch, *events[each.at :]]
        events[each.at :] = read_events(each.events)
    return (*events, *later)


class Moment(NamedTuple):
    table: object = None
    log: object = None

    def extends(self, earlier):
        events = earlier.log.events
        same_past = self.table.taken_back == earlier.table.taken_back
        return self.log and same_past and self.log.events[: len(events)] == events


class Play(NamedTuple):
    """One submission or take-back that a host has confirmed."""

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
        self.take_backs = 0
        self._by_bots = []  # moments, each with how many events a bot had just added
        self._hosts, self._peers = {}, {}  # by machine: each, with its log when last seen

    def stepped(self, machine):
        host, peer = machine.host, machine.peer
        earlier, before = self._hosts.get(machine, (None, Moment()))
        now = Moment(host.table, host.log) if host else Moment()
        self._hosts[machine] = host, now
        if host and host is earlier and before.log and now.log and now.log is not before.log:
            self._note(before, now, by_bot=machine.is_presiding)
        elif earlier and not host and not machine.is_person:
            self.yielded.append(public(before))
        earlier, before = self._peers.get(machine, (None, Moment()))
        now = Moment(peer.table, peer.log if peer.seats else None)
        self._peers[machine] = peer, now
        replaced = peer is earlier and before.log and peer.log is not before.log
        if replaced and before.table.game == peer.table.game:
            after = Moment(peer.table, peer.log)
            if not after.extends(before):
                self._check_move(machine, public(before), public(after))

    def _note(self, before, now, *, by_bot):
        added = now.log.events[len(before.log.events) :]
        if now.table.game != before.table.game or len(now.table.taken_back) == TAKE_BACKS_KEPT:
            self.plays.clear()  # their stories can no longer be told
        elif now.table.branch != before.table.branch:
            self.take_backs += 1
            self.plays.append(Play((*public(before), now.table.branch.id), 1))
            demand(self.plays[-1].is_in(public(now)), "a take-back keeps what went", now.table)
        elif by_bot:
            self._by_bots.append((len(added), now))
        else:
            self.plays.append(Play(public(now), sum(not e.is_chance for e in added)))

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
        stories = ((added, public(moment)) for added, moment in self._by_bots)
        return any(0 <= len(story) - size < added and play.is_in(story) for added, story in stories)

    def check(self, final, machines):
        """Returns how many plays were set aside."""
        story = public(final)
        missing = [play for play in self.plays if not play.is_in(story)]
        listed = [public(saved) for m in machines for saved in m.disk.saves()] if missing else []
        for play in missing:
            detail = f"the play that ended at event {len(play.story)}"
            if any(map(play.is_in, listed)):
                demand(any(map(play.is_in, (*self.chosen, *self.yielded))), NEVER_DROPPED, detail)
            else:
                demand(any(map(play.is_in, self.destroyed)), STILL_LISTED, detail)
        return len(missing)
