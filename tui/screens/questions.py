"""The questions that several screens ask."""

from collections.abc import Callable

from ...net.protocol.text import MAX_NAME, clean, clean_name
from ..base_app import BaseApp
from ..device import is_served
from ..i18n import _
from ..present.menu import Item
from ..present.user_text import safe_text
from ..routes import AskText


def password_question(sentence: str, accept: Callable[[str], object]) -> AskText:
    return AskText(_("Password"), sentence, accept, longest=200, secret=True)


def name_question(sentence: str, name: str, accept: Callable[[str], object]) -> AskText:
    return AskText(
        _("Name"),
        sentence,
        lambda text: accept(clean_name(text)),
        longest=MAX_NAME,
        value=name and clean_name(name),
        check=lambda text: None if clean(text) else _("A name needs at least one letter."),
    )


def name_item(app: BaseApp) -> Item:
    if is_served():
        sentence = _("What the others call you.")
    else:
        sentence = _("What the others will call you, from your next table on.")
    name = app.settings.name
    ask = name_question(sentence, name, lambda name: app.change_settings(name=name))
    return Item(_("Your name"), app.poster(ask), "n", sentence, safe_text(name, MAX_NAME))
