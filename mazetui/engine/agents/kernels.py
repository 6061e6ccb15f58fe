"""Everything that numba compiles. It stays in one file, because numba's cache watches only that.

A batch is several independent learners, or lanes, in one world. Stepping them in turn lets the
processor overlap their work; a single run is a batch of one. Only a lone lane can be watched, so
only it counts visits and always keeps its trail. Indices are unsigned, which spares numba a test
for negative ones at every look-up.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from mazetui.engine.agents.kernel_cache import cached
from mazetui.engine.agents.lanes import (
    DYNA_Q,
    ENDED,
    EXPLORED,
    EXPONENTIAL,
    LINEAR,
    NOT_DRIVEN,
    OFF_POLICY,
    OUTCOMES_KEPT,
    Q_LAMBDA,
    SARSA,
    UNDER_WAY,
    UPDATES_LOGGED,
)
from mazetui.engine.arrays import Array

#: One record of `lanes.LANE`.
Lane = Any
u32, u64 = np.uint32, np.uint64


class Rules(NamedTuple):
    """A world's tables, flattened, and how a learner sees them."""

    moves: Array
    rewards: Array
    ends: Array
    wins: Array
    starts: Array
    live_exits: Array
    turns: Array
    turn_bounds: Array
    sets: Array
    #: For a learner that sees walls, not cells: the first state of each cell's pattern.
    views: Array
    memory_bits: Any
    step_limit: Any


class Tables(NamedTuple):
    """What the lanes know. Each array has a row for each lane."""

    lanes: Array
    q: Array
    visits: Array
    memory: Array
    #: For each cell, a bit for each action that is not known to bump.
    untried: Array
    #: The pair of each step of the episode, kept small so that it stays in the cache, and what some rules add to it.
    trail: Array
    notes: Array
    kept_q: Array
    model: Array
    model_counts: Array
    model_pairs: Array
    log: Array
    #: From here on, one for the whole batch. A lone lane waits on each look-up, so it caches `_best_actions`.
    greedy: Array
    trial_memory: Array
    trial_trail: Array


