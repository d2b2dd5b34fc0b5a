"""From tree-sitter's tree to ours."""

import re
from collections.abc import Iterator
from functools import cache, partial
from weakref import proxy

import tree_sitter
import tree_sitter_bash
from tree_sitter import Node as Syntax

from gatescope.sessions.shell.tree import (
    UNKNOWN,
    VARIABLE,
    Block,
    Chain,
    Node,
    Pipeline,
    ShellStatement,
    Simple,
)
from gatescope.sessions.shell.words import Expander, text_of

MAX_PROGRAMS = 2000
_MOST_ROUNDS = 12
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_WRITES_HEREDOC = re.compile(rb"(^|&&|;) *(cat (?=[^;&|]*>)|tee )(?=[^;&|]*<<)[^;&|(]*$")


class TooIntricate(Exception):
    """The command has more programs than are worth following."""


@cache
def _bash() -> tree_sitter.Language:
    return tree_sitter.Language(tree_sitter_bash.language())


def file_contents(source: bytes) -> list[tuple[int, int]]:
    """Where the heredocs lie that `cat` or `tee` only write to a file, as ranges of bytes."""
    root, found = tree_sitter.Parser(_bash()).parse(source).root_node, []
    pending = [] if root.has_error else [root]
    while pending:
        syntax = pending.pop()
        if syntax.type != "heredoc_body":
            pending += syntax.named_children
        elif not syntax.named_child_count:
            opening = source[source.rfind(b"\n", 0, syntax.start_byte - 1) + 1 : syntax.start_byte]
            if _WRITES_HEREDOC.search(opening[-1000:]):
                found.append((syntax.start_byte, syntax.end_byte))
    return sorted(found)


