"""Keyboards of other alphabets: which key of a QWERTY one is in the same place."""

import unicodedata

_LETTERS = "qwertyuiop asdfghjkl zxcvbnm"
_DIGITS = "1234567890"
_GAP = "·"  # a key that types nothing of use
LAM_ALEF = "لا"  # one key of an Arabic keyboard, which on Windows types two letters

Layout = dict[str, str]


def _layout(rows: str, others: str = "", keys: str = _LETTERS) -> Layout:
    """`others` are its letters on keys that the game does not use."""
    placed = {typed: key for typed, key in zip(rows, keys, strict=True) if typed not in (_GAP, " ")}
    return dict.fromkeys(others, "") | placed


# By language; Russian's serves Ukrainian too. Where two have a letter in different places, the
# first wins unless the locale or the letters typed before say otherwise.
_LAYOUTS = {
    "ru": _layout("йцукенгшщз фывапролд ячсмить", "хъжэбюёїєґ") | {"і": "s", "ў": "o"},
    "be": _layout("йцукенгшўз фывапролд ячсміть", "хжэбюё"),
    "sr": _layout("љњертзуиоп асдфгхјкл жџцвбнм", "шђчћ"),
    "mk": _layout("љњертѕуиоп асдфгхјкл зџцвбнм", "шѓчќж"),
    "bg": _layout(",уеишщксдз ьяаожгтнв юйъэфхп", "цчмрлбы"),
    "el": _layout(";ςερτυθιοπ ασδφγηξκλ ζχψωβνμ", "άέήίόύώϊϋ"),
    "he": _layout("/'קראטוןםפ שדגכעיחלך זסבהנמצ", "ףתץ"),
    "fa": _layout("ضصثقفغعهخح شسیبلاتنم ظطزرذدپ", "جچکگوژآ"),
    "ar": _layout("ضصثقفغعهخح شسيبلاتنم ئءؤرﻻىة", "جدكطوزظذ") | {LAM_ALEF: "b"},
    "ko": _layout("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ")
    | _layout("ㅃㅉㄸㄲㅆㅒㅖ", keys="qwertop"),
    "th": _layout("ๆไำพะัีรนย ฟหกดเ้่าส ผปแอิืท") | _layout("ๅ··ภถุึคตจ", keys=_DIGITS),
    "ka": _layout("ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ"),
    "hi": _layout("ौैाीूबहगदज ोे्िुपरकत ॆंमनवलस"),
    "cs": _layout("·ěščřžýáíé", keys=_DIGITS),
    "tr": _layout("ıİ", keys="ii"),
}
# Its signs are no keys of the game, so they can stand for digits on every keyboard.
_AZERTY = _layout("&é\"'(-è_çà", keys=_DIGITS) | {"§": "6", "!": "8"}  # as on a Mac
_QUESTION_MARKS = "؟¿"


class Keyboard:
    """Follows which layout is in use, from the locale's language and then from what is typed."""

    def __init__(self, language: str = "") -> None:
        self._usual = self._latest = _LAYOUTS.get(language, {})

    def latin(self, typed: str) -> str | None:
        """The ASCII that it stands for: empty for a key of no use, None if unknown or itself."""
        if typed.isascii():
            if typed.isalpha():
                self._latest = {}
            return self._latest.get(typed) or _AZERTY.get(typed)
        if typed in _QUESTION_MARKS:
            return "?"
        for form in (typed, typed.lower()):
            for layout in (self._latest, self._usual, _AZERTY, *_LAYOUTS.values()):
                if form in layout:
                    self._latest = layout
                    return layout[form]
        return _plain_form(typed)


def _plain_form(typed: str) -> str | None:
    """Of a full-width character, or another script's digit."""
    if typed.isdecimal():
        return str(int(typed))
    if unicodedata.east_asian_width(typed[0]) == "F":
        plain = unicodedata.normalize("NFKC", typed).lower()
        return plain if plain.isascii() else None
    return None


def is_foreign(typed: str) -> bool:
    """A letter that no Latin keyboard has."""
    return typed.isalpha() and not unicodedata.name(typed[0], "").startswith(("LATIN", "MICRO"))
