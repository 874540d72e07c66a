"""Letters are turned into ranks by the deck's alphabet, which nobody sets."""

import json
from itertools import count
from random import Random

import pytest
from lettered import face_of, photograph, printed, sighting

from companion.counters.hands import PhaseHandCounter
from companion.counters.won import WonCardsCounter
from companion.review import review_shots
from datasets.games.dealing import NAMES, deal
from scorekeeper import Card, Hearts, Phase10, Phase10Rules, Spades, SpadesRules
from scorekeeper.cards import ALL_CARDS, BIG_JOKER, DECK, LITTLE_JOKER
from scorekeeper.tricks.questions import is_sure
from trickwatch.cli import main
from vision.alphabets import Sitting, as_likely_one_deck, as_one_deck
from vision.printed import ALPHABETS
from vision.review.assignment import namings
from vision.review.dispute import read_dispute

FOUR = NAMES[:4]


def one_each(faces):
    return [[sighting(face)] for face in faces.split()]


def named(pictures):
    return " ".join(str(seen.card) for picture in pictures for seen in picture)


def test_a_lone_v_is_either_of_two_cards():
    seen = sighting("VH")
    assert (str(seen.card), str(seen.other_card)) == ("JH", "QH")
    assert seen.confidence < 0.8
    assert seen.clarity == pytest.approx(0.999)


@pytest.mark.parametrize(("face", "card"), [("BH", "JH"), ("DS", "QS"), ("TC", "AC"), ("KnD", "JD"), ("HH", "KH")])
def test_any_other_lone_letter_loses_no_confidence(face, card):
    ((seen,),) = as_one_deck(one_each(face))
    assert (str(seen.card), seen.other_card, seen.confidence) == (card, None, pytest.approx(0.999))


@pytest.mark.parametrize(
    ("faces", "card"),
    [
        ("VH HS BC", "QH"),
        ("VH RS DC", "JH"),
        ("VH AS AC AD AH RS DC", "JH"),  # French courts with an A for the ace
        ("VH RS RC RD DS DC DD 1S HS BS", "JH"),  # two misreads
        ("VH RS DS 1S BC BC BC BC", "JH"),  # one misread, in four photographs
    ],
)
def test_the_other_letters_tell_what_a_v_is(faces, card):
    ((seen,), *_) = as_one_deck(one_each(faces))
    assert (str(seen.card), seen.confidence > 0.97) == (card, True)


@pytest.mark.parametrize("faces", ["VH VS VC VD", "VH AS AC", "VH RS DS HS BS", "VH KS QS JS"])
def test_letters_that_do_not_tell_leave_a_v_in_doubt(faces):
    ((seen,), *_) = as_one_deck(one_each(faces))
    assert seen.confidence < 0.9


def test_a_letter_that_the_alphabet_lacks_counts_for_less():
    *_, (stray,), (own,) = as_one_deck(
        [*one_each("KS QS JS QH JH"), *([sighting(f, chance=0.8)] for f in ("TC", "AC"))]
    )
    assert stray.confidence < 0.4
    assert own.confidence == pytest.approx(0.8)


def test_pictures_of_two_decks_are_not_taken_for_one():
    pictures = [
        [sighting(face) for face in faces.split()] for faces in ["RS DS 1S"] * 5 + ["HC BC VC", "VH", "RC VD DC"]
    ]
    *_, dutch, (lone,), french = as_likely_one_deck(pictures)
    assert "QC" in named([dutch])
    assert "JD" in named([french])
    assert lone.confidence < 0.8


class Evening:
    """Cards land every two seconds, and each keeps the chances that the sitting last gave for it."""

    def __init__(self):
        self.sitting, self.ids, self.time, self.chances = Sitting(), count(1), 0.0, {}

    def land(self, face):
        id, self.time = next(self.ids), self.time + 2
        for each in [id, *self.sitting.note(id, self.time, printed(face))]:
            self.chances[each] = self.sitting.chances(each)
        return id

    def play(self, cards, alphabet, pause=40):
        self.time += pause
        return {self.land(face_of(card, alphabet)): card for card in cards}

    def chance_of(self, id, card):
        return self.chances[id][ALL_CARDS.index(card)]


def test_a_v_that_landed_first_is_put_right():
    evening = Evening()
    first = evening.land("VS")
    assert evening.chance_of(first, Card.parse("QS")) < 0.5
    for face in ("2S", "HS", "BC", "HC"):
        evening.land(face)
    assert evening.chance_of(first, Card.parse("QS")) > 0.99


@pytest.mark.parametrize(
    "decks", [["french", "dutch"] * 2, ["french"] * 3 + ["dutch"], ["english", "dutch", "russian"]], ids=" ".join
)
def test_decks_that_change_between_deals_are_each_read_by_their_own_letters(decks):
    evening, rng, played = Evening(), Random(1), {}
    for alphabet in decks:
        vs = [card for card in DECK if face_of(card, alphabet).startswith("V")]
        others = rng.sample([card for card in DECK if card not in vs[:2]], 52 - len(vs[:2]))
        played |= evening.play([*vs[:1], *others, *vs[1:2]], alphabet)  # a V first and last, where it is hardest
    assert min(evening.chance_of(id, card) for id, card in played.items()) > 0.9


def test_a_change_of_deck_with_no_pause_leaves_the_v_between_them_in_doubt():
    evening = Evening()
    evening.play([card for card in DECK if card.rank > 11], "french")
    between = evening.land("VS")
    evening.play([card for card in DECK if card.rank > 12], "dutch", pause=0)
    assert evening.chances[between].max() < 0.8


