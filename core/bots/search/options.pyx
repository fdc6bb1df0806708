"""The planner and the look-ahead, as Python calls them. All the thinking is without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from ...game cimport Game
from ...notation cimport Move
from ...rng cimport Rng
from ...rules.state cimport State
from ..eval.outlook cimport Outlook, win_of_a_turn
from .candidates cimport NAIVE, THOROUGH, USUAL
from .clock cimport now
from .lookahead cimport Depth, Limits, Search, look_ahead
from .planner cimport (
    LONGEST_LINE, MOST_LINES, Shortlist, Worker, appraise, moves_of, noisy_line, plan,
)

cdef int64_t ENDLESS = 2**62


@cython.final
cdef class Option:
    """One way to go on with a turn."""

    @property
    def win(self):
        """The mover's chance after it, at first sight."""
        return self.line.outlook.win

    @property
    def turns(self):
        """Those that the mover will still need after this one, at first sight."""
        return self.line.outlook.turns

    @property
    def cost(self):
        """Of the two together: see `outlook.pxd`."""
        return self.line.cost

    @property
    def errand(self):
        """The same for options that go to the same Place for the same action."""
        return self.line.errand


cdef Option option_of(State* game, const Line* line):
    cdef Option option = Option.__new__(Option)
    option.line = line[0]
    option.moves = moves_of(game, line)
    return option


def list_options(Worker worker not None, Game view not None, int most, int most_alike=3):
    """The best ways to go on with the turn at first sight, best first."""
    cdef State game = view.state
    cdef Shortlist found
    found.most = max(1, min(most, MOST_LINES))
    found.most_alike = most_alike
    with nogil:
        worker.planner.breadth = THOROUGH
        plan(&worker.planner, &game, &found)
        worker.planner.breadth = USUAL
    return [option_of(&game, &found.lines[index]) for index in range(found.size)]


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
        worker.planner.breadth = USUAL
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
    Rng world,
    Budget budget not None,
    Worker worker not None,
):
    """The chance of winning, the turns needed and the positions judged; None if cut short."""
    cdef State game = view.state
    cdef int64_t before = worker.planner.judged
    cdef Outlook outlook
    cdef Search task
    task.planner = &worker.planner
    task.limits = &budget.limits
    task.depth = Depth(stage.turns, stage.leeway, stage.wild)
    task.world = world
    with nogil:
        outlook = look_ahead(&task, &game, &option.line)
    judged = worker.planner.judged - before
    return None if task.cut_short else (outlook.win, outlook.turns, judged)


def worth_of_a_turn(float win, float turns):
    """What one turn saved adds to this chance of winning, with these turns to go."""
    return max(win_of_a_turn(Outlook(win, turns)), 0)
