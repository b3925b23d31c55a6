"""The stand-in person plays games of every notation, and leaves nothing behind."""

import ast
import builtins
import os
import random
import sys
import textwrap
import threading
import time

import pytest

from minimax_viz.students.loading import load_program
from minimax_viz.students.own_game.first_call import Openings
from minimax_viz.students.own_game.person import Enough, Person, scripts_of


class Table:
    """Their programs call `search(...)`, which we supply, so that a test sees what each search was given."""

    def __init__(self, folder, source, entry="game.py", others=(), enough=None):
        for name, text in {entry: source, **dict(others)}.items():
            (folder / name).parent.mkdir(exist_ok=True, parents=True)
            (folder / name).write_text(textwrap.dedent(text))
        self.program, self.searches, self.enough = load_program(folder / entry), [], enough
        self.sources = scripts_of(self.program)
        self.person = Person(self.program, self.code_of, lambda: len(self.searches))

    def code_of(self, filename):
        return compile(ast.parse(self.sources[filename]), filename, "exec")

    def search(self, *given):
        self.searches.append(given)
        if len(self.searches) == self.enough:
            raise Enough

    def play(self, games):
        builtins.search = self.search
        try:
            return [self.person.play() for _ in range(games)]
        finally:
            del builtins.search


NOTATIONS = {
    "from one": ("move = int(input('Move: ')); assert move > 0; 'abcdefghi'[move - 1]", 7),
    "two prompts": ("move = int(input('Row: ')), int(input('Column: ')); [[0] * 3] * 3; 'abc'[max(move)]", 7),
    "comma": ("row, column = move = tuple(map(int, input('? ').split(','))); 'abc'[max(move)]", 7),
    "square": ("move = input('Your move, such as B2: '); 'ABC'.index(move[0]), '123'.index(move[1:] or '?')", 6),
    "list": ("print('Legal: e2e4 g1f3 d2d4'); move = input('> '); ['e2e4', 'g1f3', 'd2d4'].index(move)", 3),
    "stdin": ("move = int(sys.stdin.readline()); 'abcdefg'[move]", 6),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_it_learns_a_notation_from_a_game_that_crashes_at_any_other(tmp_path, name):
    reading, variety = NOTATIONS[name]
    table = Table(tmp_path, f"import sys\nfor _ in range(4):\n    {reading}\n    search(move)")
    table.play(60)
    assert len(table.searches) >= 40 and len(set(table.searches)) >= variety


def test_it_finds_the_few_legal_journeys_of_a_piece(tmp_path):
    source = """
        LEGAL = {(f"{a}3", f"{b}4") for a, b in ("ab", "cb", "cd", "ed", "ef", "gf", "gh")}
        for _ in range(5):
            while (move := tuple(input("From and to: ").split())) not in LEGAL:
                print("No.")
            search(move)
    """
    table = Table(tmp_path, source)
    table.play(30)
    assert len(table.searches) >= 20


def test_it_tries_every_choice_of_a_menu_that_leads_to_a_search(tmp_path):
    source = """
        print("1. Two people\\n2. The computer\\n3. Quit")
        if input("Choose: ") == "2":
            while (level := input("Level (easy/medium/hard): ")) not in ("easy", "medium", "hard"):
                pass
            while (mark := input("X or O? ")) not in ("X", "O"):
                pass
            search(level, mark, input("Do you start? [y/n] ") == "y")
    """
    table = Table(tmp_path, source)
    table.play(60)
    assert [len(set(column)) for column in zip(*table.searches, strict=True)] == [3, 2, 2]
    assert len(table.searches) >= 40


PYGAME = """
    import pygame, sys
    from pygame.locals import *
    screen = pygame.display.set_mode((800, 800), RESIZABLE)
    start = pygame.font.Font(None, 30).render("Start the game", True, "red").get_rect(center=(400, 300))
    while not (pygame.mouse.get_pressed()[0] and start.inflate(20, 20).collidepoint(pygame.mouse.get_pos())):
        pygame.event.get()
    picked, moves = None, 0
    while moves < 5:
        pygame.time.Clock().tick(1)
        for event in pygame.event.get():
            if event.type == QUIT:
                sys.exit()
            if event.type == MOUSEBUTTONDOWN:
                x, y = pygame.Vector2(event.pos) // 100
                if picked and y == 4 and abs(x - picked[0]) == 1:
                    search(picked, x)
                    moves += 1
                picked = (x, y) if y == 5 and x % 2 == 0 else None
"""
TKINTER = """
    from tkinter import *
    from tkinter import messagebox
    class App(Tk):
        def __init__(self):
            super().__init__()
            self.level, self.moves = IntVar(), 0
            for level in (1, 2, 3):
                Radiobutton(self, variable=self.level, value=level).pack(side=LEFT)
            Button(self, text="Quit", command=self.destroy).pack()
            canvas = Canvas(self, width=700, height=600)
            canvas.bind("<Button-1>", lambda event: self.after(5000, self.reply, event.x // 100))
        def reply(self, column):
            search(self.level.get(), column)
            self.moves += 1
            if self.moves % 5 == 0 and not messagebox.askyesno("Over", "Again?"):
                self.quit()
    App().mainloop()
"""


def test_it_starts_a_pygame_game_and_moves_a_piece_with_two_clicks(tmp_path):
    table = Table(tmp_path, PYGAME)
    table.play(10)
    assert len(table.searches) >= 30 and len(set(table.searches)) >= 4


def test_it_clicks_all_over_a_canvas_at_every_level(tmp_path):
    table = Table(tmp_path, TKINTER)
    assert set(table.play(20)) == {"ended"}
    assert [set(column) for column in zip(*table.searches, strict=True)] == [{1, 2, 3}, set(range(7))]


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("def minimax(): pass", "has no game"),
        ("search()", "ended"),
        ("search(); search()", ""),
        ("search()\n[][0]", "raised IndexError: list index out of range (game.py, line 2)"),
        ("while True: input('Name?')", "asked 'Name?' and took none of our answers"),
        ("import time\nwhile True: time.sleep(60)", "waited for ever"),
        ("import pygame\nwhile True: pygame.event.get()", "opened a window and took none of our clicks"),
        ("import threading\nthreading.Thread(target=search).start()", "ended"),
        ("import sys\nsearch(int(sys.argv[1]), int(sys.argv[2]))", "ended"),
    ],
)
def test_it_says_how_a_game_ended(tmp_path, source, ending):
    assert Table(tmp_path, source, enough=2).play(1) == [ending]


