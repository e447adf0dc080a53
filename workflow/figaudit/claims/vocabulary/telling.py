"""Words that say something: what is claimed, how firmly, of what, and the grammar that joins it."""

PREDICATES = """
MOST high: highest, largest, greatest, biggest, maximum, max, maximal, maxima, tallest, longest, peak, commonest,
    widest, high point, steepest, sharpest, dominant, busiest, wettest, hottest, warmest, heaviest, richest, densest,
    costliest, most positive/positively, strongest/largest/highest/biggest/greatest positive
MOST low: quietest, driest, coldest, coolest, sparsest, leanest, lowest, smallest, minimum, min, minimal value, minima,
    shortest, fewest, least, rarest, trough, low point, narrowest, cheapest, most negative/negatively/anti,
    strongest/largest/biggest/greatest negative/inverse, nadir
MOST good: best, top, optimal, optimum, easiest, leader, winner, leading, leads, lead the, led, dominates, first place,
    ahead of all/every/everyone, top* the list/chart/table/ranking/leaderboard, on top, come*/came out ahead,
    in the lead, share* the top/lead/best, keep*/kept/hold*/held/retain* the lead, sweet spot, ideal
MOST high own: its high, record high, all time high, peaks, peaked, peaking, top*/max* out, a high of, culminate*
MOST low own: its low, record low, all time low, bottom* out, a low of
MOST bad: worst, poorest, hardest, toughest, last place, come*/came/rank*/finish*/is/are/place* last, bottom,
    trails all/every
MOST bad own: struggle* most, struggle* the most
MOST strong: strongest, tightest
MOST weak: weakest, closest/nearest to zero/0
MOST fast: fastest, quickest
MOST slow: slowest
MOST other: broadest, one of the strongest/weakest/largest/smallest, one/some of the best/worst/highest/lowest/most/top,
    among/amongst the best/worst/highest/lowest/most/strongest/weakest/largest/smallest
MOST low spread: most consistent/stable/balanced/uniform/even/robust, least variable, flattest, steadiest
MOST high spread: least consistent/stable/robust, most variable/volatile/uneven/sensitive
NEXT: followed by, followed closely by, then, ahead of that
MORE high: higher, larger, greater, bigger, more, taller, longer, warmer, hotter, busier, wetter, heavier, richer,
    denser, costlier, more likely
MORE low: colder, cooler, quieter, drier, sparser, lower, smaller, less, fewer, shorter, rarer, cheaper, less likely
MORE good: better, easier, superior
MORE bad: worse, harder, poorer, inferior, less well
MORE strong: stronger
MORE weak: weaker
MORE fast: faster, quicker
MORE slow: slower
BEATS high: exceed*, surpass*, tops, topped, topping, outnumber*, dwarf*, outweigh*
BEATS good: outperform*, beat*, beaten, outscore*, outpace*, outrank*, outsell*, outsold, outdo, outdoes, ahead of,
    edge* out, overtake*, overtaken, overtook, improve* on/upon/over, lead*/advantage/edge/margin over, up on, clear of,
    superior to, defeat*, winning record against
BEATS bad: second only to, trail*, trail*/lag*/fall*/fell behind, lag*, behind, underperform*, lose*/lost/losing to,
    outperformed/beaten/surpassed/outscored/overtaken/outnumbered/exceeded/dwarfed by, short of, down on, inferior to,
    losing record against
BEATS good or same: match* or beat*/exceed*/outperform*/surpass*, at least as good/well/high as
SAME: tie, ties, tied, equal*, identical, identically, the same, matches, level with, unchanged
CHANGE high: increase*, widen*, rise*, rose, risen, grow*, grew, grown, growth, climb*, jump*, surge*, expand*, upward,
    upwards, go*/goes/went up, up, raise*, boost*, lift*, tick*/creep*/crept/edge*/pick* up, soar*, warms, gain*, add*,
    rebound*
CHANGE low: decrease*, fall*, fell, fallen, narrows, narrowed, drop*, decline*, shrink*, shrank, shrunk, dip*, slide*,
    slid, downward, downwards, go*/goes/went down, down, reduce*, reduction, plunge*, plummet*, decay*, lose*, lost,
    losing, slip*, sink*, sank, collapse*, diminish*, lowers, lowered, cools, shed*, give*/gave up, cut*, contract*
CHANGE good: improve*, improvement*, help*, benefit*, recover*
CHANGE bad: degrade*, degradation, worsen*, deteriorate*, hurt*, harm*, regress*, suffer*, costs
CHANGE any: change*, shift*
CHANGE 2: doubles, doubled, doubling
CHANGE 3: triples, tripled, tripling
CHANGE 4: quadruple*
CHANGE 0.5: halve*
SIGN high: positive, positively
SIGN low: negative, negatively, inversely, inverse, anticorrelated, anti correlated
ORDINAL 1: first, 1 st
ORDINAL 2: second, runner up, next, close second, close behind, 2 nd
ORDINAL 3: third, 3 rd
ORDINAL 4: fourth
ORDINAL 5: fifth
ORDINAL 6: sixth
ORDINAL 7: seventh
ORDINAL 8: eighth
ORDINAL 9: ninth
ORDINAL 10: tenth
"""

