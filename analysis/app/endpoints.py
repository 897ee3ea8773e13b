"""Turning a plain function into an endpoint.

It runs in a thread, so the engine never blocks the server, and its rollouts stop if the browser leaves.
"""

import traceback
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import Any, TypeAlias, get_type_hints

import anyio
import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from sim.errors import InputError
from sim.progress import SilentProgress, watcher, watching

from .engine import Engine
from .store import Conflict, Missing

Json: TypeAlias = dict[str, Any]
Tell: TypeAlias = Callable[[Json], None]  # sends a line to the browser, or raises Cancelled if that has left
Job: TypeAlias = Callable[[Tell], None]  # long work that an endpoint returns, to be streamed as JSON Lines

MAX_BODY = 1 << 20  # bytes


class Cancelled(Exception):
    """The browser no longer waits for the answer."""


class TooLarge(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"The app takes files of up to {MAX_BODY >> 20} MB. Keep only the records that you want."
        )


STATUSES = {Missing: 404, Conflict: 409, TooLarge: 413}


def _in_words(error: InputError | OSError) -> Json:
    if isinstance(error, InputError):
        return {"error": str(error)}
    return {"error": f"Nothing was saved or lost, but the disk refused: {error.strerror or error}."}


class _Progress(SilentProgress):
    """A watcher that tells how far the outermost task has come. Any task stops if the browser has left."""

    def __init__(self, tell: Tell) -> None:
        self.tell, self.outer, self.depth = tell, watcher(), 0

    def compiling(self, game: str) -> None:
        self.outer.compiling(game)

    @contextmanager
    def task(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        done, is_outermost = 0, not self.depth

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            self.tell({"progress": done / max(total, 1)} if is_outermost else {})

        self.depth += 1
        try:
            yield advance
        finally:
            self.depth -= 1


@contextmanager
def telling_progress(tell: Tell) -> Iterator[None]:
    with watching(_Progress(tell)):
        yield


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def _body(request: Request, kind: type) -> object:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_BODY:
            raise TooLarge
    try:
        return bytes(data) if kind is bytes else msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise InputError(f"The request cannot be read: {error}.") from None


def _refusal(error: InputError | OSError) -> Response:
    return _json(_in_words(error), STATUSES.get(type(error), 400 if isinstance(error, InputError) else 507))


class _Answer(Response):
    """The answer of a handler, and then of any job that it returns. Both run while the browser waits."""

    media_type = "application/x-ndjson"

    def __init__(self, handler: Callable[[], object], engine: Engine) -> None:
        self.handler, self.engine, self.has_left = handler, engine, Event()
        self.init_headers()

    def _check(self, _line: Json) -> None:
        if self.has_left.is_set():
            raise Cancelled

    def _handle(self) -> Response | Job:
        try:
            with self.engine.reporting(), telling_progress(self._check):
                result = self.handler()
        except (InputError, OSError) as error:
            return _refusal(error)
        except Cancelled:
            return Response(status_code=400)
        return result if isinstance(result, Response) or callable(result) else _json(result)

    def _work(self, job: Job, send: Send) -> None:
        async def send_part(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        def tell(line: Json) -> None:
            self._check(line)
            if line:
                status.clear()  # whatever was being compiled is ready
                anyio.from_thread.run(send_part, msgspec.json.encode(line) + b"\n")

        with self.engine.reporting() as status, telling_progress(self._check), suppress(Cancelled):
            try:
                job(tell)
            except (InputError, OSError) as error:
                tell(_in_words(error))
            except Cancelled:
                pass
            except Exception:  # a broken stream would look like a lost connection, and be asked for again
                traceback.print_exc()
                tell({"error": "Something went wrong in tefuda. Its terminal has the details."})

    async def _wait_for_leaving(self, receive: Receive) -> None:
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            self.has_left.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._wait_for_leaving, receive)
            result = await anyio.to_thread.run_sync(self._handle, abandon_on_cancel=True)
            if isinstance(result, Response):
                await result(scope, receive, send)
            else:
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
                await anyio.to_thread.run_sync(self._work, result, send, abandon_on_cancel=True)
                await send({"type": "http.response.body"})
            tasks.cancel_scope.cancel()


def endpoint(handler: Callable[..., object], engine: Engine) -> Callable[[Request], Awaitable[Response]]:
    """Return the endpoint of a handler, whose arguments are those of the path, and any typed `body`."""
    body_type = get_type_hints(handler).get("body")

    async def respond(request: Request) -> Response:
        try:
            body = {"body": await _body(request, body_type)} if body_type else {}
        except ClientDisconnect:
            return Response(status_code=400)
        except InputError as error:
            return _refusal(error)
        return _Answer(partial(handler, **request.path_params, **body), engine)

    return respond
