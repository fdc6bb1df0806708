from itertools import pairwise

from istanbul.core import Game
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage


def under(place, game):
    """The line below a Place's name, within its cell."""
    rows = [line.split("|") for line in str(game).splitlines()]
    [found] = [
        below[column].strip()
        for row, below in pairwise(rows)
        for column, cell in enumerate(row)
        if len(row) == 4 and place in cell
    ]
    return found


def test_a_printed_game_shows_the_pieces_where_they_stand_and_what_each_seat_owns():
    game = Stage(2, governor=8, smuggler=9).play("move 3; fill; end").game
    lines = [" ".join(line.split()) for line in str(game).splitlines()]
    assert lines[0] == "Round 1: seat 1 to play (move)"
    places = ("Spice Warehouse", "Fountain", "Black Market", "Police Station", "Great Mosque")
    assert [under(place, game) for place in places] == ["M0 a0", "M1", "Governor", "f0 f1", "N"]
    assert {"0 0 2 0 2 0 0 2 3", "Gemstone Dealer 15 lira"} <= set(lines)


def test_a_printed_view_hides_what_the_view_does():
    text = str(Stage(2, cards=["far", "stay"]).game.seen_by(0))
    assert "Seat 0 holds cards: far" in text and "Seat 1 holds cards: ?" in text
    assert "stay" not in text


def test_a_printed_ending_names_the_winner():
    game = Game()
    game.playout(1)
    assert str(game).startswith(f"Round {game.round}: over, won by seat {game.winners[0]}\n")


def test_any_position_prints_as_ascii_with_a_board_that_fits_80_columns():
    for game, _played in positions(every=97):
        board = str(game).split("\n\n")[1]
        assert str(game).isascii() and max(map(len, board.splitlines())) <= 80
