"""Moves as Python objects, and their text: the one form that saves and the wire carry."""

cimport cython
from cpython.dict cimport PyDict_GetItem
from cpython.list cimport PyList_New, PyList_SetItem
from cpython.ref cimport Py_INCREF, PyObject
from libc.stdint cimport uint64_t

from .methods cimport make_member
from .rng cimport next_random
from .rules cimport event as kinds
from .rules.belongings cimport copies_of, one_card
from .rules.bits cimport bit, has
from .rules.event cimport Kind, detail_of, event, kind_of, roll
from .rules.goods cimport GOOD_KINDS, count_of
from .rules.state cimport (
    CARD_COUNT, CARD_KINDS, HIGHEST_ROLL, LARGEST_SALE, LOWEST_BET, MAX_SEATS, PLACE_COUNT,
    UNKNOWN_CARD,
)
from .rules.tables cimport pack_goods

import reprlib
from functools import lru_cache

from .components import CARDS, GOODS
from .errors import MalformedMove

cdef int LONGEST_TEXT = 1000
cdef tuple CARD_NAMES = (*CARDS, "?")
cdef dict NUMBERS = {str(number): number for number in range(PLACE_COUNT + 1)}

# The grammar. A word in capitals stands for the event's detail.
cdef dict FORMS = {
    kinds.END: "end",
    kinds.MOVE: "move PLACE",
    kinds.MOVE_IDLE: "move PLACE idle",
    kinds.PAY: "pay",
    kinds.CATCH_LIRA: "catch lira",
    kinds.CATCH_CARD: "catch card",
    kinds.GOVERNOR: "governor",
    kinds.SMUGGLER: "smuggler GOOD",
    kinds.DISCARD: "discard CARD",
    kinds.GIVE: "give GOOD",
    kinds.EXTEND: "extend",
    kinds.FILL: "fill",
    kinds.MAIL: "mail",
    kinds.DRAW_DECK: "draw deck",
    kinds.DRAW_PILE: "draw pile",
    kinds.RECALL: "recall PLACES",
    kinds.TRADE: "trade GOOD",
    kinds.BET: "bet NUMBER",
    kinds.SELL: "sell GOODS",
    kinds.SEND: "send PLACE",
    kinds.DELIVER: "deliver GOODS",
    kinds.MOSQUE: "mosque GOOD",
    kinds.BUY: "buy",
    kinds.KEEP: "keep",
    kinds.REROLL: "reroll",
    kinds.FOUR: "four",
    kinds.GREEN: "green GOOD",
    kinds.YELLOW: "yellow PLACE",
    kinds.PLAY_LIRA: "card lira",
    kinds.PLAY_GOOD: "card good GOOD",
    kinds.PLAY_FAMILY_LIRA: "card family lira",
    kinds.PLAY_FAMILY_CARD: "card family card",
    kinds.PLAY_FAR: "card far",
    kinds.PLAY_STAY: "card stay",
    kinds.PLAY_FETCH: "card fetch PLACE",
    kinds.PLAY_SELL: "card sell",
    kinds.PLAY_MAIL: "card mail",
    kinds.PLAY_SULTAN: "card sultan",
    kinds.PLAY_GEM: "card gem",
    kinds.ROLL: "roll DIE DIE",
    kinds.DEMAND: "demand GOODS",
    kinds.DREW: "drew CARD",
    kinds.HAND: "hand SEAT CARDS",
}


cdef dict kinds_by_verb():
    by_verb = {}
    for kind, form in FORMS.items():
        by_verb.setdefault(form.split()[0], []).append(kind)
    return by_verb


cdef dict KINDS_BY_VERB = kinds_by_verb()


cdef tuple split_form(Kind kind):
    """The words before the detail, the detail's name, and the words after it."""
    words = FORMS[kind].split()
    slots = [index for index, word in enumerate(words) if word.isupper()]
    if not slots:
        return words, "", []
    return words[:slots[0]], words[slots[0]], words[slots[len(slots) - 1] + 1:]


