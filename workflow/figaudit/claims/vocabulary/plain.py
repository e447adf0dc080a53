"""Words that say nothing about which cells are meant.

Any word that is listed nowhere may be a name for some of the cells, and so keeps a claim from being accused.
"""

PLAIN = """
NOUN unit: dollar*, usd, euro*, unit*, ms, milliseconds, seconds, minutes, hours, days, tokens, tons, per second
NOUN value: value*, score, scores, result*, performance*, rate*, figure, number, numbers, count*, percentage*,
    proportion*, share, shares, level*, correlation*, coefficient*, association*, relationship*, relation, link,
    similarity, similarities, r, ρ, corr, reading*, one, ones, point, data point*, amount, fraction, transfer, time,
    latency, mark, outcome*, showing
NOUN entity: model*, method*, system*, approach, approaches, algorithm*, agent*, task*, benchmark*, dataset*, data set*,
    class, classes, category, categories, variable*, feature, features, metric*, language*, country, countries, region*,
    group*, condition*, setting*, configuration*, config*, variant*, domain*, subject*, type*, performer*, llm*,
    architecture*, scenario*, environment*, strategy, strategies, technique*, digit*, label, labels, attribute*,
    market*, company, companies, team*, segment*, product*, option*, size*, layer*, topic*, family, families, prompt*,
    version*, predictor*, setup*, player*, policy, policies, tool*, optimizer*, optimiser*, scheme*, mode, modes,
    sector*, state, states, species, cohort*
NOUN: person, lot, heatmap, heat map, matrix, chart, plot, graph, table, grid, image*, picture, data, people,
    respondents, users, games, matches, problems, attempts, runs, trials, case*, sample*, instance*, example*, item*,
    question*, observation*, classifier, trend*, pattern*, term*, place, position, spot, rank, ranking, order, side,
    direction*, colour*, color*, shade*, red, blue, green, yellow, orange, purple, white, black, grey, gray, set,
    comparison*, overview, analysis, summary, key, detail*, counterpart*, intersection, fig, pearson, spearman, note,
    finding*, insight*, way, course, extreme*, outlier*, range of, corner, thing, bar chart, line chart/graph/plot,
    bar graph/plot, standout, highlight, axis label*, name, names, text, alt text, caption
VERB: has, have, had, having, do, does, did, can, show*, shown, display*, depict*, present*, illustrate*, visualise*,
    visualize*, compare*, contain*, include*, list*, report*, record*, register*, yield*, give*, gave, get*, got,
    obtain*, post*, earn*, produce*, deliver*, exhibit*, demonstrate*, reveal*, perform*, manage*, sit*, sat, stand*,
    stood, lie*, lay, lying, land*, hold*, held, take*, took, taking, taken, occur*, appear*, happen*, found, find*,
    seen, see, observe*, belong*, account*, represent*, correspond*, amount* to, read*, make*, made, making, form*, go*,
    goes, went, become*, became, receive*, correlate*, associate*, relate*, link*, transfer*, cover*, classify*,
    classified, classifies, label*, labelled, identify*, identified, identifies, win*, won, solve*, answer*, succeed*,
    resolve*, handle*, map*, flag*, keep*, weigh*, work*, fare*, hover*, settle*, start*, begin*, began, end*, use*,
    need*, require*, provide*, offer*, mark*, plotted, consist*, comprise*, feature*, evaluate*, measure*, test*, name*,
    number*, arrange*, cluster*, retain*, prove*, emerge*, scored, scoring, log*, clock*, stand*/stood out,
    hold*/held up, make*/made up, run, runs, ran, turn*, turning off, move*, send*, sent, leave*, pay*, paid, draw*,
    drew, complete*, spend*, spent, sell*, sold, generate*, consume*, attract*, agree*, rate*, serve*, boast*, enjoy*,
    secure*, claim*, experience*, meet*, turn* out/up, come*/came in, result* in, work* out, detect*, share*, involve*,
    break*/broke/broken down
FILLER: by a wide/large/narrow/clear/small/comfortable/huge/slim margin, by a mile, by a long way, as low/little/few as,
    down to just, all the way, by far, by/in contrast, in turn, confusion matrix, higher/lower is better, not only,
    of the time, as expected, top to bottom, left to right, bottom to top, most notably, a total of,
    at/along/across/from the top/bottom, what, down the side/left, in fact, after which, if anything, on the other hand,
    also, still, just, merely, mere, exactly, precisely, respectively, clearly, clear, very, much, far, well, quite,
    rather, slightly, slight, somewhat, marginally, narrowly, considerably, substantially, substantial, significantly,
    significant, markedly, noticeably, notable, sharply, sharp, dramatically, dramatic, strongly, strong, weakly, weak,
    moderately, moderate, modest, modestly, high, highly, low, good, poor, poorly, little, bit, relatively, fairly,
    comparatively, extremely, particular, specifically, indeed, as well, even, already, again, apiece, now, thus,
    therefore, hence, moreover, furthermore, additionally, similarly, likewise, conversely, finally, interestingly,
    surprisingly, importantly, too, nevertheless, nonetheless, striking, strikingly, impressive, remarkable, remarkably,
    solid, respectable, excellent, gradually, gradual, rapidly, steeply, steep, strictly, closely, comfortably, easily,
    directly, completely, fully, full, perfectly, dark, light, pale, bright, deep, darker, lighter, darkest, lightest,
    brightest, palest, we, you, out, off, back, own, same, individual, main, respective, corresponding, various,
    numerical, numeric, such, like, namely, wide, narrow, huge, barely, new, a large, a small, a big, dead, either way,
    plain, simply, really, basically, distant, comfortable, healthy, whopping, grouped, stacked, horizontal, vertical,
    square, annotated, detailed, raw, pairwise, absolute, observed, tested, flat
"""
