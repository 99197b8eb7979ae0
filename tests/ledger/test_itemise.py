from markdown_it import MarkdownIt

from surefoot.ledger import Ledger, read_ledger
from surefoot.ledger.itemise import distance_unit, itemise, totals_line
from surefoot.ledger.tables import read_table


def test_plain_items_are_listed_with_their_totals():
    assert itemise(read_ledger("We drove 5.5 miles to the zoo. Tickets were $55.")) == (
        "| Item    |   Cost |\n| ------- | -----: |\n| Tickets | $55.00 |\n\n"
        "| Item       |  Distance |\n| ---------- | --------: |\n| To the zoo | 5.5 miles |\n\n"
        "**Total cost: $55.00**\n\n**Total distance: 5.5 miles**"
    )


def test_multipliers_shares_and_what_was_left_out_are_shown():
    shown = itemise(
        read_ledger("I had two $8 beers and skipped the $40 tour. The cab was $30 split three ways.")
    )
    assert "$8 × 2" in shown
    assert "$30 ÷ 3" in shown
    assert "Left out:\n\n- $40 (tour): it was not spent" in shown


def test_a_doubtful_total_is_never_shown_as_verified():
    ledger = read_ledger("Tickets are $20. We walked 2 miles.")
    assert totals_line(ledger).startswith(
        "Total cost: $20.00 (best reading, not verified). Total distance: 2"
    )
    assert "Tickets (?)" in itemise(ledger)


def test_the_distance_is_in_the_preferred_unit_or_the_writers_own():
    ledger = read_ledger("We walked 1 mile and drove 30 km.")
    assert [distance_unit(ledger, units) for units in (None, "imperial")] == ["kilometer", "mile"]


def test_labels_stay_text():
    label = "<b>x</b> [a](http://e.test) | *y* `z` \x1b[31m &amp;"
    shown = itemise(read_table([["Item", "Amount"], [label, "5"]]))
    page = MarkdownIt().enable("table").render(shown)
    assert "&lt;b&gt;x&lt;/b&gt; [a](http://e.test) | *y* `z` [31m &amp;amp;" in page


def test_a_long_table_is_shortened_and_still_totalled():
    shown = itemise(read_table([["Item", "Amount"], *[["Tea", "2"]] * 2000]))
    assert len(shown.splitlines()) < 30
    assert "1,980 more" in shown
    assert "$4,000.00" in shown


def test_an_empty_ledger_says_so():
    assert itemise(Ledger()) == "I found no costs or distances."
