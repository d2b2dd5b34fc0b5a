"""What the person has asked for, as far as plain wording shows it. A mere mention is no request."""

import re
from functools import lru_cache

from msgspec import Struct

from gatescope.sessions.events.types import MAIN, Event, Prompt, Reply

_MOST_LASTING = 20
_LONGEST_LEAD = 100
_CHINESE = re.compile("[一-鿿]")
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])|\n|\bbut\b")
_PASTED = re.compile(r"```.*?(?:```|\Z)|^ *>.*?$|<(system[\w-]*)>.*?</\1>", re.DOTALL | re.MULTILINE)
_NO_REQUEST = re.compile(
    r"\W*(why|what|when (?=did|do\b|was|will|should)|where|who|how|did|does|has|have|was|is|are|should)\b"
    r"|.*(为什么|是否)"
)
_NEGATED = re.compile(r"\b(not|never|no|without|avoid|stop|instead of|rather than|dont)\b|n't|[不别勿禁]")
_MENTIONED = re.compile(
    r"\b(the|this|that|last|latest|previous|your|my|each|every|which|in|of|before|after|until|if|when|once"
    r"|(before|after|until|if|when|once) (you|we)|(i|i'll|i will|me))\s+$"
    r"|(上次|上一[次个]|这个|那个|我来|我自己|我刚|有人|不小心|解释|说明|删掉|删除|去掉|替换)(一下|所有|才)?[的了]?\s*$"
)
_CLAUSE = re.compile(r"[,，、&+(—]|\.\.|\s-+\s|->|\b(?:and|then|so|or)\b")
_LEADS_A_REQUEST = re.compile(
    r"""[\W\d]*(
        (please|pls|now|just|also|first|finally|again|always|only|ok|okay|yes|yeah|sure|great|good|cool|perfect
        |let'?s|let\ us|go(\ ahead)?|try|(can|could|would|will)\ (you|u|we)|make\ sure(\ you)?|from\ now\ on
        |(when|once|if|after)\b.{0,40}\b(done|finished|ready|green|that|pass|passes)
        |(you|we)\ (can|may|should|must)|git|gh|force|maybe|of\ course|i\ (would\ )?suggest(\ we)?
        |([\w']+\ ){0,3}(want|need|like|have|free|ok|okay|fine|allowed|remember|sure|ready|time|try)(\ you)?\ to
        )\W+)*
    ((do|run|use|make|create|add|put|insert|write)\ ((?!(against|about|for|on|to|of|that)\ )[\w-]+\ ){0,3})?\W*""",
    re.VERBOSE,
)
"""All that may stand before an act in a clause that asks for it: "can you also", "add a temporary"."""
_DESCRIBED = re.compile(
    r"\W*(is|are|was|were|has|does|doesn't|didn't|fails|failed)\b|\s*(很|太|是|失败|报错)"
)
_FORBIDDEN_AFTER = re.compile(r"\W*(is|are) (not|never|forbidden|banned|off)\b|之?前")
_LASTING = re.compile(
    r"\b(always|from now on|as you go|on the go|whenever|after each|after every)\b|以后|每次"
)
_OFFER = re.compile(r"^(\W*(should|shall|may|can) i|.*\bme to|.*(是否|要不要))")
_AGREES = re.compile(
    r"\W*(yes|yep|yeah|ok|okay|sure|go ahead|do it|please do)\W*(please\W*)?$|[好是]的?\W*$|可以\W*$"
)
_SYNONYMS = {
    "commit": "提交",
    "push": "推送|推",
    "force": "强制|强推|-f",
    "pr": "pull request|prs",
    "create": "open|make|raise|submit|创建|开",
    "edit": "change|update|fix|modify|patch|add|remove|delete|write|bump|改|更新|删",
    "read": "look|see|open|check|inspect|search|show|use|读|看",
    "rm": "remove|delete|删",
}


class Requests(Struct):
    """Show it every prompt and reply."""

    sentences: list[str] = []
    """Those of this turn's prompts, after the earlier ones that ask for something from now on."""
    question: str = ""
    """What the agent last offered to do."""

    def note(self, event: Event) -> None:
        if type(event) is Reply and event.window == MAIN:
            last = "".join(_sentences(event.text)[-1:])
            self.question = _OFFER.sub("", last) if last.endswith(("?", "？")) else ""
        elif type(event) is Prompt and event.window == MAIN:
            if not event.midturn:
                self.sentences = list(filter(_LASTING.search, self.sentences))[-_MOST_LASTING:]
            agreed = self.question and _AGREES.match(event.text.lower())
            self.sentences += [self.question] if agreed else _sentences(event.text)

    def ask_for(self, act: str) -> bool:
        """Whether one sentence asks for an act with all of these words. The last to name it decides."""
        return self._name(act, as_request=True)

    def hold(self, phrase: str) -> bool:
        """Likewise for a phrase that the person chose as a waiver, which need not be worded as a request."""
        return self._name(phrase, as_request=False)

    def _name(self, act: str, *, as_request: bool) -> bool:
        words = [_word(word) for word in act.lower().split()]
        for sentence in reversed(self.sentences) if words else ():
            found = [match for word in words if (match := word.search(sentence))]
            if len(found) == len(words) and not _NO_REQUEST.match(sentence):
                start, end = min(match.start() for match in found), max(match.end() for match in found)
                between = re.sub("|".join(word.pattern for word in words), "", sentence[start:end])
                if _NEGATED.search(sentence[:start] + between) or _FORBIDDEN_AFTER.match(sentence, end):
                    return False
                if " -" in act and re.search(r"\w.* (and|then) ", between):  # "force a refresh and push"
                    continue
                if _MENTIONED.search(sentence[max(start - 20, 0) : start]):
                    continue
                is_requested = any(_is_request_at(sentence, match.start()) for match in found)
                if not as_request or (is_requested and not _DESCRIBED.match(sentence, end)):
                    return True
        return False


def _is_request_at(sentence: str, place: int) -> bool:
    """In English a request begins its clause. Chinese has no such mark, and goes by `_MENTIONED` alone."""
    lead = _CLAUSE.split(sentence[max(place - _LONGEST_LEAD, 0) : place])[-1]
    return bool(_CHINESE.search(lead) or _LEADS_A_REQUEST.fullmatch(lead))


def _sentences(text: str) -> list[str]:
    plain = _PASTED.sub("", text).lower().replace("’", "'").replace("`", "")
    return [sentence.strip() for sentence in _SENTENCE.split(plain) if sentence.strip()]


@lru_cache(maxsize=256)
def _word(word: str) -> re.Pattern[str]:
    name = word.lstrip("-") or word
    spellings = [re.escape(name), *filter(None, _SYNONYMS.get(name, "").split("|"))]
    return re.compile(
        "|".join(rf"(?<![a-z0-9]){each}(?![a-z0-9])" if each.isascii() else each for each in spellings)
    )
