"""The game as Python sees it. Everything that comes in is checked here, before C sees it."""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_AsUnsignedLongLongMask
from cpython.mem cimport PyObject_Malloc
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from .methods cimport allow_keyword
from .notation cimport Move, as_move, card_names, known_move, move_of, move_list
from .packing cimport pack, unpack
from .perft cimport perft
from .playout cimport CHECKED, play_out
from .rules.belongings cimport count_cards
from .rules.bits cimport bit
from .rules.chance cimport count_chances, outcome
from .rules.event cimport DREW, Event, HAND, MAX_MOVES, detail_of, event, kind_of
from .rules.invariants cimport broken_invariant
from .rules.knowledge cimport are_unseen, forget_hand, hidden_faces, keep_view_of, name_cards
from .rules.scoring cimport rank_of
from .rules.state cimport (
    CARD_COUNT, DEALING, FAR, FOUNTAIN, MAX_SEATS, NEAR, OVER, POLICE_STATION, Player,
    ROLLING_GOVERNOR, UNKNOWN_CARD, is_chance,
)
from .rules.tables cimport PRINTED
from .rules.turn cimport apply, generate
from .snapshot cimport snapshot_of

import copy
import operator
import random
from functools import lru_cache

from . import components
from .diagram import diagram
from .errors import IllegalMove, MalformedMove
from .layouts import LAYOUTS, distance, resolve_layout

cdef extern from "Python.h":
    object PyObject_Init(PyObject* memory, PyTypeObject* kind)

ENCOUNTER_ORDERS = ("before", "after")

cdef int DEEPEST_PERFT = 64
cdef int PICKLE_VERSION = 1


cdef object as_integer(object value, str name):
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")


cdef int whole_number(object value, str name, int lowest, int highest) except -1:
    cdef int overflow
    if type(value) is not int:
        value = as_integer(value, name)
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow)
    if overflow or not lowest <= number <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}")
    return number


cdef list reach_masks(tuple layout):
    return [
        [
            sum([bit(end) for end in layout if fewest <= distance(layout, start, end) <= most])
            for fewest, most in (components.REACHES[NEAR], components.REACHES[FAR])
        ]
        for start in sorted(layout)
    ]


cdef void set_up(State* game, int seats, tuple layout, bint action_first):
    cdef Player* player
    setup = components.SETUPS[seats]
    memset(game, 0, sizeof(State))
    game.reach = [[0, 0], *reach_masks(layout)]
    game.seats = seats
    game.action_first = action_first
    game.goal = setup.goal
    game.delivery = setup.first_delivery
    game.gem_price = setup.first_gem_price
    game.unseen = PRINTED.deck
    game.deck_size = CARD_COUNT
    game.round = 1
    game.setting_up = True
    game.step = ROLLING_GOVERNOR
    for index, place in enumerate(setup.neutrals):
        game.neutrals[index] = place
    for seat in range(seats):
        player = &game.players[seat]
        player.lira = components.FIRST_LIRA + seat
        player.stack = components.FIRST_ASSISTANTS
        player.capacity = components.FIRST_CAPACITY
        player.place = FOUNTAIN
        player.family = POLICE_STATION


cdef bint is_offered(State* game, Event wanted) noexcept nogil:
    cdef Event events[MAX_MOVES]
    cdef int index
    if wanted == event(DREW, UNKNOWN_CARD):
        return game.step == DEALING
    for index in range(generate(game, events)):
        if events[index] == wanted:
            return True
    return False


cdef bint redeal(State* game, Move hand) noexcept:
    cdef int seat = detail_of(hand.event)
    if game.step == OVER or seat >= game.seats:
        return False
    forget_hand(game, seat)
    if count_cards(hand.faces) + hand.unknown != game.players[seat].unknown:
        return False
    if not are_unseen(game, hand.faces):
        return False
    name_cards(game, seat, hand.faces)
    return True


cdef bint try_play(const State* game, Move move, State* after) noexcept:
    memcpy(after, game, sizeof(State))
    if kind_of(move.event) == HAND:
        return redeal(after, move)
    if not is_offered(after, move.event):
        return False
    apply(after, move.event)
    return True


cdef void check(State* game):
    cdef const char* broken = broken_invariant(game)
    if broken:
        raise AssertionError(f"a broken invariant: {broken.decode()}")


cdef dict NAMED_LAYOUTS = dict(LAYOUTS)
cdef tuple DEFAULT_LAYOUT = LAYOUTS["short"]
cdef State DEFAULT_STATE
set_up(&DEFAULT_STATE, 3, DEFAULT_LAYOUT, False)


@lru_cache(maxsize=64)
def _start(seats, layout, action_first):
    # Kept, since threads that start many games would otherwise queue for the GIL to do so.
    cdef Game game = Game.__new__(Game)
    set_up(&game.state, seats, layout, action_first)
    return game


cdef Game clone(Game game):
    # Byte for byte, since `__new__` would first clear it and then set up the default game.
    cdef void* twin = PyObject_Malloc(sizeof(Game))
    if not twin:
        raise MemoryError
    memcpy(twin, <void*>game, sizeof(Game))
    Py_INCREF(game.layout)
    return <Game>PyObject_Init(<PyObject*>twin, <PyTypeObject*>Game)


