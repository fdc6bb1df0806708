"""The planner and the look-ahead, as Python calls them. All the thinking is without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from ...game cimport Game
from ...notation cimport Move
from ...rng cimport Rng
from ...rules.state cimport State
from ..eval.outlook cimport Outlook, spread
from .candidates cimport NAIVE, THOROUGH, USUAL
from .clock cimport now
from .lookahead cimport Depth, Limits, Search, look_ahead
from .planner cimport (
    LONGEST_LINE, Line, MOST_LINES, Shortlist, Worker, appraise, moves_of, noisy_line, plan,
)

cdef int64_t ENDLESS = 2**62


@cython.final
cdef class Option:
    """One way to go on with a turn."""

    cdef Line line
    cdef readonly tuple moves

    @property
    def turns(self):
        """Those that the mover will still need after this one, at first sight."""
        return self.line.turns

    @property
    def cost(self):
        """The same, less some of those that it leaves the rivals needing."""
        return self.line.cost


cdef Option option_of(State* game, const Line* line):
    cdef Option option = Option.__new__(Option)
    option.line = line[0]
    option.moves = moves_of(game, line)
    return option


def list_options(Worker worker not None, Game view not None, int most):
    """The best ways to go on with the turn at first sight, best first."""
    cdef State game = view.state
    cdef Shortlist found
    found.most = min(most + 6, MOST_LINES)  # rivals' prospects reorder them
    found.most_alike = 3
    with nogil:
        worker.planner.breadth = THOROUGH
        plan(&worker.planner, &game, &found)
        worker.planner.breadth = USUAL
    return [option_of(&game, &found.lines[index]) for index in range(min(found.size, most))]


def option_from(Worker worker not None, Game view not None, moves):
    """The Option for legal decisions of one turn, with no chance event between them."""
    cdef Line line
    cdef Move move
    line.length = 0
    for move in moves[:LONGEST_LINE]:
        line.decisions[line.length] = move.event
        line.length += 1
    appraise(&worker.planner, &view.state, &line)
    return option_of(&view.state, &line)


def one_ply(Worker worker not None, Game view not None, bint naive, float noise, Rng seed):
    """The moves of the best single turn, once each errand is misjudged by up to `noise` turns."""
    cdef State game = view.state
    cdef Line line
    with nogil:
        worker.planner.breadth = NAIVE if naive else USUAL
        line = noisy_line(&worker.planner, &game, noise, seed)
    return moves_of(&game, &line)


@cython.final
cdef class Budget:
    """What a search may spend. Threads share it."""

    cdef Limits limits

    def __cinit__(self, seconds, positions):
        self.limits.deadline = INFINITY if seconds is None else now() + seconds
        self.limits.positions = ENDLESS if positions is None else min(positions, ENDLESS)

    @property
    def seconds(self):
        return self.limits.deadline - now()

    @property
    def positions(self):
        return self.limits.positions

    def spend(self, int64_t positions):
        """Only while no search runs, or where one ends would depend on the threads' timing."""
        self.limits.positions -= positions

    def stop(self):
        self.limits.stopped = True


def search(
    Game view not None,
    Option option not None,
    stage,
    float haste,
    Rng world,
    Budget budget not None,
    Worker worker not None,
):
    """The chance of winning, the round of finishing and the positions judged; None if cut short."""
    cdef State game = view.state
    cdef int64_t before = worker.planner.judged
    cdef Outlook outlook
    cdef Search task
    task.planner = &worker.planner
    task.limits = &budget.limits
    task.depth = Depth(stage.turns, stage.leeway, stage.wild)
    task.haste = haste
    task.world = world
    with nogil:
        outlook = look_ahead(&task, &game, &option.line)
    judged = worker.planner.judged - before
    return None if task.cut_short else (outlook.win, outlook.finish, judged)


def win_of_a_turn(float win, float turns):
    """What one turn saved adds to this chance of winning, with these turns to go."""
    return win * (1 - win) / spread(max(turns, 1))
