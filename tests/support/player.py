"""A visitor to the play page, who uses only its controls."""

from playwright.sync_api import expect

import yukon_solver as ys

# Pointing at the strip that shows works for a covered card as well.
_STRIP = {"x": 14, "y": 4}

_READ_TABLE = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(
    (pile) => [pile.dataset.pile, [...pile.querySelectorAll(".card")].map(
        (card) => card.dataset.card ?? null)]))"""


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
        return self.open(f"#{deal.game}/{deal.code}")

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

    def _target(self, move):
        pile = move.column or f"F{move.card.suit}"
        return self.page.locator(f'[data-pile="{pile}"] > :last-child')

    @staticmethod
    def _spot(locator):
        box = locator.evaluate("(node) => node.getBoundingClientRect().toJSON()")
        return box["x"] + _STRIP["x"], box["y"] + _STRIP["y"]

    def _point(self, move, touch):
        if move.card is None:
            touch(*self._spot(self.page.locator('[data-pile="stock"] > .slot')))
        else:
            touch(*self._spot(self.card(move.card)))
            touch(*self._spot(self._target(move)))

    def click(self, move):
        self._point(move, self.page.mouse.click)

    def tap(self, move):
        self._point(move, self.page.touchscreen.tap)

    def drag(self, move):
        if move.card is None:
            return self.click(move)
        start, end = self._spot(self.card(move.card)), self._spot(self._target(move))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def swipe(self, move):
        """Drag with a finger, which Playwright can do only through the DevTools protocol."""
        spots = [self._spot(self.card(move.card)), self._spot(self._target(move))]
        start, end = ([{"x": x, "y": y}] for x, y in spots)
        devtools = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def type(self, move, board):
        keys = ["d"]
        if move.card is not None:
            keys = [*_keys_to(move.card, board), "Enter", str(move.column or "f")]
        for key in keys:
            self.page.keyboard.press(key)

    def has_won(self):
        return self.page.locator('[data-pile^="F"] .card').count() == 52

    def sees(self, board):
        """The table shows this board, and does not give its face-down cards away."""
        table = self.page.evaluate(_READ_TABLE)
        for at, (column, hidden) in enumerate(zip(board.columns, board.face_down, strict=True)):
            assert table[str(at + 1)] == [None] * hidden + [str(card) for card in column[hidden:]]
        assert tuple(len(table[f"F{suit}"]) for suit in range(4)) == board.foundations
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
        lines = self.page.locator("#statistics-table").inner_text().strip("\n").splitlines()
        self.press("Close")
        titles, *rows = (line.split("\t") for line in lines)
        return {row[0]: row[titles.index(game.title())] for row in rows}


def _keys_to(card, board):
    for number, column in enumerate(board.columns, 1):
        if card in column:
            return [str(number), *["ArrowUp"] * (len(column) - 1 - column.index(card))]
    return ["w"] if card in board.waste else ["1", *["ArrowLeft"] * (4 - card.suit)]
