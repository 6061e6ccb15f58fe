import itertools

import numpy as np
import pytest
import reference
from reference import world_of

import mazetui
from mazetui.engine import routes, tours


@pytest.mark.parametrize(("name", "steps"), list(zip(mazetui.BUILT_IN, [4, 30, 16, 32, 188, 6, 14], strict=True)))
def test_built_in_optima(name, steps):
    assert mazetui.solve(name).optimal_steps == steps


@pytest.mark.parametrize(("name", "success"), [("lake-4x4", 0.744190), ("lake-8x8", 0.913220)])
def test_slippery_optima(name, success):
    assert round(mazetui.solve(mazetui.load_world(name, slippery=True)).optimal_success, 6) == success


@pytest.mark.parametrize("seed", range(40))
def test_the_tour_equals_brute_force_and_can_be_walked(seed):
    rows = reference.random_maze(seed, exits=2 + seed % 5)
    solution = mazetui.solve(world_of(" ".join(rows)))
    assert solution.optimal_steps == reference.best_tour_total(rows)
    route = [divmod(cell, len(rows[0])) for cell in solution.route()]
    assert all(b in [reference.move(rows, a, action) for action in range(4)] for a, b in itertools.pairwise(route))
    assert sum(route.index(place) for place in reference.places(rows, "E")) == solution.optimal_steps


@pytest.mark.parametrize("small", [0, 10**6], ids=["scipy", "python"])
def test_both_searches_give_the_true_distances(small, monkeypatch):
    monkeypatch.setattr(routes, "_SMALL", small)
    rows = reference.random_maze(1, size=15)
    world = world_of(" ".join(rows))
    expected = reference.distances(rows, reference.places(rows, "S")[0])
    found = routes.Router(world.moves).distances(world.starts)
    assert found.tolist() == [expected.get(divmod(cell, 15), -1) for cell in range(225)]


def test_a_path_never_crosses_a_hole():
    assert mazetui.solve(world_of("SF HG")).route() == [0, 1, 3]


def test_past_sixteen_exits_the_answer_is_a_labelled_bound():
    solution = mazetui.solve(world_of("S" + "E" * 20))
    assert (solution.exact, solution.optimal_steps) == (False, sum(range(21)))


def test_local_search_comes_close_to_the_exact_tour():
    points = np.random.default_rng(0).integers(0, 50, (10, 13, 2))
    for each in points:
        legs = np.abs(each[:, None] - each[None]).sum(2)
        found = sum(tours.arrivals(legs, tours._improve(legs, tours._nearest_first(legs))))
        assert 1 <= found / sum(tours.arrivals(legs, tours.best_order(legs))) < 1.15


def test_an_unreachable_exit_is_reported_by_solve_and_refused_by_train():
    world = world_of("ES#E")
    report = mazetui.solve(world).to_json()
    assert (report["shortest"], report["optimal_steps"]) == ([1, None], None)
    with pytest.raises(mazetui.MazetuiError, match=r"0,3 .* cannot be reached"):
        mazetui.train(world)
