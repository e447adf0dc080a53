"""What words mean. New wording goes here, and nowhere else.

Each entry is a tag, a sense, and phrases parted by commas. `a/b` stands for either word, and a `*` adds the regular
endings. The longest phrase wins; of equals, the one listed first.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product

from figaudit.claims.plain_words import ENTITIES, FILLERS, NOUNS, VALUES, VERBS


class Tag(Enum):
    # What is spoken of
    LABEL = auto()
    NUMBER = auto()
    COUNT = auto()  # a number of cells or labels, rather than a number in a cell
    AXIS = auto()
    SIDE = auto()  # which end of a directed pair
    PART = auto()
    POSITION = auto()
    WHOLE = auto()
    OTHERS = auto()
    PRONOUN = auto()
    MEASURE = auto()
    DRAWING = auto()
    # What is said of it
    MOST = auto()
    ORDINAL = auto()
    NEXT = auto()
    MORE = auto()
    BEATS = auto()
    SAME = auto()
    CHANGE = auto()
    SIGN = auto()
    SYMMETRY = auto()
    BLANK = auto()
    # How it is said
    THAN = auto()
    BOUND = auto()
    HEDGE = auto()
    UNIT = auto()
    PACE = auto()
    QUANTIFIER = auto()
    NOT = auto()
    ONLY = auto()
    EXCEPT = auto()
    GUESS = auto()  # what follows is inferred, not read off
    VEIL = auto()  # changes the meaning in a way that is not followed
    # Grammar
    BREAK = auto()
    AND = auto()
    MARK = auto()
    ARROW = auto()
    PREPOSITION = auto()
    ARTICLE = auto()
    VERB = auto()
    NOUN = auto()
    FILLER = auto()
    UNKNOWN = auto()


_SCALES = (
    (Tag.MOST, "high", "highest, largest, greatest, biggest, maximum, max, maximal, maxima, tallest, longest, peak"),
    (Tag.MOST, "high", "most common/frequent/often/frequently/commonly/popular/numerous/similar, commonest, widest"),
    (Tag.MOST, "high", "high point, steepest, sharpest, dominant, most pronounced/prominent/expensive"),
    (Tag.MOST, "high", "busiest, wettest, hottest, warmest, heaviest, richest, densest, costliest"),
    (Tag.MOST, "low", "quietest, driest, coldest, coolest, sparsest, leanest"),
    (Tag.MOST, "low", "lowest, smallest, minimum, min, minimal value, minima, shortest, fewest, least, rarest, trough"),
    (Tag.MOST, "low", "least common/frequent/often/similar/popular, most dissimilar, low point, narrowest, cheapest"),
    (Tag.MOST, "low", "most negative/negatively/anti, strongest/largest/biggest/greatest negative/inverse, nadir"),
    (Tag.MOST, "high", "most positive/positively, strongest/largest/highest/biggest/greatest positive"),
    (Tag.MOST, "good", "best, top, optimal, optimum, easiest, leader, winner, most accurate/effective/successful"),
    (Tag.MOST, "good", "leading, leads, lead the, led, dominates, first place, ahead of all/every/everyone"),
    (
        Tag.MOST,
        "good",
        "top* the list/chart/table/ranking/leaderboard, on top, come*/came out ahead, in the lead, sweet spot",
    ),
    (Tag.MOST, "good", "ideal"),
    (Tag.MOST, "high own", "its high, record high, all time high"),
    (Tag.MOST, "low own", "its low, record low, all time low"),
    (Tag.MOST, "bad", "worst, poorest, hardest, toughest, most difficult/challenging, least accurate/effective"),
    (Tag.MOST, "bad", "last place, come*/came/rank*/finish*/is/are/place* last, bottom, trails all/every"),
    (Tag.MOST, "strong", "strongest, most strongly/closely/highly/correlated, tightest"),
    (Tag.MOST, "weak", "weakest, most weakly, closest/nearest to zero/0, least correlated/related"),
    (Tag.MOST, "fast", "fastest, quickest"),
    (Tag.MOST, "slow", "slowest"),
    (Tag.MOST, "high own", "peaks, peaked, peaking, top*/max* out, a high of, culminate*"),
    (Tag.MOST, "low own", "bottom* out, a low of"),
    (Tag.MOST, "other", "broadest, one of the strongest/weakest/largest/smallest"),
    (Tag.MOST, "other", "one/some of the best/worst/highest/lowest/most/top"),
    (
        Tag.MOST,
        "low spread",
        "most consistent/stable/balanced/uniform/even/robust, least variable, flattest, steadiest",
    ),
    (Tag.MOST, "high spread", "least consistent/stable/robust, most variable/volatile/uneven/sensitive"),
    (Tag.MOST, "other", "among/amongst the best/worst/highest/lowest/most/strongest/weakest/largest/smallest"),
    (Tag.NEXT, "", "followed by, followed closely by, then, ahead of that"),
    (Tag.MORE, "high", "higher, larger, greater, bigger, more, taller, longer, more often/frequently/common/frequent"),
    (Tag.MORE, "high", "warmer, hotter, busier, wetter, heavier, richer, denser, costlier, more popular/expensive"),
    (Tag.MORE, "low", "colder, cooler, quieter, drier, sparser"),
    (Tag.MORE, "low", "lower, smaller, less, fewer, shorter, rarer, cheaper, less often/frequently/common/frequent"),
    (Tag.MORE, "good", "better, easier, superior, more accurate/accurately/effective/successful"),
    (Tag.MORE, "bad", "worse, harder, poorer, inferior, less accurate/accurately/effective/well, more difficult"),
    (Tag.MORE, "strong", "stronger, more strongly/closely/correlated"),
    (Tag.MORE, "weak", "weaker, more weakly, less strongly/closely/correlated"),
    (Tag.MORE, "fast", "faster, quicker"),
    (Tag.MORE, "slow", "slower"),
    (Tag.BEATS, "high", "exceed*, surpass*, tops, topped, topping, outnumber*, dwarf*, outweigh*"),
    (
        Tag.BEATS,
        "good",
        "outperform*, beat*, beaten, outscore*, outpace*, outrank*, outdo, outdoes, ahead of, edge* out",
    ),
    (
        Tag.BEATS,
        "good",
        "overtake*, overtaken, overtook, improve* on/upon/over, lead*/advantage/edge/margin over, up on, clear of",
    ),
    (
        Tag.BEATS,
        "bad",
        "second only to, trail*, trail*/lag*/fall*/fell behind, lag*, behind, underperform*, lose*/lost/losing to",
    ),
    (Tag.BEATS, "bad", "outperformed/beaten/surpassed/outscored/overtaken by, short of, down on"),
    (Tag.BEATS, "good or same", "match* or beat*/exceed*/outperform*/surpass*, at least as good/well/high as"),
    (Tag.SAME, "", "tie, ties, tied, equal*, identical, identically, the same, matches, level with, unchanged"),
    (
        Tag.CHANGE,
        "high",
        "increase*, widen*, rise*, rose, risen, grow*, grew, grown, growth, climb*, jump*, surge*, expand*",
    ),
    (
        Tag.CHANGE,
        "high",
        "upward, upwards, go*/goes/went up, up, raise*, boost*, lift*, tick*/creep*/crept/edge*/pick* up, soar*, warms, gain*, add*, rebound*",
    ),
    (
        Tag.CHANGE,
        "low",
        "decrease*, fall*, fell, fallen, narrows, narrowed, drop*, decline*, shrink*, shrank, shrunk, dip*, slide*, slid",
    ),
    (Tag.CHANGE, "low", "downward, downwards, go*/goes/went down, down, reduce*, reduction, plunge*, plummet*, decay*"),
    (
        Tag.CHANGE,
        "low",
        "lose*, lost, losing, slip*, sink*, sank, collapse*, diminish*, lowers, lowered, cools, shed*, give*/gave up, cut*, contract*",
    ),
    (Tag.CHANGE, "good", "improve*, improvement*, help*, benefit*, recover*"),
    (Tag.CHANGE, "bad", "degrade*, degradation, worsen*, deteriorate*, hurt*, suffer*, costs"),
    (Tag.CHANGE, "any", "change*, shift*"),
    (Tag.CHANGE, "2", "doubles, doubled, doubling"),
    (Tag.CHANGE, "3", "triples, tripled, tripling"),
    (Tag.CHANGE, "4", "quadruple*"),
    (Tag.CHANGE, "0.5", "halve*"),
    (Tag.SIGN, "high", "positive, positively"),
    (Tag.SIGN, "low", "negative, negatively, inversely, inverse, anticorrelated, anti correlated"),
)

_MODIFIERS = (
    (Tag.THAN, "", "than, compared to/with, relative to, in comparison to/with, versus, vs"),
    (
        Tag.BOUND,
        "above",
        "above, over, beyond, past, in excess of, upwards of, >, north of, cross*, clear*, pass*, break*/broke",
    ),
    (Tag.BOUND, "below", "below, under, beneath, <, fall*/fell short of"),
    (Tag.BOUND, "at least", "at least, ≥, > =, no less/lower/fewer/worse than, at or above"),
    (Tag.BOUND, "at most", "at most, ≤, < =, no more/higher/greater/better than, at or below"),
    (Tag.BOUND, "up to", "up to, as high/much/many/large as"),
    (Tag.BOUND, "or more", "or more/higher/above/better/greater, and above/up/higher/beyond/over, onward, onwards"),
    (Tag.BOUND, "or less", "or less/lower/below/fewer/worse, and below/under/lower"),
    (Tag.BOUND, "within", "within"),
    (Tag.BOUND, "digits", "single/double digit/digits/figures"),
    (Tag.HEDGE, "about", "about, around, approximately, approx, roughly, ~, ≈, ∼, circa, close to, near, essentially"),
    (Tag.HEDGE, "about", "virtually, practically, an estimated, on the order of, effectively"),
    (Tag.HEDGE, "almost", "almost, nearly, just/slightly under/below, just shy/short of, a little/bit under/below"),
    (Tag.HEDGE, "almost", "approaching, slightly less than, a little less than"),
    (Tag.HEDGE, "over", "just/slightly/barely over/above, a little/bit over/above, slightly more than"),
    (Tag.UNIT, "percent", "%, percent, per cent, pct"),
    (Tag.UNIT, "points", "point*, percentage/percent/accuracy point*, pp, pt, pts, % point*"),
    (Tag.UNIT, "times", "times, ×, fold"),
    (Tag.UNIT, "1e3", "thousand*"),
    (Tag.UNIT, "1e6", "million*, mn"),
    (Tag.UNIT, "1e9", "billion*, bn"),
    (Tag.UNIT, "1e12", "trillion*"),
    (Tag.PACE, "steady", "steadily, steady, continuously, continuous, progressively, continually, smoothly"),
    (
        Tag.PACE,
        "every step",
        "monotonically, monotonic, monotone, year on/over/after year, at/with each/every step/increment/stage/checkpoint/reading",
    ),
    (Tag.PACE, "every step", "without interruption/a break, uninterrupted, uninterruptedly"),
    (Tag.QUANTIFIER, "all", "all, every, each, both, always, throughout, everywhere, regardless, whatever, whichever"),
    (Tag.QUANTIFIER, "all", "across the board, irrespective, no matter, uniformly, entire, without exception, either"),
    (Tag.QUANTIFIER, "all", "everything, everyone, invariably, universally"),
    (Tag.QUANTIFIER, "usual", "consistently, stay*, remain, remains, remained, maintain*, keeps"),
    (Tag.QUANTIFIER, "any", "any, anything, anyone, ever"),
    (Tag.QUANTIFIER, "nearly all", "nearly/almost/virtually/practically all/every/always/everywhere, vast majority"),
    (Tag.QUANTIFIER, "most", "most, mostly, majority, generally, typically, usually, largely, mainly, tend* to"),
    (Tag.QUANTIFIER, "most", "predominantly, in general, for the most part, broadly, primarily"),
    (Tag.QUANTIFIER, "some", "some, several, sometimes, occasionally, often, frequently, many, a few, certain"),
    (Tag.QUANTIFIER, "none", "no, none, never, nothing, neither, nowhere, nobody, no one, not a single, not one"),
    (Tag.NOT, "", "not, cannot, fail* to, far from, unable to"),
    (Tag.ONLY, "", "only, sole, solely, alone, lone, the one"),
    (
        Tag.EXCEPT,
        "",
        "except, except for, other than, apart/aside from, excluding, save for, ignoring, besides, leaving/setting aside",
    ),
    (
        Tag.EXCEPT,
        "",
        "with the exception of, with the sole/single/notable exception of, barring, the exception is/being, the only/sole/one exception is/being",
    ),
    (Tag.GUESS, "", "suggest*, indicate*, imply*, implies, likely, probably, presumably, perhaps, possibly, seem*"),
    (Tag.GUESS, "", "because, due to, owing to, hint*, reflect*, believe, meaning, highlighting, underscoring"),
    (Tag.GUESS, "modal", "may, might, could, would, should, if, unless, whether, suppose, assuming, will, must, ?"),
    (Tag.VEIL, "", "standard deviation*/error*, std, sd, variance, error bar*, confidence interval*, ci, p value*"),
    (Tag.VEIL, "", "chance, random guess*, slope, annually, per year/annum/step, cagr, quartile, iqr"),
    (Tag.VEIL, "", "prior/previous/earlier work/study/studies, et al, reported by/in, expected, instead of"),
    (Tag.VEIL, "", "rather than, unlike, rarely, seldom, hardly, few, weighted, cumulative, ≠"),
    (Tag.VEIL, "narrows", "early, earlier, late, later, initially, initial, thereafter, afterwards, recent, recently"),
    (Tag.VEIL, "narrows", "remaining, middle, mid, until, before, after, since, subsequent, subsequently, previous"),
    (
        Tag.VEIL,
        "narrows",
        "at first, without, without any, following, began/begin*/started/start* to, again, eventually, briefly, otherwise, non, beginning",
    ),
)

_SUBJECTS = (
    (Tag.MEASURE, "mean", "mean, average*, avg, on average, means of, row/column means, macro"),
    (Tag.MEASURE, "median", "median"),
    (Tag.MEASURE, "sum", "total*, sum*, combined, together, add* up to, altogether, collectively, support"),
    (Tag.MEASURE, "spread", "spread, swing*, variation, variability, vary*/varies/varied by, range of only"),
    (
        Tag.MEASURE,
        "gap",
        "gap*, difference*, differ*, margin, disparity, apart, separate*, delta, δ, lead of, advantage, deficit",
    ),
    (Tag.MEASURE, "ratio", "ratio"),
    (Tag.MEASURE, "magnitude", "magnitude, absolute value/terms, in either direction"),
    (Tag.MEASURE, "mutual", "mutual, mutually, reciprocal, both directions/ways, each other, one another"),
    (Tag.MEASURE, "accuracy", "accuracy, accuracies"),
    (Tag.MEASURE, "recall", "recall, sensitivity, true positive rate, tpr"),
    (Tag.MEASURE, "precision", "precision"),
    (Tag.MEASURE, "f1", "f 1"),
    (Tag.MEASURE, "specificity", "specificity, true negative rate"),
    (Tag.MEASURE, "false positives", "false positive*/alarm*, fp"),
    (Tag.MEASURE, "false negatives", "false negative*, fn, missed, misses"),
    (Tag.MEASURE, "true positives", "true positive*, tp"),
    (Tag.MEASURE, "true negatives", "true negative*, tn"),
    (Tag.PART, "diagonal", "diagonal*, self, itself, themselves, its/their own, matched, matching, native, identity"),
    (Tag.PART, "diagonal", "in domain/distribution, same dataset/task/domain/model/language"),
    (Tag.PART, "off", "off/non diagonal*, off/outside the diagonal, mismatched, cross domain/task/model/dataset"),
    (Tag.PART, "off", "out of domain, distinct, different, excluding/ignoring the diagonal, away from the diagonal"),
    (Tag.PART, "off", "apart/aside from the diagonal, non self/trivial/identical, cross lingual"),
    (Tag.PART, "upper", "upper triangle/triangular, upper right triangle, above the diagonal"),
    (Tag.PART, "lower", "lower triangle/triangular, lower left triangle, below the diagonal"),
    (Tag.PART, "correct", "correct, correctly, recognise*/recognize*, as such, gets right"),
    (
        Tag.PART,
        "wrong",
        "error*, mistake, mistakes, misclassify*, misclassifies, misclassified, misclassification*, confusion*",
    ),
    (Tag.PART, "wrong", "wrong, wrongly, incorrect, incorrectly, confuse*, mistaken, mistakenly, mix* up, misread"),
    (Tag.PART, "wrong", "mislabel*, mislabelled, misidentified, mispredicted, mix ups"),
    (
        Tag.SIDE,
        "source",
        "origin, true, actual, actually, really, truly, ground truth, source*, train*, belong* to, gold",
    ),
    (
        Tag.SIDE,
        "target",
        "predict*, prediction*, target*, destination, test*/evaluate* on, against, opponent*, baseline*",
    ),
    (Tag.SIDE, "target", "assign* to, end* up in/as, taken for, go*/goes/went to, applied to, called, flag* as"),
    (Tag.AXIS, "row", "row*, y axis, vertical axis, y axes"),
    (Tag.AXIS, "column", "column*, x axis, horizontal axis, x axes"),
    (Tag.AXIS, "panel", "panel*, subplot*, facet*, heatmaps, heat maps, matrices, charts, plots, halves, subfigure*"),
    (Tag.AXIS, "series", "series, line*, curve*"),
    (Tag.AXIS, "time", "year*, month*, quarters, period, time period, over time, decade"),
    (Tag.AXIS, "cell", "cell*, entry, entries, pair*, pairing*, combination*, tile*, bar, bars, squares, matchup*"),
    (Tag.POSITION, "first", "left, left hand, leftmost, left most, upper, topmost"),
    (Tag.POSITION, "last", "right, right hand, rightmost, right most, last, final, latest"),
    (Tag.POSITION, "end", "end*/finish* at/on/with, by/at the end"),
    (Tag.POSITION, "start", "start*/begin*/began at/from/with, at the start/outset"),
    (Tag.POSITION, "corner", "top/upper/bottom/lower left/right"),
    (Tag.WHOLE, "", "overall, anywhere, global, globally, whole, of all, in/of/across the figure/chart/table/grid"),
    (Tag.WHOLE, "", "in/of/across the matrix/heatmap/plot, in/of/across the entire, single"),
    (Tag.OTHERS, "", "other, others, the rest, else, another, competitors, rivals, alternatives"),
    (Tag.PRONOUN, "it", "it, this/that model/method/variant/class/one, they, them, these, those, he, she"),
    (Tag.PRONOUN, "its", "its, their, his, her"),
    (Tag.PRONOUN, "there", "there, here, this/that/same panel/row/column/task/benchmark/setting/year/dataset"),
    (Tag.PRONOUN, "former", "the former"),
    (Tag.PRONOUN, "latter", "the latter"),
    (Tag.PRONOUN, "reverse", "reverse, opposite, converse, vice versa, the other way, other direction, mirror"),
    (Tag.SYMMETRY, "same", "symmetric, symmetrical, symmetry"),
    (Tag.SYMMETRY, "different", "asymmetric, asymmetrical, asymmetry, asymmetries, non symmetric"),
    (Tag.BLANK, "", "blank, empty, missing, masked, n a, no data/value/values/result/results/entry, omitted, hidden"),
    (Tag.BLANK, "", "not available/reported/evaluated/shown/measured, unavailable, nan"),
    (Tag.BLANK, "filled", "filled, filled in, populated"),
    (Tag.DRAWING, "title", "title*, entitled, captioned, headed"),
    (Tag.DRAWING, "scale", "colorbar*, colourbar*, color/colour bar*/scale*/gradient/map/legend/key, scale, legend"),
    (Tag.DRAWING, "scale", "gradient, colormap, tick mark*/label*/value*, ticks at/from, axis, axes"),
)

_GRAMMAR = (
    (Tag.BREAK, "", ";, while, whereas, but, although, though, yet, however, so, despite, whilst, meanwhile"),
    (Tag.BREAK, "example", "e g, for example/instance, such as, especially, particularly, notably, including, i e"),
    (Tag.AND, "", "and, &, as well as, along with, or, nor, plus"),
    (Tag.ARROW, "", "→, ⇒, ⟶, ➔, - >, = >, - - >, ↔"),
    (Tag.PREPOSITION, "", "in, on, at, for, of, to, from, with, by, as, between, across, among, amongst, into, onto"),
    (Tag.PREPOSITION, "", "when, where, using, via, during, through, per, along, out of, given, toward, towards"),
    (Tag.ARTICLE, "", "the, a, an, this, that, our, which, who, whose"),
    (Tag.VERB, "range", "range*, span*, vary*, varies, varied, run*/ran/go*/goes/extend* from"),
    (Tag.VERB, "reach", "reach*, hit, hits, attain*, achieve*, get*/got to"),
    (Tag.VERB, "rank", "rank*, come*, came, place*, finish*"),
    (Tag.VERB, "be", "is, are, was, were, be, been, being, =, there is/are/was/were"),
    (Tag.NOUN, "unit", "dollar*, usd, euro*, unit*, ms, milliseconds, seconds, minutes, hours, days, tokens, tons"),
    (Tag.NOUN, "value", VALUES),
    (Tag.NOUN, "entity", ENTITIES),
    (Tag.NOUN, "", NOUNS),
    (Tag.VERB, "", VERBS),
    (Tag.FILLER, "", "as low/little/few as, down to just, all the way, by far, by/in contrast, in turn"),
    (Tag.FILLER, "", "confusion matrix, higher/lower is better, not only, of the time, as expected, top to bottom"),
    (
        Tag.FILLER,
        "",
        "left to right, bottom to top, most notably, a total of, at/along/across/from the top/bottom, what",
    ),
    (Tag.FILLER, "", "down the side/left, in fact, after which, if anything, on the other hand"),
    (Tag.FILLER, "", FILLERS),
)

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINALS = (
    *((Tag.ORDINAL, str(place), word) for place, word in enumerate(ORDINALS, 1)),
    (Tag.ORDINAL, "2", "runner up, next, close second, close behind, 2 nd"),
    (Tag.ORDINAL, "1", "1 st"),
    (Tag.ORDINAL, "3", "3 rd"),
)


def _inflections(word: str) -> list[str]:
    if not word.endswith("*"):
        return [word]
    stem = word[:-1]
    if stem.endswith("e"):
        return [stem, f"{stem}s", f"{stem}d", f"{stem[:-1]}ing"]
    plural = "es" if stem.endswith(("s", "x", "h")) else "s"
    return [stem + ending for ending in ("", plural, "ed", "ing", f"{stem[-1]}ed", f"{stem[-1]}ing")]


def _spellings(phrases: str) -> Iterator[tuple[str, ...]]:
    for phrase in phrases.split(","):
        yield from product(
            *([form for word in part.split("/") for form in _inflections(word)] for part in phrase.split())
        )


PHRASES: dict[tuple[str, ...], tuple[Tag, str]] = {
    spelling: (tag, sense)
    for tag, sense, phrases in reversed((*_SCALES, *_ORDINALS, *_MODIFIERS, *_SUBJECTS, *_GRAMMAR))
    for spelling in _spellings(phrases)
}
BEGINNINGS = {phrase[:length] for phrase in PHRASES for length in range(1, len(phrase) + 1)}
