"""Text as typed, and the same text made plain for the grammar, character for character."""

import re
from string import ascii_lowercase, ascii_uppercase

from genre_desktop.base.messages import Message, msg
from genre_desktop.dice.notation.errors import NotationError, Offer

# The grammar skips this as it does a space, but it does not count as one.
BLANK = "\u200b"

# What documents and chat leave in copied text: byte order mark, soft hyphen, joiner, code quote.
_INVISIBLE = "\ufeff\u00ad\u2060`"
_PLAIN = str.maketrans(
    ascii_uppercase + "×✕·⋅∗÷∕−–—‐‑‒" + _INVISIBLE,
    ascii_lowercase + "*****//------" + BLANK * len(_INVISIBLE),
)
_COMMAND = r"[/!](?:(?:gm|blind|self|public|b)?roll|(?:gm|[gbsp])?r)(?!ound)"
_NOISE = re.compile(
    rf"""(?:^[\s{BLANK}]*|(?<=\[\[)\s*){_COMMAND}
      | (?P<open>\[\[) | (?P<close>\]\])
      | \[(?P<label>[^\[\]]*)\]
      | (?<=\]\])\{{(?P<link>[^{{}}]*)\}}
      | \#(?P<note>.*)""",
    re.VERBOSE | re.DOTALL,
)
_REMARKS = ("label", "link", "note")
_INLINE = {"open": BLANK + "(", "close": ")" + BLANK}


class Source:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        lowered = typed.translate(_PLAIN)
        noise = list(_NOISE.finditer(lowered))
        remarks = (typed[slice(*m.span(m.lastgroup))] for m in noise if m.lastgroup in _REMARKS)
        self.note = ", ".join(filter(None, (" ".join(remark.split()) for remark in remarks)))
        self.plain = _NOISE.sub(lambda found: BLANK * len(found[0]), lowered)
        # Roll20's [[ ]] are noise around the whole input, and brackets inside it.
        inline = [found for found in noise if found.lastgroup in _INLINE]
        if not self._wraps_all(inline):
            self.plain = _NOISE.sub(
                lambda found: _INLINE.get(found.lastgroup or "", BLANK * len(found[0])), lowered
            )

    def _wraps_all(self, inline: list[re.Match[str]]) -> bool:
        if [found.lastgroup for found in inline] != ["open", "close"]:
            return False
        return is_blank(self.plain[: inline[0].start()] + self.plain[inline[1].end() :])

    def offer(self, start: int, end: int, instead: str, label: Message | None = None) -> Offer:
        """The typed text with one part replaced."""
        text = self.typed[:start] + instead + self.typed[end:]
        return Offer(text, label or msg("Use {text}", text=text.strip()))

    def fixable(self, fault: Message, start: int, end: int, instead: str) -> NotationError:
        return NotationError(fault, start, end, (self.offer(start, end, instead),))


def is_blank(plain: str) -> bool:
    return not plain.replace(BLANK, "").strip()
