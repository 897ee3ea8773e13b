import pytest

from sim.core.player import Lineup
from sim.kernel.lanes.players import lane_width


@pytest.fixture
def both_paths(monkeypatch):
    """A task's results one by one, and in lanes: this processor's, or four where it has none."""
    width = lane_width() or 4

    def run(spec, task, *units):
        results = []
        for lanes in (0, width):
            monkeypatch.setenv("TEFUDA_LANES", str(lanes))
            assert bool(Lineup(spec.players).lanes(spec.views_with_rules())) == bool(lanes)
            results.append(task(*units))
        return results

    return run
