import itertools
import subprocess
import sys

import pytest
import reference
from reference import world_of

import mazetui
from mazetui.engine.agents.scripted import optimal
from mazetui.engine.game.campaign import LEVELS
from mazetui.engine.game.fog import Fog
from mazetui.engine.game.opponents import ready_opponent
from mazetui.engine.game.play import Game
from mazetui.engine.game.race import Outcome, Race
from mazetui.engine.game.records import Best, Records
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP

CROSS = mazetui.load_world("cross")


def search(game, arms):
    for arm in arms:
        for action in (arm, arm, (arm + 2) % 4, (arm + 2) % 4):
            game.move(action)


def test_every_perfect_search_of_cross_gets_full_marks():
    game = Game(CROSS, seed=0)
    for arms in itertools.permutations(range(4)):
        game.next_round()
        search(game, arms)
        assert (game.rating.efficiency, game.rating.stars) == (1, 3)


def test_a_wasted_step_costs_the_same_whichever_exit_is_live():
    game, exits = Game(CROSS, seed=0), set()
    for _ in range(12):
        game.next_round()
        for action in (UP, DOWN):
            game.move(action)
        search(game, range(4))
        exits.add(game.you.episode.live_exit)
        assert game.rating.efficiency == 32 / (32 + 4 * 2)
    assert len(exits) == 4


def test_a_run_follows_bends_and_stops_at_a_junction():
    game = Game(world_of("S..## ##.## #...G"))
    for action in game.you.corridor(RIGHT):
        game.move(action)
    assert game.you.episode.trail == [0, 1, 2, 7, 12]
    assert not list(game.you.corridor(DOWN))


def test_fog_hides_what_is_round_a_corner_and_remembers_what_was_seen():
    world = world_of("S...# ###.# G...#")
    fog = Fog(world.grid)
    fog.look_from(0)
    assert fog.seen[[1, 2, 3, 4, 5, 6, 7]].all() and not fog.seen[[8, 10, 11, 12, 13]].any()
    fog.look_from(13)
    assert fog.seen[[0, 10]].all() and 0 not in fog.lit


def test_in_real_time_the_first_one_out_wins_whatever_the_steps():
    world = world_of("S.G")
    race = Race(world, optimal(world), rounds=1, pace=2)
    for action in (LEFT, LEFT, RIGHT, RIGHT):
        race.move_you(action)
    race.finish_rival()
    assert race.result == Outcome.WON


def search_using_the_rivals_finds(race):
    """A fair strategy: go to the nearest door that neither side has tried, by way of the other side of the maze."""
    rows, cols = race.world.grid.lines, race.world.grid.cols
    while not race.you.episode.ended:
        tried = {*race.you.arrivals, *race.rival.arrivals}
        doors = (
            [race.rival.episode.cell]
            if race.rival.episode.won
            else [c for c in mazetui.solve(race.world).order[::-1] if c not in tried]
        )
        here = divmod(race.you.episode.cell, cols)
        left = min((reference.distances(rows, divmod(door, cols)) for door in doors), key=lambda steps: steps[here])
        race.turn(min(range(4), key=lambda action: left[reference.move(rows, here, action)]))
    race.finish_rival()


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_every_level_can_be_won_by_fair_play(level):
    world, wins = level.world(), 0
    for seed in range(10):
        if level.rival:
            race = Race(world, ready_opponent(world, level.rival).player, 3, seed)
            for _ in range(3):
                search_using_the_rivals_finds(race)
                wins += race.result == Outcome.WON
                race.next_round()
        else:
            game, player = Game(world, seed, level.fog), optimal(world)
            while not game.over:
                game.move(player.act(game.you.episode.cell))
            wins += game.you.episode.won and game.rating.stars >= (2 if world.slips else 3)
    assert wins >= (3 if level.rival else 8)


def test_a_best_is_replaced_only_by_a_better_search_or_a_quicker_equal_one():
    records = Records()
    offers = [(0.5, 9), (0.4, 1), (0.5, 8), (0.5, 9), (1.0, 30)]
    assert [records.offer(CROSS, False, Best(*run, [24])) for run in offers] == [True, False, True, False, True]
    assert records.best(CROSS, False) == Best(1.0, 30, [24]) and records.best(CROSS, True) is None


def test_scores_survive_two_games_at_once():
    script = "from mazetui.engine.game.records import Records\nfor n in range(40): Records().win_level(f'{}{{n}}', 2)"
    games = [subprocess.Popen([sys.executable, "-c", script.format(name)]) for name in "ab"]
    assert [game.wait() for game in games] == [0, 0]
    assert len(Records().stars()) == 80


def test_a_damaged_scores_file_is_set_aside(home):
    records = Records()
    records.win_level("one", 3)
    damaged = b"garbage" + records.path.read_bytes()[7:]
    records.path.write_bytes(damaged)
    records.win_level("two", 1)
    assert "set aside" in records.problem and records.stars() == {"two": 1}
    assert (home / "scores-damaged.db").read_bytes() == damaged