def test_a_deal_with_no_letter_but_v_is_in_doubt_where_two_decks_take_turns():
    evening = Evening()
    for alphabet in ("french", "dutch", "french"):
        evening.play([card for card in DECK if card.rank > 10], alphabet)
    (lone,) = evening.play([Card.parse("QS")], "dutch")
    evening.play([card for card in DECK if card.rank > 10], "french")
    assert evening.chances[lone].max() < 0.9


def test_two_misreads_do_not_turn_a_sitting():
    evening = Evening()
    played = evening.play(Random(2).sample(DECK, 52), "french")
    evening.land("HS")
    evening.land("BS")
    played[evening.land("VS")] = Card.parse("JS")
    assert min(evening.chance_of(id, card) for id, card in played.items()) > 0.5


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_review_reads_its_photographs_as_one_deck(alphabet):
    dealt = deal(Random(3), FOUR)
    faces = [[(seat, face_of(card, alphabet)) for seat, card in trick] for trick in dealt.tricks]
    review = review_shots([photograph(*each) for each in enumerate(faces)], FOUR, dealt.rules, "seats")
    assert [play.card for play in review.game.deal.plays] == [card for trick in dealt.tricks for _, card in trick]
    assert is_sure(review.game.deal)


def test_a_card_that_is_read_twice_in_one_place_takes_no_other_cards_seat():
    dealt = deal(Random(3), FOUR)
    shots = [photograph(n, [(seat, str(card)) for seat, card in trick]) for n, trick in enumerate(dealt.tricks)]
    for seen in list(shots[5].sightings):
        shots[5].sightings.append(sighting(str(seen.card), complex(*seen.centre) + 5))
    review = review_shots(shots, FOUR, dealt.rules, "seats")
    assert (review.game.totals, is_sure(review.game.deal)) == (dealt.game().totals, True)


def test_a_dispute_reads_both_photographs_as_one_deck():
    shots = [photograph(n, enumerate(faces.split())) for n, faces in enumerate(["VS 2S 3S 4H", "HS BS 5S 6S"])]
    _, sightings = read_dispute(shots, Hearts(FOUR).terms)
    assert Card.parse("QS") in [seen.card for seen in sightings.values()]


def test_a_count_of_won_cards_finds_the_dutch_queen_in_a_pile_of_her_own():
    game = Hearts(FOUR)
    counter = WonCardsCounter(game)
    for pile in ([sighting("VS")], [sighting(face_of(card, "dutch")) for card in DECK if card.suit == "H"], []):
        counter.see(pile)
        counter.next_pile()
    counter.score({})
    assert list(game.totals.values()) == [13, 13, 0, 0]


def test_a_count_of_hands_remembers_the_letters_of_earlier_ones():
    counter = PhaseHandCounter(Phase10(FOUR, Phase10Rules(cards="ordinary")))
    counter.see([sighting("HS"), sighting("BC")])
    counter.next_player()
    counter.see([sighting("VD")])
    assert [card.number for card in counter.hand] == [12]


def test_a_review_that_cannot_tell_the_queen_from_the_jack_gives_its_points_an_even_chance():
    dealt = deal(Random(4), FOUR)
    shots = [photograph(n, [(seat, str(card)) for seat, card in trick]) for n, trick in enumerate(dealt.tricks)]
    assert review_shots(shots, FOUR, dealt.rules, "seats").report()["deals"][0]["chance"] > 0.99
    either = {"QS", "JS"}
    faces = [[(seat, "VS" if str(card) in either else str(card)) for seat, card in trick] for trick in dealt.tricks]
    (report,) = review_shots([photograph(*each) for each in enumerate(faces)], FOUR, dealt.rules, "seats").report()[
        "deals"
    ]
    assert (report["sure"], report["chance"]) == (False, pytest.approx(0.5, abs=0.02))


def test_read_takes_its_files_for_one_deck_and_a_lone_v_for_either_card(shared, capsys):
    folder = shared / "photos" / "dutch"
    truth = json.loads((folder / "truth.json").read_text())
    assert not main(["read", "--json", *(str(folder / name) for name in truth)])
    cards = [card for entry in json.loads(capsys.readouterr().out) for card in entry["cards"]]
    assert [[card["card"]] for card in cards] == list(truth.values())
    assert min(card["confidence"] for card in cards) > 0.95
    assert not main(["read", "--json", str(folder / "03.jpg")])
    ((lone,),) = [entry["cards"] for entry in json.loads(capsys.readouterr().out)]
    assert (lone["card"], lone["or"], lone["confidence"] < 0.8) == ("JH", "QH", True)


@pytest.mark.parametrize("order", [1, -1])
def test_the_coloured_joker_is_taken_for_the_big_one_and_the_other_way_stays_a_rival(order):
    coloured, plain = (sighting(face).with_joker_as_card() for face in ("JOKERH", "JOKERS"))
    pack = sorted(Spades(FOUR, SpadesRules(top_trumps="jokers")).terms.cards)
    best, rival = namings([coloured, plain][::order], pack)
    assert (best[coloured], best[plain], rival[coloured]) == (BIG_JOKER, LITTLE_JOKER, LITTLE_JOKER)


def test_a_coloured_joker_lands_as_the_big_one_but_not_surely():
    evening = Evening()
    assert 0.7 < evening.chance_of(evening.land("JOKERD"), BIG_JOKER) < 0.9
