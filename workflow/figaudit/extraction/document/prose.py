"""Lines -> running text: words rejoined across lines, and sentences across columns and pages."""

import re
from collections.abc import Iterable, Sequence, Set

from figaudit.extraction.boxes import holds
from figaudit.extraction.document.blocks import SENTENCE_END, SIZE_SLACK, Block
from figaudit.extraction.document.floats import Float
from figaudit.extraction.document.layout import Layout
from figaudit.model import Passage

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
FIRST_SENTENCE = re.compile(r".*?(?:(?<!\bal)(?<!\bFig)(?<!\bvs)[.!?](?= [A-Z])|$)")
# A footnote or two may stand between the halves of a sentence.
INTERRUPTIONS = 4
# A heading also ends without a stop, but has fewer characters than this. What follows a cut has more than this.
HEADING_LENGTH, REST_LENGTH = 100, 60
LONGEST_WORD = 60


def vocabulary(blocks: Iterable[Block]) -> set[str]:
    return {word.lower() for block in blocks for line in block.lines for word in WORD.findall(line.text)}


def text_of(block: Block, known: Set[str]) -> str:
    text = ""
    for line in block.lines:
        text = _joined(text, line.text, known)
    # TeX spaces the dots of an ellipsis, and each would end a sentence.
    return text.replace(". . .", "…")


def running_text(layout: Layout, floats: Sequence[Float]) -> list[Block]:
    """The sure prose of a page, and whatever else reads like sentences and has not gone to a figure."""

    def is_left_over(block: Block) -> bool:
        taken = block in layout.captions or any(box and holds(box, block.box.centre) for box, _ in floats)
        return not taken and any(line.wordy for line in block.lines)

    return [block for block in layout.blocks if block in layout.prose or is_left_over(block)]


def passages_of(pages: Iterable[Sequence[Block]], known: Set[str]) -> tuple[Passage, ...]:
    """Each page's paragraphs. A sentence that runs on in the next column or page stays where it began."""
    passages: list[Passage] = []
    sizes: list[float] = []
    for page, blocks in enumerate(pages, 1):
        for block in blocks:
            text = text_of(block, known)
            recent = range(len(passages) - 1, -1, -1)[:INTERRUPTIONS]
            last = next((i for i in recent if abs(sizes[i] - block.size) < SIZE_SLACK / 2 * block.size), None)
            if last is not None and _runs_on(passages[last].text, text):
                match = FIRST_SENTENCE.match(text)
                end = match.end() if match and passages[last].page != page else len(text)
                passages[last] = passages[last]._replace(text=_joined(passages[last].text, text[:end], known))
                text = text[end:].strip()
            if text:
                passages.append(Passage(page, text))
                sizes.append(block.size)
    return tuple(passages)


def _runs_on(before: str, after: str) -> bool:
    are_paragraphs = len(before) > HEADING_LENGTH and len(after) > REST_LENGTH
    return not SENTENCE_END.search(before) and (after[0].islower() or are_paragraphs)


def _joined(before: str, after: str, known: Set[str]) -> str:
    """A hyphen at the end of a line stays if the document spells the word with it, or it joins a name or number."""
    if not re.search(r"\S[-–/]$", before[-2:]):
        return f"{before} {after}".strip()
    head, tail = re.search(r"([^\W\d_]+)-$", before[-LONGEST_WORD:]), re.match(r"[^\W\d_]+", after)
    if not head or not tail:
        return before + after
    closed, open_ = (head[1] + tail[0]).lower(), f"{head[1]}-{tail[0]}".lower()
    broken = closed in known or (tail[0].islower() and not head[1].isupper() and open_ not in known)
    return (before[:-1] if broken else before) + after
