import gc
import json
from dataclasses import dataclass

import pytest

from analysis.cli import run

from .processes import STARTED

gc.set_threshold(50_000)  # a worker holds every game's compiler state, which makes each collection slow


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one message of a command that was given bad input."""
        assert self.status == 2
        assert self.err.count("tefuda: ") == 1
        return self.err


@pytest.fixture
def tefuda(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture(autouse=True)
def leave_no_command_running():
    yield
    while STARTED:
        process = STARTED.pop()
        process.kill()
        process.wait()