def test_a_script_above_a_package_is_its_game_and_each_game_is_fresh(tmp_path):
    others = {
        "main.py": "from engine.bot import reply\nif __name__ == '__main__': reply(input())",
        "engine/__init__.py": "",
        "engine/rules.py": "played = []",
        "unrelated.py": "search('unrelated')",
    }
    source = "from .rules import played\ndef reply(move): played.append(move); search(len(played))"
    table = Table(tmp_path, source, "engine/bot.py", others)
    assert {os.path.basename(each) for each in table.sources} == {"main.py", "__init__.py", "rules.py", "bot.py"}
    table.play(3)
    assert table.searches == [(1,)] * 3


def test_games_repeat_and_leave_nothing_behind(tmp_path, capsys):
    source = """
        import os, random, sys, helper
        def main():
            random.seed()
            sys.path.append("elsewhere")
            sys.setrecursionlimit(50)
            os.system("exit")
            open("scores.txt", "w").close()
            print("Hello")
            search(random.random(), input())
        main()
    """

    def surroundings():
        modules = {name: sys.modules.get(name) for name in ("helper", "__main__", "pygame")}
        settings = sys.path[:], sys.meta_path[:], sys.stdout, sys.getrecursionlimit(), os.getcwd(), random.getstate()
        return modules, settings, dict(vars(builtins)), time.sleep, threading.Thread.start, set(tmp_path.iterdir())

    runs = []
    for _ in range(2):
        table = Table(tmp_path, source, others={"helper.py": ""})
        before = surroundings()
        table.play(5)
        assert surroundings() == before
        runs.append(table.searches)
    assert runs[0] == runs[1] and len(set(runs[0])) == 5
    assert not capsys.readouterr().out


def test_first_calls_are_built_from_the_programs_own_parts(tmp_path):
    source = """
        AI_PIECE, PLAYER_PIECE = 7, 8
        def create_board(): return [0] * 4
        def minimax(board, depth, alpha, beta, maximizing_player, piece):
            board.append(0)
            return len(board), depth, alpha, beta, maximizing_player, piece
        class Bot:
            def __init__(self, depth): self.depth = depth
            def choose(self, state): return self.depth, state
    """
    program = Table(tmp_path, source).program
    calls = Openings(program).calls(program.modules[0].minimax)
    assert calls[0]() == calls[0]() == (5, 3, float("-inf"), float("inf"), True, 7)
    assert len(calls) <= 24 and {call()[4:] for call in calls[:5]} == {(True, 7), (True, 8), (False, 7)}
    assert Openings(program).calls(program.modules[0].Bot.choose)[0]() == (3, [0] * 4)
