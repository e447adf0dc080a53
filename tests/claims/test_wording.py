"""Each kind of claim, in a true and a false wording, and wordings that must be left alone."""

import pytest

from figaudit import Figure, Verdict, check
from tests.claims.figures import (
    CONFUSION,
    CORRELATION,
    DUELS,
    FLOWS,
    LOSSES,
    RECORDS,
    SALES,
    SCORES,
    SCREENING,
    SHIFTS,
    SHOTS,
    STAGES,
    TOWNS,
    VISITS,
    WEEK,
)

TRUE, FALSE, OPEN = Verdict.SUPPORTED, Verdict.CONTRADICTED, Verdict.UNVERIFIABLE


def verdict(figure, text):
    verdicts = {finding.verdict for finding in check(Figure.from_dict(figure), text)}
    return next((each for each in (FALSE, OPEN) if each in verdicts), TRUE)


def cases(figure, *rows):
    return [pytest.param(figure, *row, id=row[0]) for row in rows]


@pytest.mark.parametrize(
    ("figure", "template", "right", "wrong"),
    [
        *cases(
            SCORES,
            ("GPT-4 scores {} on Maths.", "81.9", "88.4"),
            ("GPT-4 scores {} on Maths.", "82", "82.0"),
            ("GPT-4 scores {} on Maths.", "about 80%", "about 70%"),
            ("GPT-4 scores {} on Maths.", "0.819", "0.884"),
            ("gpt4 gets {} on code.", "67.0", "76.0"),
            ("Falcon reaches {} in Law.", "48.6%", "46.8%"),
            ("Falcon Large scores 35.0 on {}.", "Maths", "Code"),
            ("Ada scores 41.2 on Maths and {} on Law.", "55.0", "30.5"),
            ("On Law, GPT-4 (74.3) beats GPT-4o ({}).", "72.1", "71.2"),
            ("Ada and GPT-4 score {} on Code, respectively.", "30.5 and 67.0", "67.0 and 30.5"),
            ("The highest value is {}.", "90.2", "88.4"),
            ("The lowest score belongs to {}.", "Ada-7B on Code", "Falcon Large on Maths"),
            ("{} is the best model on Law.", "GPT-4", "GPT-4o"),
            ("{} is the best of all four models on Law.", "GPT-4", "GPT-4o"),
            ("No model beats {} on Law.", "GPT-4", "GPT-4o"),
            ("On Maths, {} ranks second.", "GPT-4", "Ada-7B"),
            ("GPT-4o peaks on {}.", "Code", "Maths"),
            ("The best on Maths is GPT-4o, followed by {}.", "GPT-4", "Ada-7B"),
            ("GPT-4o is best on {} of the three tasks.", "two", "three"),
            ("GPT-4o beats {} on every task.", "Ada-7B", "GPT-4"),
            ("GPT-4o beats GPT-4 on every task except {}.", "Law", "Code"),
            ("GPT-4 beats GPT-4o only on {}.", "Law", "Maths"),
            ("On Code, GPT-4o is {} points ahead of GPT-4.", "23.2", "32.2"),
            ("On Maths, GPT-4 is about {} as accurate as Ada-7B.", "twice", "three times"),
            ("On Maths, GPT-4 scores {} as much as Ada-7B.", "twice", "three times"),
            ("The gap between GPT-4 and Ada-7B on Law is {}.", "19.3", "13.9"),
            ("GPT-4 averages {}.", "74.4", "77.4"),
            ("No model exceeds {} on Law.", "75", "70"),
            ("{} cells are above 80.", "Three", "Four"),
            ("Scores on Law range from {} to 74.3.", "48.6", "46.2"),
            ("GPT-4 stays between {} and 82.", "67", "70"),
            ("The cell for Falcon Large on {} is blank.", "Code", "Law"),
            ("It is a {} grid.", "4×3", "5×3"),
            ("The figure compares {} models.", "four", "five"),
            ('The y-axis is labelled "{}".', "Model", "Task"),
            ("The rows are {}.", "models", "tasks"),
            ("GPT-4 scores 67.0 on Code. It scores {} on Law.", "74.3", "73.4"),
        ),
        *cases(
            SALES,
            ("{} rises every year.", "North", "South"),
            ("South {} between 2019 and 2022.", "fell", "grew"),
            ("North grew from 1,200 in 2019 to {} in 2022.", "2,400", "2,040"),
            ("North reached {} in 2021.", "$1.7 billion", "$2.1 billion"),
            ("North {} from 2019 to 2022.", "doubled", "tripled"),
            ("South fell by {} between 2019 and 2022.", "50%", "40%"),
            ("North first exceeded South in {}.", "2021", "2022"),
            ("{} never falls.", "North", "South"),
            ("South peaked in {}.", "2019", "2021"),
            ("The largest increase for North came in {}.", "2022", "2020"),
        ),
        *cases(
            CONFUSION,
            ("{} fox images are misclassified as dog.", "40", "3"),
            ("The most common error is {}.", "fox predicted as dog", "cat predicted as dog"),
            ("The worst confusion is {}.", "fox predicted as dog", "cat predicted as dog"),
            ("The model gets {} of 100 foxes right.", "60", "70"),
            ("Overall accuracy is about {}.", "77%", "85%"),
            ("The recall for fox is {}.", "60%", "88%"),
            ("The precision for dog is {}.", "0.62", "0.90"),
            ("{} has the highest recall.", "dog", "cat"),
            ("No {}.", "fox is predicted as cat", "cat is predicted as fox"),
            ("The matrix is {}.", "not symmetric", "symmetric"),
        ),
        *cases(
            CORRELATION,
            ("Price and size correlate at {}.", "0.62", "0.26"),
            ("Price is {} correlated with age.", "negatively", "positively"),
            ("The strongest correlation is between {}.", "size and rooms", "price and size"),
            ("Price is most strongly correlated with {}.", "age", "rooms"),
            ("{} pairs have a positive correlation above 0.6.", "Two", "Three"),
            ("{} pairs are negative.", "Two", "Four"),
            ("The {} triangle is blank.", "upper", "lower"),
        ),
        *cases(
            LOSSES,
            ("In (b), depth 4 at width 32 gives {}.", "0.52", "0.65"),
            ("In the left panel, the best width for depth 4 is width {}.", "32", "64"),
            ("Tuned is {} than Plain in every cell.", "better", "worse"),
            ("In Tuned, loss {} as width increases.", "falls", "rises"),
            ("There are {} panels.", "two", "three"),
            ("## Tuned\n\n- Depth 2\n  - Width 64: {}", "0.58", "0.77"),
            ("## Plain\n\n- Depth 4: [{}]", "0.72, 0.65, 0.69", "0.65, 0.69, 0.72"),
        ),
        *cases(
            SHIFTS,
            ("The Lions' highest score is offset {}.", "2", "8"),
            ("The Lions have yet to reach {}.", "15", "10"),
            ("The Lions score {} at eight offsets.", "9", "12"),
            ("The Bears score 3 at 1 and {} at 2.", "5", "6"),
            ("The Bears are {} points above the Lions at offset 1.", "3", "5"),
            ("The mean at 8 is {}.", "11.7", "13.7"),
        ),
        *cases(
            SALES,
            ("Sales {} across the bottom row.", "fall", "rise"),
            ("{} started second.", "North", "South"),
            ("North passed South in {}.", "2021", "2020"),
        ),
        *cases(CONFUSION, ("Every row adds to {}.", "100", "90")),
        *cases(VISITS, ("{} month in all three years.", "May is the lowest", "Jun is the highest")),
        *cases(
            SCORES,
            ("On Maths, GPT-4o scores 88.4 and GPT-4 81.9. That is a gap of {} points.", "6.5", "8.5"),
            ("GPT-4o is within {} points of GPT-4 on Law.", "3", "1"),
            ("No score is below {}.", "30", "31"),
            ("After GPT-4o, {} is the best model on Maths.", "GPT-4", "Ada-7B"),
            ("GPT-4o beats GPT-4 on Maths, and on {} as well.", "Code", "Law"),
            ("On Law {} takes first place.", "GPT-4", "GPT-4o"),
            ("GPT-4 is slightly {} GPT-4o on Law.", "above", "below"),
            ("- GPT-4 scores 81.9 on Maths.\n- It scores {} on Law.", "74.3", "47.3"),
            ("Layout: four models and {} tasks.", "three", "four"),
        ),
        *cases(SALES, ("The steepest rise of North is between {}.", "2021 and 2022", "2020 and 2021")),
        *cases(
            CONFUSION,
            ("{} of the cats are labelled dog.", "15", "7"),
            ("{} are never mistaken for cats.", "Foxes", "Dogs"),
            ("Cat is correctly identified 80 times, and dog {} times.", "90", "92"),
        ),
        *cases(
            CORRELATION, ("Size is more strongly correlated with {}.", "rooms than with price", "price than with rooms")
        ),
        *cases(LOSSES, ("In (a), at depth 2, the loss {} from left to right.", "falls", "rises")),
        *cases(DUELS, ("{} beats one of its two opponents.", "York", "Leeds")),
        *cases(
            SHOTS,
            ("With five shots, Swahili reaches {}.", "41.3", "47.7"),
            ("**20-shot.** {} is on top.", "English", "French"),
        ),
        *cases(WEEK, ("The busiest day is {}.", "Saturday", "Sunday")),
        *cases(SCREENING, ("There are {} as many false negatives as false positives.", "three times", "twice")),
    ],
)
def test_a_claim_is_supported_when_right_and_contradicted_when_wrong(figure, template, right, wrong):
    assert [verdict(figure, template.format(words)) for words in (right, wrong)] == [TRUE, FALSE]


