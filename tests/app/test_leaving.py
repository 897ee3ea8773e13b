"""Work stops when the browser leaves."""

import json
import threading

import anyio
import pytest

from analysis.advice import judging

from .test_screens import kanpai_with_a_win_to_throw_away


def judged_after_leaving(api, monkeypatch, path, **body):
    """Leave as a request begins to judge a move, and return how many chunks are still played."""
    has_begun, has_left, chunks, run = anyio.Event(), threading.Event(), [], judging.run

    def watched(*args, **settings):
        anyio.from_thread.run_sync(has_begun.set)
        assert has_left.wait(10), "the app does not listen for the browser"
        anyio.from_thread.run(anyio.lowlevel.checkpoint)  # by then the app has heard
        for chunk in run(*args, **settings):
            chunks.append(chunk)
            yield chunk

    async def receive():
        if messages:
            return messages.pop()
        await has_begun.wait()
        has_left.set()
        return {"type": "http.disconnect"}

    async def send(_message):
        pass

    async def post():
        headers = [(b"host", b"localhost"), (b"authorization", api.store.token().encode())]
        scope = {"type": "http", "method": "POST", "path": f"/api/{path}", "query_string": b""}
        await api.app(scope | {"headers": headers, "server": ("localhost", 80)}, receive, send)

    messages = [{"type": "http.request", "body": json.dumps(body).encode()}]
    monkeypatch.setattr(judging, "run", watched)
    anyio.run(post)
    assert has_left.is_set()
    return len(chunks)


@pytest.mark.parametrize("work", ["tutor", "fresh problem", "answer", "review", "collecting"])
def test_kanpai_is_judged_no_further_once_the_browser_has_left(api, monkeypatch, work):
    [id] = api.upload(kanpai_with_a_win_to_throw_away()).json()["ids"]
    path, body = f"reviews/{id}/seats/0/verdicts", {}
    if work == "tutor":
        table = f"tables/{api.post(f'reviews/{id}/play', seat=0, deal=0, step=1)['id']}"
        path, body = (
            f"{table}/move",
            {"revision": api.get(table)["revision"], "move": "end 10K", "tutor": True},
        )
    elif work == "fresh problem":
        path, body = "drills/fresh", {"game": "kanpai"}
    elif work == "answer":
        problem = api.post("drills/fresh", game="kanpai", kind="take-or-draw")["problem"]
        path, body = "drills/answer", {"key": problem["key"], "move": "draw"}
    elif work == "collecting":
        path = "drills/collect"

    def files():
        return {file: file.read_bytes() for file in api.store.folder.rglob("*.json*")}

    before = files()
    assert judged_after_leaving(api, monkeypatch, path, **body) == 0
    assert files() == before
