"""The three kinds of line in a pool file, and their JSON forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.dealing.seeds import MAX_SEED
from yukon_solver.engine.grades import CutOffs
from yukon_solver.errors import InputError, quote
from yukon_solver.model.board import Board
from yukon_solver.model.cards import code_to_deck
from yukon_solver.model.moves import Move, parse_line
from yukon_solver.model.rules import get_game
from yukon_solver.support.json_lines import Record, required, whole_number

FORMAT = "yukon-solver-pool"
VERSION = 1

STAGE_FIELDS = ("search_version", "difficulty_version", "tiers", "cut_offs")

_LONGEST_SEED = len(str(MAX_SEED))


class PoolError(InputError):
    """A pool file that cannot be read, or cannot be carried on."""


class NewerPoolError(PoolError):
    """A pool in a version of the format that this release does not know."""


class Stage(NamedTuple):
    """The settings that may change as a pool grows. A record names any that is not the header's."""

    search_version: int
    difficulty_version: int | None
    """None when the deals are not graded."""
    quotas: Mapping[str, int] | None
    cut_offs: CutOffs | None
    """None also for difficulty version 1, whose pools did not record them."""

    def changes_from(self, earlier: "Stage") -> dict[str, object]:
        """The fields that differ, by their names in the file."""
        pairs = zip(STAGE_FIELDS, self, earlier, strict=True)
        return {name: ours for name, ours, theirs in pairs if ours != theirs}


@dataclass(frozen=True, slots=True)
class Header:
    """What a reader needs of the first line. `fields` is the whole of it."""

    game: str
    starting_deck: bytes
    dealer: str | None
    first_seed: int | None
    stage: Stage
    fields: Record


@dataclass(frozen=True)
class PoolDeal:
    """A winnable deal and a line that wins it."""

    game: str
    seed: int | None
    """None for a deal that came from a list."""
    code: str
    line_text: str = field(repr=False)
    difficulty: float | None = None
    tier: str | None = None
    id: str | None = None
    """The name that the deal had in its list, if it had one."""
    dealer: str | None = field(default=None, repr=False, compare=False)
    difficulty_version: int | None = field(default=None, repr=False, compare=False)

    @property
    def line(self) -> tuple[Move, ...]:
        return parse_line(self.line_text)

    @property
    def moves(self) -> int:
        return self.line_text.count(" ") + 1

    @cached_property
    def deck(self) -> bytes:
        return code_to_deck(self.code, get_game(self.game).deck)

    @property
    def board(self) -> Board:
        return Board.from_code(self.code, self.game)


@dataclass(slots=True)
class PoolSummary:
    """What became of the deals that were tried."""

    tried: int = 0
    kept: int = 0
    unknown: int = 0
    """Dropped because the search reached a limit. Some of these are winnable."""
    surplus: int = 0
    """Winnable, but dropped because their tier had its quota."""
    duplicates: int = 0
    """Dropped because the list of deals had them earlier."""

    @property
    def unwinnable(self) -> int:
        return self.tried - self.kept - self.unknown - self.surplus - self.duplicates


def deal_record(deal: PoolDeal, id: str | None) -> Record:
    return {
        "type": "deal",
        **({"seed": None, "id": id} if deal.seed is None else {"seed": str(deal.seed)}),
        "code": deal.code,
        "line": deal.line_text,
        "moves": deal.moves,
        "difficulty": deal.difficulty,
        "tier": deal.tier,
    }


def summary_record(counts: PoolSummary) -> Record:
    return {
        "type": "summary",
        "complete": True,
        "tried": counts.tried,
        "kept": counts.kept,
        "unwinnable": counts.unwinnable,
    }


def running_fields(header: Header, stage: Stage, counts: PoolSummary, list_crc: int) -> Record:
    """What a run needs to carry on from the deal or the summary that holds these fields."""
    fields = {"tried": counts.tried, "unknown": counts.unknown}
    if stage.quotas or counts.surplus:
        fields["surplus"] = counts.surplus
    if header.dealer is None:
        fields.update(duplicates=counts.duplicates, list_crc=list_crc)
    return fields if stage == header.stage else fields | stage.changes_from(header.stage)


def read_header(record: Record) -> Header:
    if record.get("type") != "header" or record.get("format") != FORMAT:
        raise PoolError(f"the header is missing: a pool starts with one of format {FORMAT}")
    version = whole_number(record, "version")
    if version > VERSION:
        raise NewerPoolError(
            f"the pool has format version {quote(version)}, but this yukon-solver reads only "
            f"up to version {VERSION}: upgrade it"
        )
    if version < 1:
        raise PoolError("the format has no version 0")
    game = get_game(required(record, "game")).name
    dealer = required(record, "dealer")
    return Header(
        game=game,
        starting_deck=get_game(game).deck,
        dealer=None if dealer is None else get_dealer(dealer, game).name,
        first_seed=_seed(record, "first_seed") if "first_seed" in record else None,
        stage=_stage(record),
        fields=record,
    )


