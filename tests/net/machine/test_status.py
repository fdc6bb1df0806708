import pytest

from istanbul.net.machine.status import FINAL, TRANSITIONS, Connection, Event, Status
from istanbul.net.protocol.failures import Cause, Failure


def after(*events):
    connection = Connection()
    for event in events:
        connection.follow(event)
    return connection


def test_every_event_has_a_row_and_every_status_can_be_reached():
    assert set(TRANSITIONS) == set(Event)
    reached = {after(first, second).status for first in Event for second in Event}
    assert reached == set(Status)


@pytest.mark.parametrize("ending", [Event.TURNED_AWAY, Event.TABLE_CLOSED, Event.PLAYER_LEFT])
def test_nothing_leads_out_of_a_final_status(ending):
    connection = after(ending)
    assert connection.status in FINAL
    assert not any(connection.follow(event, Failure(Cause.STALE)) for event in Event)


def test_a_takeover_begins_without_a_host_or_where_a_host_here_takes_in_a_later_game():
    able = {after(e).status for e in Event if after(e).follow(Event.TAKEOVER_BEGAN)}
    assert able == {Status.HOST_GONE, Status.HOST_MISBEHAVED, Status.APART, Status.CONNECTED}


def test_an_obstacle_outlasts_updates_and_silence_and_ends_with_the_draft():
    connection, full = after(Event.UPDATE_APPLIED), Failure(Cause.HOST_CANNOT_SAVE)
    assert connection.follow(Event.OBSTACLE, full)
    assert not connection.follow(Event.OBSTACLE, Failure(Cause.HOST_CANNOT_SAVE))
    assert not connection.follow(Event.UPDATE_APPLIED)
    assert connection.follow(Event.DRAFT_DROPPED)
    assert (connection.status, connection.failure) == (Status.CONNECTED, None)
    connection.follow(Event.OBSTACLE, full)
    connection.follow(Event.HOST_SILENT)
    assert (connection.status, connection.failure) == (Status.HOST_GONE, full)
