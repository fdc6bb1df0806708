"""A plain beam search, as a yardstick for `hard`: its own next turns, with average dice and with
its rivals standing still. It is no public level."""

from libc.stdlib cimport free, malloc

from istanbul.core.bots.search.clock cimport now
from istanbul.core.bots.search.luck cimport MAX_OUTCOMES, Outcome, apply_outcome, list_outcomes
from istanbul.core.bots.search.planner cimport (
    Line, Planner, Shortlist, Worker, best_line, follow, moves_of, plan,
)
from istanbul.core.game cimport Game
from istanbul.core.rules.scoring cimport end_turn
from istanbul.core.rules.state cimport (
    BLACK_MARKET, DEALING, MOVING, State, UNKNOWN_CARD, VISITING, is_chance, mover,
)
from istanbul.core.rules.tables cimport PRINTED

cdef enum:
    WIDEST = 256
    AVERAGE_ROLL = 7

cdef struct Node:
    State game
    float turns   # to the goal, from the root
    int first     # the root's line that led here

cdef struct Beam:
    int width
    int size
    Node nodes[WIDEST]   # best first


def beam_turn(
    Worker worker not None, Game view not None, double seconds, int turns, int widest=WIDEST
):
    """The moves of the best turn that ever wider beams find in this time, up to that width."""
    cdef State game = view.state
    cdef double began = now(), took
    cdef Shortlist roots
    cdef int width = 1, best = 0, found
    cdef Beam* beams = <Beam*>malloc(2 * sizeof(Beam))
    if not beams:
        raise MemoryError
    widest = min(widest, WIDEST)
    roots.most = 24
    roots.most_alike = 3
    with nogil:
        plan(&worker.planner, &game, &roots)
        while roots.size > 1 and width <= widest:
            took = now()
            beams[0].width = beams[1].width = width
            found = sweep(&worker.planner, &game, &roots, beams, turns, began + seconds)
            if found < 0:
                break
            best = found
            # As wide as the time left allows, judging by this sweep.
            took = (now() - took) / width
            found = <int>min(0.8 * (began + seconds - now()) / took, widest)
            if found <= width:
                break
            width = found
    free(beams)
    return moves_of(&game, &roots.lines[best])


cdef int sweep(
    Planner* planner, State* game, Shortlist* roots, Beam* beams, int turns, double deadline
) noexcept nogil:
    # The index of the best root line, or -1 if time ran out.
    cdef Beam* beam = &beams[0]
    cdef Beam* following = &beams[1]
    cdef Shortlist found
    cdef Node* node
    cdef int turn, index, line
    beam.size = 0
    for line in range(roots.size):
        extend(planner, beam, game, &roots.lines[line], 0, line)
    found.most = min(beam.width + 1, 12)
    found.most_alike = 2
    for turn in range(1, turns):
        following.size = 0
        for index in range(beam.size):
            node = &beam.nodes[index]
            if now() > deadline:
                return -1
            if mover(&node.game).rubies >= game.goal or node.game.step != MOVING:
                keep(following, node)
                continue
            plan(planner, &node.game, &found)
            for line in range(found.size):
                extend(planner, following, &node.game, &found.lines[line], turn, node.first)
        beam, following = following, beam
    return beam.nodes[0].first


cdef void extend(
    Planner* planner, Beam* beam, State* game, const Line* line, int turn, int first
) noexcept nogil:
    cdef Node node
    cdef Line rest
    node.game, node.turns, node.first = game[0], turn + line.outlook.turns, first
    if beam.size == beam.width and node.turns >= beam.nodes[beam.size - 1].turns:
        return
    follow(planner, &node.game, line)
    while is_chance(&node.game):
        take_average(&node.game)
        rest = best_line(planner, &node.game)
        follow(planner, &node.game, &rest)
        node.turns = turn + rest.outlook.turns
    while node.game.seat != game.seat:
        end_turn(&node.game)
    keep(beam, &node)


cdef void take_average(State* game) noexcept nogil:
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef float won
    if game.step == DEALING:
        apply_outcome(game, Outcome(UNKNOWN_CARD, 1))
    elif game.turn.site == BLACK_MARKET:
        apply_outcome(game, Outcome(AVERAGE_ROLL, 1))
    else:
        list_outcomes(game, outcomes)
        won = outcomes[0].chance
        mover(game).lira += <int>(won * game.turn.bet + (1 - won) * PRINTED.lost_bet + 0.5)
        game.step = VISITING


cdef void keep(Beam* beam, const Node* node) noexcept nogil:
    # Nodes of one value that stand on one Place are taken to be the same.
    cdef int index, gap = min(beam.size, beam.width - 1)
    cdef int seat = node.game.seat
    for index in range(beam.size):
        if beam.nodes[index].turns == node.turns and (
            beam.nodes[index].game.players[seat].place == node.game.players[seat].place
        ):
            return
    if gap < beam.size and node.turns >= beam.nodes[gap].turns:
        return
    beam.size = gap + 1
    while gap and beam.nodes[gap - 1].turns > node.turns:
        beam.nodes[gap] = beam.nodes[gap - 1]
        gap -= 1
    beam.nodes[gap] = node[0]
