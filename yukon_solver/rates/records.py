"""The four kinds of line in a rate file, which docs/rates.md describes."""

from collections import Counter
from dataclasses import asdict

from yukon_solver.cards import code_to_deck
from yukon_solver.dealers import get_dealer
from yukon_solver.engine import Limits
from yukon_solver.errors import InputError, quote
from yukon_solver.games import get_game
from yukon_solver.json_lines import Record, whole_number
from yukon_solver.rates.blocks import Block, Effort
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Sample

FORMAT = "yukon-solver-rate"
VERSION = 1

_LONGEST_NUMBER = 20


def header_record(first: Pass) -> Record:
    start = {"type": "header", "format": FORMAT, "version": VERSION}
    return start | asdict(first.sample) | _search_fields(first)


def retry_record(retry: Pass) -> Record:
    return {"type": "retry", "deals": retry.deals, **_search_fields(retry)}


def block_record(block: Block) -> Record:
    return {
        "type": "block",
        "deals": block.deals,
        "unwinnable": block.unwinnable,
        "unknown": block.unknown,
        "winnable_by_nodes": dict(sorted(block.effort.winnable.items())),
        "unwinnable_by_nodes": dict(sorted(block.effort.unwinnable.items())),
    }


def summary_record(finished: Pass) -> Record:
    return {"type": "summary", "complete": True, **finished.rate().to_json()}


def _search_fields(current: Pass) -> dict[str, object]:
    return asdict(current.limits) | {"search_version": current.search_version}


def read_header(record: Record) -> Pass:
    if record.get("type") != "header" or record.get("format") != FORMAT:
        raise InputError(f"a rate file starts with a header of format {FORMAT}")
    version = whole_number(record, "version")
    if version != VERSION:
        raise InputError(
            f"the file has format version {quote(version)}, "
            f"but this yukon-solver reads only version {VERSION}"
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
    return Pass(sample, *_read_search(record), sample.deals)


def read_retry(record: Record, previous: Pass) -> Pass:
    if whole_number(record, "deals") != previous.unknown:
        raise InputError(f"the retry is not of the {previous.unknown:,} unknown deals before it")
    return previous.retry(*_read_search(record))


def read_block(record: Record) -> Block:
    block = Block(
        deals=whole_number(record, "deals"),
        unwinnable=_names(record, "unwinnable"),
        unknown=_names(record, "unknown"),
        effort=Effort(_steps(record, "winnable_by_nodes"), _steps(record, "unwinnable_by_nodes")),
    )
    won, lost = block.effort.winnable.total(), block.effort.unwinnable.total()
    if lost != len(block.unwinnable) or won + lost + len(block.unknown) != block.deals:
        raise InputError(f"the block's counts do not add up to its {block.deals:,} deals")
    return block


def check_summary(record: Record, current: Pass) -> None:
    result = current.rate()
    counts = [whole_number(record, name) for name in ("winnable", "unwinnable", "unknown")]
    expected = [result.winnable, result.unwinnable, result.unknown]
    if current.tried != current.deals or counts != expected or record.get("complete") is not True:
        raise InputError("the summary does not agree with the blocks before it")


def read_deal(name: str, sample: Sample) -> int | bytes:
    """The seed or the deck that a block lists under `name`."""
    if sample.dealer is None:
        return code_to_deck(name)
    if not _is_number(name):
        raise InputError(f"{quote(name)} is not a seed")
    return get_dealer(sample.dealer, sample.game).check(int(name))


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


def _names(record: Record, name: str) -> list[str]:
    names = record.get(name)
    if not isinstance(names, list) or not all(isinstance(entry, str) for entry in names):
        raise InputError(f"{quote(name)} must be a list of seeds or deal codes, each as text")
    return names


def _steps(record: Record, name: str) -> Counter[int]:
    counts = record.get(name)
    if not isinstance(counts, dict) or not all(map(_is_number, counts)):
        raise InputError(f"{quote(name)} must map node counts to numbers of deals")
    return Counter({int(step): whole_number(counts, step) for step in counts})


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= _LONGEST_NUMBER
