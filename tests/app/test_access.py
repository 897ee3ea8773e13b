"""Who may use the server, and what a request may name."""

import json
import socket
from threading import Event

import anyio
import pytest
from starlette.testclient import TestClient

import sim
from analysis.app.endpoints import MAX_BODY, endpoint
from analysis.app.engine import Engine
from analysis.app.routes import STATIC
from analysis.app.server import names_of

from .conftest import Api

HOME = "http://127.0.0.1:8650"


def test_every_api_address_needs_the_token(api):
    stranger = TestClient(api.app, base_url=HOME)
    routes = [route for route in api.app.routes if route.path.startswith("/api")]
    assert len(routes) > 25
    for route in routes:
        for method in route.methods:
            assert stranger.request(method, route.path).status_code == 401
    assert stranger.get("/api/games?token=é").status_code == 401


def test_the_token_of_the_first_address_becomes_a_cookie_and_outlasts_a_restart(api):
    browser = TestClient(Api(api.store.folder).app, base_url=HOME)
    page = browser.get(f"/?token={api.store.token()}")
    assert "HttpOnly" in page.headers["set-cookie"]
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert [game["name"] for game in browser.get("/api/games").json()] == list(sim.GAMES)
    assert browser.get("/api/games", headers={"sec-fetch-site": "same-site"}).status_code == 401


@pytest.mark.parametrize(
    "header",
    [{"host": "example.test:8650"}, {"host": "[::"}, {"origin": "http://127.0.0.1:9"}, {"origin": "null"}],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(api, header):
    assert api.client.get("games", headers=header).status_code == 403
    assert api.client.get(HOME, headers=header).status_code == 403
    assert api.client.get("games", headers={"origin": HOME}).status_code == 200


def test_modules_have_their_type_and_nothing_comes_from_outside(api):
    assert api.client.get(f"{HOME}/js/main.js").headers["content-type"].startswith("text/javascript")
    for file in STATIC.rglob("*.*"):
        assert "http" not in file.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"game": "./sim/games/kanpai"}, "Unknown game"),
        ({"game": "kanpai", "rules": "house.toml"}, "cannot be read"),
        ({"game": "kanpai", "rules": {"rounds": 0}}, "rounds must be"),
        ({"game": "kanpai", "level": "mine.py"}, "Unknown level"),
    ],
)
def test_a_kanpai_request_names_no_file_or_player(api, body, words):
    assert words in api.refusal("tables", **body)
    assert api.get("saved") == []


def test_an_id_names_no_file(api):
    for id in ("token", "table-0", "table-000000000000"):
        assert (
            api.client.get(f"saved/{id}").status_code == api.client.delete(f"saved/{id}").status_code == 404
        )


def test_uploads_and_saved_games_have_limits(api, monkeypatch):
    record = next(sim.records("kanpai"))
    assert api.client.post("saved", content=b" " * (MAX_BODY + 1)).status_code == 413
    assert "Unknown game" in api.upload(record | {"game": "./mine"}).json()["error"]
    assert api.client.post("saved", content=b"{oops\n").json()["error"].startswith("The file, line 1")
    assert "record 2" in api.upload(record, record | {"total": [1, 1]}).json()["error"]
    assert api.get("saved") == []
    added = api.upload(*[record] * 11).json()
    assert (len(added["ids"]), added["has_more"]) == (10, True)
    monkeypatch.setattr("analysis.app.store.MAX_GAMES", 11)
    assert "at most 11 games" in api.upload(record, record).json()["error"]
    assert len(api.get("saved")) == 10


def test_a_job_stops_when_the_browser_leaves():
    lines, stopped = [], Event()

    def job(tell):
        try:
            for step in range(10**6):
                tell({"step": step})
        finally:
            stopped.set()

    async def visit():
        has_left = anyio.Event()

        async def receive():
            await has_left.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            lines.extend(map(json.loads, message.get("body", b"").splitlines()))
            if lines:
                has_left.set()

        request = type("Request", (), {"path_params": {}})
        await (await endpoint(lambda: job, Engine(1))(request))({}, receive, send)

    anyio.run(visit)
    assert stopped.is_set() and 0 < len(lines) < 100


def test_a_taken_port_gets_one_message(tefuda, tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_DATA", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in tefuda("serve", "--port", taken.getsockname()[1]).refusal
    assert "from 0 to 65,535" in tefuda("serve", "--port", "http").refusal


def test_a_server_for_the_network_prints_the_address_that_a_phone_can_reach(monkeypatch):
    def adapter(*ips):
        return type("Adapter", (), {"ips": [type("Ip", (), {"ip": ip}) for ip in ips]})

    adapters = [adapter("127.0.0.1", ("::1", 0, 0)), adapter("172.17.0.1"), adapter("192.168.1.7")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert names_of("0.0.0.0", "0.0.0.0")[:3] == ["192.168.1.7", "172.17.0.1", "127.0.0.1"]