@pytest.mark.parametrize(
    "text",
    [
        "The results are encouraging.",
        "GPT-4 would score 99 on Law with more data.",
        "GPT-4 has a standard deviation of 2.1 on Law.",
        "Ada-7B is the best open model on Law.",
        "Among the small models, Ada-7B is the best on Maths.",
        "On Law, the order is GPT-4, GPT-4o, Ada-7B, Falcon Large.",
        "No model beats GPT-4o on every task.",
        "Ada-7B is one of the best on Law.",
        "GPT-4 was asked 500 questions on Law.",
        "Fine-tuning buys GPT-4 19.3 on Law.",
        "- Gemma: Maths 12.5, Law 13.5",
        "GPT-4 scores 81.9 on Maths, in 12 trials.",
        "GPT-4 scores 81.9 on Maths, and has the broadest appeal.",
    ],
)
def test_words_that_are_not_wholly_understood_are_neither_accused_nor_passed(text):
    assert verdict(SCORES, text) is OPEN


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        *cases(
            SCORES,
            ("A also does best on Law.",),
            ("GPT-4 is 7.6 units later on Maths than on Law.",),
            ("GPT-4 is the top baseline on Maths.",),
            ("GPT-4 is most fluent on Maths.",),
            ("On Law GPT-4 is better, 74.3 against 72.1.",),
            ("GPT-4 with half the prompts (74.3) beats Ada-7B on Law.",),
        ),
        *cases(
            SHIFTS,
            ("MSE has a 7-point lead over the Lions at offset 1.",),
            ("With two offset the Lions score 12.",),
            ("The Lions score 12 at offset 2. At offset 8 only 9 remained.",),
            ("The Lions lead at offset 2 against the Bears. MSE beats it at offset 1.",),
        ),
        *cases(
            SALES,
            ("South rises and then falls.",),
            ("The plot breaks down sales for North.",),
            ("South drops by 950 from its maximum to 2022.",),
            ("South was ahead through 2020. North overtakes it in 2021.",),
            ("North starts at 1200, overtakes South in 2021.",),
            ("South opens with 1900 and keeps the lead in 2020.",),
            ("The biggest wobble for South was between 2021 and 2022.",),
        ),
        *cases(
            CONFUSION,
            ("20 cats are predicted as dog or fox.",),
            ("Dogs outnumber foxes two to one.",),
            ("Foxes are hard. None is predicted as cat.",),
        ),
        *cases(
            CORRELATION,
            ("The best foil for size is age.",),
            ("Rooms is the only variable positively correlated with age.",),
        ),
        *cases(
            STAGES,
            ("Silver exits three times as often as Gold.",),
            ("The exit rate rises as quality worsens, from 12 for Silver to 25 for Bronze.",),
            ("## Exit\n\nRows sum to 100.",),
        ),
        *cases(
            FLOWS,
            ("Leeds has more internal cases than York (50 vs 30).",),
            ("Team–team values lie between 5 and 8.",),
            ("Age stands apart. Its links to size and rooms are both under 0.2.",),
        ),
        *cases(
            LOSSES,
            ("Two panels, Plain and Tuned, use the same three widths.",),
            ("In (a), depth 2 gains 0.07 from width 16 to width 32.",),
        ),
        *cases(CORRELATION, ("Every negative correlation involves age.",)),
        *cases(CONFUSION, ("The cell for fox predicted as cat is empty.",), ("cat 80 15 5\ndog 7 90 3",)),
        *cases(RECORDS, ("The side with 9 wins has 2 draws.",), ("Ash drew a crowd of 40,200.",)),
    ],
)
def test_words_with_another_sense_that_may_be_right_are_not_accused(figure, text):
    assert verdict(figure, text) is not FALSE


