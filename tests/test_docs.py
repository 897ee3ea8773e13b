"""The examples in the docs and the notebooks run, at a small size."""

import ast
import re
import runpy
import shlex
from pathlib import Path

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from nbclient import NotebookClient

import analysis.questions.ask
import sim.runner.spec

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLE = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SMALL, FEW_MATCHES = 130, 20
IN_A_KERNEL = ROOT / "notebooks/6-writing-a-player.ipynb"  # the one that compiles the most from its cells


def name(path):
    return path.stem


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=name
)
@pytest.mark.usefixtures("small")
def test_the_examples_run(tefuda, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    read_count, sized = sim.runner.spec.read_count, analysis.questions.ask.sized
    monkeypatch.setattr(sim.runner.spec, "read_count", lambda *given: min(read_count(*given), SMALL))

    def sized_small(study, question, size):
        return sized(
            study, question, size or ((FEW_MATCHES, True) if question.whole_match else (SMALL, False))
        )

    monkeypatch.setattr(analysis.questions.ask, "sized", sized_small)
    names = {}
    for number, (language, text) in enumerate(EXAMPLE.findall(page.read_text("utf-8"))):
        if file := re.match(r"# ([\w/]+\.\w+)\n", text):
            Path(file[1]).parent.mkdir(exist_ok=True)
            Path(file[1]).write_text(text, "utf-8")
        elif language == "python":
            (script := Path(f"example_{number}.py")).write_text(text, "utf-8")
            names = runpy.run_path(str(script), names)
        else:
            for line in text.splitlines():
                result = tefuda(*shlex.split(line, comments=True)[1:])
                assert result.status == 0, f"{line}: {result.err}"


def anchors(page):
    """Return the anchors that GitHub gives to the page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def read_small(path):
    notebook = nbformat.read(path, as_version=4)
    [size] = [cell for cell in notebook.cells if cell.source.startswith("DEALS = ")]
    size.source = f"DEALS = {SMALL}"
    return notebook


def test_a_notebook_runs_in_a_kernel_and_shows_a_plot(tmp_path):
    notebook = read_small(IN_A_KERNEL)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("image/" in str(output.get("data")) for output in outputs)


def run_cell(source, file, names):
    """Run a cell among the notebook's names, and return the value of its last line, if it has one."""
    file.write_text(source, "utf-8")
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last), file, "eval"), names)


@pytest.mark.parametrize("path", sorted({*ROOT.glob("notebooks/*.ipynb")} - {IN_A_KERNEL}), ids=name)
@pytest.mark.usefixtures("small")
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_notebook_runs_and_shows_a_plot(path, tmp_path, monkeypatch, capfd, caplog):
    monkeypatch.chdir(tmp_path)
    names, formatter = {"__name__": "__main__"}, DisplayFormatter()
    cells = [cell.source for cell in read_small(path).cells if cell.cell_type == "code"]
    values = (run_cell(source, tmp_path / f"cell_{at}.py", names) for at, source in enumerate(cells))
    shown = [formatter.format(value)[0] for value in values]
    out, err = capfd.readouterr()
    assert (err, caplog.messages) == ("", [])
    assert "Traceback" not in out  # where the formatter may tell of a fault
    assert any("image/" in str(data) for data in shown)
