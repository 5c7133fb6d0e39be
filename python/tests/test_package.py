import doctest
import runpy
import subprocess
import sys
import urllib.request
from pathlib import Path

import nbclient
import nbformat
import pytest
from conftest import ROOT, blocks, shell

import bachet


def test_the_command_comes_without_a_second_engine():
    assert shell("bachet queens count 8 --value").stdout == "92\n"
    assert shell("bachet queens count 99").returncode == 2
    assert Path(sys.executable).with_name("bachet").stat().st_size < 1_000_000


def test_the_command_serves():
    command = ["bachet", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip() + "api/ask"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            reply = direct.open(address, b'{"ask": "queens count", "input": {"n": 8}}')
            assert b'"value":"92"' in reply.read()
        finally:
            server.kill()


def test_the_stubs_are_those_of_the_catalogue():
    for name, text in runpy.run_path(str(ROOT / "python/tools/stubs.py"))["stubs"]().items():
        assert Path(bachet.__file__).with_name(name).read_text() == text, (
            "run python/tools/stubs.py"
        )


def test_the_stubs_serve_a_type_checker():
    Path("user.py").write_text(
        "import bachet\n"
        "print(bachet.slide.solve([[1, 2], [0, 3]], timeout=1).status, bachet.treize().value)\n"
        "print([answer.value for answer in bachet.queens.count(range(4, 9))])\n"
        "print(next(bachet.hanoi.solve(3, list=True)).explain())\n"
        "bachet.queens.count(8, distnct=True)\n"
    )
    errors = [
        line for line in shell("mypy --strict user.py").stdout.split("\n") if "error:" in line
    ]
    assert errors and all(line.startswith("user.py:5:") for line in errors)


@pytest.mark.parametrize("page", ["README.md", "docs/games.md", "docs/python.md", "docs/states.md"])
def test_the_docs(page):
    text = "\n".join([*blocks(page, "pycon"), bachet.__doc__])
    test = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 3 and not result.failed


def test_the_notebook():
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 8
