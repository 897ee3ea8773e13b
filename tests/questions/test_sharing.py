"""Results can be sent to other processes, and drawn from any thread and in any script."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import matplotlib as mpl
import pandas as pd
import pytest

import analysis
from analysis.display.style import styled

RESULTS = {
    "compare": lambda _: analysis.compare("kanpai", "tuned", deals=50),
    "tournament": lambda _: analysis.tournament("kanpai", ["greedy", "random"], deals=50),
    "sweep": lambda _: analysis.sweep("kanpai", "heuristic", "upgrade_at=5/10", deals=50),
    "tune": lambda _: analysis.tune("kanpai", "heuristic", "upgrade_at,end_at_0", deals=5, generations=1),
    "report": lambda folder: analysis.report("kanpai", deals=20, out=folder),
}


@pytest.mark.parametrize("name", RESULTS)
@pytest.mark.usefixtures("small")
def test_a_result_can_be_pickled(name, tmp_path):
    result = RESULTS[name](tmp_path)
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result)
    assert not hasattr(copy, "figure") or copy.figure().axes


def test_threads_that_overlap_leave_matplotlibs_style_alone():
    before, second_is_in, first_is_out = mpl.rcParams["axes.titleweight"], Event(), Event()

    def second():
        with styled():
            second_is_in.set()
            first_is_out.wait()

    with mpl.rc_context(), ThreadPoolExecutor() as pool:
        with styled():
            done = pool.submit(second)
            second_is_in.wait(0.2)  # in vain, if it must wait for its turn
        first_is_out.set()
        done.result()
        assert mpl.rcParams["axes.titleweight"] == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("suffix", "most_messages"), [("png", 1), ("svg", 0)])
def test_a_japanese_name_gives_no_raw_font_warnings(suffix, most_messages, tmp_path, caplog):
    table = pd.DataFrame({"player": ["花札"], "gain": [1.0]})
    analysis.dots(table, "player", "gain").savefig(tmp_path / f"plot.{suffix}")
    assert len(caplog.messages) <= most_messages
    assert all("boxes for 花札" in message for message in caplog.messages)
