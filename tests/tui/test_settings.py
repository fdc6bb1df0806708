import json
import shutil
from pathlib import Path

import pytest

from istanbul.tui.app import IstanbulApp
from istanbul.tui.settings import Settings, load_settings, remember, settings_path
from tests.helpers.pilot import brisk, press, screen_text, until
from tests.helpers.tables import typed

FORMAT_1 = Path(__file__).parents[1] / "data/format1/settings.json"


@pytest.fixture
def stored(istanbul_home):
    istanbul_home.mkdir(exist_ok=True)
    return settings_path()


def test_settings_of_format_1_open_and_can_be_changed(stored):
    shutil.copy(FORMAT_1, stored)
    assert load_settings() == (Settings("Zoé", "fr", "light", True, True, 0.5), False)
    remember(bell=False)
    assert load_settings() == (Settings("Zoé", "fr", "light", False, True, 0.5), False)


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[1]", b"\xff\xfe\x00", b"[" * 50_000, b'{"pace": NaN}', b'{"theme": []}'],
    ids=range(7),
)
def test_broken_settings_give_defaults_and_are_never_overwritten(stored, content):
    stored.write_bytes(content)
    assert load_settings() == (Settings(), True)
    assert stored.read_bytes() == content
    remember(bell=True)
    assert load_settings() == (Settings(bell=True), False)
    assert stored.with_name("settings.broken-1.json").read_bytes() == content


def test_one_bad_value_spares_the_others(stored):
    stored.write_text('{"name": "Zoe", "pace": "slow"}')
    assert load_settings() == (Settings(name="Zoe"), True)


def test_a_later_version_keeps_what_it_added(stored):
    stored.write_text('{"format": 2, "music": "oud"}')
    remember(bell=True)
    assert json.loads(stored.read_text()) == {"format": 2, "music": "oud", "bell": True}


async def test_broken_settings_are_announced(stored):
    stored.write_text("{")
    async with brisk(size=(200, 40)) as pilot:
        await until(pilot, "damaged")


async def test_name_language_and_theme_are_remembered_but_not_the_command_line():
    async with brisk(ascii=True) as pilot:
        await press(pilot, "s", "n")
        await press(pilot, *typed("Zoe"), "enter")
        await press(pilot, "t", "l", "l")
        await until(pilot, "Reglages")
    again = IstanbulApp()
    assert again.settings == Settings("Zoe", "fr", "light")
    assert not again.current_theme.dark


async def test_a_setting_that_cannot_be_written_still_applies(istanbul_home):
    istanbul_home.write_text("a file, where the folder should be")
    async with brisk() as pilot:
        await press(pilot, "f")
        await until(pilot, "Impossible d'écrire")
        assert "Jouer contre des robots" in screen_text(pilot.app)
