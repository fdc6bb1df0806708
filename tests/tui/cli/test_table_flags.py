import pytest

from istanbul.tui.cli.console import UsageError
from istanbul.tui.cli.parser import parse


@pytest.mark.parametrize("command", ["play", "host"])
def test_a_table_has_no_clock_and_allows_taking_back_unless_told(command):
    usual, strict = parse([command]), parse([command, "--clock", "5", "--no-take-backs"])
    assert (usual.clock, usual.take_backs) == (None, True)
    assert (strict.clock, strict.take_backs) == (5, False)
    assert [parse([command, "--clock", typed]).clock for typed in ("0", "3600")] == [0, 3600]


@pytest.mark.parametrize("typed", ["4", "3601", "-5", "7.5", "nan", "soon", ""])
def test_a_clock_out_of_bounds_is_refused_with_its_bounds(typed):
    with pytest.raises(
        UsageError, match="--clock must be a whole number of seconds from 5 to 3600"
    ):
        parse(["host", "--clock", typed])
