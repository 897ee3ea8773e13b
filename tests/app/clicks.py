"""What a person does in the browser to make an entry in the Companion."""

from collections import Counter

from playwright.sync_api import expect

from analysis.app.prompts import Prompter
from analysis.app.seats import Seats, companion_names
from sim.live import CARDS, MOVE, NUMBERS, PERSON


def _pick(page, prompt, cards):
    for _ in prompt.cards:
        page.locator(".tray .slot").last.click()
    for key in cards:
        page.locator(f'.pad [data-card="{key}"]').click()
    if len(cards) < prompt.most:
        page.get_by_role("button", name="Done").click()


def _tap(page, card, is_picked=False):
    slot = page.locator(f'.hand [data-card="{card}"][aria-pressed="{str(is_picked).lower()}"]')
    slot.first.click(position={"x": 6, "y": 30})


def _play_own(page, cards, move):
    """Pick the cards in the hand, and press the move's button unless one tap has played it."""
    if cards:
        _tap(page, cards[0])
        slots = page.locator('.hand [aria-pressed="true"]')
        if not (picked := Counter(slots.evaluate_all("slots => slots.map(slot => slot.dataset.card)"))):
            return
        for card in (picked - Counter(cards)).elements():
            _tap(page, card, is_picked=True)
        for card in (Counter(cards) - picked).elements():
            _tap(page, card)
    page.locator(f'.yours [data-move="{move}"]').click()


def _play_other(page, shown, entry):
    turns = enumerate(shown["turns"])
    place, offer = next(
        (n, o) for n, turn in turns for o in turn["offers"] if o["entry"]["moves"] == entry.moves
    )
    if place:
        page.locator(".turns button").nth(place).click()
    if not offer["key"]:
        return page.locator(f'.act [data-move="{offer["move"]}"]').click()
    variant = page.locator(".variants").get_by_role("button", name=offer["variant"], exact=True)
    if offer["variant"] and variant.count() and variant.get_attribute("aria-pressed") == "false":
        variant.click()
    jokers = page.get_by_role("button", name=f"With {offer['wild']} joker")
    if offer["wild"] and jokers.get_attribute("aria-pressed") == "false":
        jokers.click()
    page.locator(f'.pad [data-card="{offer["key"]}"]').click()


def enter(page, live, entry):
    """Make an entry both on the page and in the live match, which says what the page must be asking."""
    game, prompt, screen = live.game, live.prompt, page.locator(".companion")
    seats = Seats(game, live.rules, PERSON, companion_names(game, game.seats(live.rules)))
    shown, revision = Prompter(live.follower, seats).shown(prompt), screen.get_attribute("data-revision")
    if entry.kind == MOVE and entry.seat == PERSON:
        if len(prompt.turns[0].moves) == 1 and prompt.turns[1:]:
            page.locator(".turns button").first.click()
        _play_own(page, game.deck.names(game.notation.read_move(entry.moves[-1])), entry.moves[-1])
    elif entry.kind == MOVE:
        _play_other(page, shown, entry)
    elif entry.kind == CARDS:
        _pick(page, prompt, entry.cards)
    elif entry.kind == NUMBERS:
        for field, number in zip(page.locator(".numbers input").all(), entry.numbers, strict=True):
            field.fill(str(number))
        page.get_by_role("button", name="Done").click()
    else:
        buttons = shown.get("choices", []) + shown["actions"]
        words = next(one["words"] for one in buttons if one["entry"] == vars(entry))
        page.get_by_role("button", name=words, exact=True).click()
    expect(screen).not_to_have_attribute("data-revision", revision)
    live.enter(entry)
