import pytest

from istanbul.tui.cells import reach
from istanbul.tui.present.namesakes import told_apart
from istanbul.tui.symbols import set_simplifier, to_ascii

COMPANIES = [
    ("Bartholomew Williams", "Bartholomew Will 2", "Bartholomew Will 3"),
    ("Anne-Charlotte Morel", "Anne-Charlotte Petit", "Anne-Charlotte Sorel", "Anne-Charlotte"),
    ("aaaaaaaaaXaaaaaaaaaa", "aaaaaaaaaYaaaaaaaaaa", "aaaaaaaaaaaaaaaaaaaa"),
    ("Иван", "Олег", "Ivan", "李明", "黎明"),
    ("王" * 19 + "一", "王" * 19 + "二"),
    ("Zoé", "Zoe", "ZOE", "Zoe#A"),
    ("Ada", "Ada", "", "\u200b"),
    ("😀", "😁", "👩\u200d🚀", "👨\u200d🚀"),
]


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("names", COMPANIES, ids=range(len(COMPANIES)))
def test_no_two_names_read_the_same_at_any_width(names, ascii):
    set_simplifier(to_ascii if ascii else None)
    for width in range(4, 21):
        shown = [to_ascii(name) if ascii else name for name in told_apart(names, width)]
        assert len({name.casefold() for name in shown}) == len(names), shown
        assert all(0 < reach(name) <= width for name in shown), shown


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Ada", "Bartholomew Williams"), ("Ada", "Bartholomew…")),
        (("Bartholomew Will 2",), ("Bartholom… 2",)),
        (("Anne-Charlotte Morel", "Anne-Charlotte Petit"), ("Anne-C…Morel", "Anne-C…Petit")),
        (("Jean-Baptiste A Roux", "Jean-Baptiste B Roux"), ("Jean-…A Roux", "Jean-…B Roux")),
        (("Ada", "Ada"), ("Ada#A", "Ada#B")),
    ],
)
def test_a_name_keeps_its_start_and_what_sets_it_apart(names, shown):
    assert told_apart(names, 12) == shown
