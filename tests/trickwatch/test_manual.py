import re
import tomllib

import pytest
from tables import ROOT

import scorekeeper
from scorekeeper import Phase10Rules, Rules, read_notation
from scorekeeper.games import KINDS
from scorekeeper.tricks.reader import keywords_of

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "models" / "MODEL_CARD.md", *sorted((ROOT / "docs").glob("*.md"))]
KEYWORDS = {word for kind in KINDS.values() if kind.tricks for word in keywords_of(kind.start)}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def examples(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_leads_somewhere(file):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        target = file.parent / path if path else file
        assert target.is_file(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_examples_work():
    (program,) = examples("library", "python")
    exec(program, names := {})
    assert names["game"].deal.infractions
    assert [read_notation(text).kind for text in examples("notation", "text")] == ["hearts", "spades", "phase10", "pad"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("house-rules", [*Rules.described(), *Rules.PRESETS]),
        ("phase10", [*Phase10Rules.described(), *Phase10Rules.PRESETS]),
        (
            "games",
            [
                word
                for kind in KINDS.values()
                if kind.rules not in (Rules, Phase10Rules)
                for word in (*kind.rules.described(), *kind.rules.PRESETS)
            ],
        ),
        ("library", scorekeeper.__all__),
        ("notation", [word for word in KEYWORDS if word not in ("deal", "players")]),
    ],
)
def test_nothing_public_is_left_out(name, words):
    assert [word for word in words if f"`{word}" not in page(name)] == []


def test_the_changelog_opens_with_this_version_and_versions_rise():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    listed = re.findall("^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    numbers = [tuple(map(int, each.split("."))) for each in listed]
    assert listed[0] == version
    assert numbers == sorted(set(numbers), reverse=True)