cdef Game unpacked(players, layout, encounters, position):
    cdef Game game
    try:
        if type(layout) is tuple and type(position) is bytes:
            game = Game(players, layout, encounters)
            if unpack(&game.state, position):
                return game
    except (TypeError, ValueError):
        pass
    raise ValueError("this pickle of a Game is damaged: it holds no possible position")


cdef void restore_attributes(object game, object attributes):
    # A subclass's, as `object.__getstate__` gives them: its dictionary, perhaps with its slots.
    try:
        named, slots = attributes if type(attributes) is tuple else (attributes, {})
        if named:
            vars(game).update(named)
        for name, value in slots.items():
            setattr(game, name, value)
    except (AttributeError, TypeError, ValueError):
        raise ValueError("this pickle of a Game has attributes that its class lacks") from None


cdef object duplicate(Game game, object memo):
    # For the `copy` module, which a subclass expects to keep its class and its attributes.
    kind = type(game)
    if kind is Game:
        return clone(game)
    if kind.copy is not Game.copy:
        return game.copy()
    twin, state = kind.__new__(kind), game.__getstate__()
    if memo is not None:
        memo[id(game)] = twin
        state = copy.deepcopy(state, memo)
    twin.__setstate__(state)
    return twin


@cython.no_gc
@cython.always_allow_keywords(False)  # see `allow_keyword`, below
cdef class Game:
    """A game of Istanbul, as a sequence of decisions and chance outcomes.

    `layout` is "short", "long", "ordered", "random", or the 16 Places row by row, flat or as four
    rows. `encounters` says whether they come "before" or "after" the Place's action. `seed` picks
    the "random" layout, and nothing else. Raises ValueError or TypeError for any other option.
    """

    def __cinit__(self):
        # Even an object whose __init__ never ran is a sound game.
        memcpy(&self.state, &DEFAULT_STATE, sizeof(State))
        self.layout = DEFAULT_LAYOUT

    def __init__(self, players=3, layout="short", encounters="before", seed=None):
        seats = whole_number(players, "players", 2, MAX_SEATS)
        if seed is not None:
            seed = as_integer(seed, "seed")
        numbers = type(layout) is str and NAMED_LAYOUTS.get(layout) or resolve_layout(
            layout, None if seed is None else random.Random(seed)
        )
        if not isinstance(encounters, str) or encounters not in ENCOUNTER_ORDERS:
            raise ValueError("encounters must be before or after")
        cdef Game start = _start(seats, numbers, encounters == "after")
        memcpy(&self.state, &start.state, sizeof(State))
        self.layout = numbers

    @property
    def players(self):
        return self.state.seats

    @property
    def encounters(self):
        return ENCOUNTER_ORDERS[self.state.action_first]

    @property
    def seat(self):
        """Whose turn it is, from 0. In the opening deal, who is being dealt a card."""
        return self.state.seat

    @property
    def round(self):
        return self.state.round

    @property
    def is_chance(self):
        """Whether the next event is a roll, a draw or a demand tile, rather than a decision."""
        return is_chance(&self.state)

    @property
    def is_over(self):
        return self.state.step == OVER

    @property
    def ranks(self):
        """Each seat's rank if the game ended now, from 1. Tied seats share one."""
        return [rank_of(&self.state, seat) for seat in range(self.state.seats)]

    @property
    def winners(self):
        """The winning seats: several if they share the win, none until the game is over."""
        if self.state.step != OVER:
            return []
        return [seat for seat in range(self.state.seats) if rank_of(&self.state, seat) == 1]

    def legal_moves(self):
        """Every legal decision or, at chance, each distinct outcome."""
        cdef Event events[MAX_MOVES]
        return move_list(events, generate(&self.state, events))

    def is_legal(self, move):
        """Whether `play` would accept this Move or text."""
        cdef State after
        cdef PyObject* known = known_move(move)
        if known:  # as it mostly is, which saves entering `try`
            return try_play(&self.state, <Move>known, &after)
        try:
            return try_play(&self.state, Move(move), &after)
        except MalformedMove:
            return False

    def play(self, move):
        """Plays a Move or its text. Otherwise raises IllegalMove, and nothing changes."""
        cdef Move parsed = as_move(move)
        cdef State after
        if not try_play(&self.state, parsed, &after):
            why = "the game is over" if self.is_over else "see legal_moves()"
            raise IllegalMove(f"'{parsed}' is not legal now: {why}")
        if CHECKED:
            check(&after)
        memcpy(&self.state, &after, sizeof(State))

    def sample_chance(self, rng):
        """A correctly weighted outcome, from a random.Random. It is not played.

        Raises ValueError if the game awaits no chance event.
        """
        cdef State now = self.state  # `rng` is the caller's code, and might change this game
        if not is_chance(&now):
            raise ValueError("no chance event is due")
        chances = count_chances(&now)
        chance = whole_number(rng.randrange(chances), "rng.randrange()", 0, chances - 1)
        return move_of(outcome(&now, chance))

    def chance_outcomes(self):
        """Each distinct outcome with its probability, in the order of `legal_moves`.

        Raises ValueError if the game awaits no chance event.
        """
        cdef State now = self.state
        cdef Event events[MAX_MOVES]
        cdef int ways[MAX_MOVES]
        cdef Event fallen
        cdef int chance, index
        if not is_chance(&now):
            raise ValueError("no chance event is due")
        cdef int count = generate(&now, events), chances = count_chances(&now)
        memset(ways, 0, sizeof(ways))
        for chance in range(chances):
            fallen = outcome(&now, chance)
            for index in range(count):
                ways[index] += events[index] == fallen
        return [(move_of(events[index]), <double>ways[index] / chances) for index in range(count)]

    def copy(self):
        """An independent game in the same state."""
        return clone(self)

    def seen_by(self, seat):
        """A copy that holds only what this seat knows, or a spectator for None."""
        cdef int viewer = -1 if seat is None else self.seat_number(seat)
        cdef Game view = clone(self)
        keep_view_of(&view.state, viewer)
        return view

    def secret_of(self, move):
        """The only seat that may see this next event unmasked, or None if it is public."""
        cdef Event played = as_move(move).event
        if kind_of(played) == DREW:
            return self.state.seat
        return detail_of(played) if kind_of(played) == HAND else None

    def hidden_cards(self, seat):
        """This seat's cards that not everyone knows, with "?" for those this game does not."""
        cdef Player* player = &self.state.players[self.seat_number(seat)]
        return card_names(hidden_faces(player)) + ["?"] * player.unknown

    def unseen_cards(self):
        """The cards that are neither in the pile nor known to be in a hand."""
        return card_names(self.state.unseen)

    def snapshot(self):
        """The position as plain data."""
        return snapshot_of(&self.state)

    @cython.always_allow_keywords(True)
    def perft(self, depth):
        """The number of event sequences of this length. Each distinct outcome counts once."""
        cdef int plies = whole_number(depth, "depth", 0, DEEPEST_PERFT)
        cdef State root = self.state
        return perft(&root, plies)

    def playout(self, seed=None):
        """Plays this game to its end with uniformly random moves and true dice, without the GIL.

        Returns the number of events, chance included. The same seed plays the same game.
        """
        if seed is None:
            seed = random.SystemRandom().getrandbits(64)
        cdef uint64_t bits = PyLong_AsUnsignedLongLongMask(operator.index(seed))
        cdef State game = self.state  # no other thread can reach this copy
        cdef int64_t played
        with nogil:
            played = play_out(&game, bits)
        if CHECKED:
            check(&game)
        memcpy(&self.state, &game, sizeof(State))
        return played

    cdef int seat_number(self, object seat) except -1:
        return whole_number(seat, "seat", 0, self.state.seats - 1)

    def __eq__(self, other):
        if not isinstance(other, Game):
            return NotImplemented
        cdef Game twin = other
        return self.layout == twin.layout and memcmp(&self.state, &twin.state, sizeof(State)) == 0

    def __copy__(self):
        return duplicate(self, None)

    @cython.always_allow_keywords(True)
    def __deepcopy__(self, memo):
        return duplicate(self, memo)

    def __reduce_ex__(self, protocol):
        # What Python gives for protocol 2 can be written in the earlier ones too.
        return object.__reduce_ex__(self, 2)

    def __getstate__(self):
        cdef Game now = clone(self)  # another thread may be playing on this one
        options = (now.players, now.layout, now.encounters)
        attributes = None if type(self) is Game else object.__getstate__(self)
        return PICKLE_VERSION, *options, pack(&now.state), attributes

    def __setstate__(self, state):
        """Raises ValueError, and changes nothing, unless it is a position that could be played."""
        version = state[0] if type(state) is tuple and state else None
        if type(version) is int and version > PICKLE_VERSION:
            raise ValueError("this Game was pickled by a later release of Istanbul: upgrade")
        if version != PICKLE_VERSION or len(state) != 6:
            raise ValueError("this pickle of a Game is damaged: its parts are not those of one")
        cdef Game game = unpacked(state[1], state[2], state[3], state[4])
        if state[5] is not None:
            restore_attributes(self, state[5])
        memcpy(&self.state, &game.state, sizeof(State))
        self.layout = game.layout

    def __str__(self):
        game = clone(self)
        return diagram(game.snapshot(), game.layout, game.encounters, game.is_chance, game.winners)

    def __repr__(self):
        moment = "over" if self.is_over else f"round {self.round}, seat {self.seat}"
        return f"<Game of {self.players} players, {moment}>"


allow_keyword(Game(), "is_legal", "move")
allow_keyword(Game(), "play", "move")
allow_keyword(Game(), "sample_chance", "rng")
allow_keyword(Game(), "seen_by", "seat")
allow_keyword(Game(), "secret_of", "move")
allow_keyword(Game(), "hidden_cards", "seat")
