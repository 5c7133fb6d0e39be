import io
import json
import os
import signal
import threading
from pathlib import Path

import pytest
from conftest import shell

import bachet


def test_progress_shows_and_ctrl_c_leaves_the_interpreter_unharmed(monkeypatch):
    shown = threading.Event()

    class Screen(io.StringIO):
        def write(self, text):
            if "counting" in text:
                shown.set()
            return super().write(text)

    def interrupt():
        shown.wait(60)
        os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr("sys.stderr", Screen())
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # This thread can run only if the call has released the GIL.
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        bachet.queens.count(22, progress=True, checkpoint="saved", timeout=90)
    assert shown.is_set() and json.loads(Path("saved").read_text())["done"]
    assert bachet.queens.count(8).value == 92


def test_a_budget_is_no_error_and_gives_no_value():
    answer = bachet.queens.count(22, timeout=0.05)
    assert (answer.status, answer.value) == ("stopped", None)


def test_a_paused_listing_blocks_nothing():
    paused = [bachet.tour.count(board=6, list=True) for _ in range(3)]
    assert bachet.slide.census("3x3").value[-1] == 2
    assert len(next(paused[0]).value) == 36


def test_a_warning_is_a_python_warning():
    with pytest.warns(RuntimeWarning, match="spin ratio"):
        bachet.mechanics.ball(aim=5, sidespin=450, wall=0.3)


def test_a_checkpoint_is_free_once_its_call_has_ended():
    answer = bachet.game.count("0.6", 500, checkpoint="kept")
    again = shell("bachet game count 0.6 500 --checkpoint kept --value")
    assert again.stdout == f"{answer.value}\n"


def test_the_command_keeps_its_best_on_sigterm():
    started = "bachet queens count 22 --checkpoint kept --json & "
    ended = shell(started + "until [ -s kept ]; do sleep 0.05; done; kill $!; wait $!")
    assert ended.returncode == 3 and json.loads(ended.stdout)["status"] == "stopped"
