"""Questions about boards, put to tests/js/conformance.js in Node."""

import json

from support.web import TESTS, run_node


def javascript_board(board):
    def names(cards):
        return [str(card) for card in cards]

    return {
        "game": board.game,
        "columns": [names(column) for column in board.columns],
        "faceDown": board.face_down,
        "foundations": board.foundations,
        "stock": names(board.stock),
        "waste": names(board.waste),
        "cells": names(board.cells),
        "redeals": board.redeals,
        "seenStock": board.seen_stock,
    }


def ask_node(question, *arguments):
    """Boards among the arguments arrive as those of solitaire.js."""
    stdin = json.dumps(arguments, default=javascript_board)
    return json.loads(run_node(TESTS / "js" / "conformance.js", question, stdin=stdin))
