"""A match's table as a workbook and as a CSV file."""

import csv
import subprocess
import sys

import httpx
import pytest

from canfield_race.api.downloads import Column, CsvFile, Table, Workbook
from canfield_race.wire import from_client as said
from tests.matches import Night
from tests.workbooks import read_csv, read_workbook


async def test_both_files_show_handicaps_namesakes_and_runs_for_fun(server, db, guest):
    ann, twin, cy = ids = [(await guest(name)).id for name in ("Ann", "ANN", "=1+1")]
    night = Night(db, *ids, rounds=2, format="knockout")
    night.say(ann, said.ConfigureSeat(player=twin, handicap=5))
    night.race({ann: 4, twin: 3, cy: 2})
    await night.record(night.race({ann: 9, twin: 3, cy: 7}))
    async with httpx.AsyncClient(base_url=f"{server.url}/api/matches/") as http:
        book, text, match = [await http.get(night.id + end) for end in (".xlsx", ".csv", "")]
        assert (await http.get("no.xlsx")).json()["code"] == "no_such_match"
    assert book.headers["content-type"].endswith("spreadsheetml.sheet")
    assert book.headers["content-disposition"].endswith(f'-{night.id[:4]}.xlsx"')

    rows = read_workbook(book.content)
    shown = (
        "Name",
        "Tag",
        "Round 2 points",
        "Round 2 cards",
        "Round 2 handicap",
        "Round 2 for fun",
    )
    assert [tuple(row[each] for each in shown) for row in rows] == [
        ("Ann", f"#{ann[:4]}", 2, 9, None, None),
        ("ANN", f"#{twin[:4]}", 1, 3, 5, None),
        ("=1+1", None, None, 7, None, "yes"),
    ]
    assert [row["Seconds"] for row in rows] == [r["time_ms"] / 1000 for r in match.json()["table"]]
    assert "Round 1 for fun" not in rows[0]

    lines = read_csv(text.content)
    assert list(lines[0]) == [
        *("Rank", "Name", "Points", "Cards", "Seconds", "Wins", "Champion", "Out after round"),
        *(f"Round {n} {what}" for n in (1, 2) for what in ("points", "cards", "seconds")),
        *("Kind", "Player id", "Tag"),
        *(f"Round {n} {what}" for n in (1, 2) for what in ("handicap", "for fun")),
    ]
    assert [tuple(line[each] for each in shown) for line in lines] == [
        ("Ann", f"#{ann[:4]}", "2", "9", "", ""),
        ("ANN", f"#{twin[:4]}", "1", "3", "5", ""),
        ("'=1+1", "", "", "7", "", "yes"),
    ]


async def test_a_workbooks_texts_stay_as_they_were_written():
    texts = [
        "=A1",
        "{=A1}",
        "@x",
        "-1",
        "007",
        "1e5",
        "TRUE",
        "#N/A",
        "3/4",
        "https://example.com/",
    ]
    texts += ["<r><t>x</t></r>", "a & <b>", 'مريم, "李" 🂡']
    book = await Workbook.of(Table("x", [Column("Name", texts)]))
    assert [row["Name"] for row in read_workbook(book.body)] == texts


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\uff1d", " =", "\t=", '"='])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_text_starts_a_formula_whichever_separator_a_spreadsheet_expects(start, delimiter):
    row = [-1, f"{start}A1", f"Ann;{start}A1", "Mary-Jo"]
    body = CsvFile(Table("x", [Column("Heading", [cell]) for cell in row])).body
    _, line = body.decode("utf-8-sig").splitlines()
    [cells] = csv.reader([line], delimiter=delimiter)
    assert not [cell for cell in cells[1:] if cell.strip(' \t"')[0] in "=+-@\uff1d"]
    assert line.startswith("-1,")
    assert body.endswith(b',"Mary-Jo"\r\n')


def test_a_server_starts_without_the_library_for_workbooks():
    script = "import sys, canfield_race.api.app; sys.exit('xlsxwriter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
