"""Tests that drive Gloam through `gloam-bots --control`. Run them with `python3 -m pytest`.

They need only Python's standard library, and gloam-bots in $GLOAM_BIN or on the PATH.
"""

import base64
import json
import os
import struct
import subprocess
from typing import Any

Json = dict[str, Any]


class Game:
    """A local server and its players. Time passes only when a request makes it."""

    def __init__(self, seed: int = 1, mode: str = "classic") -> None:
        program = os.path.join(os.environ.get("GLOAM_BIN", ""), "gloam-bots")
        self.process = subprocess.Popen(
            [program, "--local", "--seed", str(seed), "--server-option", f"mode={mode}", "--control"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
        assert self.process.returncode == 0

    def ask(self, **request: Any) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer: Json = json.loads(self.process.stdout.readline())
        return answer

    def do(self, *lines: str) -> None:
        for line in lines:
            answer = self.ask(line=line)
            assert answer["ok"], f"{line}: {answer['error']}"

    def observe(self, player: str, **request: Any) -> Json:
        answer = self.ask(observe=player, **request)
        assert answer["ok"], answer["error"]
        observation: Json = answer["observation"]
        return observation


def test_an_agent_turns_to_a_stalker_and_kills_it() -> None:
    with Game() as game:
        game.do("stage peace", "ada join", "stage ada spawn stalker 3", "ada turn 120")
        controls: Json = {}
        events = []
        for _ in range(300):
            seen = game.observe("ada", controls={"ada": controls}, step=2)
            events += [event["event"] for event in seen["events"]]
            bearings = [thing["bearing"] for thing in seen["things"] if thing["kind"] == "stalker"]
            controls = {"turn": bearings[0] / 2, "fire": abs(bearings[0]) < 5} if bearings else {"fire": False}
        assert "kill" in events
        assert seen["kills"] == 1


def test_a_potion_heals() -> None:
    with Game() as game:
        game.do("stage peace", "ada join", "stage ada health 50")
        assert game.observe("ada")["health"] == 50
        game.do("stage ada give potion", "ada wait potion")
        assert game.observe("ada", step=30)["health"] == 70


def test_a_shuttered_torch_burns_no_oil() -> None:
    with Game(mode="expedition") as game:
        game.do("stage peace", "ada join", "ada ready", "ada wait landing")
        shut = game.observe("ada", controls={"ada": {"shutter": True}}, step=30)["journey"]["fuel_ticks"]
        assert game.observe("ada", step=600)["journey"]["fuel_ticks"] == shut
        assert game.observe("ada", controls={"ada": {"shutter": False}}, step=600)["journey"]["fuel_ticks"] < shut


def test_a_picture_has_the_size_that_was_asked_for() -> None:
    with Game() as game:
        game.do("ada join")
        png = base64.b64decode(game.observe("ada", picture={"width": 160, "height": 90})["picture"]["base64"])
        assert png.startswith(b"\x89PNG")
        assert struct.unpack(">II", png[16:24]) == (160, 90)


def test_an_error_leaves_the_game_running() -> None:
    with Game() as game:
        game.do("stage peace", "ada join")
        assert game.ask(line="ada dance")["error"]["kind"] == "bad_line"
        assert game.ask(line="ada expect health < 5 within 1")["error"]["got"] == "health = 100"
        assert game.observe("ada")["life"] == "alive"


def test_the_same_seed_gives_the_same_game() -> None:
    def play(seed: int) -> Json:
        with Game(seed) as game:
            game.do("ada join", "ada play")
            return game.observe("ada", step=1800)

    assert play(5) == play(5)
    assert play(5) != play(6)
