"""The quick set of seeds, and bugs planted to show that the simulation notices."""

import dataclasses

import pytest

from istanbul.net.machine import claims, feed, node, peer, sides, takeover
from istanbul.net.machine.host import Host
from istanbul.net.machine.peer import Peer
from istanbul.net.protocol import log
from tests.helpers.simulation.ledger import NEVER_DROPPED, STILL_LISTED, Broken
from tests.helpers.simulation.run import Simulation
from tests.helpers.simulation.world import Disk

RUN = "python -m tests.helpers.simulation.run"


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_once_healed_all_finish_and_agree(first):
    for seed in range(first, first + 10):
        try:
            Simulation(seed).run()
        except Exception as error:
            error.add_note(f"To see it again: {RUN} 1 --first {seed}")
            raise


def test_a_seed_reproduces_its_run():
    def story(seed):
        told = []
        simulation = Simulation(seed, told.append)
        simulation.run()
        return told, simulation.auditor.seen

    assert story(3) == story(3) != story(4)


def send_before_saving(patch):
    commit = Host._commit

    def eager(host, table, log):
        if table is host.table:
            host._feed.publish(table, log)
            host._update_players()
        commit(host, table, log)

    patch.setattr(Host, "_commit", eager)


def save_without_syncing(patch):
    append = Disk.append
    patch.setattr(Disk, "append", lambda disk, line, sync: append(disk, line, sync=not disk.data))


def send_cards_unmasked(patch):
    update = feed.Feed._update

    def careless(self, *need):
        message = update(self, *need)
        message.events = message.events and feed.write_events(self.log.events[message.at :])
        return message

    patch.setattr(feed.Feed, "_update", careless)


def accept_stale_moves(patch):
    submit = Host._submit

    def credulous(host, key, message, now):
        submit(host, key, dataclasses.replace(message, at=host._feed.head), now)

    patch.setattr(Host, "_submit", credulous)


def take_over_from_own_log(patch):
    conclude = takeover.Gathering.conclude

    def selfish(gathering):
        gathering.best = gathering._floor
        return conclude(gathering)

    patch.setattr(takeover.Gathering, "conclude", selfish)


def redeal_the_survivors(patch):
    patch.setattr(takeover, "_with_cards_of", lambda survivor, table, log: log)


def never_give_way(patch):
    patch.setattr(node, "must_give_way", lambda *sides, **how: False)


def count_heads(patch):
    """The first release's rule: the table with more players stays, and guests believe any host."""

    def outnumbered(mine, other, **how):
        return (len(mine.players), mine.life) < (len(other.side.players), other.side.life)

    patch.setattr(node, "must_give_way", outnumbered)
    patch.setattr(Host, "_keeps_out", lambda *hello: False)
    patch.setattr(Peer, "_may_adopt", lambda *game: True)


def keep_nothing_that_is_set_aside(patch):
    patch.setattr(Disk, "set_aside", lambda disk, saved: None)


def forget_take_backs(patch):
    """A log that still has the moves passes for a later one, and brings them back."""

    def blind(table, held, mark):
        earlier = dataclasses.replace(mark, taken_back="")
        return log.holds(table, held, mark) or log.holds(table, held, earlier)

    for module in (claims, peer, sides, takeover):
        patch.setattr(module, "holds", blind)


def apply_repeated_events_twice(patch):
    log_after = Peer._log_after

    def forgetful(self, update, table):
        at = update.at if update.reset else self.head
        return log_after(self, dataclasses.replace(update, at=at), table)

    patch.setattr(Peer, "_log_after", forgetful)


@pytest.mark.parametrize(
    ("plant", "promise"),
    [
        (send_before_saving, "what was seen is never lost"),
        (save_without_syncing, "what was seen is never lost"),
        (send_cards_unmasked, "hands stay hidden"),
        (accept_stale_moves, "a stale move changes nothing"),
        (take_over_from_own_log, "a takeover starts from the longest log"),
        (redeal_the_survivors, "survivors keep their hands"),
        (never_give_way, "all finish and agree"),
        (count_heads, NEVER_DROPPED),
        (forget_take_backs, NEVER_DROPPED),
        (keep_nothing_that_is_set_aside, STILL_LISTED),
        (apply_repeated_events_twice, "peers agree with hosts"),
    ],
)
def test_a_planted_bug_is_caught(plant, promise, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(Broken) as caught:
        for seed in range(500):
            Simulation(seed).run()
    assert caught.value.promise == promise