# These take "more", "most", "less" and "least".
GRADED = {
    "high": "common/commonly/frequent/frequently/often/popular/numerous/similar/pronounced/prominent/expensive/costly"
    "/abundant/prevalent/used/populous/visited/concentrated/polluted/heavily/active",
    "low": "dissimilar/rarely/lightly",
    "good": "accurate/accurately/effective/successful/reliable/reliably/capable/useful/helpful/beneficial/valuable",
    "bad": "difficult/challenging/damaging/harmful/problematic",
    "strong": "strongly/closely/highly/correlated/related/associated",
    "weak": "weakly",
}

MODIFIERS = """
THAN: than, compared to/with, relative to, in comparison to/with, versus, vs
BOUND above: above, over, beyond, past, in excess of, upwards of, >, north of, cross*, clear*, pass*, break*/broke
BOUND below: below, under, beneath, <, fall*/fell short of
BOUND at least: at least, ≥, > =, no less/lower/fewer/worse than, at or above
BOUND at most: at most, ≤, < =, no more/higher/greater/better than, at or below
BOUND up to: up to, as high/much/many/large as
BOUND or more: or more/higher/above/better/greater, and above/up/higher/beyond/over, onward, onwards
BOUND or less: or less/lower/below/fewer/worse, and below/under/lower
BOUND within: within
BOUND digits: single/double digit/digits/figures
BOUND zero: non zero, nonzero
HEDGE about: about, around, approximately, approx, roughly, ~, ≈, ∼, circa, close to, near, essentially, virtually,
    practically, an estimated, on the order of, effectively
HEDGE almost: almost, nearly, just/slightly under/below, just shy/short of, a little/bit under/below, approaching,
    approached, slightly less than, a little less than
HEDGE over: just/slightly/barely over/above, a little/bit over/above, slightly more than
UNIT percent: %, percent, per cent, pct
UNIT points: point*, percentage/percent/accuracy point*, pp, pt, pts, % point*
UNIT times: times, ×, fold
UNIT 1e3: thousand*
UNIT 1e6: million*, mn
UNIT 1e9: billion*, bn
UNIT 1e12: trillion*
PACE steady: steadily, steady, continuously, continuous, progressively, continually, smoothly
PACE every step: monotonically, monotonic, monotone, year on/over/after year,
    at/with each/every step/increment/stage/checkpoint/reading/increase/doubling, without interruption, without a break,
    uninterrupted, uninterruptedly
QUANTIFIER all: all, every, each, both, always, throughout, everywhere, regardless, whatever, whichever,
    across the board, irrespective, no matter, uniformly, entire, without exception, either, everything, everyone,
    everybody, invariably, universally
QUANTIFIER usual: consistently, stay*, remain, remains, remained, maintain*, keeps
QUANTIFIER any: any, anything, anyone, anybody, ever
QUANTIFIER nearly all: nearly/almost/virtually/practically all/every/always/everywhere, vast majority
QUANTIFIER most: most, mostly, majority, generally, typically, usually, largely, mainly, tend* to, predominantly,
    in general, for the most part, broadly, primarily
QUANTIFIER some: some, several, sometimes, occasionally, often, frequently, many, a few, certain
QUANTIFIER none: no, none, never, nothing, neither, nowhere, nobody, no one, not a single, not one
NOT: not, cannot, fail* to, far from, unable to, has/have/had yet to
ONLY: only, sole, solely, alone, lone, the one
EXCEPT: except, except for, other than, apart/aside from, excluding, save for, ignoring, besides, leaving/setting aside,
    with the exception of, with the sole/single/notable exception of, barring, the exception is/being,
    the only/sole/one exception is/being
GUESS: suggest*, indicate*, imply*, implies, likely, probably, presumably, perhaps, possibly, seem*, because, due to,
    owing to, hint*, reflect*, believe, meaning, highlighting, underscoring
GUESS modal: may, might, could, would, should, if, unless, whether, suppose, assuming, will, must, ?
VEIL: standard deviation*/error*, std, sd, variance, error bar*, confidence interval*, ci, significance, p value*,
    chance, random guess*, slope, annually, per year/annum/step, cagr, quartile, iqr,
    prior/previous/earlier work/study/studies, et al, reported by/in, expected, instead of, rather than, unlike,
    from/near/beside the diagonal, next/adjacent/close to the diagonal, rarely, seldom, hardly, few, weighted,
    cumulative, ≠
VEIL narrows: early, earlier, late, later, initially, initial, thereafter, afterwards, recent, recently, remaining,
    middle, mid, until, before, after, since, subsequent, subsequently, previous, at first, without, without any,
    following, began/begin*/started/start* to, eventually, briefly, otherwise, non, beginning, else, elsewhere
"""

