"""A visitor to the play page, who uses only its controls."""

import time

from playwright.sync_api import expect
from support.web import PATIENCE_SECONDS

import yukon_solver as ys

# Pointing at the strip that shows works for a covered card as well.
_STRIP = {"x": 14, "y": 4}

_READ_TABLE = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(
    (pile) => [pile.dataset.pile, [...pile.querySelectorAll(".card")].map(
        (card) => card.dataset.card ?? null)]))"""
_READ_HINT = """() => {
    const { card, count } = document.querySelector(".hinted").dataset;
    if (!card) return [null, count === "0" ? "redeal" : "draw"];
    return [card, document.querySelector(".target").parentElement.dataset.pile];
}"""


class Player:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.faults = []
        self.requests = []
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, address="", label="checked"):
        self.page.goto(self.url + address)
        self.sees_label(label)
        return self

    def open_deal(self, deal):
        self.page.goto(f"{self.url}#{deal.game}/{deal.code}")
        self.sees_text("#tabs [aria-current=true]", deal.board.rules.title)
        self.sees_label("checked")
        return self

    def reload(self):
        self.page.reload()
        self.sees_label("checked")

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def choose_deal(self, name):
        before = self.page.url
        self.press("New deal", name)
        expect(self.page).not_to_have_url(before)
        return self.page.url.rsplit("/", 1)[1]

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def source(self, move):
        """The card that a move picks up."""
        if move.source is None:
            return self.card(move.card)
        piles = {"W": '[data-pile="waste"]', "C": '[data-pile^="C"]', "F": '[data-pile^="F"]'}
        pile = piles.get(move.source, f'[data-pile="{move.source}"]')
        depth = f":nth-last-child({move.count})" if move.count else ""
        return self.page.locator(f'{pile} > [data-card="{move.card}"][role]{depth}').last

    def target(self, move):
        if move.to_cell:
            return self.page.locator('[data-pile^="C"] > .slot:last-child').last
        pile = move.column or f"F{move.card.suit}"  # Any foundation stands for the card's own.
        return self.page.locator(f'[data-pile="{pile}"] > :last-child')

    @staticmethod
    def spot(locator):
        box = locator.evaluate("(node) => node.getBoundingClientRect().toJSON()")
        return box["x"] + _STRIP["x"], box["y"] + _STRIP["y"]

    def _point(self, move, touch):
        if move.card is None:
            touch(*self.spot(self.page.locator('[data-pile="stock"] > .slot')))
        else:
            touch(*self.spot(self.source(move)))
            touch(*self.spot(self.target(move)))

    def click(self, move):
        self._point(move, self.page.mouse.click)

    def tap(self, move):
        self._point(move, self.page.touchscreen.tap)

    def drag(self, move):
        if move.card is None:
            return self.click(move)
        start, end = self.spot(self.source(move)), self.spot(self.target(move))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def swipe(self, move):
        self.touch_along(self.spot(self.source(move)), self.spot(self.target(move)))

    def touch_along(self, *spots):
        """Playwright can move a finger only through the DevTools protocol."""
        start, end = ([{"x": x, "y": y}] for x, y in spots)
        devtools = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def hold(self, card, dx, dy):
        """Begin a drag, and keep the button down."""
        x, y = self.spot(self.card(card))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy)

    def double_click(self, card):
        """With the times of a real one, however slowly this machine delivers it."""
        x, y = self.spot(self.card(card))
        devtools, now = self.page.context.new_cdp_session(self.page), time.time()
        for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": step // 2 + 1}
            devtools.send("Input.dispatchMouseEvent", event | {"timestamp": now + step * 0.05})

    def play_out(self, line):
        """Play a winning line until the finish takes over."""
        for move in line:
            if self.has_won():
                break
            self.source(move).dispatch_event("click")
            self.target(move).dispatch_event("click")

    def type_new_deal(self):
        for key in ("n", "Enter"):
            self.page.keyboard.press(key)

    def hint(self):
        """Ask for a hint, and give the move that the table marks."""
        self.press("Hint")
        self.sees_text("#message", "Hint: ")
        return self.marked_move()

    def marked_move(self):
        card, pile = self.page.evaluate(_READ_HINT)
        target = pile if pile.isdigit() else pile[0]
        return ys.Move.parse(f"{card}-{target}" if card else pile)

    def chosen(self):
        return self.page.evaluate("document.querySelector('.selected')?.dataset.card ?? null")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(20)

    def type(self, move, board):
        keys = ["d"]
        if move.card is not None:
            keys = [*self._keys_to(move.card, board), "Enter", str(move)[-1].lower()]
        for key in keys:
            self.page.keyboard.press(key)

    def has_won(self):
        return self.page.locator('[data-pile^="F"] .card').count() == 52

    def sees(self, board):
        """The table shows this board, and does not give its face-down cards away."""
        table = self.page.evaluate(_READ_TABLE)
        for at, (column, hidden) in enumerate(zip(board.columns, board.face_down, strict=True)):
            assert table[str(at + 1)] == [None] * hidden + [str(card) for card in column[hidden:]]
        heights = tuple(len(cards) for pile, cards in table.items() if pile[0] == "F")
        assert heights == board.foundations
        cells = [card for pile, cards in table.items() if pile[0] == "C" for card in cards]
        assert sorted(cells) == sorted(map(str, board.cells))
        assert table.get("waste", []) == [str(card) for card in board.waste]
        assert table.get("stock", []) == [None] * len(board.stock)

    def sees_label(self, label):
        expect(self.page.locator("#check")).to_have_attribute("data-label", label)
        self.sees_text("#check", label)

    def sees_text(self, selector, text):
        expect(self.page.locator(selector)).to_be_visible()
        expect(self.page.locator(selector)).to_contain_text(text)

    def board_at_address(self):
        game, code = self.page.url.split("#")[1].split("/")
        return ys.Board.from_code(code, game)

    def statistics(self, game):
        self.press("Menu", "Statistics")
        self.page.select_option("#statistics-game", game)
        lines = self.page.locator("#statistics-table").inner_text().strip("\n").splitlines()
        self.press("Close")
        return dict(line.split("\t") for line in lines)

    def _keys_to(self, card, board):
        for number, column in enumerate(board.columns, 1):
            if card in column:
                return [str(number), *["ArrowUp"] * (len(column) - 1 - column.index(card))]
        if card in board.waste:
            return ["w"]
        pile = self.card(card).evaluate("(card) => card.parentElement.dataset.pile")
        beyond = board.rules.cells if pile[0] == "C" else 0
        return ["1", *["ArrowLeft"] * (4 + beyond - int(pile[1]))]
