from collections import Counter

import gymnasium
import pytest
from reference import world_of

import mazetui
from mazetui.engine.episode import Episode
from mazetui.engine.memory import DIRECTION, VISITED, MemoryTable
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP


@pytest.mark.parametrize("size", ["4x4", "8x8"])
@pytest.mark.parametrize("rate", [1.0, 1 / 3, 0.8])
def test_lakes_have_gymnasiums_transitions(size, rate):
    theirs = gymnasium.make("FrozenLake-v1", map_name=size, is_slippery=rate < 1, success_rate=rate).unwrapped.P
    world = mazetui.load_world(f"lake-{size}", success_rate=rate)
    for cell, by_action in theirs.items():
        for action, transitions in by_action.items():
            expected, ours = Counter(), Counter()
            for chance, after, reward, ended in transitions:
                expected[after, reward, ended] += chance
            for chance, after in zip(world.turn_chances, world.outcomes()[cell, action], strict=True):
                ours[after, 0 if world.ends[cell] else world.rewards[after], world.ends[after]] += chance
            assert dict(+ours) == pytest.approx(dict(expected))


def test_only_the_live_exit_ends_an_episode_and_bumps_cost_a_step():
    episode = Episode(world_of("ESE"), live_exit=2)
    rewards = [episode.step(action) for action in (LEFT, LEFT, UP, RIGHT)]
    assert not episode.ended
    rewards.append(episode.step(RIGHT))
    assert (episode.trail, rewards, episode.won) == ([1, 0, 0, 0, 1, 2], [-1] * 5, True)


def test_a_lone_exit_is_a_goal():
    world = world_of("S.E")
    assert not world.hides_exit and world.wins.tolist() == [False, False, True]


def test_memories_record_the_chosen_actions():
    direction, visited = MemoryTable(DIRECTION), MemoryTable(VISITED)
    for table in (direction, visited):
        table.record(5, DOWN)
        table.record(5, UP)
    assert (direction.state(5), direction.state(6)) == (5 * 16 + 0b1010, 6 * 16)
    assert (visited.state(5), visited.state(6)) == (11, 12)


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("..E", {}, "no start"),
        ("S..", {}, "no exit"),
        ("SSE", {}, "one start"),
        ("SEG", {}, "do not mix"),
        ("SFE", {}, "lake cannot"),
        ("S.E", {"success_rate": 0.5}, "Only lakes slip"),
        ("SFG", {"success_rate": float("nan")}, "success rate"),
        ("S.E", {"step_limit": 0}, "step limit"),
    ],
)
def test_impossible_worlds_are_refused(text, rules, cause):
    with pytest.raises(mazetui.MazetuiError, match=cause):
        world_of(text, **rules)
