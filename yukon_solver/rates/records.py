"""The four kinds of line in a rate file, which docs/formats.md describes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.dealing.seeds import MAX_SEED
from yukon_solver.engine import Limits
from yukon_solver.errors import InputError, quote
from yukon_solver.model.board import Board
from yukon_solver.model.cards import code_to_deck
from yukon_solver.model.listed import ListedBoard, ListedDeal
from yukon_solver.model.rules import get_game
from yukon_solver.rates.blocks import Block, Deal, Effort, Group, Method
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Sample
from yukon_solver.support.json_lines import Record, whole_number

FORMAT = "yukon-solver-rate"
VERSION = 1
NO_PEEK_VERSION = 2
"""A reader of version 1 must not take a player's losses for proofs."""
FIGURES = ("nodes", "moves", "deadlock")

_LONGEST_NUMBER = len(str(MAX_SEED))


def header_record(first: Pass) -> Record:
    version = NO_PEEK_VERSION if first.method.no_peek else VERSION
    start = {"type": "header", "format": FORMAT, "version": version}
    method = {name: True for name, is_on in asdict(first.method).items() if is_on}
    return start | asdict(first.sample) | _search_fields(first) | method


def retry_record(retry: Pass) -> Record:
    return {"type": "retry", "deals": retry.deals, **_search_fields(retry)}


def block_record(block: Block, method: Method, new_search_version: int | None) -> Record:
    """`new_search_version` marks the first block after the search has changed."""
    record: dict[str, object] = {"type": "block", "deals": block.deals}
    if method.no_peek:
        record |= _group_fields("lost", block.lost)
    else:
        record |= _group_fields("unwinnable", block.lost) | _group_fields("unknown", block.unknown)
        record["winnable_by_nodes"] = dict(sorted(block.effort.winnable.items()))
        record["unwinnable_by_nodes"] = dict(sorted(block.effort.unwinnable.items()))
    if method.certify:
        record |= _group_fields("uncertified", block.uncertified)
    if new_search_version is not None:
        record["search_version"] = new_search_version
    return record | block.figures


def _group_fields(name: str, group: Group) -> dict[str, object]:
    return {name: group.names, f"{name}_ids": group.ids} if group.ids else {name: group.names}


def summary_record(finished: Pass) -> Record:
    return {"type": "summary", "complete": True, **finished.rate().to_json()}


def _search_fields(current: Pass) -> dict[str, object]:
    return asdict(current.limits) | {"search_version": current.search_version}


def read_header(record: Record) -> Pass:
    if record.get("type") != "header" or record.get("format") != FORMAT:
        raise InputError(f"a rate file starts with a header of format {FORMAT}")
    version = whole_number(record, "version")
    if version != (NO_PEEK_VERSION if record.get("no_peek") is True else VERSION):
        raise InputError(
            f"the file has format version {quote(version)}, "
            f"but this yukon-solver reads only version {VERSION}, "
            f"and {NO_PEEK_VERSION} for play without peeking"
        )
    game = get_game(record.get("game", "")).name
    dealer = _text_or_null(record, "dealer")
    sample = Sample(
        game=game,
        dealer=None if dealer is None else get_dealer(dealer, game).name,
        seeds=_text_or_null(record, "seeds"),
        list_sha256=_text_or_null(record, "list_sha256"),
        deals=whole_number(record, "deals"),
    )
    if not sample.deals:
        raise InputError("the header has no deals")
    method = Method(no_peek=version == NO_PEEK_VERSION, certify=record.get("certify") is True)
    return Pass(sample, method, *_read_search(record), sample.deals)


def read_retry(record: Record, previous: Pass) -> Pass:
    if whole_number(record, "deals") != previous.unknown:
        raise InputError(f"the retry is not of the {previous.unknown:,} unknown deals before it")
    return previous.retry(*_read_search(record))


def read_block(record: Record, method: Method) -> Block:
    deals = whole_number(record, "deals")
    figures = {name: _figures(record, name, deals) for name in FIGURES if name in record}
    if method.no_peek:
        block = Block(deals=deals, lost=_group(record, "lost"), figures=figures)
        adds_up = len(block.lost) <= deals
    else:
        effort = Effort(_steps(record, "winnable_by_nodes"), _steps(record, "unwinnable_by_nodes"))
        block = Block(
            deals=deals,
            lost=_group(record, "unwinnable"),
            unknown=_group(record, "unknown"),
            uncertified=_group(record, "uncertified") if method.certify else Group(),
            effort=effort,
            figures=figures,
        )
        won, lost = effort.winnable.total(), effort.unwinnable.total()
        adds_up = len(block.uncertified) <= lost == len(block.lost)
        adds_up = adds_up and won + lost + len(block.unknown) == deals
    if not adds_up:
        raise InputError(f"the block's counts do not add up to its {deals:,} deals")
    return block


def check_summary(record: Record, current: Pass) -> None:
    expected = current.rate().to_json()
    counts = ("winnable", "unwinnable", "unknown", "certified", "won", "lost")
    agrees = all(whole_number(record, name) == expected[name] for name in expected.keys() & counts)
    if current.tried != current.deals or not agrees or record.get("complete") is not True:
        raise InputError("the summary does not agree with the blocks before it")


def read_deals(group: Group, sample: Sample) -> Iterator[Deal]:
    for place, name in enumerate(group.names):
        if sample.dealer is None:
            own_id = group.ids[place] if group.ids else None
            if "\n" in name:
                yield ListedBoard(Board.parse(f"Game: {sample.game}\n{name}"), own_id)
            else:
                yield ListedDeal(
                    code_to_deck(name, get_game(sample.game).deck), own_id, sample.game
                )
        elif _is_number(name):
            yield get_dealer(sample.dealer, sample.game).check(int(name))
        else:
            raise InputError(f"{quote(name)} is not a seed")


def _read_search(record: Record) -> tuple[Limits, int]:
    limits = Limits(
        max_nodes=whole_number(record, "max_nodes"),
        max_seconds=record.get("max_seconds"),
        max_memory_mb=whole_number(record, "max_memory_mb"),
    )
    return limits, whole_number(record, "search_version")


def _text_or_null(record: Record, name: str) -> str | None:
    value = record.get(name)
    if value is not None and not isinstance(value, str):
        raise InputError(f"{quote(name)} must be text or null, not {quote(value)}")
    return value


def _group(record: Record, name: str) -> Group:
    names, ids = record.get(name), record.get(f"{name}_ids", [])
    if not isinstance(names, list) or not set(map(type, names)) <= {str}:
        raise InputError(
            f"{quote(name)} must be a list of seeds, deal codes or boards, each as text"
        )
    if ids != [] and not _is_list_of(str, ids, len(names)):
        raise InputError(f"'{name}_ids' must hold text or null for each deal of {quote(name)}")
    return Group(names, ids)


def _figures(record: Record, name: str, deals: int) -> list[int | None]:
    if not _is_list_of(int, record[name], deals):
        raise InputError(f"{quote(name)} must hold a whole number or null for each deal")
    return list(record[name])


def _is_list_of(kind: type, values: object, length: int) -> bool:
    allowed = {kind, type(None)}
    return isinstance(values, list) and len(values) == length and set(map(type, values)) <= allowed


def _steps(record: Record, name: str) -> Counter[int]:
    counts = record.get(name)
    if not isinstance(counts, dict) or not all(map(_is_number, counts)):
        raise InputError(f"{quote(name)} must map node counts to numbers of deals")
    return Counter({int(step): whole_number(counts, step) for step in counts})


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= _LONGEST_NUMBER
