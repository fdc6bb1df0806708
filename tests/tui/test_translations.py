import plistlib
import sys

import pytest

from istanbul.core.components import CARDS, GOODS, Place
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.tui import i18n
from istanbul.tui.present.words import names
from istanbul.tui.present.words.failures import explain
from tools import translations

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def test_every_text_has_its_french():
    assert {message.singular: path.name for message, path in translations.missing().items()} == {}


def test_no_translation_is_stale_double_or_unfaithful():
    assert list(translations.faults()) == []


@pytest.mark.parametrize(
    ("code", "catalogue", "complaint"),
    [
        ('_("Hi")', "", "Hi"),
        ('_("Hi")', 'msgid "Hi"\nmsgstr ""', "Hi"),
        ('_("Hi")', '#, fuzzy\nmsgid "Hi"\nmsgstr "Salut"', "Hi"),
        ("", 'msgid "Hi"\nmsgstr "Salut"', "stale"),
        ('_("Hi {name}")', 'msgid "Hi {name}"\nmsgstr "Salut {nom}"', "placeholders"),
        ('_("Hi")', 'msgid "Hi"\nmsgstr "Salut"\n\nmsgid "Hi"\nmsgstr "Allô"', "twice"),
        ('ngettext("a", "b", 2)', 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', "plural"),
        ('_("Hi!")', 'msgid "Hi!"\nmsgstr "Salut !"', "no-break"),
        ('_(f"Hi {name}")', "", "built"),
        ('_("Seat")', 'msgid "Seat"\nmsgstr "Siège"', "glossary"),
    ],
)
def test_the_check_finds_each_kind_of_fault(tmp_path, code, catalogue, complaint):
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale/fr.po").write_text(HEADER + catalogue, "utf-8")
    (tmp_path / "some.py").write_text(code)
    assert complaint in str([*translations.missing(tmp_path), *translations.faults(tmp_path)])


@pytest.mark.parametrize(
    ("wrong", "right", "complaint"),
    [
        ("au Marché Noir", "au Marché noir", "capitals"),
        ("Repassez par la fontaine", "Repassez par la Fontaine", "capitals"),
        ("Faites le plein", "La charrette est pleine", "charger"),
        ("Trois sièges", "Trois places", "place"),
        ("Prendre en défausse", "Prendre dans la défausse", "glossary"),
        ("2 lira", "2{lira}", "pièces"),
        ("le tour de {name}", "À {name} de jouer", "elision"),
        ("{name} est parti", "{name} a quitté la table", "agrees"),
        ("{count} joueur(s)", "{count} joueurs", "ngettext"),
        ("À toi", "À vous", "vous"),
        ("{percent}%", "{percent}\xa0%", "no-break"),
        ("«Rejoindre»", "«\xa0players: 3\xa0», vers un lieu marqué »", "no-break"),
        ("Un instant...", "Un instant…", "dots"),
    ],
)
def test_french_keeps_to_its_conventions_and_its_glossary(wrong, right, complaint):
    terms = translations.glossary()
    [slip] = translations.slips(wrong, terms)
    assert complaint in slip
    assert list(translations.slips(right, terms)) == []


def test_the_glossary_names_every_place_card_and_tile_as_the_screen_does():
    i18n.set_language("fr")
    page = translations.GLOSSARY.read_text("utf-8")
    assert set(map(names.place_name, Place)) <= set(translations.glossary().names)
    assert [name for name in map(names.card_name, CARDS) if name not in page] == []
    assert [name for name in map(names.tile_name, GOODS) if name.split()[-1] not in page] == []


def test_a_places_shorter_names_keep_the_capitals_of_its_name():
    i18n.set_language("fr")
    for place in Place:
        full, *shorter = names.place_names(place)
        later = {word for name in shorter for word in name.split()[1:]}
        assert {word for word in later if word[0].isupper()} <= set(full.split())


def test_french_counts_zero_as_singular():
    i18n.set_language("fr")
    forms = [i18n.ngettext("{count} free seat", "{count} free seats", n) for n in range(3)]
    assert forms == ["{count} place libre", "{count} place libre", "{count} places libres"]


@pytest.fixture
def no_locale(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE"}, "fr"),
        ({"LANGUAGE": "de:fr:en"}, "fr"),
        ({"LANG": "frp_IT"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(no_locale, monkeypatch, environment, language):
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert i18n.system_language() == language


def test_macos_without_a_locale_follows_the_desktop(no_locale, monkeypatch, tmp_path):
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-FR", "en-FR"]}))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert i18n.system_language() == "fr"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_failure_has_a_sentence_of_its_own_with_a_remedy(language):
    i18n.set_language(language)
    sentences = [explain(Failure(cause, path="game.save", port=4711)) for cause in Cause]
    assert len(set(sentences)) == len(Cause)
    assert all(";" in text and text.endswith(".") and ". " not in text for text in sentences)
    assert "4711" in explain(Failure(Cause.PORT_BUSY, port=4711))
    for cause, text in zip(Cause, sentences, strict=True):
        assert "game.save" in text or not cause.startswith(("save_", "disk_", "file_"))