cdef dict PARTS = {kind: split_form(kind) for kind in FORMS}


cdef list card_names(Cards cards):
    cdef int card, _copy
    names = [
        CARD_NAMES[card] for card in range(CARD_KINDS) for _copy in range(copies_of(cards, card))
    ]
    if len(names) > 1:
        names.sort()
    return names


cdef list words_of(Event played):
    cdef unsigned detail = detail_of(played)
    before, slot, after = PARTS[kind_of(played)]
    if slot == "GOOD":
        middle = [GOODS[detail]]
    elif slot == "GOODS":
        middle = [GOODS[good] for good in range(GOOD_KINDS) for _ in range(count_of(detail, good))]
    elif slot == "PLACES":
        middle = [place for place in range(PLACE_COUNT + 1) if has(detail, place)]
    elif slot == "CARD":
        middle = [CARD_NAMES[detail]]
    elif slot == "DIE":
        middle = [detail % 8, detail // 8]
    else:
        middle = [detail] if slot else []
    return before + middle + after


cdef bint are_numbers(list words, int lowest, int highest):
    return all([lowest <= NUMBERS.get(word, -1) <= highest for word in words])


cdef object read_detail(Kind kind, str slot, list words):
    """The detail that these words spell, or None."""
    cdef Py_ssize_t size = len(words)
    if slot == "":
        return 0 if size == 0 else None
    if slot == "GOODS":
        fits = size <= 2 if kind == kinds.DELIVER else 1 <= size <= LARGEST_SALE
        return pack_goods(words) if fits and set(words) <= set(GOODS) else None
    if slot == "PLACES" and 0 < size == len(set(words)) and are_numbers(words, 1, PLACE_COUNT):
        return sum([bit(NUMBERS[word]) for word in words])
    if slot == "DIE" and size == 2 and are_numbers(words, 1, 6):
        return detail_of(roll(NUMBERS[words[0]], NUMBERS[words[1]]))
    if slot == "SEAT" and size and are_numbers(words[:1], 0, MAX_SEATS - 1):
        return NUMBERS[words[0]] if is_hand(words[1:]) else None
    if size != 1:
        return None
    if slot == "PLACE" and are_numbers(words, 1, PLACE_COUNT):
        return NUMBERS[words[0]]
    if slot == "NUMBER" and are_numbers(words, LOWEST_BET, HIGHEST_ROLL):
        return NUMBERS[words[0]]
    if slot == "GOOD" and words[0] in GOODS:
        return GOODS.index(words[0])
    if slot == "CARD" and (words[0] in CARDS or words[0] == "?" and kind == kinds.DREW):
        return CARD_NAMES.index(words[0])
    return None


cdef bint is_hand(list names):
    return len(names) <= CARD_COUNT and all(
        [name == "?" or names.count(name) <= CARDS.get(name, 0) for name in names]
    )


cdef Event read_event(list words) except? 0:
    candidates = KINDS_BY_VERB.get(words[0], []) if words else []
    for kind in candidates:
        before, slot, after = PARTS[kind]
        start, stop = len(before), len(words) - len(after)
        if start <= stop and words[:start] == before and words[stop:] == after:
            detail = read_detail(kind, slot, words[start:stop])
            if detail is not None:
                return event(kind, detail)
    shown = reprlib.repr(" ".join(words))
    if not candidates:
        raise MalformedMove(f"{shown} is not a move")
    forms = " or ".join([repr(FORMS[kind]) for kind in candidates])
    raise MalformedMove(f"{shown} is not a move: expected {forms}")


@lru_cache(maxsize=1024)
def _read(str text):
    """The fields of a Move. Kept, since a game says the same few things again and again."""
    cdef Cards faces = 0
    typed, unknown = text.split(), 0
    cdef Event played = read_event(typed)
    words = words_of(played)
    if kind_of(played) == kinds.HAND:
        unknown = typed.count("?")
        faces = sum([one_card(CARD_NAMES.index(name)) for name in typed[2:] if name != "?"])
        words += card_names(faces) + ["?"] * unknown
    args = tuple(words[1:])
    names_places = PARTS[kind_of(played)][1] in ("PLACE", "PLACES")
    places = tuple([word for word in args if names_places and isinstance(word, int)])
    goods = tuple([word for word in args if word in GOODS])
    return played, faces, unknown, " ".join(map(str, words)), words[0], args, places, goods


@cython.final
@cython.always_allow_keywords(False)
cdef class Move:
    """One decision or chance outcome. `str(move)` is its notation.

    `places` and `goods` are those that it names, with an entry for each good.

    The text may have any case and spacing, and its dice, goods and Places in any order.
    Raises MalformedMove if it is not notation.
    """

    def __cinit__(self, text):
        if not isinstance(text, str):
            raise MalformedMove(f"a move is a Move or its text, not {type(text).__name__}")
        if str.__len__(text) > LONGEST_TEXT:
            raise MalformedMove(f"a text of more than {LONGEST_TEXT} characters is not a move")
        (
            self.event, self.faces, self.unknown, self.text, self.verb, self.args, self.places,
            self.goods,
        ) = _read(str.lower(text))

    @property
    def card(self):
        """The card played, discarded or drawn ("?" if masked), or None."""
        return self.args[0] if self.verb in ("card", "discard", "drew") else None

    @property
    def is_chance(self):
        """Whether the dealer plays this rather than a player."""
        return kind_of(self.event) >= kinds.ROLL

    def masked(self):
        """This event as other seats and spectators see it."""
        if kind_of(self.event) == kinds.DREW:
            return move_of(event(kinds.DREW, UNKNOWN_CARD))
        if kind_of(self.event) == kinds.HAND:
            return Move(f"hand {self.args[0]}" + " ?" * (len(self.args) - 1))
        return self

    def __str__(self):
        return self.text

    def __repr__(self):
        return f"Move({self.text!r})"

    def __eq__(self, other):
        return self.text == (<Move>other).text if isinstance(other, Move) else NotImplemented

    def __hash__(self):
        # Not the text's, which differs between processes: so would the order of a set of moves.
        cdef uint64_t bits = self.event ^ (self.faces << 16) ^ (<uint64_t>self.unknown << 56)
        return <Py_ssize_t>(next_random(&bits) >> 33)

    def __reduce__(self):
        return Move, (self.text,)


for _field in ("verb", "args", "places", "goods"):
    make_member(Move("move 1"), _field)
del _field


# Each move that has been legal somewhere, by event and by text: a few thousand at most. The array
# is a quicker way in, and borrows them: none is ever dropped from the dictionaries.
cdef dict BY_EVENT = {}
cdef dict BY_TEXT = {}
cdef enum:
    RECENT = 4093  # a prime
cdef PyObject* BY_REMAINDER[RECENT]


cdef Move move_of(Event played):
    cdef PyObject* recent = BY_REMAINDER[played % RECENT]
    if recent and (<Move>recent).event == played:
        return <Move>recent
    move = BY_EVENT.get(played)
    if move is None:
        move = Move(" ".join(map(str, words_of(played))))
        move = BY_TEXT[str(move)] = BY_EVENT.setdefault(played, move)
    BY_REMAINDER[played % RECENT] = <PyObject*>move
    return <Move>move


cdef list move_list(const Event* events, int count):
    cdef int index
    cdef list moves = PyList_New(count)
    for index in range(count):
        move = move_of(events[index])
        Py_INCREF(move)  # for the list to take
        PyList_SetItem(moves, index, move)
    return moves


cdef PyObject* known_move(object move) noexcept:
    # Borrowed, or null if it would have to be read.
    if isinstance(move, Move):
        return <PyObject*>move
    return PyDict_GetItem(BY_TEXT, move) if type(move) is str else NULL


cdef Move as_move(object move):
    cdef PyObject* known = known_move(move)
    return <Move>known if known else Move(move)
