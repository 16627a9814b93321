"""Everything that `import pzc` offers. It is all imported together, on first use."""

from importlib import import_module

from pzc.api.backends import BackendInfo as BackendInfo
from pzc.api.backends import list_backends as list_backends
from pzc.api.book import Book as Book
from pzc.api.book import book as book
from pzc.api.book import sheet as sheet
from pzc.api.check import check as check
from pzc.api.compile import compile as compile
from pzc.api.convert import convert as convert
from pzc.api.count import count as count
from pzc.api.decode import decode as decode
from pzc.api.deduce import Deduction as Deduction
from pzc.api.deduce import deduce as deduce
from pzc.api.explain import Explanation as Explanation
from pzc.api.explain import explain as explain
from pzc.api.fill import fill as fill
from pzc.api.generate import generate as generate
from pzc.api.genre_search import search_genres as search_genres
from pzc.api.genres import Genre as Genre
from pzc.api.genres import describe_genre as describe_genre
from pzc.api.genres import list_genres as list_genres
from pzc.api.grade import Grade as Grade
from pzc.api.grade import grade as grade
from pzc.api.init import NewCorpus as NewCorpus
from pzc.api.init import init as init
from pzc.api.keys import AnswerKey as AnswerKey
from pzc.api.keys import keys as keys
from pzc.api.load import load as load
from pzc.api.load import load_all as load_all
from pzc.api.load import loads as loads
from pzc.api.load import loads_all as loads_all
from pzc.api.minimize import minimize as minimize
from pzc.api.objects import Puzzle as Puzzle
from pzc.api.objects import Result as Result
from pzc.api.objects import Solution as Solution
from pzc.api.pin import Pinning as Pinning
from pzc.api.pin import pin as pin
from pzc.api.render import render as render
from pzc.api.samples import sample_puzzle as sample_puzzle
from pzc.api.solve import solve as solve
from pzc.api.steps import SolvePath as SolvePath
from pzc.api.steps import steps as steps
from pzc.api.verify import Verification as Verification
from pzc.api.verify import verify as verify
from pzc.grammar.diagnostics import PzError as PzError

# Python can deadlock if one thread first imports a package while another imports a module of it.
# So the packages that are otherwise imported on first use are imported here.
for _package in ("formats.penpa", "formats.puzzlink", "pictures.svg", "pictures.terminal"):
    import_module(f"pzc.{_package}")
for _package in ("compiler.check", "compiler.data"):
    import_module(f"pzc.{_package}")
