"""A short visit in Firefox and WebKitGTK, and Back with the back/forward cache on."""

import pytest
from support.deals import DETOUR, YUKON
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

    def press(self, start, end=None):
        """Click an element, or drag it to another."""
        eventually(lambda: self.run("document.getAnimations().length === 0"))
        steps = [self._move_to(start), {"type": "pointerDown", "button": 0}]
        steps += [self._move_to(end)] if end else []
        steps += [{"type": "pointerUp", "button": 0}]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def _move_to(self, selector):
        node = f"document.querySelector({selector!r})"
        self.run(f"{node}.scrollIntoView({{ block: 'nearest' }})")
        box = self.run(f"{node}.getBoundingClientRect().toJSON()")
        return {"type": "pointerMove", "x": int(box["x"] + 14), "y": int(box["y"] + 8)}


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_load_drag_hint_reload_and_back(launch, sites, tmp_path):
    moved = f'[data-pile="{DETOUR.column}"] [data-card="{DETOUR.card}"]'
    with served(sites / "cards", cached=True) as url, launch(tmp_path) as send:
        visitor = Visitor(send)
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

        send("Refresh")
        visitor.sees("#check", YUKON.tier)
        assert visitor.text(moved)

        # With a worker alive, as a player who has had a hint would leave the page.
        visitor.press("#hint")
        visitor.sees("#message", "stays winnable")
        visitor.run("document.body.dataset.kept = 'yes'")
        send("Navigate", url=f"{url}privacy.html")
        visitor.sees("#entries", "Show what is stored")
        visitor.press("#clear-all")
        visitor.sees("#cleared", "Cleared")
        send("Back")
        visitor.sees("#message", "starts afresh")
        assert visitor.run("document.body.dataset.kept") == "yes"
        assert (visitor.text("#moves"), visitor.text(moved)) == ("0", "")
        visitor.press("#hint")
        visitor.sees("#message", "stays winnable")
