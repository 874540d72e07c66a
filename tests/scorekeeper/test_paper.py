"""Each game's sheet is laid out as its paper one is."""

from tables import FOUR, LEGAL

from scorekeeper import export, read_notation
from scorekeeper.games import sheet
from scorekeeper.paper import lay_out_paper
from scorekeeper.paper_forms import as_text


def game_of(kind, *lines, players=FOUR):
    return read_notation("\n".join([f"game: {kind}", f"players: {', '.join(players)}", *lines]))


def read_off(game, with_next=False):
    """Each row as a reader would say it: by side, and then by column."""
    paper = lay_out_paper(sheet(game), with_next)
    return [
        {
            group.label: {column.label: cell.in_words for column, cell in zip(group.columns, cells, strict=True)}
            for group, cells in zip(paper.groups, row.cells, strict=True)
        }
        for row in paper.rows
    ]


def test_hearts_has_the_pass_running_totals_the_queen_and_the_moon():
    first, second = read_off(game_of("hearts", *LEGAL, "deal", "points: 0 26 0 0"))
    assert (first[""], second[""]) == ({"Pass": "Left"}, {"Pass": "Right"})
    assert first["Ann"] == {"Points": "15, took the queen", "Total": "15"}
    assert (second["Ann"]["Total"], second["Ben"]["Points"]) == ("41", "0, shot the moon")


def test_typed_points_mark_the_queen_only_where_they_show_who_took_her():
    certain, open_ = read_off(game_of("hearts", "deal", "points: 14 12 0 0", "deal", "points: 13 13 0 0"))
    assert (certain["Ann"]["Points"], open_["Ann"]["Points"]) == ("14, took the queen", "13")


def test_spades_has_one_group_for_each_side():
    deals = "deal", "bids: 3 nil 4 5", "taken: 4 0 4 5", "deal", "bids: 3 3 3 3", "taken: 1 5 2 5"
    first, second = read_off(game_of("spades", *deals))
    assert list(first) == ["", "Ann & Cat", "Ben & Dan"]
    assert first["Ben & Dan"] == {"Bid": "nil+5", "Tricks": "5", "Bags": "0", "Points": "150", "Total": "150"}
    assert second["Ann & Cat"] == {"Bid": "3+3", "Tricks": "3", "Bags": "1", "Points": "-60", "Total": "11"}


def test_oh_hell_rings_a_bid_that_was_made_and_ends_in_the_next_deal():
    played, coming = read_off(game_of("oh-hell", "deal", "trump: H", "bids: 3 0 4 5", "taken: 3 0 3 4"), True)
    assert (played[""], coming[""]["Cards"]) == ({"Cards": "10", "Trumps": "♥"}, "9")
    assert played["Ann"] == {"Bid": "3, made", "Took": "3", "Total": "13"}
    assert (played["Cat"]["Bid"], coming["Ann"]["Total"]) == ("4", "")


def test_a_penalty_is_said_where_the_sheet_has_no_column_for_points():
    game = game_of("oh-hell")
    game.adjust({"Ben": -5}, "late", first=False)
    assert "Ben -5; late" in as_text(sheet(game))


def test_euchre_has_trumps_the_maker_and_tricks():
    (row,) = read_off(game_of("euchre", "deal", "trump: H", "maker: Ann alone", "taken: 5 0 0 0"))
    assert row[""] == {"Trumps": "♥", "Maker": "Ann alone"}
    assert row["Ann & Cat"] == {"Tricks": "5", "Points": "4", "Total": "4"}


def test_phase_10_ticks_the_phases_that_were_made():
    first, second = read_off(game_of("phase10", "0* 15* 35 60", "5 0* 5* 5*"))
    assert (first["Ann"]["Phase"], first["Cat"]["Phase"]) == ("1, made", "1")
    assert second["Ann"] == {"Phase": "2", "Points": "5", "Total": "5"}


def rubber_of(*results, rules=""):
    deals = [f"deal\ncontract: {contract}\nmade: {made}" for contract, made in results]
    return game_of("bridge", "set: scoring=rubber", rules, *deals)


def down_the_sheet(game):
    """The captions, and each row's label and points, from the top."""
    paper = lay_out_paper(sheet(game))
    lines = []
    for place, laid in enumerate(paper.rows):
        lines += [caption.text for caption in paper.captions_before(place)]
        lines.append((laid.row.label, *(cell.text for (cell,) in laid.cells[1:])))
    return lines + [caption.text for caption in paper.captions_before(len(paper.rows))]


def test_a_rubber_has_bonuses_above_the_line_tricks_below_it_and_a_rule_after_a_game():
    game = rubber_of(("4H Ann", 11), ("3NT Cat", 8), ("2S Ben", 8))
    assert down_the_sheet(game) == [
        "Above the line",
        ("Deal 2", "", "100"),
        ("Deal 1", "30", ""),
        "Below the line",
        ("Deal 1", "120", ""),
        ("Deal 3", "", "60"),
    ]
    assert [laid.row.ruled for laid in lay_out_paper(sheet(game)).rows] == [False, False, True, False]
    page, text = export(game, "html"), as_text(sheet(game))
    assert page.count('<tr class="ruled">') == page.count('<tr class="line">') == page.count("Game to Ann") == 1
    assert text.index(" 30") < text.index("====") < text.index(" 120") < text.index("----") < text.index(" 60")


def test_each_rubber_has_its_own_line_and_the_line_is_there_with_nothing_below_it():
    game = rubber_of(("4H Ann", 10), ("3NT Cat", 9), ("1C Ben", 6), rules="set: deals=8")
    assert down_the_sheet(game) == [
        *("Above the line", ("Deal 2", "700", ""), "Below the line", ("Deal 1", "120", ""), ("Deal 2", "100", "")),
        *("Above the line", ("Deal 3", "50", ""), "Below the line"),
    ]


def test_a_rubbers_columns_add_up_with_a_penalty_points_by_hand_and_an_early_end():
    game = rubber_of(("4H Ann", 11), ("2S Ben", 8))
    game.write_points({"Ann": 100, "Cat": 100}, game.deals[0].id)
    game.adjust({"Ben": -5, "Dan": -5}, "late", first=False)
    game.end()
    rows = [line for line in down_the_sheet(game) if isinstance(line, tuple)]
    sums = [sum(int(row[side] or 0) for row in rows) for side in (1, 2)]
    assert sums == [game.totals["Ann"], game.totals["Ben"]] == [400, 155]


def test_new_partners_whose_totals_differ_keep_their_own_columns():
    game = game_of("whist", "deal", "trump: H", "taken: 9 4 0 0")
    game.reseat(["Ann", "Cat", "Ben", "Dan"])
    assert [group.total for group in lay_out_paper(sheet(game)).groups] == ["", "3", "0", "3", "0"]


def test_seven_players_have_short_names_that_differ():
    players = ["Alexandra", "Alexander", "Al", "Ben", "Benjamin", "Catherine", "Zoë"]
    groups = lay_out_paper(sheet(game_of("oh-hell", players=players))).groups[1:]
    assert [group.short for group in groups] == ["Al1", "Al2", "Al", "Ben", "Be5", "Cat", "Zoë"]
    assert [column.label for column in groups[0].columns if not column.folds] == ["Bid", "Total"]


def test_a_name_stays_text_on_the_page():
    page = export(game_of("spades", players=["<b>", "Ben", "Cat", "Dan"]), "html")
    assert "&lt;b&gt; &amp; Cat" in page and "<b> " not in page
