"""Every house rule can be said in the table's words."""

import re

import pytest

from scorekeeper.games import KINDS
from scorekeeper.hearts.rules import Rules
from scorekeeper.presets import offered_presets, save_preset


def is_a_sentence(text):
    return len(text.split()) >= 3 and not text[0].islower() and not re.search(r"[a-z]-[a-z]|[{}]|\.$", text)


@pytest.mark.parametrize("kind", KINDS)
def test_every_choice_of_every_rule_has_a_sentence_of_its_own(kind):
    rules = KINDS[kind].rules
    for name, about in rules.described().items():
        values = about.choices or {*about.sentences, "7", rules().options()[name]}
        sentences = [about.sentence(value) for value in values]
        assert all(map(is_a_sentence, sentences)), (name, sentences)
        assert len(set(sentences)) == len(sentences), name


@pytest.mark.parametrize("kind", KINDS)
def test_every_preset_has_a_title(kind):
    rules = KINDS[kind].rules
    assert rules.TITLES.keys() == rules.PRESETS.keys()
    assert len(set(rules.TITLES.values())) == len(rules.TITLES)


def test_rules_say_how_they_differ_from_the_standard_ones():
    ours = Rules.preset("omnibus").with_options({"target": "50"})
    assert ours.differences(Rules()) == ["The game ends when a total reaches 50", "J♦ takes 10 off its taker's score"]
    assert ours.sentences()["first-lead"] == "The holder of the lowest club leads it"


def test_a_tables_own_rules_are_offered_first(tmp_path):
    file = tmp_path / "hearts-presets.toml"
    save_preset(Rules(target=50), "Gran's", file)
    save_preset(Rules(target=75), "Friday club", file)
    offered = offered_presets(Rules, file)
    assert [preset.title for preset in offered[:3]] == ["Friday club", "Gran's", "Standard rules"]
    assert (offered[0].rules.target, offered[0].own, offered[2].own) == (75, True, False)
