"""Grading a stored pool's deals afresh. Its deals, lines, order and counts stay as they are."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from yukon_solver.engine import ordered_map
from yukon_solver.engine.grades import DIFFICULTY_VERSION, score_decks, tier_cut_offs
from yukon_solver.errors import counted, quote
from yukon_solver.formats.words import Note
from yukon_solver.model.cards import code_to_deck
from yukon_solver.model.rules import get_game
from yukon_solver.pool.audit import Audit, require_win
from yukon_solver.pool.files import JOURNAL
from yukon_solver.pool.records import Header, PoolError, PoolSummary, read_deal, read_header
from yukon_solver.support.json_lines import Record, encode
from yukon_solver.support.storage import replacing

_RECORDS_A_CHUNK = 128
_GRADE_FIELDS = ("difficulty_version", "tiers", "cut_offs")


def audit_whole(path: Path) -> Audit:
    """Check the file as a run that carries it on would, and that no later release graded it."""
    with closing(JOURNAL.records(path)) as records:
        if not (first := next(records, None)):
            raise PoolError(f"{path} is empty")
        with JOURNAL.at_line(path, first[0].number):
            audit = Audit(read_header(first[1]))
        for line, record in records:
            with JOURNAL.at_line(path, line.number):
                if audit.finished:
                    raise PoolError("something follows the summary")
                if record.get("type") == "summary":
                    audit.check_summary(record)
                else:
                    deal = read_deal(record, audit.header)
                    audit.check_deal(record, deal)
                    require_win(deal)
    if (version := audit.stage.difficulty_version or 0) > DIFFICULTY_VERSION:
        raise PoolError(
            f"{path} was graded by a later yukon-solver: its difficulty_version is "
            f"{quote(version)}, and this one's is {DIFFICULTY_VERSION}"
        )
    return audit


def grade_afresh(
    path: Path,
    audit: Audit,
    *,
    jobs: int | None,
    progress: Callable[[int, int], object] | None,
    note: Note,
) -> PoolSummary:
    """Replace the file that `audit` has passed, all at once. The caller holds its lock."""
    header, done = audit.header, 0
    cut_offs = tier_cut_offs(header.game)
    stage = {"difficulty_version": DIFFICULTY_VERSION, "tiers": None, "cut_offs": cut_offs}
    with (
        replacing(path) as scratch,
        scratch.open("wb") as new,
        closing(JOURNAL.records(path)) as old,
    ):
        new.write(encode({**header.fields, **stage}))
        records = (record for _, record in islice(old, 1, None))
        chunks = iter(lambda: list(islice(records, _RECORDS_A_CHUNK)), [])
        texts = ordered_map(
            lambda chunk: list(_regraded(chunk, header)), chunks, jobs=jobs, window=64
        )
        with closing(texts):
            for lines in texts:
                new.writelines(lines)
                done = min(done + len(lines), audit.deals)
                if progress:
                    progress(done, audit.deals)
    note(f"Regraded {counted(audit.deals, 'deal')} in {path}.")
    if not audit.finished:
        note("The pool is unfinished: run its pool command again to finish it.")
    if audit.stage.quotas:
        note("It no longer has quotas, since its deals may have changed tiers.")
    return audit.counts


def _regraded(records: list[Record], header: Header) -> Iterator[bytes]:
    whole, cut_offs = get_game(header.game).deck, tier_cut_offs(header.game)
    decks = b"".join(code_to_deck(one["code"], whole) for one in records if one["type"] == "deal")
    scores = iter(score_decks(header.game, decks))
    for record in records:
        fields = {name: value for name, value in record.items() if name not in _GRADE_FIELDS}
        if record["type"] == "deal":
            score = next(scores)
            fields |= {"difficulty": score, "tier": cut_offs.tier_of(score)}
        yield encode(fields)
