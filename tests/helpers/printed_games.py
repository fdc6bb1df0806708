"""Reads what a process without a screen has printed of its game."""

from istanbul.core.record import parse_record


def events_of(process):
    """Those of its whole lines, as the public sees them."""
    printed = process.out.rpartition("\n")[0]
    if "players" not in printed:
        return []
    return [event.masked() for event in parse_record(printed).events]


def await_events(process, count):
    process.until(lambda: len(events_of(process)) >= count)


def agree(record, *processes):
    assert record.game().is_over
    for process in processes:
        assert events_of(process) == [event.masked() for event in record.events]
