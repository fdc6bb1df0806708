import asyncio
import errno
import json
import re
import shlex
import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest

from istanbul.core import Move
from istanbul.core.record import LARGEST_RECORD, parse_record
from istanbul.tui.cli.grammar import COMMANDS
from istanbul.tui.cli.headless.transcript import print_record
from istanbul.tui.cli.parser import command_parser, parse
from tests.helpers.conformance import GAMES

EXAMPLE = (GAMES / "example.txt").read_text(encoding="utf-8")


def assert_one_sentence(ran, *mentions):
    assert ran.status != 0
    assert (ran.out, ran.err.count("\n")) == ("", 1)
    assert ran.err.rstrip().endswith(".")
    for mention in mentions:
        assert str(mention) in ran.err


def test_with_no_terminal_the_bare_command_prints_help(istanbul):
    ran = istanbul()
    assert (ran.status, ran.err) == (0, "")
    assert all(f"  {name} " in ran.out for name in COMMANDS)


def test_version_is_printed(istanbul):
    assert re.fullmatch(r"istanbul \d+\.\d+\.\d+\n", istanbul("--version").out)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_explains_every_flag_and_its_examples_parse(istanbul, name):
    assert all(action.help for action in command_parser(name)._actions)
    english, french = istanbul(name, "--help"), istanbul("--lang", "fr", "help", name)
    assert english.status == french.status == 0
    assert "afficher cette aide" in french.out
    examples = re.findall(r"^  istanbul ([^>\n]+)", english.out, re.MULTILINE)
    assert examples
    assert {parse(shlex.split(example)).command for example in examples} == {name}


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("plya", "did you mean “play”"),
        ("play --bots easy,genius", "hard, or your own module:name, not “genius”"),
        ("play --humans 4 --bots easy,easy", "not 6"),
        ("play --layout '1 2 3'", "--layout"),
        ("play --pace nan", "--pace"),
        ("play --seed x", "--seed"),
        ("play --lang de", "en or fr"),
        ("play --bots", "--bots needs a value"),
        ("play --bot easy", "not understood"),
        ("play", "needs a terminal"),
        ("host", "--headless"),
        ("host --seats two", "from 2 to 5"),
        ("replay ~nobody-at-all/game", "no file"),
        ("host --seats 6", "from 2 to 5"),
        ("host --port 70000", "--port"),
        ("host --seats 2 --bots easy,easy", "raise --seats"),
        ("host --stand-in 0", "need --headless"),
        ("host --headless --password", "no terminal"),
        ("join 127.0.0.1", "--bot"),
        ("join 127.0.0.1:http --bot easy", "“http” is not a port"),
        ("join 127.0.0.1 --bot nowhere:bot", "nowhere"),
        ("resume --headless", "no unfinished game"),
        ("replay", "FILE is missing"),
        ("demo --bots easy", "not 1"),
        ("replay '\x1b[2J'", " [2J"),
    ],
)
def test_mistake_gets_one_sentence(istanbul, line, mention):
    ran = istanbul(*shlex.split(line))
    assert_one_sentence(ran, mention)
    assert "\x1b" not in ran.err


def test_mistake_is_told_in_french_and_in_ascii(istanbul):
    assert "--seats attend un nombre" in istanbul("host", "--seats=9", "--lang=fr").err
    assert istanbul("host", "--seats=9", "--lang=fr", "--ascii").err.isascii()


def test_busy_port_is_named(istanbul):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert_one_sentence(
            istanbul("host", "--headless", "--bind=127.0.0.1", "--port", port), port
        )


def test_listing_says_when_discovery_is_off(istanbul, monkeypatch):
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    assert_one_sentence(istanbul("join"), "give an address")


def test_replay_prints_a_messy_record_clean(istanbul, tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(EXAMPLE.upper().replace("\n", "\r\n").encode("utf-16"))
    assert istanbul("replay", path, "--plain") == (0, EXAMPLE, "")


def test_replay_lets_no_header_steer_the_terminal(istanbul, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(f"seat 0: \x1b[2JZoé\x9b\u202e\n{EXAMPLE}", encoding="utf-8")
    assert "seat 0: [2JZoé\n" in istanbul("replay", path).out


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        (b"", ["is empty"]),
        (bytes(range(256)), ["neither a save nor"]),
        (b"#" * (LARGEST_RECORD + 1), ["2 MB"]),
        (b"players: 3\nlayout: shrot", ["line 2", "shrot", "short, long"]),
        (b"players: 3\nrol 1 1", ["line 2", "rol 1 1", "roll 1 1, roll 1 2"]),
        (EXAMPLE.replace("move 1; end", "move 1; extend", 1).encode(), ["line 8", "7", "end"]),
        (EXAMPLE.encode() + b"end", ["game was over"]),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_bad_record_is_refused_with_its_file_and_cause(istanbul, tmp_path, content, mentions):
    path = tmp_path / "game.txt"
    path.write_bytes(content)
    assert_one_sentence(istanbul("replay", path, "--plain"), path, *mentions)


def test_missing_file_or_a_folder_is_refused(istanbul, tmp_path):
    assert_one_sentence(istanbul("replay", tmp_path / "none"), tmp_path / "none")
    assert_one_sentence(istanbul("replay", tmp_path), tmp_path)


def test_demo_prints_a_whole_public_record(istanbul, istanbul_home):
    ran = istanbul("demo", "--bots", "easy,easy", "--layout", "long", "--encounters", "after")
    record = parse_record(ran.out)
    assert (ran.status, ran.err, record.encounters) == (0, "", "after")
    assert record.game().is_over
    assert {event.card for event in record.events if event.verb == "drew"} == {"?"}
    assert not [path for path in istanbul_home.rglob("*") if path.is_file()]


def test_bench_signature_changes_only_with_the_rules(istanbul):
    figures = json.loads(istanbul("bench", "--seconds", "0", "--json").out)
    assert figures["signature"] == "d835d007"
    assert len(figures["per_second"]) == 4
    assert "d835d007" in istanbul("bench", "--seconds", "0").out


def test_output_that_cannot_be_written_gets_a_sentence(istanbul, monkeypatch):
    def full(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("sys.stdout.write", full)
    assert_one_sentence(istanbul("--version"), "No space left")


def test_record_starts_again_when_a_new_host_goes_on_from_an_earlier_point(capsys):
    whole = parse_record(EXAMPLE)
    lost = (*whole.events[:7], Move("move 3"), Move("end"))
    session = SimpleNamespace(
        confirmed=whole.start(),
        table=SimpleNamespace(game=1, branch="old"),
        events=lost,
        is_over=False,
        record=lambda: whole,
    )

    async def until(condition):
        if not condition():
            session.table.branch, session.events, session.is_over = "new", whole.events, True

    session.until = until
    asyncio.run(print_record(session))
    out, err = capsys.readouterr()
    assert out == replace(whole, events=lost).text() + EXAMPLE
    assert "starts again" in err
