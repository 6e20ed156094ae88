"""What the commands add to the readers: --encoding, --played, and notes on dealers."""

import json

import pytest
from support.boards import INPUTS, SEED_1_TEXT

IDS = INPUTS / "ids-cp1251.csv"


@pytest.mark.parametrize(
    "command",
    [
        *["deal", "solve", "hint", "explain", "difficulty", "rate", "odds --samples 1 --games 1"],
        *["review --samples 1 --played TC-2", "pool --no-grade --out {folder}/pool.jsonl"],
    ],
    ids=lambda command: command.split()[0],
)
def test_every_command_that_reads_a_list_takes_its_encoding(cli, tmp_path, command):
    command = f"{command.format(folder=tmp_path)} --deals {IDS}"
    status, _, err = cli(command)
    assert (status, "line 2" in err, "--encoding" in err) == (2, True, True)
    assert cli(f"{command} --encoding cp1251")[0] == 0


def test_the_encoding_is_also_that_of_a_board_seeds_and_moves(cli, tmp_path):
    for name, text in {"board": SEED_1_TEXT, "seeds": "1", "moves": "TC-2"}.items():
        (tmp_path / name).write_text(text + "\n", encoding="utf-16-le")
    expected = cli("hint --seeds 1 --played TC-2")[:2]
    for source in (tmp_path / "board", f"--seeds @{tmp_path}/seeds"):
        assert cli(f"hint {source} --played @{tmp_path}/moves --encoding utf-16le")[:2] == expected


@pytest.mark.parametrize("command", ["hint", "odds", "review"])
def test_played_takes_the_standard_notation(cli, command):
    start = f"{command} {INPUTS / 'standard-line.board'} --json --played"
    found, expected = (
        json.loads(cli(f"{start} {played}")[1]) | {"seconds": 0}
        for played in (f"@{INPUTS / 'standard-line.moves'}", "AC-F,AH-F,2C-F,4S-C,AS-F,AD-F")
    )
    assert found == expected


@pytest.mark.parametrize("command", ["solve", "hint", "deal", "rate"])
def test_notes_tell_how_a_dealers_program_plays(cli, command):
    assert "draw already made" in cli(f"{command} --seeds 3 --game klondike --dealer pysolfc")[2]
    assert "KPat plays" in cli(f"{command} --seeds 3 --game klondike --dealer kpat")[2]
