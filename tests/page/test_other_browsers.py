"""Firefox and WebKitGTK: drags, quick taps, Back with its cache on, and a cut network."""

import pytest
from support.deals import DETOUR, SLOW_MOTION, WHITEHORSE, YUKON
from support.other_browsers import eventually, firefox, webkit
from support.web import served

import yukon_solver as ys

pytestmark = pytest.mark.slow


class Visitor:
    def __init__(self, send):
        self.send = send

    def run(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def text(self, selector):
        return self.run(f"document.querySelector({selector!r})?.textContent ?? ''")

    def sees(self, selector, text):
        eventually(lambda: text in self.text(selector))

    def press(self, start, end=None, *, times=1, pointer="mouse"):
        """Click an element, or drag it to another."""
        eventually(lambda: self.run("document.getAnimations().length === 0"))
        steps = [self._move_to(start), {"type": "pointerDown", "button": 0}]
        steps += [self._move_to(end)] if end else []
        steps += [{"type": "pointerUp", "button": 0}]
        device = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.send("PerformActions", actions=[device | {"actions": steps * times}])

    def _move_to(self, selector):
        node = f"document.querySelector({selector!r})"
        self.run(f"{node}.scrollIntoView({{ block: 'nearest' }})")
        box = self.run(f"{node}.getBoundingClientRect().toJSON()")
        return {"type": "pointerMove", "x": int(box["x"] + 14), "y": int(box["y"] + 8)}


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request, tmp_path_factory):
    """Each test serves the site on a port of its own, so it starts with empty storage."""
    with request.param(tmp_path_factory.mktemp("home")) as send:
        yield Visitor(send)


def test_a_touch_drag_and_quick_taps(visitor, sites):
    """WebKitGTK's driver has no finger, and sends these as a mouse would."""
    move = next(move for move in WHITEHORSE.board.legal_moves if move.column)
    card, column = f'[data-card="{move.card}"]', f'[data-pile="{move.column}"]'
    with served(sites / "cards") as url:
        visitor.send("Navigate", url=f"{url}#whitehorse/{WHITEHORSE.code}")
        visitor.sees("#check", "checked")
        visitor.press(card, f"{column} > :last-child", pointer="touch")
        eventually(lambda: visitor.text(f"{column} {card}"))
        visitor.run(f"void (() => {SLOW_MOTION})()")
        visitor.press('[data-pile="stock"] > .slot', times=12, pointer="touch")
        visitor.sees("#moves", "13")


def test_a_cut_network(visitor, sites):
    with served(sites / "cards") as url:
        visitor.send("Navigate", url=url)
        eventually(lambda: visitor.run("navigator.serviceWorker.controller !== null"))
    visitor.send("Navigate", url="about:blank")
    visitor.send("Navigate", url=f"{url}#whitehorse")
    visitor.sees("#check", "checked")
    visitor.press("#hint")
    visitor.sees("#message", "stays winnable")


def test_load_drag_hint_reload_and_back(visitor, sites):
    moved = f'[data-pile="{DETOUR.column}"] [data-card="{DETOUR.card}"]'
    send = visitor.send
    with served(sites / "cards", cached=True) as url:
        send("Navigate", url=f"{url}#yukon/{YUKON.code}")
        visitor.sees("#check", YUKON.tier)
        visitor.press(
            f'[data-card="{DETOUR.card}"]', f'[data-pile="{DETOUR.column}"] > :last-child'
        )
        eventually(lambda: visitor.text(moved))

        visitor.press("#hint")
        visitor.sees("#message", "stays winnable")
        hinted = visitor.run("document.querySelector('.hinted').dataset.card")
        assert hinted == str(ys.hint(YUKON.board.play(DETOUR)).move.card)

        eventually(lambda: visitor.run("navigator.serviceWorker.controller !== null"))
        send("Refresh")
        visitor.sees("#check", YUKON.tier)
        assert visitor.text(moved)

        # With a worker alive, as a player who has had a hint would leave the page.
        visitor.press("#hint")
        visitor.sees("#message", "stays winnable")
        visitor.run("document.body.dataset.kept = 'yes'")
        send("Navigate", url=f"{url}privacy.html")
        visitor.sees("#entries", "Show what is stored")
        # Clearing the offline copy too would make Firefox drop the page that it has kept.
        visitor.press('[aria-label="Clear yukon-solver.games"]')
        visitor.sees("#cleared", "Cleared")
        send("Back")
        visitor.sees("#message", "starts afresh")
        assert visitor.run("document.body.dataset.kept") == "yes"
        assert (visitor.text("#moves"), visitor.text(moved)) == ("0", "")
        visitor.press("#hint")
        visitor.sees("#message", "stays winnable")
