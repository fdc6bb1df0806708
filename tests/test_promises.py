"""What programs may rely on for ever. Add to these lists freely; never take from them."""

import inspect
from types import SimpleNamespace

import pytest

import istanbul.core
from istanbul.core import Bot, Game, IllegalMove, MalformedMove, Move
from istanbul.tui.cli.grammar import COMMANDS
from istanbul.tui.cli.parser import command_parser, home_parser

MEMBERS = {
    Game: """chance_outcomes copy encounters hidden_cards is_chance is_legal is_over layout
        legal_moves perft play players playout ranks round sample_chance seat secret_of seen_by
        snapshot unseen_cards winners""",
    Move: "args card goods is_chance masked places verb",
    Bot: "chances choose level stop",
}
SNAPSHOT = """action_open bet deck dice follow_up gem goal governor large last_round lost mail
    mosque neutrals pile reach round seat seats setup site small smuggler step sultan to_catch
    toll"""
SEAT = "assistants capacity cards family goods lira place rubies stack tiles"

NEW_GAME = "--bots --encounters --layout --pace --seed"
LISTENING = "--bind --headless --password --port --ssh --stand-in --web"
FLAGS = {
    None: "--name --version",
    "play": f"{NEW_GAME} --at --clock --from --humans --name --no-take-backs --seat",
    "host": f"{NEW_GAME} {LISTENING} --clock --name --no-hints --no-take-backs --save --seats",
    "join": "address --bot --name --pace --password --seed --stand-in --take-over",
    "watch": "address --name --password --plain",
    "resume": f"file {LISTENING} --bots --pace --take-over",
    "replay": "file --plain",
    "analyse": "file --json --plain",
    "demo": f"{NEW_GAME} --plain",
    "arena": """contenders --bots --encounters --games --iterations --jobs --json --layout --players
        --records --seconds --seed --threads --timeout""",
    "bench": "--json --seconds",
    "stats": "--json --merge --period --unmerge",
}


def test_public_names():
    assert istanbul.core.__all__ == ["Bot", "Game", "IllegalMove", "MalformedMove", "Move"]
    assert MalformedMove.__mro__[1:3] == (IllegalMove, ValueError)


@pytest.mark.parametrize(
    "made", [Game(), Move("end"), Bot("easy")], ids=lambda made: type(made).__name__
)
def test_public_members(made):
    assert [name for name in dir(made) if name[0] != "_"] == MEMBERS[type(made)].split()


def test_arguments_keep_their_names_and_order():
    assert Game(2, "long", "after") == Game(players=2, layout="long", encounters="after")
    assert Game(2, "random", "after", 1) == Game(2, "random", "after", seed=1)
    assert Game() == Game(3, "short", "before")
    signatures = {
        Bot: "level seed threads weights",
        Bot.chances: "self view seconds iterations",
        Bot.choose: "self view seconds iterations",
        Game.play: "self move",
        Game.is_legal: "self move",
        Game.secret_of: "self move",
        Game.sample_chance: "self rng",
        Game.seen_by: "self seat",
        Game.hidden_cards: "self seat",
        Game.perft: "self depth",
        Game.playout: "self seed",
    }
    for function, names in signatures.items():
        assert list(inspect.signature(function).parameters) == names.split()


def test_snapshot_keys():
    snapshot = Game().snapshot()
    assert (sorted(snapshot), sorted(snapshot["seats"][0])) == (SNAPSHOT.split(), SEAT.split())


@pytest.mark.parametrize("command", [None, *COMMANDS])
def test_commands_and_flags(command):
    assert list(FLAGS) == [None, *COMMANDS]
    parser = command_parser(command) if command else home_parser()
    flags = {flag for action in parser._actions for flag in action.option_strings or [action.dest]}
    assert flags == {"-h", "--help", "--lang", "--ascii", *FLAGS[command].split()}


@pytest.mark.parametrize(
    ("method", "keyword", "value"),
    [
        ("is_legal", "move", "roll 1 1"),
        ("play", "move", "roll 1 1"),
        ("secret_of", "move", "drew lira"),
        ("sample_chance", "rng", SimpleNamespace(randrange=lambda stop: 7)),
        ("seen_by", "seat", 1),
        ("hidden_cards", "seat", 1),
        ("perft", "depth", 1),
    ],
)
def test_a_single_argument_is_taken_by_position_or_by_name(method, keyword, value):
    first, second = Game(), Game()
    assert getattr(first, method)(value) == getattr(second, method)(**{keyword: value})
    assert first == second
    assert getattr(Game, method).__doc__.strip()
    for args, named in [
        ((), {}),
        ((value, value), {}),
        ((), {"other": value}),
        ((value,), {keyword: value}),
        ((), {keyword: value, "other": value}),
    ]:
        with pytest.raises(TypeError, match=method):
            getattr(Game(), method)(*args, **named)
    with pytest.raises(TypeError):
        getattr(Game, method)("not a game", value)


def test_a_copy_is_a_plain_game_that_outlives_its_original():
    class Annotated(Game):
        pass

    original = Annotated(2, list(range(16, 0, -1)))
    original.note = "mine"
    twin = original.copy()
    assert twin == original and type(twin) is Game
    del original
    assert twin.layout == tuple(range(16, 0, -1))