def read_stage(record: Record, header: Header) -> Stage:
    """The settings behind a deal or a summary."""
    if record.keys().isdisjoint(STAGE_FIELDS):
        return header.stage
    return _stage({**header.fields, **record})


def read_deal(record: Record, header: Header, stage: Stage | None = None) -> PoolDeal:
    """The deal in a record, with each field's form checked. Its line is not replayed.

    `stage` is the record's, from a caller that has read it already.
    """
    if record.get("type") != "deal":
        raise PoolError(f'a deal should stand here, but "type" is {quote(record.get("type"))}')
    seed, code, line = _seed(record, "seed"), required(record, "code"), required(record, "line")
    if seed is None and header.dealer is not None:
        raise PoolError(f"the seed is null, but the header names the {header.dealer} dealer")
    if seed is not None and header.dealer is None:
        raise PoolError("the deal has a seed, but the header names no dealer")
    deck = code_to_deck(code, header.starting_deck)
    if not isinstance(line, str):
        raise PoolError(f'"line" must be text, not {quote(line)}')
    score = record.get("difficulty")
    if score is not None and (type(score) not in (int, float) or not 0 <= score <= 1):
        raise PoolError(f'"difficulty" must be a number from 0 to 1, not {quote(score)}')
    # A frozen class's own `__init__`, and making the deck again, would add a quarter to a read.
    deal = object.__new__(PoolDeal)
    fields = vars(deal)
    fields["game"], fields["dealer"], fields["seed"] = header.game, header.dealer, seed
    fields["code"], fields["deck"], fields["line_text"] = code, deck, line
    fields["difficulty"] = None if score is None else float(score)
    fields["tier"], fields["id"] = _text(record, "tier"), _text(record, "id")
    fields["difficulty_version"] = (stage or read_stage(record, header)).difficulty_version
    return deal


def read_counts(record: Record, kept: int) -> PoolSummary:
    """The running counts of a deal or a summary."""
    return PoolSummary(
        tried=whole_number(record, "tried"),
        kept=kept,
        unknown=whole_number(record, "unknown"),
        surplus=whole_number(record, "surplus") if "surplus" in record else 0,
        duplicates=whole_number(record, "duplicates") if "duplicates" in record else 0,
    )


def read_summary(record: Record, deals: int) -> PoolSummary:
    """The summary of a file in which `deals` records came before it."""
    if record.get("complete") is not True:
        raise PoolError('the summary does not say "complete": true')
    counts = read_counts(record, whole_number(record, "kept"))
    if counts.kept != deals:
        raise PoolError(f"the summary says {counts.kept:,} kept, but the file holds {deals:,}")
    if whole_number(record, "unwinnable") != counts.unwinnable:
        raise PoolError(f"the summary's counts do not add up to its {counts.tried:,} tried")
    return counts


def _stage(record: Record) -> Stage:
    quotas, is_graded = record.get("tiers"), record.get("difficulty_version") is not None
    if quotas is not None:
        if not isinstance(quotas, dict):
            raise PoolError(f'"tiers" must be an object or null, not {quote(quotas)}')
        quotas = {tier: whole_number(quotas, tier) for tier in quotas}
    return Stage(
        whole_number(record, "search_version"),
        whole_number(record, "difficulty_version") if is_graded else None,
        quotas,
        _cut_offs(record.get("cut_offs")),
    )


def _cut_offs(pair: object) -> CutOffs | None:
    match pair:
        case None:
            return None
        case [int() | float() as medium, int() | float() as hard] if 0 <= medium <= hard <= 1:
            return CutOffs(medium, hard)
    raise PoolError(f'"cut_offs" must be two rising numbers from 0 to 1, not {quote(pair)}')


def _text(record: Record, name: str) -> str | None:
    text = record.get(name)
    if text is None or isinstance(text, str):
        return text
    raise PoolError(f'"{name}" must be text, not {quote(text)}')


def _seed(record: Record, name: str) -> int | None:
    text = required(record, name)
    if text is None:
        return None
    if isinstance(text, str) and text.isdecimal() and len(text) <= _LONGEST_SEED:
        seed = int(text)
        if str(seed) == text and seed <= MAX_SEED:
            return seed
    raise PoolError(f'{quote(name)} must be a seed as a decimal string like "7", not {quote(text)}')
