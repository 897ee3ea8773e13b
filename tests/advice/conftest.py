import pytest


@pytest.fixture
def typing(monkeypatch):
    """Answer the prompts with these lines, and then stop as given."""

    def type_in(*lines, then=EOFError):
        waiting = list(lines)

        def answer(_prompt):
            if not waiting:
                raise then
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", answer)

    return type_in
