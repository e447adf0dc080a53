import pytest

from figaudit.claims.blocks import split_blocks, split_sentences, without_markup


def sentences(text):
    prose = without_markup(text)
    return [text[start:end] for block in split_blocks(prose) for start, end in split_sentences(prose, block.span)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A is 1.5. B is 2.", ["A is 1.5.", "B is 2."]),
        ("A vs. B, e.g. on Fig. 2. Next.", ["A vs. B, e.g. on Fig. 2.", "Next."]),
        ("E. coli is first. S. aureus is not.", ["E. coli is first.", "S. aureus is not."]),
        ("A line that is\nwrapped. Next.", ["A line that is\nwrapped.", "Next."]),
        ("A: 1\r\nB: 2\r\n", ["A: 1", "B: 2"]),
        ("1. First\n2. Second\n   - Third", ["First", "Second", "Third"]),
        ("One. <!-- Not this. --> Two.", ["One.", "Two."]),
    ],
)
def test_a_text_is_split_into_sentences_at_their_own_offsets(text, expected):
    assert sentences(text) == expected


def test_an_item_that_ends_in_a_colon_governs_a_flattened_list():
    heading, first, second, other = split_blocks("- **Row A**:\n- x: 1\n- y: 2\n- **Row B**:")
    assert heading.depth == other.depth < first.depth == second.depth
