"""`draw --batch`."""

from pathlib import Path

import pytest

from minimax_viz.batch import read_rows

POSITIONS = ["XX..O....", "[[3,5],[2,9]]"]


@pytest.mark.parametrize(
    "text",
    [
        "XX..O....\n[[3,5],[2,9]]\n",
        '# mine\n\nXX..O....,,\n"[[3,5],[2,9]]",,\n,,\n',
        'Board\nXX..O....\n"[[3,5],[2,9]]"\n',
        'Week 3,,\n,,\nName, Board ,Notes\na,XX..O....,"easy, really"\nb,"[[3,5],[2,9]]",\n',
        "sep=;\nposition;name\nXX..O....;a\n[[3,5],[2,9]];b\n",
        "name\tposition\na\tXX..O....\nb\t[[3,5],[2,9]]\n",
    ],
)
def test_lists_and_spreadsheets(text):
    assert [row["position"] for row in read_rows(text).values()] == POSITIONS


def test_a_bad_row_is_reported_and_the_rest_are_drawn(mmviz):
    rows = ["board,name,figure,to move", "'-X--O----,../up,scores,O", "XXX......,bad,,", "empty,,board,", "empty,up,,"]
    Path("week.csv").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    result = mmviz("draw", "--batch", "week.csv", "-o", "figures")
    assert result.code == 2 and "Row 3: No game can reach" in result.err and "Row 5: An earlier row" in result.err
    assert sorted(path.name for path in Path("figures").iterdir()) == ["003-board.svg", "up.svg"]
    assert "for O" in Path("figures/up.svg").read_text("utf-8")
