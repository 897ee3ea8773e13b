"""Every result prints and gives JSON as its command does, and draws and saves itself."""

import json

import pytest

import analysis
from analysis.display.terminal import print_json

HAND = "1K,1H,2K,2T,3K,3H,4K,4R,5K,5T,9K"
RESULTS = {
    "tournament kanpai greedy random --deals 9": lambda: analysis.tournament(
        "kanpai", ["greedy", "random"], deals=9
    ),
    "compare kanpai greedy --deals 9": lambda: analysis.compare("kanpai", "greedy", deals=9),
    f"advise kanpai --hand {HAND} --worlds 9 --players tuned": lambda: analysis.advise(
        "kanpai", hand=HAND, worlds=9, players="tuned"
    ),
    "tune kanpai heuristic upgrade_at --deals 5 --generations 2": lambda: analysis.tune(
        "kanpai", "heuristic", "upgrade_at", deals=5, generations=2
    ),
}


@pytest.mark.parametrize("line", RESULTS)
def test_a_result_shows_itself_as_its_command_does(tefuda, capsys, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (result := RESULTS[line]()).print()
    text = capsys.readouterr().out
    assert text and tefuda(*line.split()).out.startswith(text)
    print_json(result.as_dict())
    found, printed = json.loads(capsys.readouterr().out), tefuda(*line.split(), "--json").json
    assert [key for key in found if found[key] != printed[key]] in ([], ["seconds"])
    assert repr(result) == result.sentence
    assert result.figure().axes[0].has_data()
    result.save("saved")
    assert (tmp_path / "saved").exists()
