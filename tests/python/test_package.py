"""What is exported and required, the manual's snippets, and the examples."""

import importlib.metadata
import inspect
import pathlib
import re
import subprocess
import sys

import pytest

import segdist

ROOT = pathlib.Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    """Each is padded so that a traceback has the page's line numbers."""
    text = page.read_text()
    found = re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, block.start(1)) + block[1] for block in found]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_snippets(page, capsys, tmp_path, monkeypatch):
    """A page's blocks share their names. A comment after a print is what it prints, but for spacing."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in blocks(page):
        exec(compile(block, page, "exec"), names)
        printed = capsys.readouterr().out
        promised = re.findall(r"^ *print\(.*\) +# (.*)$", block, re.MULTILINE)
        assert re.search(".*".join(re.escape("".join(text.split())) for text in promised), "".join(printed.split()))


@pytest.mark.parametrize("example", sorted((ROOT / "docs/examples").glob("*.py")), ids=lambda path: path.name)
def test_examples(example, tmp_path):
    expected = ROOT / "tests/examples/expected" / f"{example.stem}.txt"
    subprocess.run([ROOT / "tests/examples/check-output", expected, sys.executable, example], cwd=tmp_path, check=True)


def test_nothing_spare_is_exported_and_all_is_described():
    assert sorted(name for name in dir(segdist) if not name.startswith("_")) == sorted(segdist.__all__)
    for name in segdist.__all__:
        thing = getattr(segdist, name)
        members = [member for name, member in inspect.getmembers(thing) if not name.startswith("_")]
        for part in [thing, *filter(None, members)]:
            assert part.__doc__, part


def test_metadata():
    assert segdist.__version__ == importlib.metadata.version("segdist")
    assert [re.match(r"\w+", line)[0] for line in importlib.metadata.requires("segdist")] == ["numpy"]
    assert pathlib.Path(segdist.__file__).with_name("py.typed").exists()
    assert segdist.isa() in ("portable", "avx2", "avx512", "neon")
