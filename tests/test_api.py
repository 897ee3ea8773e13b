"""The public names show themselves, and explain themselves with examples that work."""

import doctest
import inspect
import pydoc
import re

import pytest

import analysis
import sim
from docs import generate_api

PUBLIC = {name: getattr(package, name) for package in (sim, analysis) for name in package.__all__}
FUNCTIONS = [name for name, thing in PUBLIC.items() if inspect.isfunction(thing)]


@pytest.mark.parametrize("package", [sim, analysis])
def test_dir_and_help_show_every_public_name(package):
    assert set(package.__all__) <= set(dir(package))
    manual = pydoc.render_doc(package, renderer=pydoc.plaintext)
    assert [name for name in package.__all__ if not re.search(rf"\b{name}(\(| =)", manual)] == []
    assert [name for name in package.__all__ if inspect.ismodule(getattr(package, name))] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_described(name):
    described = re.findall(r"^    (\w+): \S", inspect.getdoc(PUBLIC[name]), re.MULTILINE)
    assert described == list(inspect.signature(PUBLIC[name]).parameters)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.usefixtures("small")
def test_the_example_gives_what_it_shows(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda _prompt: "quit")
    [example] = doctest.DocTestFinder().find(PUBLIC[name], globs=PUBLIC | {"sim": sim})
    assert any(one.want for one in example.examples)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_reference_page_is_current():
    assert generate_api.PAGE.read_text("utf-8") == generate_api.page(), "Run: python docs/generate_api.py"


def test_the_reference_page_lists_every_public_name():
    page = generate_api.PAGE.read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"### (class )?`(sim\.)?{name}`", page)] == []


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_catalogue_agrees_with_the_commands(tefuda, game):
    tables = analysis.catalogue(game)
    assert tables["questions"].to_dict("records") == tefuda("ask", game, "--json").json
    assert tables["players"].to_dict("records") == tefuda("players", game, "--json").json
    assert dict(tables["columns"].values) == tefuda("columns", game, "--json").json["deals"]
    words = " ".join(tefuda("players", game, "--vocabulary").out.split())
    assert all(meaning and f"{field} {meaning}" in words for field, meaning in tables["view"].values)


def test_a_question_of_your_own_has_no_command_and_needs_a_size():
    @analysis.question("ties", "How often is a deal level?", deals=1)
    def ties(study):
        table = analysis.summarise(study.deals(), [], "turns")
        return analysis.Answer(
            "Seldom.", {"ties": table}, lambda: analysis.dots(table, "n", "turns"), "Ties."
        )

    answer = analysis.ask("kanpai", ties)
    assert (answer.source.command, answer.source.account[:15]) == ("", "From 1 deal by ")
    assert "<code>" not in answer._repr_html_()
    with pytest.raises(sim.InputError, match="either"):
        analysis.question("ties", "How often?")