def test_a_claim_about_all_cells_is_not_passed_for_holding_of_a_line_mentioned_in_passing():
    assert verdict(SCORES, "GPT-4 scores 74.3 on Law. All scores are above 45.") is not TRUE


@pytest.mark.parametrize("aside", ["(n = 500)", "(Smith et al., 2021)", "in Figure 3", "[12]", "(p < 0.05)", "± 1.2"])
def test_citations_and_sample_sizes_are_not_cell_values(aside):
    assert verdict(SCORES, f"On Maths, GPT-4 has a score of 81.9 as shown {aside}.") is TRUE


def test_items_under_a_superlative_claim_to_be_that_many_extremes():
    lowest = "Lowest scores:\n- Ada-7B on Code: 30.5\n- {}\n"
    assert verdict(SCORES, lowest.format("Falcon Large on Maths: 35.0")) is TRUE
    assert verdict(SCORES, lowest.format("Ada-7B on Maths: 41.2")) is FALSE


def test_a_guess_about_causes_is_a_statement_of_its_own():
    findings = check(Figure.from_dict(SCORES), "GPT-4 scores 81.9 on Maths, probably because of its size.")
    assert [(finding.verdict, finding.quote) for finding in findings] == [
        (TRUE, "GPT-4 scores 81.9 on Maths"),
        (OPEN, "probably because of its size."),
    ]


