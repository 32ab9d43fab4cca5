from itertools import combinations

import pytest

from tests.web.boards import board, long_column

# The four screens that we design for, less the page's header and side panel; then a spectator's.
PLAYED = [(360, 550), (844, 330), (768, 940), (1160, 820)]
BOXES = [
    *PLAYED,
    (320, 420),
    (418, 320),
    (600, 400),
    (390, 780),
    (2200, 1300),
    (170, 250),
    (330, 200),
]


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("left_handed", [False, True])
def test_piles_stay_inside_the_box_and_off_each_other(node, left_handed):
    layouts = node(
        "(boxes, left) => boxes.map(([width, height]) => layOutTable({ width, height }, left))",
        BOXES,
        left_handed,
    )
    for (width, height), layout in zip(BOXES, layouts, strict=True):
        boxes = [layout[name] for name in ("reserve", "stock", "waste", "base", "undo")]
        boxes += [*layout["columns"].values(), *layout["foundations"].values()]
        for box in boxes:
            assert 0 <= box["x"] <= width - box["width"], (width, height)
            assert 0 <= box["y"] <= height - box["height"], (width, height)
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2)), (width, height)
        assert (layout["stock"]["x"] < width / 2) == left_handed
        assert layout["columns"]["0"]["x"] < layout["columns"]["3"]["x"]


@pytest.mark.parametrize(("width", "height"), PLAYED)
def test_a_column_of_30_cards_stays_on_screen_and_each_can_be_picked(node, width, height):
    card, bottom, picked = node(
        """(board, size) => {
          const layout = layOutTable(size, false);
          const cards = placeCards(Game.deal(board), layout).filter(({ pile }) => pile === "0");
          const picked = cards.map(({ x, y }) => spotAt(board, layout, { x: x + 20, y: y + 3 }));
          return [layout.card, cards.at(-1).y + layout.card.height, picked];
        }""",
        board(columns=[long_column(30)]),
        {"width": width, "height": height},
    )
    assert card["width"] >= 56
    assert bottom <= height
    assert picked == [{"pile": "0", "count": count} for count in range(30, 0, -1)]


def test_a_column_of_25_cards_can_be_read_on_any_screen(node):
    upright = [(width, height) for width in range(320, 800, 20) for height in range(420, 1000, 20)]
    on_its_side = [(w, h) for w in range(418, 1400, 20) for h in range(320, 800, 20)]
    strips = node(
        "(boxes) => boxes.map(([width, height]) => columnStep(layOutTable({ width, height }), 25))",
        upright + on_its_side,
    )
    assert min(strips) >= 9


def test_a_near_miss_in_a_tight_column_takes_the_card_that_can_move(node):
    spot = node(
        "(board, size, spot) => forgive(board, layOutTable(size, false), spot)",
        board(columns=[long_column(30), "4D", "4H", "4C"], reserve="9D"),
        {"width": 360, "height": 550},
        {"pile": "0", "count": 21},
    )
    assert spot == {"pile": "0", "count": 20}


def test_large_print_keeps_its_size_down_a_long_column_on_the_smallest_phone(node):
    card, squeezes = node(
        """(board) => {
          const layout = layOutTable({ width: 320, height: 470 }, false, true);
          const cards = placeCards(Game.deal(board), layout).filter(({ pile }) => pile === "0");
          return [layout.card, cards.map(({ squeeze }) => squeeze)];
        }""",
        board(columns=[long_column(10)]),
    )
    assert card["width"] >= 55
    assert squeezes == [1] * 10
