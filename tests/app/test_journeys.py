"""Whole journeys through the app, in Chromium and against the real command."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import sim
from sim.live import ACTION, MOVE, Entry, LiveMatch

from .clicks import enter
from .test_following import AFTER_A_REVOKE, BEFORE_A_REVOKE, live_match
from .test_screens import kanpai_with_a_win_to_throw_away
from .watcher import Watcher, played

pytestmark = pytest.mark.browser

PHONE, LAPTOP = 360, 1280
PATIENCE = 600_000  # milliseconds for any step, since any may be the first to compile something
IDLE_SECONDS = 20  # for a step while the server has nothing to do
HEARTBEAT_SECONDS = 4  # at most, between a page's requests for the status
COMMAND = [sys.executable, "-m", "tests.app.server", "serve", "--no-browser", "--threads", "1"]
each_game = pytest.mark.parametrize("game", sim.GAMES)
each_size = pytest.mark.parametrize("width", [PHONE, LAPTOP])


@contextmanager
def serving(folder, port=0):
    """Yield the address that a new server prints. It is killed at the end, with no time to save anything."""
    environment = os.environ | {"TEFUDA_DATA": str(folder)}
    command = [*COMMAND, "--port", str(port)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], env=environment, stdout=subprocess.PIPE
    ) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.kill()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        # An emulated graphics card would take most of the time.
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


class Watchdog:
    """Closes the pages once a journey waits in vain, so that the step fails and names its locator."""

    def __init__(self):
        self.pages, self.pending, self.idle, self.last_beat = [], set(), 0, time.monotonic()

    def watch(self, page):
        self.pages.append(page)
        page.on("request", self._note)
        page.on("requestfinished", lambda request: self.pending.discard(request))
        page.on("requestfailed", lambda request: self.pending.discard(request))
        page.on("pageerror", lambda error: page.close(reason=f"The page has an error: {error}"))

    def _note(self, request):
        if request.is_navigation_request():  # the requests that it cuts off may never end
            self.pending = {other for other in self.pending if other.frame != request.frame}
        if not request.url.endswith("/api/status"):
            self.pending.add(request)
        # While the test itself compiles, it hears no beats, and that time does not count.
        passed, self.last_beat = min(time.monotonic() - self.last_beat, HEARTBEAT_SECONDS), time.monotonic()
        self.idle = 0 if self.pending else self.idle + passed
        for page in self.pages if self.idle > IDLE_SECONDS else []:
            page.close(reason=f"The step waited for {IDLE_SECONDS} s, and the server had nothing to do.")


@pytest.fixture
def visit(browser):
    """Open pages, and at the end check that none had an error, was too wide, or asked another server."""
    watchdog, faults = Watchdog(), []

    def open_page(address, width=LAPTOP):
        height, scheme = (640, "dark") if width == PHONE else (760, "light")
        size = {"width": width, "height": height}
        watchdog.watch(page := browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce"))
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("response", lambda response: response.status >= 500 and faults.append(response))
        page.on(
            "request", lambda request: request.url.startswith(address.split("?")[0]) or faults.append(request)
        )
        page.goto(address)
        return page

    yield open_page
    for page in watchdog.pages:
        if not page.is_closed():
            assert_fits(page)
        page.context.close()
    assert faults == []


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def button(page, name):
    return page.get_by_role("button", name=name).first


def start(page, screen, game, preset=None):
    page.get_by_role("navigation").get_by_role("link", name=screen).click()
    button(page, sim.games.find_game(game).title).click()
    if preset:
        button(page, preset).click()
    page.locator("[type=submit]").click()
    page.locator(".play, .companion").wait_for()


@contextmanager
def changing(page):
    """Wait, after the block, until the game has changed."""
    screen = page.locator("[data-revision]")
    revision = screen.get_attribute("data-revision")
    yield
    expect(screen).not_to_have_attribute("data-revision", revision)


def make_any_move(page):
    """Press the last button for a move, or else pick cards until they are played or make one."""
    buttons, waiting = page.locator(".moves [data-move]"), page.locator(".moves .cue")
    for card in page.locator('.hand [aria-disabled="false"]').all():
        if waiting.count() and page.locator(".play[aria-busy=false]").count():
            card.click(position={"x": 6, "y": 30})
        if not page.locator(".hand [aria-pressed=true]").count():
            return
    buttons.last.click()


def wait_for_turn(page):
    page.locator("main").press("Space")  # and not on the button that was last clicked
    page.locator(".play[aria-busy=false]").wait_for()


def finish_deal(page):
    while wait_for_turn(page) or not page.locator(".summary").count():
        assert_fits(page)
        with changing(page):
            make_any_move(page)


@each_size
@each_game
def test_the_companion_follows_a_deal_and_carries_its_score(visit, address, game, width):
    page, match = visit(address, width), played(game, seed=3, deals=1, players="tuned")
    watcher, advised = Watcher(live := LiveMatch(match.game, match.rules), match), 0
    start(page, "Companion", game)
    while len(live.deals) == 1:
        if (
            live.prompt.form == MOVE
            and len(live.prompt.turns[0].moves) > 1
            and live.prompt.seat == 0
            and advised < 2
        ):
            expect(page.locator(".best-move")).to_be_in_viewport()
            advised += 1
            assert_fits(page)
        enter(page, live, watcher.entry())
    totals = page.locator(".summary tbody td:last-child")
    expected = [str(total).replace("-", "−") for total in match.table.total]
    expect(totals).to_have_text(expected)
    with changing(page):
        button(page, "Undo").click()
    page.reload()
    button(page, "Redo").click()
    expect(totals).to_have_text(expected)
    assert advised == 2


@each_game
def test_the_companion_joins_in_mid_deal(visit, address, game):
    page, match = visit(address, PHONE), played(game, seed=3, deals=1, players="tuned")
    watcher = Watcher(live := LiveMatch(match.game, match.rules), match)
    watcher.catch_up()
    turns = [step for step, table in enumerate(watcher.tables) if table.seat == 0 and table.choices()[1:]]
    watcher.step = turns[len(turns) // 2]
    start(page, "Companion", game)
    enter(page, live, Entry(ACTION, "join"))
    while live.prompt.form != MOVE:
        enter(page, live, watcher.entry())
    expect(page.locator(".out td[style]").first).to_be_visible()
    with changing(page):
        page.locator(".best-move").click()


def test_the_mpourloto_companion_leads_on_from_a_card_that_its_entries_rule_out(visit, address):
    page, live = visit(address, PHONE), live_match("mpourloto")
    start(page, "Companion", "mpourloto")
    for entry in BEFORE_A_REVOKE:
        enter(page, live, entry)
    for card, words in [("AS", "that card has been played"), ("KS", "Left cannot play that now")]:
        page.locator(f'.pad [data-card="{card}"]').click(force=True)
        expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport(ratio=1)
    button(page, "Change an entry").click()
    expect(page.locator(".log button").first).to_be_in_viewport()
    with changing(page):
        page.get_by_role("alert").get_by_role("button", name="Catch up from memory").click()
    live.enter(Entry(ACTION, "join"))
    expect(page.get_by_role("button", pressed=True)).to_have_text(re.compile("hearts"))
    for entry in AFTER_A_REVOKE:
        enter(page, live, entry)
    expect(page.locator(".best-move")).to_be_in_viewport()
    expect(page.locator(".scoreboard")).to_contain_text("Points 14 + 20 melds")


def test_the_tycoon_companion_works_by_keyboard_alone(visit, address):
    page = visit(address)
    start(page, "Companion", "tycoon", "Standard")
    page.get_by_text("Tap in your hand").wait_for()
    page.keyboard.type("34456799tjqkax" + "1" + "2")  # the hand; Left has 14 too; Left leads
    page.keyboard.press("ArrowDown")
    page.keyboard.type("5")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("6")
    expect(page.locator(".log li").first).to_contain_text("Right: 6 6")
    expect(page.locator(".seat.top .bubble")).to_have_text("Pass")
    expect(page.locator(".seat.left .held")).to_contain_text("12")
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(page.locator(".log li").first).to_contain_text("You: 9 9")
    page.keyboard.press("Backspace")
    expect(page.get_by_role("group", name="The hand").get_by_role("button", name="nine")).to_have_count(2)


@each_size
@each_game
def test_a_deal_is_played_at_the_table_and_reviewed(visit, address, game, width):
    page = visit(address, width)
    start(page, "Table", game)
    button(page, "Fast").click()
    wait_for_turn(page)
    button(page, "Hint").click()
    with changing(page):
        page.locator(".best-move").click()
    finish_deal(page)
    page.locator(".summary").get_by_role("link", name="Review").click()
    graph = page.get_by_role("slider")
    expect(page.get_by_text("Luck or mistakes?")).to_be_visible()
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    page.evaluate("scrollTo(0, 0)")
    for part in (graph, page.locator(".hand"), page.locator(".verdict h2")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".options .badge").first).to_contain_text("best")
    graph.click(position={"x": 1, "y": 20})
    assert int(graph.get_attribute("aria-valuenow")) < 8
    button(page, "Show all hands").click()
    expect(page.locator(".open-hands .card").first).to_be_visible()
    assert_fits(page)
    button(page, "Play on from here").click()
    expect(button(page, "Hint")).to_be_enabled()


@each_size
@each_game
def test_a_fresh_problem_is_answered_and_counted(visit, address, game, width):
    page = visit(address, width)
    start(page, "Drills", game)
    first = page.locator("[data-problem]").get_attribute("data-problem")
    make_any_move(page)
    expect(page.locator(".result")).to_have_text(re.compile("Right|Not quite"))
    expect(button(page, "Next problem")).to_be_in_viewport()
    assert_fits(page)
    button(page, "Next problem").click()
    expect(page.locator("[data-problem]")).not_to_have_attribute("data-problem", first)
    page.get_by_role("link", name="Drills").click()
    expect(page.locator(".trend .bar").first).to_be_visible()


def test_a_mpourloto_drill_is_chosen_by_its_rule(visit, address):
    page = visit(f"{address}#/drills?game=mpourloto", PHONE)
    page.get_by_label("Rule of the sheet").select_option("bidding_card")
    assert_fits(page)
    button(page, "Deal a problem").click()
    page.locator("[data-problem]").wait_for()
    make_any_move(page)
    expect(page.locator(".verdict .rule")).to_contain_text("rule 1 of the sheet")
    assert_fits(page)


def test_a_kanpai_record_is_uploaded_and_its_blunder_is_tried_again_and_drilled(visit, tmp_path):
    (file := tmp_path / "game.jsonl").write_text(json.dumps(kanpai_with_a_win_to_throw_away()))
    with serving(tmp_path / "data") as address:
        page = visit(f"{address}#/review", PHONE)
        page.locator("[type=file]").set_input_files(
            {"name": "x.jsonl", "mimeType": "text/plain", "buffer": b"?"}
        )
        expect(page.get_by_role("alert").filter(has_text="must be a JSON object")).to_be_visible()
        assert_fits(page)
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator(".verdict h2")).to_contain_text("A blunder")
        expect(page.locator("select option").last).to_have_text("Hana (<b>Bo</b>)")
        button(page, "Play on from here").click()
        page.get_by_label("Tutor").check()
        page.keyboard.type("12h")
        button(page, "Show me why").click()
        expect(page.locator(".hand .advised")).to_have_attribute("data-card", "10K")
        page.get_by_role("link", name="Drills").click()
        page.get_by_role("link", name="Mend them").click()
        page.locator('.hand [data-card="10K"]').click(position={"x": 6, "y": 30})
        button(page, "Next problem").click()
        expect(page.get_by_text("Nothing left to mend")).to_be_visible()


def test_a_killed_server_and_a_second_tab_lose_nothing_in_kanpai(visit, tmp_path):
    with serving(tmp_path) as address:
        page = visit(address)
        start(page, "Table", "kanpai")
        wait_for_turn(page)
        other = visit(f"{address}#{urlsplit(page.url).fragment}")
        wait_for_turn(other)
        with changing(page):
            button(page, "Draw").click()
        button(other, "Take").click()
        expect(other.get_by_role("alert").filter(has_text="another tab")).to_be_visible()
        expect(other.locator(".hand .slot")).to_have_count(11)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    with serving(tmp_path, urlsplit(address).port):
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        with changing(page):
            button(page, "Undo").click()
        finish_deal(page)
        page.get_by_role("link", name="tefuda: home").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert sim.replay(json.loads(download.value.path().read_text())).rounds
        button(page, "Delete").click()
        button(page, "Delete for good").click()
        expect(page.get_by_text("Your games")).to_be_hidden()
        assert not list((tmp_path / "games").iterdir())


def test_the_home_page_leads_to_the_kanpai_rules_and_book(visit, address):
    page = visit(address, PHONE)
    page.get_by_role("link", name="Rules: Kanpai").click()
    expect(page.get_by_role("heading", name="Scoring")).to_be_visible()
    assert_fits(page)
    page.get_by_role("link", name="Strategy book").click()
    expect(page.frame_locator("iframe").locator("#kanpai-rule-1")).to_be_visible()