def _choices() -> Array:
    """For each set of actions, twelve faces of a die, shared evenly: 12 divides by 1, 2, 3 and 4."""
    faces = np.zeros((16, 16), np.uint8)
    for options in range(16):
        actions = [action for action in range(4) if options >> action & 1] or [0, 1, 2, 3]
        faces[options, :12] = np.repeat(actions, 12 // len(actions))
    return faces.reshape(-1)


CHOICES = _choices()
# No kernel allocates, and without `_nrt` numba counts references to each array at every call.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}


def _inlined[Function: Callable[..., Any]](function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def _compiled[Function: Callable[..., Any]](function: Function) -> Function:
    return cast(Function, cached(numba.njit(**_OPTIONS)(function)))


@_inlined
def _draw(lane: Lane) -> Any:
    """A 64-bit congruential generator with Steele and Vigna's multiplier. Use only the upper 44 bits."""
    lane.random = lane.random * u64(0xD1342543DE82EF95) + u64(1)
    return lane.random


@_inlined
def _draw_below(lane: Lane, count: Any) -> Any:
    return (_draw(lane) >> u64(32)) * u64(count) >> u64(32)


@_inlined
def _best_value(q: Array, state: Any) -> Any:
    a, b, c, d = q[state * 4], q[state * 4 + 1], q[state * 4 + 2], q[state * 4 + 3]
    low, high = a if a > b else b, c if c > d else d
    return low if low > high else high


@intrinsic  # type: ignore[untyped-decorator]
def _best_actions(typing: Any, q: Any, state: Any) -> Any:
    """A bit for each action that has the highest value in `state`.

    The four values are compared as one vector, which takes a quarter of the instructions of four comparisons.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = context.make_array(q)(context, builder, arguments[0]).data
        rows = builder.bitcast(rows, ir.VectorType(ir.DoubleType(), 4).as_pointer())
        values = best = builder.load(
            builder.gep(rows, [context.cast(builder, arguments[1], state, numba.uint64)]), align=8
        )
        for partners in ([1, 0, 3, 2], [2, 3, 0, 1]):
            other = builder.shuffle_vector(best, best, ir.Constant(ir.VectorType(ir.IntType(32), 4), partners))
            best = builder.select(builder.fcmp_ordered(">", best, other), best, other)
        return builder.zext(builder.bitcast(builder.fcmp_ordered(">=", values, best), ir.IntType(4)), ir.IntType(64))

    return numba.int64(q, state), generate


@_inlined
def _cache_best_actions(tables: Tables, q: Array, state: Any) -> None:
    """Value by value, because reading a vector just after writing part of it stalls the processor."""
    best, bits = _best_value(q, state), 0
    for action in range(4):
        bits |= (q[state * 4 + action] >= best) << action
    tables.greedy[state] = bits


@_inlined
def _choose(lane: Lane, best: Any, allowed: Any) -> tuple[Any, Any]:
    """Epsilon-greedy with random ties, from one draw and without a branch."""
    bits = _draw(lane)
    explored = bits < lane.explore_below
    face = (bits >> u64(20) & u64(0xFFFF)) * u64(12) >> u64(16)
    return CHOICES[u64(allowed if explored else best) * u64(16) + face], explored


@_inlined
def _learn(tables: Tables, i: Any, pair: Any, reward: Any, future: Any, alone: Any, logged: Any) -> None:
    """Q(s, a) += alpha * (reward + gamma * future - Q(s, a)), where `pair` is 4 * s + a."""
    lane, q = tables.lanes[i], tables.q[i]
    old = q[pair]
    q[pair] = old + lane.alpha * (reward + lane.gamma * future - old)
    if logged:
        entry = tables.log[i, lane.logged % UPDATES_LOGGED]
        entry.pair, entry.reward, entry.future, entry.old, entry.new = pair, reward, future, old, q[pair]
        lane.logged += 1
    if alone:
        _cache_best_actions(tables, q, u32(pair >> 2))


@_inlined
def _move(rules: Rules, memory: Array, cell: Any, state: Any, action: Any, way: Any, sees_walls: Any) -> Any:
    """Choose `action` and go in direction `way`. Returns the next cell and state."""
    after = rules.moves[cell * 4 + way]
    if sees_walls:
        return after, u32(rules.views[after] + (way if after != cell else state & 3))
    memory[cell] |= rules.sets[action]
    return after, u32((after << rules.memory_bits) + memory[after])


@_inlined
def _first_state(rules: Rules, cell: Any, sees_walls: Any) -> Any:
    return u32(rules.views[cell] + 3 if sees_walls else cell << rules.memory_bits)


@_compiled
def greedy_trial(rules: Rules, tables: Tables, i: int) -> tuple[int, int, int]:
    """One greedy episode for each exit and start, with ties to the lowest action and no slip.

    Returns the score (a failure counts the step limit), the steps taken and the episodes won.
    """
    memory, trail, q = tables.trial_memory, tables.trial_trail, tables.q[i]
    sees_walls = len(rules.views) > 0
    total = taken = wins = 0
    for start in rules.starts:
        for live_exit in rules.live_exits:
            cell, state, steps = start, _first_state(rules, start, sees_walls), 0
            while steps < rules.step_limit and cell != live_exit and not rules.ends[cell]:
                action = CHOICES[_best_actions(q, state) * 16]
                trail[steps] = cell
                cell, state = _move(rules, memory, cell, state, action, action, sees_walls)
                steps += 1
            for step in range(steps):
                memory[trail[step]] = 0
            won = cell == live_exit or rules.wins[cell]
            total, taken, wins = total + (steps if won else rules.step_limit), taken + steps, wins + won
    return total, taken, wins


@_compiled
def follow_schedules(lanes: Array, i: Any) -> None:
    lane = lanes[i]
    done = (lane.episodes - lane.attempt_began) / (lane.attempt_ends - lane.attempt_began)
    lane.epsilon = lane.epsilon_start
    if lane.decay == LINEAR:
        lane.epsilon += (lane.epsilon_end - lane.epsilon_start) * done
    elif lane.decay == EXPONENTIAL and lane.epsilon_start > 0:
        lane.epsilon *= (lane.epsilon_end / lane.epsilon_start) ** done
    lane.explore_below = u64(lane.epsilon * (2.0**64 - 2.0**11))
    lane.alpha = lane.alpha_start
    if lane.alpha_end != lane.alpha_start:
        lane.alpha *= (lane.alpha_end / lane.alpha_start) ** done


@_inlined
def _wipe_memory(rules: Rules, tables: Tables, i: Any, has_trail: Any) -> None:
    """Retracing one step costs as much as wiping dozens of cells in a row."""
    memory, steps = tables.memory[i], tables.lanes[i].steps
    if has_trail and 32 * steps < len(memory):
        for step in range(steps):
            memory[u32(tables.trail[i, step] >> 2 >> rules.memory_bits)] = 0
    else:
        for cell in range(len(memory)):
            memory[u64(cell)] = 0


@_compiled
def _begin_episode(rules: Rules, tables: Tables, i: int, has_trail: bool) -> None:
    lane, sees_walls = tables.lanes[i], len(rules.views) > 0
    if rules.memory_bits and not sees_walls:
        _wipe_memory(rules, tables, i, has_trail)
    lane.cell = rules.starts[_draw_below(lane, len(rules.starts)) if len(rules.starts) > 1 else u64(0)]
    lane.state = _first_state(rules, lane.cell, sees_walls)
    lane.live_exit = rules.live_exits[lane.lessons % len(rules.live_exits)]
    lane.steps = 0
    lane.status = UNDER_WAY
    follow_schedules(tables.lanes, i)


@_compiled
def _end_episode(rules: Rules, tables: Tables, i: Any) -> None:
    lane = tables.lanes[i]
    won = lane.cell == lane.live_exit or rules.wins[lane.cell]
    lane.episodes += 1
    lane.lessons += 1
    lane.env_steps += lane.steps
    lane.wins += won
    lane.recent = lane.recent << u64(1) | u64(won)
    if won and lane.first_win_epsilon < 0:
        lane.first_win_epsilon = lane.epsilon

    # A trial needs room in the budget, and the last of an attempt takes its very last episodes.
    size, room = len(rules.starts) * len(rules.live_exits), lane.attempt_ends - lane.episodes
    if lane.trial_every and (room == size or (room > 2 * size and lane.lessons % lane.trial_every == 0)):
        total, taken, wins = greedy_trial(rules, tables, i)
        lane.episodes += size
        lane.env_steps += taken
        # Among equals, the values at the end of an attempt have had longest to settle. Until a trial wins,
        # the latest are the most use, unless copying them would outweigh the training between trials.
        q, kept_q = tables.q[i], tables.kept_q[i]
        is_fresher = room == size or (not wins and len(q) <= 8 * lane.trial_every * rules.step_limit)
        if total < lane.kept_score or (total == lane.kept_score and is_fresher):
            lane.kept_score, lane.kept_wins = total, wins
            for pair in range(len(q)):
                kept_q[pair] = q[pair]


@_inlined
def _rule_out(rules: Rules, tables: Tables, i: Any, cell: Any, action: Any, alone: Any) -> None:
    """A move that bumped will bump whatever the memory holds, so it is never chosen here again."""
    tables.untried[i, cell] &= ~(1 << action)
    for state in range(cell << rules.memory_bits, (cell + 1) << rules.memory_bits):
        tables.q[i, state * 4 + action] = -np.inf
        if alone:
            _cache_best_actions(tables, tables.q[i], state)


@_inlined
def _learn_backwards(tables: Tables, i: Any, future: Any, alone: Any) -> None:
    """Watkins's Q(lambda) as a lambda-return, swept from the episode's last step to its first."""
    lane, q = tables.lanes[i], tables.q[i]
    for step in range(np.int64(lane.steps) - 1, -1, -1):
        pair, taken = tables.trail[i, u32(step)], tables.notes[i, u32(step)]
        if q[pair] == -np.inf:
            continue
        _learn(tables, i, pair, taken.reward, future, alone, alone and lane.observed)
        returned = taken.reward + lane.gamma * future
        future = _best_value(q, u32(pair >> 2))
        if not taken.flags & OFF_POLICY:
            future += lane.trace_decay * (returned - future)


@_inlined
def _plan(tables: Tables, i: Any, pair: Any, reward: Any, state: Any, ended: Any, alone: Any) -> None:
    """Dyna-Q: add a step to the model, then learn from steps drawn from it.

    Slips and hidden exits make outcomes vary, so the model keeps the latest few of each pair.
    """
    lane, counts, q = tables.lanes[i], tables.model_counts[i], tables.q[i]
    if not counts[pair]:
        tables.model_pairs[i, lane.pairs_modelled] = pair
        lane.pairs_modelled += 1
    outcome = tables.model[i, pair * OUTCOMES_KEPT + counts[pair] % OUTCOMES_KEPT]
    outcome.state, outcome.reward, outcome.ended = state, reward, ended
    counts[pair] = counts[pair] + 1 if counts[pair] < 2 * OUTCOMES_KEPT - 1 else OUTCOMES_KEPT
    for _ in range(lane.planning_steps):
        old = tables.model_pairs[i, _draw_below(lane, lane.pairs_modelled)]
        which = u32(_draw_below(lane, min(counts[old], OUTCOMES_KEPT)))
        outcome = tables.model[i, old * OUTCOMES_KEPT + which]
        if q[old] > -np.inf:
            future = 0.0 if outcome.ended else _best_value(q, outcome.state)
            _learn(tables, i, old, outcome.reward, future, alone, False)


@_inlined
def _learn_on_policy(tables: Tables, i: Any, bumped: Any, ended: Any, over: Any, alone: Any) -> None:
    """SARSA: a step's update waits for the action that follows it."""
    lane, q = tables.lanes[i], tables.q[i]
    step, logged = u32(lane.steps - 1), alone and lane.observed
    pair = tables.trail[i, step]
    if step and q[tables.trail[i, u32(step - 1)]] > -np.inf:
        future = _best_value(q, lane.state) if bumped else q[pair]
        _learn(tables, i, tables.trail[i, u32(step - 1)], tables.notes[i, u32(step - 1)].reward, future, alone, logged)
    if over and not bumped:
        following, _ = _choose(lane, _best_actions(q, lane.state), tables.untried[i, lane.cell])
        future = 0.0 if ended else q[lane.state * 4 + following]
        _learn(tables, i, pair, tables.notes[i, step].reward, future, alone, logged)


@cache
def stepper(rule: int, slips: bool, skips_bumps: bool, sees_walls: bool, alone: bool) -> Callable[..., int]:
    """The training loop, compiled with the branches of every other variant left out."""
    has_trail = alone or rule in (SARSA, Q_LAMBDA)

    def advance(rules: Rules, tables: Tables, first: int, stop: int, steps: int) -> int:
        """Step each lane of a range `steps` times, or until one reaches its pause. Returns the steps taken."""
        active = range(u64(0 if alone else first), u64(1 if alone else stop))
        done, paused = 0, False
        while done < steps and not paused:
            until: Any = steps
            for i in active:
                if tables.lanes[i].status != UNDER_WAY:
                    _begin_episode(rules, tables, i, has_trail)
                until = min(until, done + np.int64(rules.step_limit) - np.int64(tables.lanes[i].steps))

            # This loop makes no calls, which lets it keep its tables in registers.
            any_over = False
            while done < until and not any_over:
                done += 1
                # All lanes choose before any moves, so that none waits for its own choice.
                for i in active:
                    lane = tables.lanes[i]
                    best = tables.greedy[lane.state] if alone else _best_actions(tables.q[i], lane.state)
                    action, explored = _choose(lane, best, tables.untried[i, lane.cell] if skips_bumps else 15)
                    observed = alone and lane.observed
                    if observed and lane.driven_action != NOT_DRIVEN:
                        action, explored = lane.driven_action, False
                    if observed or rule == Q_LAMBDA:
                        lane.flags = EXPLORED * explored + OFF_POLICY * (~best >> action & 1)
                    lane.action = action

                for i in active:
                    lane, q = tables.lanes[i], tables.q[i]
                    cell, state, step, action = lane.cell, lane.state, lane.steps, lane.action
                    way = action
                    if slips:
                        draw = (_draw(lane) >> u64(20)) * 2.0**-44
                        turn = (draw >= rules.turn_bounds[0]) + (draw >= rules.turn_bounds[1])
                        way = rules.turns[action * 3 + turn]
                    after, next_state = _move(rules, tables.memory[i], cell, state, action, way, sees_walls)
                    reward, ended = rules.rewards[after], after == lane.live_exit or rules.ends[after]
                    over = ended or step + 1 >= rules.step_limit
                    pair = u32(state * 4 + action)
                    if has_trail:
                        tables.trail[i, step] = pair
                    if (alone and sees_walls) or rule in (SARSA, Q_LAMBDA):
                        note = tables.notes[i, step]
                        note.cell, note.reward, note.flags = cell, reward, lane.flags & OFF_POLICY
                    lane.cell, lane.state, lane.steps = after, next_state, step + 1
                    if alone:
                        tables.visits[i, state] += 1

                    bumped = skips_bumps and after == cell
                    if bumped:
                        _rule_out(rules, tables, i, cell, action, alone)
                    if rule == SARSA:
                        _learn_on_policy(tables, i, bumped, ended, over, alone)
                    elif rule == Q_LAMBDA:
                        if over:
                            _learn_backwards(tables, i, 0.0 if ended else _best_value(q, next_state), alone)
                    elif not bumped:
                        future = 0.0 if ended else _best_value(q, next_state)
                        _learn(tables, i, pair, reward, future, alone, alone and lane.observed)
                        if rule == DYNA_Q:
                            _plan(tables, i, pair, reward, next_state, ended, alone)

                    if ended:
                        lane.status, any_over = ENDED, True

            for i in active:
                if tables.lanes[i].status == ENDED or tables.lanes[i].steps == rules.step_limit:
                    tables.lanes[i].status = ENDED
                    _end_episode(rules, tables, i)
                    paused |= tables.lanes[i].episodes >= tables.lanes[i].pause_at
        return done

    # Each variant gets its own cache files, so that processes compiling different ones cannot collide.
    advance.__qualname__ = f"advance_{rule}_{slips:d}{skips_bumps:d}{sees_walls:d}{alone:d}"
    return _compiled(advance)