SUBJECTS = """
MEASURE mean: mean, the/their means, average*, avg, on average, means of, row/column means, macro
MEASURE median: median
MEASURE sum: total*, sum*, combined, together, add* up to, all told, altogether, collectively, support
MEASURE spread: spread, swing*, variation, variability, vary*/varies/varied by, range of only
MEASURE gap: gap*, difference*, differ*, margin, disparity, apart, separate*, delta, δ, lead of, advantage, deficit
MEASURE ratio: ratio
MEASURE magnitude: magnitude*, absolute value/values/terms/correlation*, in either direction
MEASURE mutual: mutual, mutually, reciprocal, both directions/ways, each other, one another
MEASURE accuracy: accuracy, accuracies
MEASURE recall: recall, sensitivity, true positive rate, tpr
MEASURE precision: precision
MEASURE f1: f 1
MEASURE specificity: specificity, true negative rate
MEASURE false positives: false positive*/alarm*, fp
MEASURE false negatives: false negative*, fn, missed, misses
MEASURE true positives: true positive*, tp
MEASURE true negatives: true negative*, tn
PART diagonal: diagonal*, self, itself, themselves, its/their own, matched, matching, native, identity, internal,
    in domain/distribution/language, same dataset/task/domain/model/language/layer, monolingual, keep*/retain* their
PART off: off/non diagonal*, off/outside the diagonal, mismatched, cross domain/task/model/dataset, out of domain,
    distinct, different, excluding/ignoring the diagonal, away from the diagonal, apart/aside from the diagonal,
    non self/trivial/identical, cross lingual
PART upper: upper triangle/triangular, upper right triangle, above the diagonal
PART lower: lower triangle/triangular, lower left triangle, below the diagonal
PART correct: correct, correctly, recognise*/recognize*, as such, gets right
PART wrong: error*, mistake, mistakes, misclassify*, misclassifies, misclassified, misclassification*, confusion*,
    wrong, wrongly, incorrect, incorrectly, confuse*, mistaken, mistakenly, mix* up, misread, mislabel*, mislabelled,
    misidentified, mispredicted, mix ups
SIDE source: origin, true, actual, actually, really, truly, ground truth, source*, train*, belong* to, gold
SIDE target: predict*, prediction*, target*, destination, test*/evaluate* on, against, opponent*, baseline*, assign* to,
    end* up in/as, taken for, go*/goes/went to, applied to, called, flag* as
AXIS row: row*, y axis, vertical axis, y axes
AXIS column: column*, x axis, horizontal axis, x axes
AXIS panel: panel*, subplot*, facet*, heatmaps, heat maps, matrices, charts, plots, halves, subfigure*
AXIS series: series, line*, curve*
AXIS time: year*, month*, quarters, period, time period, over time, decade
AXIS cell: cell*, entry, entries, pair*, pairing*, combination*, tile*, bar, bars, squares, matchup*
POSITION first: left, left hand, leftmost, left most, upper, topmost
POSITION last: right, right hand, rightmost, right most, last, final, latest
POSITION end: end*/finish* at/on/with, by/at the end
POSITION start: start*/begin*/began at/from/with, at the start/outset
POSITION corner: top/upper/bottom/lower left/right
WHOLE: overall, anywhere, global, globally, whole, of all, in/of/across the figure/chart/table/grid,
    in/of/across the matrix/heatmap/plot, in/of/across the entire, single
OTHERS: other, others, the rest, another, competitors, rivals, alternatives
PRONOUN it: it, this/that model/method/variant/class/one, they, them, these, those, he, she
PRONOUN its: its, their, his, her
PRONOUN there: there, here, this/that/same panel/row/column/task/benchmark/setting/year/dataset, at that point
PRONOUN former: the former
PRONOUN latter: the latter
PRONOUN reverse: reverse, opposite, converse, vice versa, the other way, other direction, mirror
SYMMETRY same: symmetric, symmetrical, symmetry
SYMMETRY different: asymmetric, asymmetrical, asymmetry, asymmetries, non symmetric
BLANK: blank, empty, missing, masked, n a, no data/value/values/result/results/entry, omitted, hidden,
    not available/reported/evaluated/shown/measured, unavailable, nan
BLANK filled: filled, filled in, populated
DRAWING title: title*, entitled, captioned, headed
DRAWING scale: colorbar*, colourbar*, color/colour bar*/scale*/gradient/map/legend/key, scale, legend, gradient,
    colormap, tick mark*/label*/value*, ticks at/from, axis, axes
"""

GRAMMAR = """
BREAK: ;, while, whereas, but, although, though, yet, however, so, despite, whilst, meanwhile
BREAK example: e g, for example/instance, such as, especially, particularly, notably, including, i e
AND: and, &, as well as, along with, or, nor, plus
ARROW: →, ⇒, ⟶, ➔, - >, = >, - - >, ↔
PREPOSITION: in, on, at, for, of, to, from, with, by, as, between, across, among, amongst, into, onto, when, where,
    using, via, during, through, per, along, out of, given, toward, towards
ARTICLE: the, a, an, this, that, our, which, who, whose
VERB range: range*, span*, vary*, varies, varied, run*/ran/go*/goes/extend* from
VERB reach: reach*, hit, hits, attain*, achieve*, get*/got to
VERB rank: rank*, come*, came, place*, finish*
VERB be: is, are, was, were, be, been, being, =, there is/are/was/were
"""