class Parser:
    """Reads one command line and the scripts nested in it, in the order in which they run."""

    def __init__(self) -> None:
        self.words = Expander(
            partial(Parser._substitution, proxy(self))
        )  # no cycle, so that it is freed at once
        self.garbled = False
        self._errexit = self._pipefail = False
        self._functions: dict[str, Syntax] = {}
        self._programs = 0

    def script(self, text: str, options: list[str] | None = None) -> Block:
        """`options` are those of the shell that was started to run it."""
        root = (
            tree_sitter.Parser(_bash()).parse(text.replace("\r\n", "\n").encode(errors="replace")).root_node
        )
        self.garbled |= root.has_error
        self._errexit = self._pipefail = False
        self._set(options or [])
        return self._block(root.children, subshell=options is not None)

    def _block(self, children: list[Syntax], *, subshell: bool = False, optional: bool = False) -> Block:
        block, options = Block([], subshell, optional), (self._errexit, self._pipefail)
        for child in children:
            if child.type == "&" and block.statements:
                block.statements[-1].background = True
            elif child.is_named and child.type != "comment":
                errexit = self._errexit
                self.words.latest = node = self._statement(child)
                block.statements.append(ShellStatement(node, errexit))
        if subshell:
            self._errexit, self._pipefail = options
        return block

    def _substitution(self, syntax: Syntax) -> Block:
        return self._block(syntax.children, subshell=True)

    def _statement(self, syntax: Syntax) -> Node:
        """tree-sitter hangs `2>&1 | tail` on all of `a && b`, so operators are given their order here."""
        if syntax.type == "command":
            return self._simple(syntax)
        parts: list[Node | str] = []
        self._flatten(syntax, parts)
        chain: Node | None = None
        operator, negated, stages = "", False, list[Node]()
        for part in [*parts, "&&"]:
            if isinstance(part, Node):
                stages.append(part)
            elif part == "|&" and stages:
                stages[-1].merges_stderr = True
            elif part == "!":
                negated = True
            elif part in ("&&", "||") and stages:
                node = (
                    stages[0]
                    if len(stages) == 1 and not negated
                    else Pipeline(stages, negated, self._pipefail)
                )
                chain = Chain(chain, operator, node) if chain else node
                operator, negated, stages = part, False, []
        return chain or Simple([])

    def _flatten(self, syntax: Syntax, parts: list[Node | str]) -> None:
        kind = syntax.type
        if kind in ("list", "pipeline", "negated_command", "redirected_statement"):
            for child in syntax.children:
                self._flatten(child, parts)
        elif kind in _REDIRECTS:
            if not parts or not isinstance(owner := parts[-1], Node):
                parts.append(owner := Simple([]))
            for rest in self._redirect(syntax, owner):
                self._flatten(rest, parts)
        elif not syntax.is_named:
            parts.append(kind)
            if kind in ("&&", "||"):
                self.words.latest = None  # which link's status `$?` holds depends on the run
        elif kind != "comment":
            parts.append(self._compound(syntax))

    def _redirect(self, syntax: Syntax, owner: Node) -> Iterator[Syntax]:
        """Yields the rest of a heredoc's first line, which tree-sitter keeps inside the heredoc."""
        how, targets = "", []
        for child in syntax.children:
            if child.type == "heredoc_body":
                owner.stdin = text_of(child)
                self.words.find_commands(child, owner)
            elif child.type in ("heredoc_start", "heredoc_end", "<<", "<<-"):
                continue
            elif syntax.type == "heredoc_redirect" and child.type not in ("word", "string", "raw_string"):
                yield child
            elif child.type == "file_descriptor" or not child.is_named:
                how += text_of(child)
            else:
                targets.append(self.words.word(child, owner))
        if how and targets:
            target = targets.pop(0)
            owner.merges_stderr |= how.startswith("&>") or (how, target) == ("2>&", "1")
            if how.endswith("<<<"):
                owner.stdin = target
            elif how.endswith("<"):
                owner.reads.append(target)
            elif not (how.endswith("&") and (target.isdecimal() or target == "-")):
                owner.writes.append((how, target))
        if isinstance(owner, Simple):
            owner.words += targets

    def _compound(self, syntax: Syntax) -> Node:
        match syntax.type:
            case "command":
                return self._simple(syntax)
            case "subshell" | "compound_statement" | "do_group" | "else_clause" | "ERROR":
                return self._block(syntax.children, subshell=syntax.type == "subshell")
            case "if_statement":
                return self._branch(syntax.children)
            case "for_statement":
                return self._loop(syntax)
            case "while_statement" | "case_statement" | "case_item" | "c_style_for_statement":
                return self._block(syntax.children, optional=True)
            case "function_definition":
                self._functions[text_of(syntax.named_children[0])] = syntax.named_children[-1]
                return Simple([])
        node = Simple(["test"] if syntax.type == "test_command" else [])
        assignments = [syntax] if syntax.type == "variable_assignment" else syntax.named_children
        for part in assignments:
            if part.type == "variable_assignment":
                name, value = part.child_by_field_name("name"), part.child_by_field_name("value")
                self.words.assign(text_of(name or part), self.words.word(value, node) if value else "")
            else:
                self.words.word(part, node)
        if syntax.type == "variable_assignment" and len(node.substitutions) == 1:
            node.substitutions[0].writes.append((">", VARIABLE))
            return node.substitutions[0]  # `x=$(a)` has the status of `a`, and hides its output
        return node

    def _branch(self, children: list[Syntax]) -> Node:
        """`if a; then b; else c; fi` tells of `a` what `a && b || c` does."""
        kinds = [child.type for child in children]
        then = kinds.index("then") if "then" in kinds else len(kinds)
        other = next((at for at, kind in enumerate(kinds) if kind.endswith("_clause")), len(kinds))
        taken = Chain(self._block(children[:then]), "&&", self._block(children[then:other]))
        if kinds[other : other + 1] == ["elif_clause"]:
            return Chain(taken, "||", self._branch([*children[other].children, *children[other + 1 :]]))
        return Chain(taken, "||", self._block(children[other:]))

    def _loop(self, syntax: Syntax) -> Block:
        loop, name = Block([]), text_of(syntax.child_by_field_name("variable") or syntax)
        values = [v for word in syntax.children_by_field_name("value") for v in self.words.fields(word, loop)]
        if not 0 < len(values) <= _MOST_ROUNDS:
            values = [UNKNOWN]
        for value in values:
            self.words.assign(name, value)
            loop.statements.append(ShellStatement(self._compound(syntax.named_children[-1]), self._errexit))
        loop.optional = any(UNKNOWN in value for value in values)
        return loop

    def _simple(self, syntax: Syntax) -> Simple:
        self._programs += 1
        if self._programs > MAX_PROGRAMS:
            raise TooIntricate
        node = Simple([])
        for child in syntax.named_children:
            kind = child.type
            if kind == "variable_assignment":
                self.words.find_commands(child, node)
            elif kind in _REDIRECTS:
                list(self._redirect(child, node))
            elif kind == "subshell":  # `time (a; b)`
                node.body = self._compound(child)
            else:
                node.words += self.words.fields(child.children[0] if kind == "command_name" else child, node)
        if node.words[:1] == ["set"]:
            self._set(node.words[1:])
        elif node.words and node.words[0] in self._functions:
            for position, word in enumerate(node.words[1:10], 1):
                self.words.assign(str(position), word)
            self.words.assign("@", " ".join(node.words[1:]))
            node.body = self._compound(self._functions[node.words[0]])
        return node

    def _set(self, options: list[str]) -> None:
        enable = True
        for option in options:
            if option.startswith(("-", "+")) and not option.startswith("--"):
                enable = option[0] == "-"
                self._errexit = enable if "e" in option else self._errexit
            elif option == "errexit":
                self._errexit = enable
            elif option == "pipefail":
                self._pipefail = enable