def test_the_direction_of_a_pair_is_learnt_from_the_other_statements():
    names = ["Ash", "Elm", "Oak"]
    figure = Figure.from_dict(
        {"panels": [{"rows": names, "columns": names, "values": [[0, 11, 12], [21, 0, 23], [31, 32, 0]]}]}
    )
    doubtful = "The cover of Ash by Oak is 12."
    assert [finding.verdict for finding in check(figure, doubtful)] == [TRUE]
    settled = f"The cover of Ash by Elm is 21. The cover of Elm by Oak is 32. {doubtful}"
    assert [finding.verdict for finding in check(figure, settled)] == [TRUE, TRUE, FALSE]


def test_that_lower_is_better_is_learnt_from_the_other_statements():
    figure = {"panels": [{"rows": TOWNS, "columns": ["x", "y", "z"], "values": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}]}
    doubtful = "Hull beats York on x."
    assert verdict(figure, doubtful) is TRUE
    lower = "Leeds beats York on x. Leeds beats Hull on y. York beats Hull on z. Leeds beats York on z."
    findings = check(Figure.from_dict(figure), f"{lower} {doubtful}")
    assert [finding.verdict for finding in findings] == [TRUE, TRUE, TRUE, TRUE, FALSE]


def test_a_heading_that_may_name_another_quantity_is_trusted_once_its_other_numbers_are_right():
    heading = "GPT-4 after tuning:\n"
    assert verdict(SCORES, f"{heading}- Law: 72.1\n") is OPEN
    assert verdict(SCORES, f"{heading}- Maths: 81.9\n- Code: 67.0\n- Law: 72.1\n") is FALSE


def test_an_accent_that_is_written_apart_names_the_same_label():
    figure = {"panels": [{"rows": ["Café-7B", "Birch 13B"], "columns": ["Maths", "Law"], "values": [[6.1, 2], [3, 4]]}]}
    assert verdict(figure, "Cafe\u0301-7B scores 6.1 on Maths.") is TRUE
