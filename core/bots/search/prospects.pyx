"""Everyone's prospects in a position, found by playing on from it. None of it holds the GIL."""

from libc.string cimport memset

from ...game cimport Game
from ...rng cimport Rng, next_random
from ...rules.belongings cimport hand_size
from ...rules.chance cimport sample_outcome
from ...rules.goods cimport GOOD_KINDS, count_of
from ...rules.state cimport (
    DEALING, MAX_SEATS, MOVING, Player, ROLLING_ACTION, SETTLING, State, UNKNOWN_CARD, is_chance,
)
from ...rules.turn cimport apply
from ..eval.evaluator cimport evaluate_all
from ..eval.outlook cimport Outlook, add_share
from .luck cimport (
    MAX_OUTCOMES, Outcome, apply_outcome, blur, deal_unknown_cards, list_outcomes, moment,
)
from .options cimport Option
from .planner cimport Line, Planner, Worker, appraise, best_line, follow
from .rollout cimport Played, finish_turn, shift_chances

cdef enum:
    # In turns of one seat. Between the two, a rehearsal ends once a later turn has won a ruby.
    SHORTEST_REHEARSAL = 4
    LONGEST_REHEARSAL = 9


cdef inline bint has_ended(const State* game) noexcept nogil:
    return game.step >= SETTLING and not is_chance(game)


def rolled_out(Worker worker not None, Game view not None, int turns, Rng seed, int worlds):
    """Each seat's chance after so many turns, this one included, summed over so many worlds."""
    cdef State game = view.state
    cdef Outlook sums[MAX_SEATS]
    memset(sums, 0, sizeof(sums))
    with nogil:
        for _ in range(worlds):
            roll_out(&worker.planner, game, turns, next_random(&seed), sums)
    return [sums[seat].win for seat in range(game.seats)]


cdef void roll_out(
    Planner* planner, State game, int turns, Rng world, Outlook* sums
) noexcept nogil:
    # Takes the luck of the dice back out, so that few worlds are needed.
    cdef Outlook outlooks[MAX_SEATS]
    cdef Rng rng = world
    cdef Line line
    cdef State before
    cdef float luck
    cdef int seat
    planner.guess = <unsigned>next_random(&rng)
    deal_unknown_cards(&game, &rng)
    while is_chance(&game) and game.step != ROLLING_ACTION:
        apply(&game, sample_outcome(&game, &rng))
    for _ in range(turns):
        if has_ended(&game):
            break
        if is_chance(&game):
            line.length = 0
            appraise(planner, &game, &line)
        else:
            line = best_line(planner, &game)
        before = game
        luck = finish_turn(planner, &game, line, &rng).luck.win
        if luck:
            before.step = MOVING
            evaluate_all(&planner.evaluator, &before, outlooks)
            shift_chances(sums, outlooks, game.seats, before.seat, -luck)
    evaluate_all(&planner.evaluator, &game, outlooks)
    for seat in range(game.seats):
        add_share(&sums[seat], outlooks[seat], 1)


def at_first_sight(Worker worker not None, Game view not None, int mover):
    """Each seat's chance once the mover's turn is over, with no die rolled. -1 for the opening."""
    cdef State game = view.state
    cdef Outlook sums[MAX_SEATS]
    memset(sums, 0, sizeof(sums))
    with nogil:
        worker.planner.guess = 0
        average(&worker.planner, game, mover, 1, sums)
    return [sums[seat].win for seat in range(game.seats)]


cdef void average(
    Planner* planner, State game, int mover, float share, Outlook* sums
) noexcept nogil:
    cdef Outcome outcomes[MAX_OUTCOMES]
    cdef Outlook outlooks[MAX_SEATS]
    cdef State after
    cdef Line line
    cdef int index
    blur(&game, planner.guess)
    while game.step == DEALING:
        apply_outcome(&game, Outcome(UNKNOWN_CARD, 1))
    if is_chance(&game):
        for index in range(list_outcomes(&game, outcomes)):
            after = game
            apply_outcome(&after, outcomes[index])
            average(planner, after, mover, share * outcomes[index].chance, sums)
    elif game.seat == mover and not has_ended(&game):
        line = best_line(planner, &game)
        follow(planner, &game, &line)
        average(planner, game, mover, share, sums)
    else:
        evaluate_all(&planner.evaluator, &game, outlooks)
        for index in range(game.seats):
            add_share(&sums[index], outlooks[index], share)


def rehearse(Worker worker not None, Game view not None, Option option not None, Rng world):
    """Plays the option and the seat's next turns in one world, everyone doing their best.

    Returns a tuple for each of the seat's turns, as `Rehearsed` in analysis/plans.py lists it, and
    the round in which the option leaves its rivals expecting to reach the goal, on average.
    """
    cdef Planner* planner = &worker.planner
    cdef State game = view.state
    cdef Player ends[LONGEST_REHEARSAL]
    cdef Played played[LONGEST_REHEARSAL]
    cdef int tolls[LONGEST_REHEARSAL]
    cdef Outlook outlooks[MAX_SEATS]
    cdef Rng rng = world
    cdef int count = 0, seat = game.seat
    with nogil:
        planner.guess = <unsigned>next_random(&rng)
        while True:
            rng = moment(world, &game)
            played[count] = finish_turn(
                planner, &game, best_line(planner, &game) if count else option.line, &rng
            )
            ends[count] = game.players[seat]
            if not count:
                deal_unknown_cards(&game, &rng)  # only now: the option may name one
                evaluate_all(&planner.evaluator, &game, outlooks)
            while game.seat != seat and not has_ended(&game):
                rng = moment(world, &game)
                finish_turn(planner, &game, best_line(planner, &game), &rng)
            tolls[count] = <int>(game.players[seat].lira - ends[count].lira)
            count += 1
            if has_ended(&game) or count == LONGEST_REHEARSAL or (
                count >= SHORTEST_REHEARSAL and ends[count - 1].rubies > ends[0].rubies
            ):
                break
    finishes = [
        view.state.round + outlooks[other].turns - (other > seat)
        for other in range(game.seats)
        if other != seat
    ]
    turns = [as_tuple(&ends[turn], &played[turn], tolls[turn]) for turn in range(count)]
    return turns, sum(finishes) / len(finishes)


cdef tuple as_tuple(const Player* me, const Played* played, int tolls):
    goods = tuple([count_of(me.goods, good) for good in range(GOOD_KINDS)])
    return (
        me.place, played.site, played.sale, me.rubies, me.tiles, me.capacity, me.lira, goods,
        hand_size(me), me.stack, tolls,
    )
