import ast
from collections import defaultdict

from tables import ROOT

SHIPPED = ("scorekeeper", "vision", "companion", "phones", "gui", "trickwatch")


def test_no_two_classes_share_a_name():
    """But for the inside of the tracker, which the rest of the code does not see."""
    files_by_name = defaultdict(list)
    for package in SHIPPED:
        for file in (ROOT / package).rglob("*.py"):
            if file.is_relative_to(ROOT / "vision" / "tracker"):
                continue
            for node in ast.parse(file.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    files_by_name[node.name].append(str(file.relative_to(ROOT)))
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
