"""Reading a sound deal, spelled as this package writes it, at twice the speed of parsing JSON.

The shortcut refuses nothing. Whatever it does not take is read in full, which names any fault.
"""

import re

from yukon_solver.analysis.grading import DIFFICULTY_VERSION, tier_of
from yukon_solver.dealing.seeds import MAX_SEED
from yukon_solver.engine.checking import line_checker
from yukon_solver.errors import BoardError
from yukon_solver.model.cards import code_to_deck
from yukon_solver.pool.records import Header, PoolDeal

_NUMBER = "(?:0|[1-9][0-9]{0,19})"
_SEED = f'"seed":"({_NUMBER})"()'
_NO_SEED = r'"seed":null()(?:,"id":(?:null|"([ !#-\[\]-~]{1,999})"))?'
_REST = (
    f',"code":"(.{{52}})","line":"([^"]*+)","moves":({_NUMBER})'
    r',"difficulty":(?:null,"tier":null|(0\.[0-9]{1,20}|1\.0),"tier":"(easy|medium|hard)")'
    f',"tried":({_NUMBER}),"unknown":{_NUMBER}'
    f'(?:,"(?:surplus|duplicates|list_crc|search_version)":{_NUMBER})*'
    f'(?:,"difficulty_version":({_NUMBER}))?'
    rf'(?:,"tiers":\{{"easy":{_NUMBER},"medium":{_NUMBER},"hard":{_NUMBER}\}})?'
)


class Shortcut:
    def __init__(self, header: Header) -> None:
        seed = _NO_SEED if header.dealer is None else _SEED
        self._match = re.compile(rf'\{{"type":"deal",{seed}{_REST}\}}\r?\n').fullmatch
        self._header = header
        self._winning_moves = line_checker(header.game)
        self._sound_grades: set[tuple[str | None, ...]] = set()

    def deal(self, text: bytes, replay: bool) -> PoolDeal | None:
        """The deal on this line of the file, if it passes every check."""
        match = self._match(text.decode("latin-1"))
        if match is None:
            return None
        number, name, code, line, moves, score, tier, tried, version = match.groups()
        header, seed = self._header, int(number) if number else None
        if seed is not None and (seed > MAX_SEED or seed + 1 - int(tried) != header.first_seed):
            return None
        if (score, tier, version) not in self._sound_grades:
            if not self._is_sound_grade(score, tier, version):
                return None
            self._sound_grades.add((score, tier, version))
        try:
            deck = code_to_deck(code)
        except BoardError:
            return None
        if replay and self._winning_moves(deck, line) != int(moves):
            return None
        difficulty = float(score) if score else None
        return PoolDeal(header.game, seed, code, line, difficulty, tier, name or None)

    def _is_sound_grade(self, score: str | None, tier: str | None, own_version: str | None) -> bool:
        version = int(own_version) if own_version else self._header.stage.difficulty_version
        if score is None:
            return version is None
        return version != DIFFICULTY_VERSION or tier == tier_of(self._header.game, float(score))
