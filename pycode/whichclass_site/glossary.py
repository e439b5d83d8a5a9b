"""Reads the glossary file, in which each term is defined once."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import yaml
from markdown import Markdown

from whichclass_site.authoring.source import ID, unknown
from whichclass_site.errors import AuthoringError

SOURCE = "docs/glossary.yml"
URL = "glossary/"
FIELDS = ["means", "example", "also", "forms", "id"]
PLURALS = [("", ""), ("s", ""), ("es", ""), ("ies", "y")]


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    topic: str
    means: str  # HTML
    example: str  # HTML
    also: tuple[str, ...]  # other names, shown to readers
    forms: tuple[str, ...]  # other spellings, which only need to resolve


class Glossary:
    def __init__(self, text: str) -> None:
        self.terms: dict[str, Term] = {}
        self._spellings: dict[str, Term] = {}
        renderer = Markdown(extensions=["smarty"])
        try:
            tree = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = "Put quotes around text that holds a colon or starts with a symbol."
            raise AuthoringError(SOURCE, line, f"{error.problem}. {advice}") from None
        for topic, terms in _pairs(tree, "topics") if tree else []:
            for name, fields in _pairs(terms, "terms"):
                self._add(_read_term(name, _text(topic), fields, renderer), name)

    def find(self, name: str) -> Term:
        """The term that `name` spells, in any letter case, singular or plural."""
        spelling = _spelling(name)
        for plural, singular in PLURALS:
            term = self._spellings.get(spelling.removesuffix(plural) + singular)
            if term and spelling.endswith(plural):
                return term
        problem = unknown("term", spelling, self._spellings).partition(" Known:")[0]
        raise LookupError(f"{problem} Terms are defined in {SOURCE}.")

    def _add(self, term: Term, node: yaml.Node) -> None:
        if other := self.terms.get(term.id):
            raise _error(node, f"the id '{term.id}' already belongs to the term '{other.name}'")
        self.terms[term.id] = term
        for name in [term.name, *term.also, *term.forms]:
            other = self._spellings.setdefault(_spelling(name), term)
            if other is not term:
                raise _error(node, f"'{name}' already names the term '{other.name}'")


read_glossary = lru_cache(maxsize=1)(Glossary)


def _spelling(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").replace("’", "'").split())


def _read_term(name: yaml.Node, topic: str, node: yaml.Node, renderer: Markdown) -> Term:
    fields = {}
    for key, value in _pairs(node, "fields"):
        if _text(key) not in FIELDS:
            raise _error(key, unknown("field", key.value, FIELDS))
        if key.value in fields:
            raise _error(key, f"'{key.value}' is given twice")
        fields[key.value] = value

    def html(field: str) -> str:
        if field not in fields:
            raise _error(name, f"the term '{name.value}' needs '{field}'")
        return renderer.reset().convert(" ".join(_text(fields[field]).split()))[3:-4]

    def names(field: str) -> tuple[str, ...]:
        if field not in fields:
            return ()
        value = fields[field]
        return tuple(map(_text, value.value if isinstance(value, yaml.SequenceNode) else [value]))

    letters = unicodedata.normalize("NFKD", _text(name)).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))
    term_id = _text(fields["id"]) if "id" in fields else slug
    if not ID.fullmatch(term_id):
        raise _error(name, "this term needs an 'id' of lower-case letters, digits and hyphens")
    return Term(
        term_id, name.value, topic, html("means"), html("example"), names("also"), names("forms")
    )


def _pairs(node: yaml.Node, what: str) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode):
        raise _error(node, f"expected {what} here, each as 'name:' on a line of its own")
    return iter(node.value)


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise _error(node, "expected text here")
    return node.value


def _error(node: yaml.Node, problem: str) -> AuthoringError:
    return AuthoringError(SOURCE, node.start_mark.line + 1, problem)
